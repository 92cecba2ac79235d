import { tf } from '../backend.js';
import { BLANK } from './alphabet.js';
import { CTC_ROW } from './kernel-constants.js';
import type { Kernels } from './kernels.js';

/** For each frame and state, the chance of having come that far. The states are the letters, with blanks between. */
function pathsTo(states: readonly number[], frames: number, chance: (frame: number, symbol: number) => number) {
  const paths: Float64Array[] = [];
  for (let t = 0; t < frames; t++) {
    const before = paths[t - 1];
    paths.push(
      Float64Array.from(states, (symbol, s) => {
        const skipped = before && s > 1 && symbol !== states[s - 2] ? before[s - 2]! : 0;
        const reached = before ? before[s]! + (before[s - 1] ?? 0) + skipped : Number(s < 2);
        return reached * chance(t, symbol);
      }),
    );
  }
  return paths;
}

/** Keeps a path alive through a frame that rules it out. Doubles then need no logarithms for a word's few frames. */
const LEAST_CHANCE = 1e-12;

/** Connectionist temporal classification (Graves et al., 2006). */
export const ctc: Kernels['ctc'] = (probabilities, words) => {
  const [chances, table] = [probabilities.dataSync(), words.dataSync()];
  const symbols = probabilities.shape.at(-1)!;
  const gradient = new Float32Array(chances.length);
  const losses = Float32Array.from({ length: words.shape[0] }, (_, word) => {
    const [start, frames, letters, ...rest] = table.subarray(word * CTC_ROW, (word + 1) * CTC_ROW);
    if (!frames) return 0;
    const states = [BLANK, ...rest.slice(0, letters).flatMap((letter) => [letter, BLANK])];
    const at = (t: number, symbol: number): number => (start! + t) * symbols + symbol;
    const chance = (t: number, symbol: number): number => Math.max(LEAST_CHANCE, chances[at(t, symbol)]!);
    const forward = pathsTo(states, frames, chance);
    const backward = pathsTo(states.toReversed(), frames, (t, symbol) => chance(frames - 1 - t, symbol));
    const total = forward.at(-1)!.at(-1)! + (forward.at(-1)!.at(-2) ?? 0);
    if (!total) return 0;
    gradient.set(chances.subarray(at(0, 0), at(frames, 0)), at(0, 0));
    forward.forEach((paths, t) =>
      states.forEach((symbol, s) => {
        const through = (paths[s]! / total) * backward[frames - 1 - t]![states.length - 1 - s]!;
        gradient[at(t, symbol)]! -= through / chance(t, symbol);
      }),
    );
    return -Math.log(total);
  });
  return { losses: tf.tensor(losses), gradient: tf.tensor(gradient, probabilities.shape) };
};
