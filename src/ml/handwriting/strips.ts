import { inkAt, trimmed, type Upright } from './ink.js';
import { FINENESS } from './straighten.js';

/** Rows of the network's input. */
export const INPUT_HEIGHT = 48;
/** Input columns for each frame that the trunk puts out. */
export const FRAME = 4;
/** A longer word is squeezed. It is about twenty letters. */
const MAX_WORD_FRAMES = 64;
/** Blank columns on each side of a word. */
const MARGIN = 4;

/** How one column of the input samples an upright word, in input pixels. */
export interface ColumnWarp {
  shift: number;
  shear: number;
  lift: number;
  height: number;
}

/** A change of hand and pen. Reading uses none. */
export interface Distortion {
  stretch: number;
  /** `offset` is from the middle of the word. */
  column(offset: number): ColumnWarp;
  /** Upright pixels added to each side of a stroke, or taken from it if negative. */
  pen: number;
  /** The ink value that each value becomes. */
  tone: Uint8Array;
}

const UNDISTORTED: Distortion = {
  stretch: 1,
  column: () => ({ shift: 0, shear: 0, lift: 0, height: 1 }),
  pen: 0,
  tone: Uint8Array.from({ length: 256 }, (_, value) => value),
};
/** Columns that a distortion may push ink into, on each side. */
const OVERHANG = 14;

/** An upright image at the input's size. */
export function atInputSize(image: Upright, { stretch, column, pen, tone }: Distortion = UNDISTORTED): Upright {
  const scale = stretch / FINENESS;
  const width = Math.ceil(image.width * scale) + 2 * OVERHANG;
  const pixels = new Uint8Array(width * INPUT_HEIGHT);
  const pick = pen > 0 ? Math.max : Math.min;
  for (let u = 0; u < width; u++) {
    const { shift, shear, lift, height } = column(u - width / 2);
    for (let row = 0; row < INPUT_HEIGHT; row++) {
      const below = row + 0.5 - INPUT_HEIGHT / 2 + lift;
      const y = (below * FINENESS) / height - image.top - 0.5;
      if (y < -2 || y > image.height + 1) continue;
      const x = (u + 0.5 - OVERHANG + shift + shear * below) / scale - 0.5;
      let ink = inkAt(image, x, y);
      if (pen) ink = pick(ink, inkAt(image, x + pen, y), inkAt(image, x - pen, y + pen), inkAt(image, x, y - pen));
      pixels[row * width + u] = tone[Math.round(ink)]!;
    }
  }
  const left = Math.round(image.left * scale) - OVERHANG;
  return trimmed({ width, height: INPUT_HEIGHT, pixels, left, top: -INPUT_HEIGHT / 2 });
}

/** As `atInputSize`, and no longer than a word may be. */
export function wordAtInputSize(word: Upright, distortion: Distortion = UNDISTORTED): Upright {
  const room = MAX_WORD_FRAMES * FRAME - 2 * (MARGIN + OVERHANG) - 1;
  return atInputSize(word, { ...distortion, stretch: Math.min(distortion.stretch, (room * FINENESS) / word.width) });
}

/** A word's frames, counted through all the strips. */
export interface Slot {
  start: number;
  frames: number;
}

/** The network's input: `count` images, each 48 rows by `width` columns, with every 2 × 2 pixels as four channels. */
export interface Strips {
  count: number;
  width: number;
  values: Float32Array<ArrayBuffer>;
}

export const shapeOf = ({ count, width }: Strips): number[] => [count, INPUT_HEIGHT / 2, width / 2, 4];

/** The trunk's kernels take four frames at a time. */
const WIDTH_STEP = 4 * FRAME;

export function blankStrips(count: number, columns: number): Strips {
  const width = Math.ceil(columns / WIDTH_STEP) * WIDTH_STEP;
  return { count, width, values: new Float32Array(count * width * INPUT_HEIGHT) };
}

/** Adds an image of the input's size, with its first column at `left`. What falls outside the strip is dropped. */
export function paste({ width, values }: Strips, strip: number, left: number, image: Upright): void {
  const [first, last] = [Math.max(0, -left), Math.min(image.width, width - left)];
  for (let y = 0; y < image.height; y++) {
    const row = y + image.top + INPUT_HEIGHT / 2;
    const start = (strip * INPUT_HEIGHT + (row & ~1)) * width + (row & 1) * 2;
    for (let x = first; x < last; x++) {
      const at = start + ((left + x) >> 1) * 4 + ((left + x) & 1);
      values[at] = Math.max(values[at]!, image.pixels[y * image.width + x]! / 255);
    }
  }
}

export const framesFor = (word: Upright): number => Math.ceil((word.width + 2 * MARGIN) / FRAME);

/** Sets words side by side, so that no work goes into padding. Each lies whole in one strip of `width` columns. */
export function packWords(words: readonly Upright[], width: number): { strips: Strips; slots: Slot[] } {
  const perStrip = blankStrips(0, width).width / FRAME;
  let next = 0;
  const slots = words.map((word) => {
    const frames = framesFor(word);
    if ((next % perStrip) + frames > perStrip) next += perStrip - (next % perStrip);
    next += frames;
    return { start: next - frames, frames };
  });
  const strips = blankStrips(Math.ceil(next / perStrip), width);
  slots.forEach(({ start, frames }, i) => {
    const left = (start % perStrip) * FRAME + ((frames * FRAME - words[i]!.width) >> 1);
    paste(strips, Math.floor(start / perStrip), left, words[i]!);
  });
  return { strips, slots };
}
