import type { GrayImage } from '../../image/gray-image.js';

interface Mark {
  left: number;
  top: number;
  far: number;
  low: number;
  ink: number;
  /** The mark that this one turned out to be part of. */
  whole?: Mark;
}

/** How far from the background a pixel must be to count as ink. */
const CONTRAST = 60;
const SHORTEST_LETTER = 5;
/** A frame or a curve inks less of its box than any letter. */
const LEAST_FILL = 0.15;

function root(part: Mark): Mark {
  let mark = part;
  while (mark.whole) mark = mark.whole;
  return mark;
}

const heightOf = (mark: Mark): number => mark.low - mark.top + 1;

function commonestLevel({ pixels }: GrayImage): number {
  const counts = new Uint32Array(16);
  for (let i = 0; i < pixels.length; i += 3) counts[pixels[i]! >> 4]!++;
  return counts.indexOf(Math.max(...counts)) * 16 + 8;
}

/** The connected stretches of ink, found run by run. */
function findMarks(image: GrayImage): Mark[] {
  const { width, height, pixels } = image;
  const background = commonestLevel(image);
  const marks: Mark[] = [];
  let above: { from: number; to: number; mark: Mark }[] = [];
  for (let y = 0; y < height; y++) {
    const runs: typeof above = [];
    let next = 0;
    for (let x = 0, row = y * width; x < width; x++) {
      const from = x;
      while (x < width && Math.abs(pixels[row + x]! - background) > CONTRAST) x++;
      if (x === from) continue;
      while (next < above.length && above[next]!.to < from) next++;
      let mark: Mark | undefined;
      for (let i = next; i < above.length && above[i]!.from <= x; i++) {
        const other = root(above[i]!.mark);
        mark ??= other;
        if (other === mark) continue;
        other.whole = mark;
        mark.ink += other.ink;
        mark.left = Math.min(mark.left, other.left);
        mark.top = Math.min(mark.top, other.top);
        mark.far = Math.max(mark.far, other.far);
      }
      if (!mark) marks.push((mark = { left: from, top: y, far: x, low: y, ink: 0 }));
      mark.left = Math.min(mark.left, from);
      mark.far = Math.max(mark.far, x);
      mark.low = y;
      mark.ink += x - from;
      runs.push({ from, to: x, mark });
    }
    above = runs;
  }
  return marks.filter((mark) => !mark.whole);
}

export interface Lettering {
  /** About how many letters stand side by side in rows. */
  letters: number;
  /** The share of the picture that they take up. */
  coverage: number;
}

/** A quick look for text in a picture, at a hundredth of the cost of reading it. No letter is taller than `tallest` pixels. */
export function findLettering(image: GrayImage, tallest: number): Lettering {
  const marks = findMarks(image)
    .filter((mark) => heightOf(mark) >= SHORTEST_LETTER && mark.far - mark.left < 8 * heightOf(mark))
    .filter((mark) => mark.ink > LEAST_FILL * heightOf(mark) * (mark.far - mark.left))
    .filter((mark) => heightOf(mark) < tallest)
    .sort((a, b) => a.left - b.left);
  const inRows = new Set<Mark>();
  marks.forEach((mark, index) => {
    const height = heightOf(mark);
    // Letters that touch make one wide mark.
    if (mark.far - mark.left > 1.8 * height && height > image.height / 3) inRows.add(mark);
    for (let i = index + 1; i < marks.length && marks[i]!.left < mark.far + height; i++) {
      const other = marks[i]!;
      const alike = heightOf(other) < 1.7 * height && height < 1.7 * heightOf(other);
      if (alike && Math.abs(other.low - mark.low) < 0.35 * height && other.far > mark.far) inRows.add(mark).add(other);
    }
  });
  let [letters, area] = [0, 0];
  for (const mark of inRows) {
    letters += Math.max(1, Math.round((mark.far - mark.left) / heightOf(mark)));
    area += (mark.far - mark.left) * heightOf(mark);
  }
  return { letters, coverage: area / image.pixels.length };
}
