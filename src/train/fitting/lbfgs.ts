/** A function's value and gradient at a point. */
export type Objective = (point: Float32Array) => { value: number; gradient: Float32Array };

/** Pairs of steps and gradient changes that are kept; Nocedal and Wright suggest 3 to 20. */
const MEMORY = 10;
/** Armijo's constant: the share of the promised decrease that a step must deliver. */
const SUFFICIENT_DECREASE = 1e-4;
const MAX_HALVINGS = 25;

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

function plus(a: Float32Array, scale: number, b: Float32Array): Float32Array {
  const sum = new Float32Array(a.length);
  for (let i = 0; i < a.length; i++) sum[i] = a[i]! + scale * b[i]!;
  return sum;
}

interface Curvature {
  step: Float32Array;
  change: Float32Array;
  product: number;
}

/** The inverse Hessian's estimate times the gradient: Nocedal and Wright, Numerical Optimization, algorithm 7.4. */
function newtonStep(gradient: Float32Array, history: readonly Curvature[]): Float32Array {
  let result = gradient;
  const alphas = history.toReversed().map(({ step, change, product }) => {
    const alpha = dot(step, result) / product;
    result = plus(result, -alpha, change);
    return alpha;
  });
  const latest = history.at(-1);
  const scale = latest ? latest.product / dot(latest.change, latest.change) : 1 / Math.sqrt(dot(gradient, gradient));
  result = plus(result, scale - 1, result);
  for (const { step, change, product } of history)
    result = plus(result, alphas.pop()! - dot(change, result) / product, step);
  return result;
}

/** Limited-memory BFGS with a backtracking line search. Stops early where no step lowers the objective. */
export function minimise(objective: Objective, start: Float32Array, iterations: number): Float32Array {
  let here = { point: start, ...objective(start) };
  const history: Curvature[] = [];
  for (let iteration = 0; iteration < iterations; iteration++) {
    const uphill = newtonStep(here.gradient, history);
    const promised = dot(uphill, here.gradient);
    let next: typeof here | undefined;
    for (let length = 1; !next && promised > 0 && length > 2 ** -MAX_HALVINGS; length /= 2) {
      const point = plus(here.point, -length, uphill);
      const trial = objective(point);
      if (trial.value < here.value - SUFFICIENT_DECREASE * length * promised) next = { point, ...trial };
    }
    if (!next) break;
    const [step, change] = [plus(next.point, -1, here.point), plus(next.gradient, -1, here.gradient)];
    const product = dot(step, change);
    // A pair without positive curvature would spoil the estimate, and those before it no longer describe this place.
    if (product > 0) history.push({ step, change, product });
    if (product <= 0 || history.length > MEMORY) history.shift();
    here = next;
  }
  return here.point;
}
