import { Random } from '../../domain/random.js';
import { symbolsOf } from '../../ml/handwriting/alphabet.js';
import type { UprightInk } from '../../ml/handwriting/ink.js';
import { CTC_ROW } from '../../ml/handwriting/kernel-constants.js';
import {
  blankStrips,
  FRAME_WIDTH,
  packWords,
  type FrameRange,
  type Strips,
  wordAtInputSize,
} from '../../ml/handwriting/strips.js';
import type { Sample } from './corpus.js';
import { randomWriter, addNoise } from './distort.js';
import type { Font } from './fonts.js';

export const STRIP_WIDTH = 1024;

/** What a worker thread makes word images from. */
export interface WordSources {
  fonts: Font[];
  samples: Sample[];
}

/** Words by one writer: texts to render in one font, or the indices of handwritten samples. */
export type WriterRun = string[] | number[];

export interface WordBatchSpec {
  runs: WriterRun[];
  /** How much to distort them. The trunk is trained at 1. */
  strength: number;
  /** Fill exactly this many strips, and drop the words that are left over. */
  strips?: number;
  seed: number;
}

export interface WordBatch {
  strips: Strips;
  ranges: FrameRange[];
  /** See `CTC_ROW`. Frames that hold no word are listed as words without letters. */
  spellings: Int32Array;
}

/** A font is more regular than any hand, so it is distorted more. */
const FONT_STRENGTH = 1.25;

/** One font for the whole run. A font of capitals only is used only where the run is written in capitals. */
export function renderInOneFont(texts: readonly string[], fonts: readonly Font[], random: Random): UprightInk[] {
  const inCapitals = texts.every((text) => text === text.toUpperCase());
  const fitting = fonts.filter((font) => inCapitals || !font.capitalsOnly);
  const choices = fitting.length ? fitting : fonts;
  const font = random.pick(choices);
  return texts.map((text) =>
    (font.has(text) ? font : (choices.find((other) => other.has(text)) ?? font)).write(text, random),
  );
}

function spellingsOf(texts: readonly string[], ranges: readonly FrameRange[], frames: number): Int32Array {
  const rows: number[][] = [];
  let next = 0;
  ranges.forEach(({ start, frames: length }, i) => {
    if (start > next) rows.push([next, start - next, 0]);
    rows.push([start, length, texts[i]!.length, ...symbolsOf(texts[i]!)].slice(0, CTC_ROW));
    next = start + length;
  });
  rows.push([next, frames - next, 0]);
  const table = new Int32Array(Math.ceil(rows.length / 128) * 128 * CTC_ROW);
  rows.forEach((row, i) => table.set(row, i * CTC_ROW));
  return table;
}

export function drawWords(
  { fonts, samples }: WordSources,
  { runs, strength, strips: count, seed }: WordBatchSpec,
): WordBatch {
  const random = new Random(seed);
  const [texts, images]: [string[], UprightInk[]] = [[], []];
  let columns = 0;
  for (const run of runs) {
    if (count && columns > count * STRIP_WIDTH) break;
    const real = typeof run[0] === 'number' ? (run as number[]).map((index) => samples[index]!) : undefined;
    const hand = randomWriter(random, strength * (real ? 1 : FONT_STRENGTH));
    texts.push(...(real?.map(({ text }) => text) ?? (run as string[])));
    for (const word of real?.map(({ upright }) => upright) ?? renderInOneFont(run as string[], fonts, random)) {
      images.push(wordAtInputSize(word, hand()));
      columns += images.at(-1)!.width + 2 * FRAME_WIDTH;
    }
  }
  const packed = packWords(images, STRIP_WIDTH);
  // A back end keeps buffers for every size that it has met, so there are few sizes of batch and of table.
  const strips = blankStrips(count ?? Math.ceil(packed.strips.count / 4) * 4, STRIP_WIDTH);
  strips.values.set(packed.strips.values.subarray(0, strips.values.length));
  const frames = (strips.count * STRIP_WIDTH) / FRAME_WIDTH;
  const ranges = packed.ranges.filter(({ start }) => start < frames);
  if (strength) addNoise(strips, random);
  return { strips, ranges, spellings: spellingsOf(texts, ranges, frames) };
}
