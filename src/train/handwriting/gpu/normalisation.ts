import { RUNNING_WEIGHT, VARIANCE_EPSILON } from '../../../ml/handwriting/kernel-constants.js';
import type { Kernels } from '../../../ml/handwriting/kernels.js';
import { dispatch, dispatchEach, elementwise, type Shader, outputTensor } from './dispatch.js';

// Channels are taken four at a time (a quad). Their number of quads divides THREADS, so a thread stays on one quad.
const THREADS = 256;
/** Workgroups that each sum a share of the batch. */
const PARTS = 2 * THREADS;

const SHARED = `var<workgroup> shares: array<mat2x4f, ${THREADS}>;`;
/** Leaves the sums in the first `keep` shares. */
const reduce = (keep: string): string => `
  for (var reach = ${THREADS / 2}u; reach >= ${keep}; reach >>= 1) {
    workgroupBarrier();
    if (thread < reach) { shares[thread] += shares[thread + reach]; }
  }`;

/** Sums two terms over the batch, for each quad and workgroup. */
const partialSums = (reads: string[], terms: string): Shader => ({
  reads: Object.fromEntries(reads.map((name) => [name, 'vec4f'])),
  writes: { parts: 'mat2x4f' },
  sizes: ['count', 'quads', 'relu'],
  threads: THREADS,
  declarations: SHARED,
  body: `
    let quad = thread % size.quads;
    var sums = mat2x4f();
    for (var i = group.x * ${THREADS} + thread; i < size.count; i += ${PARTS * THREADS}) { ${terms} }
    shares[thread] = sums;
    ${reduce('size.quads')}
    if (thread < size.quads) { parts[thread * ${PARTS} + group.x] = shares[thread]; }`,
});

/** One workgroup for each quad adds the partial sums, and hands them to `finish`. */
const totals = (writes: string[], finish: string): Shader => ({
  reads: { parts: 'mat2x4f' },
  writes: Object.fromEntries(writes.map((name) => [name, 'vec4f'])),
  sizes: ['rows'],
  threads: THREADS,
  declarations: SHARED,
  body: `
    shares[thread] = parts[group.x * ${PARTS} + thread] + parts[group.x * ${PARTS} + ${THREADS} + thread];
    ${reduce('1')}
    if (thread == 0) { let sums = shares[0]; let first = group.x; let second = groups.x + group.x; _ = size.rows; ${finish} }`,
});

const SUM_VALUES = partialSums(['x'], 'sums += mat2x4f(x[i], x[i] * x[i]);');
const MOMENTS = totals(
  ['moments', 'running'],
  `let mean = sums[0] / f32(size.rows);
   let variance = max(sums[1] / f32(size.rows) - mean * mean, vec4f());
   moments[first] = mean;
   moments[second] = inverseSqrt(variance + ${VARIANCE_EPSILON});
   running[first] = mix(running[first], mean, ${RUNNING_WEIGHT});
   running[second] = mix(running[second], variance, ${RUNNING_WEIGHT});`,
);
const STANDARD = 'let standard = (x[i] - moments[quad]) * moments[size.quads + quad];';
const APPLY = elementwise({
  reads: { x: 'vec4f', moments: 'vec4f', affine: 'vec4f', residual: 'vec4f' },
  writes: { y: 'vec4f' },
  sizes: ['quads', 'relu', 'summed'],
  body: `
    let quad = i % size.quads;
    ${STANDARD}
    var value = standard * affine[quad] + affine[size.quads + quad];
    if (size.summed == 1) { value += residual[i]; }
    y[i] = select(value, max(value, vec4f()), size.relu == 1);`,
});

const PASSED = `${STANDARD} let passed = select(vec4f(), dy[i], (y[i] > vec4f()) | vec4(size.relu == 0));`;
const SUM_GRADIENTS = partialSums(['x', 'y', 'dy', 'moments'], `${PASSED} sums += mat2x4f(passed * standard, passed);`);
const AFFINE_GRADIENT = totals(['dAffine'], 'dAffine[first] = sums[0]; dAffine[second] = sums[1];');
const APPLY_BACK = elementwise({
  reads: { x: 'vec4f', y: 'vec4f', dy: 'vec4f', moments: 'vec4f', affine: 'vec4f', dAffine: 'vec4f' },
  writes: { dx: 'vec4f', dResidual: 'vec4f' },
  sizes: ['quads', 'relu'],
  body: `
    let quad = i % size.quads;
    ${PASSED}
    let pooled = (standard * dAffine[quad] + dAffine[size.quads + quad]) / f32(size.count / size.quads);
    dx[i] = (passed - pooled) * affine[quad] * moments[size.quads + quad];
    dResidual[i] = passed;`,
});

export const normalise: Kernels['normalise'] = (x, { affine, running, residual, relu }) => {
  const [count, quads] = [x.size / 4, affine.size / 8];
  const [parts, moments, y] = [outputTensor([PARTS, affine.size]), outputTensor(affine.shape), outputTensor(x.shape)];
  dispatch(SUM_VALUES, [x, parts], [count, quads, 0], [PARTS]);
  dispatch(MOMENTS, [parts, moments, running], [count / quads], [quads]);
  dispatchEach(APPLY, [x, moments, affine, residual ?? x, y], count, quads, Number(relu), Number(!!residual));
  return { y, moments };
};

export const normaliseBack: Kernels['normaliseBack'] = (x, y, moments, affine, relu, dy) => {
  const [count, quads] = [x.size / 4, affine.size / 8];
  const [parts, dAffine] = [outputTensor([PARTS, affine.size]), outputTensor(affine.shape)];
  const [dx, dResidual] = [outputTensor(x.shape), outputTensor(x.shape)];
  dispatch(SUM_GRADIENTS, [x, y, dy, moments, parts], [count, quads, Number(relu)], [PARTS]);
  dispatch(AFFINE_GRADIENT, [parts, dAffine], [count / quads], [quads]);
  dispatchEach(APPLY_BACK, [x, y, dy, moments, affine, dAffine, dx, dResidual], count, quads, Number(relu));
  return [dx, dAffine, dResidual];
};
