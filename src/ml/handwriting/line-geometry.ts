import type { PlacedInk } from './ink.js';

/** How a line of writing lies on the page, in page pixels. */
export interface LineGeometry {
  /** The height of the middle of the small letters at `x`. It follows a sloping or wavy line. */
  middle(x: number): number;
  /** The ink's mean distance from the middle: a measure of size that needs no baseline. */
  spread: number;
  /** The mean distance from one downstroke to the next. */
  pitch: number;
  /** Columns to the right for each row up. */
  slant: number;
  /** The pixel value of a full stroke. */
  darkness: number;
}

/** From a backhand of 25° to a forward slant of 50°. */
const SLANTS = Array.from({ length: 12 }, (_, i) => (i - 3) * 0.15);
/** The middle follows the writing over this many spreads (about two short words), so that no one word bends it. */
const SMOOTHING = 14;
/** On a line of this many spreads (a quarter of a page), its own size and the page's usual size weigh the same. */
const EVEN_WEIGHT_LENGTH = 30;
/** With more inked pixels than this, as at full resolution, every third one is enough to measure the slant. */
const MANY_DOTS = 15_000;
/** Anything fainter is paper or compression noise. */
const FAINTEST_INK = 40;

/** The inked pixels of a line. `opens` is the height of a pixel with paper on its left, else 0: it counts strokes. */
type Dots = Record<'x' | 'y' | 'area' | 'opens', Float32Array>;

function histogramOf(line: readonly PlacedInk[]): Uint32Array {
  const counts = new Uint32Array(256);
  for (const { ink } of line) {
    const { pixels } = ink;
    for (let i = 0; i < pixels.length; i++) if (pixels[i]) counts[pixels[i]!]!++;
  }
  return counts;
}

const countFrom = (histogram: Uint32Array, level: number): number =>
  histogram.subarray(level).reduce((a, b) => a + b, 0);

function darknessOf(histogram: Uint32Array): number {
  let darker = 0.25 * countFrom(histogram, FAINTEST_INK);
  let level = 255;
  while (level > FAINTEST_INK && (darker -= histogram[level]!) >= 0) level--;
  return level;
}

/** A line without ink gets one dot, at its corner. */
function dotsOf(line: readonly PlacedInk[], threshold: number, count: number): Dots {
  const list = (start: number): Float32Array => new Float32Array(count || 1).fill(start);
  const dots: Dots = { x: list(line[0]!.box.x), y: list(line[0]!.box.y), area: list(1), opens: list(1) };
  let dot = 0;
  for (const { ink, box } of line) {
    const { width, height, pixels } = ink;
    const [wide, tall] = [box.width / width, box.height / height];
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        if (pixels[at]! < threshold) continue;
        dots.x[dot] = box.x + (x + 0.5) * wide;
        dots.y[dot] = box.y + (y + 0.5) * tall;
        dots.area[dot] = wide * tall;
        dots.opens[dot++] = x && pixels[at - 1]! >= threshold ? 0 : tall;
      }
    }
  }
  return dots;
}

function meanOf({ area }: Dots, values: Float32Array): number {
  let [sum, total] = [0, 0];
  for (let i = 0; i < area.length; i++) {
    sum += area[i]! * values[i]!;
    total += area[i]!;
  }
  return sum / total;
}

/** How far each dot lies below a line, and their mean distance from it. */
function offsetsFrom(dots: Dots, line: LineGeometry['middle']): { below: Float32Array; spread: number } {
  const [below, distances] = [new Float32Array(dots.x.length), new Float32Array(dots.x.length)];
  for (let i = 0; i < below.length; i++) distances[i] = Math.abs((below[i] = dots.y[i]! - line(dots.x[i]!)));
  return { below, spread: Math.max(1, meanOf(dots, distances)) };
}

/** The line's middle: a least-squares fit, with its slope damped on a short line, plus a smooth correction. */
function middleOf(dots: Dots, left: number, right: number): LineGeometry['middle'] {
  const { x, y, area } = dots;
  const [meanX, meanY] = [meanOf(dots, x), meanOf(dots, y)];
  let [covariance, variance] = [0, 0];
  for (let i = 0; i < x.length; i++) {
    covariance += area[i]! * (x[i]! - meanX) * (y[i]! - meanY);
    variance += area[i]! * ((x[i]! - meanX) ** 2 + 3 * (y[i]! - meanY) ** 2 + 1);
  }
  const slope = covariance / variance;
  const straight = (at: number): number => meanY + slope * (at - meanX);

  const { below, spread } = offsetsFrom(dots, straight);
  const step = 2 * spread;
  const count = Math.floor((right - left) / step) + 2;
  const [mass, offset] = [new Float64Array(count), new Float64Array(count)];
  for (let i = 0; i < x.length; i++) {
    const bin = Math.round((x[i]! - left) / step);
    mass[bin]! += area[i]!;
    offset[bin]! += area[i]! * below[i]!;
  }
  const reach = SMOOTHING / 2;
  const bend = mass.map((_, bin) => {
    // The starting weight keeps a lone full stop from pulling the line down to itself.
    let [sum, total] = [0, step * step];
    for (let other = Math.max(0, bin - 3 * reach); other < Math.min(count, bin + 3 * reach); other++) {
      const weight = Math.exp(-0.5 * ((other - bin) / reach) ** 2);
      sum += weight * offset[other]!;
      total += weight * mass[other]!;
    }
    return sum / total;
  });
  return (at) => {
    const place = Math.min(count - 1.001, Math.max(0, (at - left) / step));
    const bin = Math.floor(place);
    return straight(at) + bend[bin]! + (bend[bin + 1]! - bend[bin]!) * (place - bin);
  };
}

/** Shears a line by `slant`. `stacking` is highest at the true slant, where downstrokes fall into few columns. */
function sheared(
  { x, area }: Dots,
  below: Float32Array,
  { slant, spread, left, right }: Record<'slant' | 'spread' | 'left' | 'right', number>,
): { stacking: number; inked: number } {
  const [bin, margin] = [spread / 5, 6 * spread];
  const every = below.length > MANY_DOTS ? 3 : 1;
  const columns = new Float32Array(Math.ceil((right - left + 2 * margin) / bin) + 2);
  for (let i = 0; i < below.length; i += every) {
    if (Math.abs(below[i]!) > 4 * spread) continue;
    const place = (x[i]! + slant * below[i]! - left + margin) / bin;
    const column = place | 0;
    columns[column]! += area[i]! * (column + 1 - place);
    columns[column + 1]! += area[i]! * (place - column);
  }
  let [stacking, inked] = [0, 0];
  for (let column = 0; column < columns.length; column++) {
    stacking += (columns[column]! * every) ** 2;
    if (columns[column]) inked += bin;
  }
  return { stacking: stacking / spread ** 3, inked };
}

function measure(line: readonly PlacedInk[]) {
  const histogram = histogramOf(line);
  const darkness = darknessOf(histogram);
  const threshold = Math.ceil(darkness * 0.45);
  const dots = dotsOf(line, threshold, countFrom(histogram, threshold));
  const left = Math.min(...line.map(({ box }) => box.x));
  const right = Math.max(...line.map(({ box }) => box.x + box.width));
  const middle = middleOf(dots, left, right);
  const { below, spread } = offsetsFrom(dots, middle);

  const shears = SLANTS.map((slant) => sheared(dots, below, { slant, spread, left, right }));
  const strokes = dots.opens.reduce((sum, tall, i) => sum + (Math.abs(below[i]!) < spread / 2 ? tall : 0), 0) / spread;
  return { middle, darkness, spread, shears, strokes: Math.max(1, strokes) };
}

/** Measures the lines of one writer. They share a slant, and a short line takes its size mostly from the others. */
export function measureLines(lines: readonly (readonly PlacedInk[])[]): LineGeometry[] {
  const measured = lines.map(measure);
  const total = (value: (line: (typeof measured)[number]) => number): number =>
    measured.reduce((sum, line) => sum + value(line), 0);
  const stacking = SLANTS.map((_, i) => total((line) => line.shears[i]!.stacking));
  const best = stacking.indexOf(Math.max(...stacking));
  const inked = total((line) => line.shears[best]!.inked);
  const usualSpread = total((line) => line.spread * line.shears[best]!.inked) / inked;
  const usualPitch = inked / total((line) => line.strokes);

  return measured.map(({ middle, darkness, spread, shears, strokes }) => {
    const length = shears[best]!.inked;
    const weight = length / (length + EVEN_WEIGHT_LENGTH * usualSpread);
    return {
      middle,
      darkness,
      slant: SLANTS[best]!,
      spread: weight * spread + (1 - weight) * usualSpread,
      pitch: (weight * length) / strokes + (1 - weight) * usualPitch,
    };
  });
}
