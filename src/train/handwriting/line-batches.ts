import { Random } from '../../domain/random.js';
import { isPunctuation } from '../../ml/handwriting/alphabet.js';
import { FINDER } from '../../ml/handwriting/finder-model.js';
import type { UprightInk } from '../../ml/handwriting/ink.js';
import { OVERSAMPLING } from '../../ml/handwriting/straighten.js';
import {
  atInputSize,
  blankStrips,
  FRAME_WIDTH,
  INPUT_HEIGHT,
  paste,
  type Strips,
} from '../../ml/handwriting/strips.js';
import { randomWriter, addNoise } from './distort.js';
import { type WordSources, type WriterRun, STRIP_WIDTH, renderInOneFont } from './word-batches.js';

export interface LineBatchSpec {
  /** Handwritten lines, or lines of print and other marks. As many are drawn as fill the strips. */
  lines: (WriterRun | UprightInk)[];
  strips: number;
  seed: number;
}

/** For each frame and each of the finder's outputs: the truth, and how much it counts. */
export interface LineBatch {
  strips: Strips;
  targets: Float32Array;
  weights: Float32Array;
}

/** A word of a line at the input's size. Print has no text. */
interface PlacedWord {
  image: UprightInk;
  left: number;
  text?: string;
}

/** Columns between one line and the next on a strip. */
const LINE_GAP = 40;
/** Punctuation has little ink, so its cells count for more. */
const MARK_WEIGHT = 3;

function layOutLine(line: WriterRun | UprightInk, { fonts, samples }: WordSources, random: Random): PlacedWord[] {
  const hand = randomWriter(random, 0.8);
  if (!Array.isArray(line)) return [{ image: atInputSize(line, hand()), left: 0 }];
  const real = typeof line[0] === 'number' ? (line as number[]).map((index) => samples[index]!) : undefined;
  const texts = real?.map(({ text }) => text) ?? (line as string[]);
  const words = real?.map(({ upright }) => upright) ?? renderInOneFont(texts, fonts, random);
  const [spacing, usualGap] = [Math.exp(random.between(-0.35, 0.25)), random.between(6, 20)];
  let pen = 0;
  return words.map((word, i) => {
    const [before, distortion] = [words[i - 1], hand()];
    const close = /^[.,;:!?)]$/.test(texts[i]!) || texts[i - 1] === '(';
    const gap = real
      ? (word.left - (before ? before.left + before.width : word.left)) / OVERSAMPLING
      : random.between(0.7, 1.3) * (close ? 2 : usualGap);
    const image = atInputSize(word, distortion);
    const left = Math.round(pen + gap * spacing * distortion.stretch);
    pen = left + image.width;
    return { image, left, text: texts[i] };
  });
}

/** The columns that a word's small letters span. Ascenders and tails may reach over its neighbours. */
function bodyOf({ image, left }: PlacedWord): [number, number] {
  let [first, last] = [image.width, 0];
  image.pixels.forEach((ink, i) => {
    if (ink < 64 || Math.abs(image.top + Math.floor(i / image.width)) > 7) return;
    first = Math.min(first, i % image.width);
    last = Math.max(last, (i % image.width) + 1);
  });
  return last ? [left + first, left + last] : [left, left + image.width];
}

function setTargets({ targets, weights }: LineBatch, strip: number, line: readonly PlacedWord[]): void {
  const set = (column: number, output: number, truth: boolean, weight: number): void => {
    if (column < 0 || column >= STRIP_WIDTH) return;
    const at = Math.floor((strip * STRIP_WIDTH + column) / FRAME_WIDTH) * FINDER.outputs + output;
    targets[at] = Number(truth);
    weights[at] = weight;
  };
  const byHand = line[0]!.text !== undefined;
  for (const { image, left } of line) {
    for (let x = 0; x < image.width; x++) set(left + x, FINDER.handwritten, byHand, 0.5);
  }
  if (!byHand) return;

  const bodies = line.filter(({ text }) => !isPunctuation(text!)).map(bodyOf);
  for (const [first, last] of bodies) for (let x = first; x < last; x++) set(x, FINDER.between, false, 1);
  bodies.slice(1).forEach(([start], i) => {
    const end = bodies[i]![1];
    const [middle, reach] = [(start + end) / 2, Math.max(FRAME_WIDTH / 2, (start - end) / 2 - FRAME_WIDTH / 2)];
    // A narrow gap has few frames and is the hard case, so it counts as much as a wide one.
    const weight = Math.max(1, (3 * FRAME_WIDTH) / reach / 2);
    for (let x = Math.round(middle - reach); x < middle + reach; x++) set(x, FINDER.between, true, weight);
  });

  const marksLast = line.toSorted((a, b) => Number(isPunctuation(a.text!)) - Number(isPunctuation(b.text!)));
  for (const { image, left, text } of marksLast) {
    const mark = isPunctuation(text!);
    image.pixels.forEach((ink, i) => {
      if (ink < 48) return;
      const cell = Math.floor((Math.floor(i / image.width) + image.top + INPUT_HEIGHT / 2) / FRAME_WIDTH);
      set(left + (i % image.width), FINDER.marks + cell, mark, mark ? MARK_WEIGHT : 1);
    });
  }
}

export function drawLines(sources: WordSources, { lines, strips: count, seed }: LineBatchSpec): LineBatch {
  const random = new Random(seed);
  const size = ((count * STRIP_WIDTH) / FRAME_WIDTH) * FINDER.outputs;
  const strips = blankStrips(count, STRIP_WIDTH);
  const batch = { strips, targets: new Float32Array(size), weights: new Float32Array(size) };
  let [strip, pen] = [0, 2 * FRAME_WIDTH];
  for (const source of lines) {
    const line = layOutLine(source, sources, random).map((word) => ({ ...word, left: word.left + pen }));
    for (const { image, left } of line) paste(strips, strip, left, image);
    setTargets(batch, strip, line);
    pen = line.at(-1)!.left + line.at(-1)!.image.width + LINE_GAP;
    if (pen > STRIP_WIDTH - 2 * LINE_GAP) [strip, pen] = [strip + 1, 2 * FRAME_WIDTH];
    if (strip === count) break;
  }
  addNoise(strips, random);
  return batch;
}
