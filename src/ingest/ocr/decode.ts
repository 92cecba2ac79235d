import { BLANK, ctcBeamSearch, probabilityOf } from '../../ml/ctc-beam-search.js';
import { METRICS } from './recogniser-format.js';

/** A word as the recogniser read it. `first` and `last` are the frames of its first and last characters. */
export interface ReadWord {
  text: string;
  first: number;
  last: number;
  confidence: number;
  /** The top of a capital and the baseline, as fractions of the crop's height. */
  capLine: number;
  baseline: number;
  bold: boolean;
}

/** The network's output for one line, frame by frame. */
interface Frames {
  /** A probability for each character of the alphabet, whose first is the CTC blank. */
  probabilities: Float32Array;
  /** Cap line, baseline and boldness. */
  metrics: Float32Array;
}

const BEAM_WIDTH = 6;
const MIN_PROBABILITY = 0.005;

/** The words of a line. Its spaces are found first, and then each word is spelled by itself. */
export function decode({ probabilities, metrics }: Frames, alphabet: string): ReadWord[] {
  const [classes, space] = [alphabet.length, alphabet.indexOf(' ')];
  const beam = { alphabet, space, width: BEAM_WIDTH, minProbability: MIN_PROBABILITY };
  const frames = probabilities.length / classes;
  const probabilityAt = (frame: number, index: number): number =>
    frame >= 0 && frame < frames ? probabilities[frame * classes + index]! : 0;
  const isSpace = (frame: number): boolean => {
    const before = probabilityAt(frame - 1, space);
    const here = probabilityAt(frame, space);
    const after = probabilityAt(frame + 1, space);
    return here > before && here >= after && before + here + after > 0.5;
  };
  const isInked = (frame: number): boolean => probabilityAt(frame, BLANK) + probabilityAt(frame, space) < 0.7;

  const words: ReadWord[] = [];
  for (let start = 0, end = 0; end <= frames; end++) {
    if (end < frames && !isSpace(end)) continue;
    const best = ctcBeamSearch(probabilities, beam, start * classes, end * classes)[0]!;
    const [text, confidence] = [best.text, Math.min(1, probabilityOf(best))];
    let first = start;
    let last = end - 1;
    while (first < last && !isInked(first)) first++;
    while (last > first && !isInked(last)) last--;
    const mean = (metric: number): number => {
      let sum = 0;
      for (let frame = first; frame <= last; frame++) sum += metrics[frame * METRICS + metric]!;
      return sum / (last - first + 1);
    };
    if (text) words.push({ text, first, last, confidence, capLine: mean(0), baseline: mean(1), bold: mean(2) > 0.5 });
    start = end;
  }
  return words;
}
