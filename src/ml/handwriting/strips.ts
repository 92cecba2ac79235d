import { inkAt, trimmed, type UprightInk } from './ink.js';
import { OVERSAMPLING } from './straighten.js';

/** Rows of the network's input. */
export const INPUT_HEIGHT = 48;
/** Input columns for each frame that the trunk puts out. */
export const FRAME_WIDTH = 4;
/** A longer word is squeezed. It is about twenty letters. */
const MAX_WORD_FRAMES = 64;
/** Blank columns on each side of a word. */
const MARGIN = 4;

/** How one column of the input samples a straightened word, in input pixels. */
interface ColumnWarp {
  shift: number;
  shear: number;
  lift: number;
  height: number;
}

/** Training's imitation of another writer and pen. Reading uses none. */
export interface Distortion {
  stretch: number;
  /** `offset` is from the middle of the word. */
  column(offset: number): ColumnWarp;
  /** Straightened pixels added to each side of a stroke, or taken from it if negative. */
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

/** Scales a straightened image to the network's input size. */
export function atInputSize(image: UprightInk, { stretch, column, pen, tone }: Distortion = UNDISTORTED): UprightInk {
  const scale = stretch / OVERSAMPLING;
  const width = Math.ceil(image.width * scale) + 2 * OVERHANG;
  const pixels = new Uint8Array(width * INPUT_HEIGHT);
  const pick = pen > 0 ? Math.max : Math.min;
  for (let u = 0; u < width; u++) {
    const { shift, shear, lift, height } = column(u - width / 2);
    for (let row = 0; row < INPUT_HEIGHT; row++) {
      const below = row + 0.5 - INPUT_HEIGHT / 2 + lift;
      const y = (below * OVERSAMPLING) / height - image.top - 0.5;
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

/** As `atInputSize`, but squeezes a word that is too long. */
export function wordAtInputSize(word: UprightInk, distortion: Distortion = UNDISTORTED): UprightInk {
  const room = MAX_WORD_FRAMES * FRAME_WIDTH - 2 * (MARGIN + OVERHANG) - 1;
  return atInputSize(word, {
    ...distortion,
    stretch: Math.min(distortion.stretch, (room * OVERSAMPLING) / word.width),
  });
}

/** A word's frames, counted through all the strips. */
export interface FrameRange {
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
const WIDTH_STEP = 4 * FRAME_WIDTH;

export function blankStrips(count: number, columns: number): Strips {
  const width = Math.ceil(columns / WIDTH_STEP) * WIDTH_STEP;
  return { count, width, values: new Float32Array(count * width * INPUT_HEIGHT) };
}

/** Adds an image of the input's size, with its first column at `left`. What falls outside the strip is dropped. */
export function paste({ width, values }: Strips, strip: number, left: number, image: UprightInk): void {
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

export const framesFor = (word: UprightInk): number => Math.ceil((word.width + 2 * MARGIN) / FRAME_WIDTH);

/** Packs words side by side into strips of `width` columns, so that little work goes into padding. None is split. */
export function packWords(words: readonly UprightInk[], width: number): { strips: Strips; ranges: FrameRange[] } {
  const perStrip = blankStrips(0, width).width / FRAME_WIDTH;
  let next = 0;
  const ranges = words.map((word) => {
    const frames = framesFor(word);
    if ((next % perStrip) + frames > perStrip) next += perStrip - (next % perStrip);
    next += frames;
    return { start: next - frames, frames };
  });
  const strips = blankStrips(Math.ceil(next / perStrip), width);
  ranges.forEach(({ start, frames }, i) => {
    const left = (start % perStrip) * FRAME_WIDTH + ((frames * FRAME_WIDTH - words[i]!.width) >> 1);
    paste(strips, Math.floor(start / perStrip), left, words[i]!);
  });
  return { strips, ranges };
}
