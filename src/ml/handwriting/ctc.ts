import { tf } from '../backend.js';
import { BLANK } from '../ctc-beam-search.js';
import { CTC_ROW } from './kernel-constants.js';
import type { Kernels } from './kernels.js';

/** The forward probability of each frame and state. The states are the letters, with blanks around them. */
function forwardPass(
  states: readonly number[],
  frames: number,
  probability: (frame: number, symbol: number) => number,
) {
  const paths: Float64Array[] = [];
  for (let t = 0; t < frames; t++) {
    const before = paths[t - 1];
    paths.push(
      Float64Array.from(states, (symbol, s) => {
        const skipped = before && s > 1 && symbol !== states[s - 2] ? before[s - 2]! : 0;
        const reached = before ? before[s]! + (before[s - 1] ?? 0) + skipped : Number(s < 2);
        return reached * probability(t, symbol);
      }),
    );
  }
  return paths;
}

/** A floor, so that no path gets zero. With it, doubles need no logarithms over a word's few frames. */
const MIN_PROBABILITY = 1e-12;

/** The loss of connectionist temporal classification (Graves et al., 2006), by the forward-backward algorithm. */
export const ctc: Kernels['ctc'] = (probabilities, words) => {
  const [values, table] = [probabilities.dataSync(), words.dataSync()];
  const symbols = probabilities.shape.at(-1)!;
  const gradient = new Float32Array(values.length);
  const losses = Float32Array.from({ length: words.shape[0] }, (_, word) => {
    const [start, frames, letters, ...rest] = table.subarray(word * CTC_ROW, (word + 1) * CTC_ROW);
    if (!frames) return 0;
    const states = [BLANK, ...rest.slice(0, letters).flatMap((letter) => [letter, BLANK])];
    const at = (t: number, symbol: number): number => (start! + t) * symbols + symbol;
    const probability = (t: number, symbol: number): number => Math.max(MIN_PROBABILITY, values[at(t, symbol)]!);
    const forward = forwardPass(states, frames, probability);
    const backward = forwardPass(states.toReversed(), frames, (t, symbol) => probability(frames - 1 - t, symbol));
    const total = forward.at(-1)!.at(-1)! + (forward.at(-1)!.at(-2) ?? 0);
    if (!total) return 0;
    gradient.set(values.subarray(at(0, 0), at(frames, 0)), at(0, 0));
    forward.forEach((paths, t) =>
      states.forEach((symbol, s) => {
        const through = (paths[s]! / total) * backward[frames - 1 - t]![states.length - 1 - s]!;
        gradient[at(t, symbol)]! -= through / probability(t, symbol);
      }),
    );
    return -Math.log(total);
  });
  return { losses: tf.tensor(losses), gradient: tf.tensor(gradient, probabilities.shape) };
};
