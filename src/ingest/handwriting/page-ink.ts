import type { Ink } from '../../ml/handwriting/ink.js';
import type { Run } from '../image/runs.js';
import type { GrayImage } from '../image/gray-image.js';

/** A page with its paper made white. `runs`, from the top, are where it is darker than `threshold`. */
export interface PageInk extends Ink {
  threshold: number;
  runs: Run[];
}

/** The paper's shade is taken in blocks of this many pixels: small enough to follow a shadow's edge. */
const BLOCK = 16;
/** Fainter marks, of 255, are the paper's grain, or writing that shows through from its back. */
const MIN_THRESHOLD = 28;
/** Otsu's threshold breaks the hairlines that join letters, so the cut lies well below it. */
const SHARE_OF_OTSU = 0.7;

/** Each block's paper shade: the lightest in it and its neighbours. A floor keeps dark pictures from counting. */
function paperOf({ width, height, pixels }: GrayImage, columns: number, rows: number): Uint8Array {
  const lightest = new Uint8Array(columns * rows);
  for (let y = 0; y < height; y += 4) {
    for (let x = 0; x + 1 < width; x += 4) {
      const block = Math.floor(y / BLOCK) * columns + Math.floor(x / BLOCK);
      lightest[block] = Math.max(lightest[block]!, (pixels[y * width + x]! + pixels[y * width + x + 1]!) >> 1);
    }
  }
  const dimmest = Math.max(1, lightest.toSorted()[lightest.length >> 1]! / 3);
  return lightest.map((own, i) =>
    Math.max(own, dimmest, ...[-columns, -1, 1, columns].map((step) => lightest[i + step] ?? 0)),
  );
}

function otsu(counts: Uint32Array): number {
  const [total, mass] = [counts.reduce((sum, n) => sum + n, 0), counts.reduce((sum, n, value) => sum + n * value, 0)];
  let [best, bestSpread, below, belowMass] = [0, 0, 0, 0];
  counts.forEach((n, value) => {
    below += n;
    belowMass += n * value;
    const spread = below * (total - below) * (belowMass / below - (mass - belowMass) / (total - below)) ** 2;
    if (spread > bestSpread) [best, bestSpread] = [value, spread];
  });
  return best;
}

/** The runs of ink within the given runs. */
export function inkedRuns({ width, pixels }: Ink, threshold: number, within: readonly Run[]): Run[] {
  const runs: Run[] = [];
  for (const { row, start: from, end: to } of within) {
    for (let x = from, first = row * width; x < to; x++) {
      if (pixels[first + x]! < threshold) continue;
      const start = x;
      while (x < to && pixels[first + x]! >= threshold) x++;
      runs.push({ row, start, end: x });
    }
  }
  return runs;
}

/** Binarises a page, whatever its paper and lighting, and keeps the shades of its ink. */
export function pageInk(image: GrayImage): PageInk {
  const { width, height, pixels: gray } = image;
  const columns = Math.ceil(width / BLOCK);
  const paper = paperOf(image, columns, Math.ceil(height / BLOCK));
  const pixels = new Uint8Array(gray.length);
  const counts = new Uint32Array(256);
  /** The stretches of blocks in which anything is darker than the paper. */
  const marked: Run[] = [];
  for (let y = 0; y < height; y++) {
    const [first, blocks] = [y * width, Math.floor(y / BLOCK) * columns];
    for (let x = 0, block = blocks; x < width; x += BLOCK, block++) {
      const shade = paper[block]!;
      const end = Math.min(width, x + BLOCK);
      const lightest = shade - (shade >> 5);
      let blank = true;
      for (let i = first + x; i < first + end; i++) {
        if (gray[i]! >= lightest) continue;
        counts[(pixels[i] = ((shade - gray[i]!) * (255 / shade)) | 0)]!++;
        blank = false;
      }
      if (blank) continue;
      const last = marked.at(-1);
      if (last?.row === y && last.end === x) last.end = end;
      else marked.push({ row: y, start: x, end });
    }
  }
  counts[0] = gray.length - counts.reduce((sum, n) => sum + n, 0);
  const threshold = Math.max(MIN_THRESHOLD, otsu(counts) * SHARE_OF_OTSU);
  return { width, height, pixels, threshold, runs: inkedRuns({ width, height, pixels }, threshold, marked) };
}
