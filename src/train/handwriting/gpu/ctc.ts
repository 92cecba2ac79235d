import { CTC_HEAD, CTC_ROW } from '../../../ml/handwriting/kernel-constants.js';
import type { Kernels } from '../../../ml/handwriting/kernels.js';
import { dispatch, type Shader, outputTensor } from './dispatch.js';

/** A workgroup takes one word, with a thread for each state: its letters, and the blanks around them. */
const STATES = 2 * CTC_ROW;

const CTC: Shader = {
  reads: { probabilities: 'f32', words: 'u32' },
  writes: { losses: 'f32', gradient: 'f32', arrivals: 'f32' },
  sizes: ['symbols'],
  threads: STATES,
  declarations: `
    // Stands for log(0).
    const NEVER = -1e30;
    var<workgroup> symbols: array<u32, ${STATES + 2}>;
    var<workgroup> paths: array<f32, ${STATES + 4}>;
    var<workgroup> through: array<f32, ${STATES}>;
    fn either(a: f32, b: f32, c: f32) -> f32 {
      let most = max(a, max(b, c));
      return max(NEVER, most + log(exp(a - most) + exp(b - most) + exp(c - most)));
    }`,
  body: `
    let row = group.x * ${CTC_ROW};
    let start = words[row];
    let frames = words[row + 1];
    let states = 2 * words[row + 2] + 1;
    let live = thread < states;
    var symbol = 0u;
    if (live && thread % 2 == 1) { symbol = words[row + ${CTC_HEAD} + thread / 2]; }
    symbols[thread] = symbol;
    // State s lies at s + 2, between margins that are never reached.
    let own = thread + 2;
    paths[own] = select(NEVER, 0.0, thread == 0);
    if (thread < 2) { paths[thread] = NEVER; paths[${STATES + 2} + thread] = NEVER; }
    workgroupBarrier();
    let skipsIn = thread > 1 && symbol != symbols[max(thread, 2u) - 2];
    let skipsOut = thread + 2 < states && symbol != symbols[thread + 2];

    for (var t = start; t < start + frames; t++) {
      let reached = either(paths[own], paths[own - 1], select(NEVER, paths[own - 2], skipsIn));
      let arrival = select(NEVER, reached + log(max(1e-30, probabilities[t * size.symbols + symbol])), live);
      arrivals[t * ${STATES} + thread] = arrival;
      workgroupBarrier();
      paths[own] = arrival;
      workgroupBarrier();
    }
    let total = either(paths[states + 1], paths[states], NEVER);
    let possible = total > NEVER / 2;
    if (thread == 0) { losses[group.x] = select(0.0, -total, possible); }
    workgroupBarrier();

    var onward = select(NEVER, 0.0, live && thread + 2 >= states);
    for (var left = frames; left > 0; left--) {
      let t = start + left - 1;
      through[thread] = exp(min(0.0, arrivals[t * ${STATES} + thread] + onward - total));
      paths[own] = select(NEVER, onward + log(max(1e-30, probabilities[t * size.symbols + symbol])), live);
      workgroupBarrier();
      for (var c = thread; c < size.symbols; c += ${STATES}) {
        var slope = probabilities[t * size.symbols + c];
        for (var s = 0u; s < states; s++) { slope -= select(0.0, through[s], symbols[s] == c); }
        gradient[t * size.symbols + c] = select(0.0, slope, possible);
      }
      onward = either(paths[own], paths[own + 1], select(NEVER, paths[own + 2], skipsOut));
      workgroupBarrier();
    }`,
};

/** The words must cover every frame, or the gradient of the rest is left unset. */
export const ctc: Kernels['ctc'] = (probabilities, words) => {
  const symbols = probabilities.shape.at(-1)!;
  const [losses, gradient] = [outputTensor([words.shape[0]]), outputTensor(probabilities.shape)];
  const arrivals = outputTensor([probabilities.size / symbols, STATES]);
  dispatch(CTC, [probabilities, words, losses, gradient, arrivals], [symbols], [words.shape[0]]);
  return { losses, gradient };
};
