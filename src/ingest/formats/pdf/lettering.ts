import { bottom, right } from '../../../domain/box.js';
import { type Blob, blobsOf, fillRatio } from '../../image/blobs.js';
import type { GrayImage } from '../../image/gray-image.js';
import { Runs } from '../../image/runs.js';

/** How far from the background a pixel must be to count as ink. */
const CONTRAST = 60;
const SHORTEST_LETTER = 5;
/** A frame or a curve inks less of its box than any letter. */
const MIN_FILL = 0.15;

function commonestLevel({ pixels }: GrayImage): number {
  const counts = new Uint32Array(16);
  for (let i = 0; i < pixels.length; i += 3) counts[pixels[i]! >> 4]!++;
  return counts.indexOf(Math.max(...counts)) * 16 + 8;
}

/** Whatever stands out from the background, be it darker or lighter. */
function inkRuns(image: GrayImage): Runs {
  const { width, height, pixels } = image;
  const background = commonestLevel(image);
  const runs = new Runs();
  for (let row = 0; row < height; row++) {
    for (let x = 0, left = row * width; x < width; x++) {
      const start = x;
      while (x < width && Math.abs(pixels[left + x]! - background) > CONTRAST) x++;
      if (x > start) runs.add(row, start, x);
    }
  }
  return runs;
}

interface Lettering {
  /** About how many letters stand side by side in rows. */
  letters: number;
  /** The share of the picture that they take up. */
  coverage: number;
}

/** Estimates the text in an image, at a hundredth of the cost of OCR. Letters are less than `tallest` pixels high. */
export function findLettering(image: GrayImage, tallest: number): Lettering {
  const marks = blobsOf(inkRuns(image))
    .filter(({ width, height }) => height >= SHORTEST_LETTER && height < tallest && width < 8 * height)
    .filter((mark) => fillRatio(mark) > MIN_FILL)
    .sort((a, b) => a.x - b.x);
  const inRows = new Set<Blob>();
  marks.forEach((mark, index) => {
    const { width, height } = mark;
    // Letters that touch make one wide mark.
    if (width > 1.8 * height && height > image.height / 3) inRows.add(mark);
    for (let i = index + 1; i < marks.length && marks[i]!.x < right(mark) + height; i++) {
      const other = marks[i]!;
      const alike = other.height < 1.7 * height && height < 1.7 * other.height;
      const level = Math.abs(bottom(other) - bottom(mark)) < 0.35 * height;
      if (alike && level && right(other) > right(mark)) inRows.add(mark).add(other);
    }
  });
  let [letters, area] = [0, 0];
  for (const { width, height } of inRows) {
    letters += Math.max(1, Math.round(width / height));
    area += width * height;
  }
  return { letters, coverage: area / image.pixels.length };
}
