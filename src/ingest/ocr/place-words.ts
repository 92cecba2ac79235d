import { transformed } from '../../domain/box.js';
import type { Word } from '../../domain/page.js';
import type { Crop } from './crop-line.js';
import type { ReadWord } from './decode.js';
import { CROP_HEIGHT, FRAME_WIDTH } from './recogniser-format.js';

/** In ems. */
const CAP_HEIGHT = 0.7;
const ASCENT = 0.78;
/** In a crop's pixels: how far a word's ink may reach beyond the frame of its outermost character. */
const OVERHANG = 22;
/** Rows near a crop's edges hold underlines and bits of other lines. */
const EDGE_ROWS = 6;

/** A crop is whole frames wide, so its columns are taken four at a time. */
function inkedColumns({ ink, width }: Crop): Uint8Array {
  const words = new Int32Array(ink.buffer, ink.byteOffset, ink.length >> 2);
  const inked = new Int32Array(width >> 2);
  for (let x = 0; x < inked.length; x++) {
    let any = 0;
    for (let y = EDGE_ROWS; y < CROP_HEIGHT - EDGE_ROWS + 2; y++) any |= words[y * inked.length + x]!;
    inked[x] = (any >> 7) & 0x01010101;
  }
  return new Uint8Array(inked.buffer);
}

/** The widest stretch without ink between two columns; their middle if there is none. */
function widestGap(inked: Uint8Array, from: number, to: number): [number, number] {
  let widest: [number, number] = [(from + to) / 2, (from + to) / 2];
  for (let x = from; x < to; x++) {
    if (inked[x]) continue;
    let [start, end] = [x, x];
    while (inked[start - 1] === 0) start--;
    while (inked[end] === 0) end++;
    if (end - start > widest[1] - widest[0]) widest = [start, end];
    x = end;
  }
  return widest;
}

/** Gives a line's words their boxes on the scan. The network says roughly where a word is, and the ink exactly. */
export function placeWords(words: readonly ReadWord[], crop: Crop): Word[] {
  const inked = inkedColumns(crop);
  const column = (frame: number): number => (frame + 0.5) * FRAME_WIDTH;
  const gaps = words.slice(1).map((word, at) => widestGap(inked, column(words[at]!.last), column(word.first)));
  const frames = words.reduce((sum, word) => sum + word.last - word.first + 1, 0);
  const mean = (metric: 'capLine' | 'baseline'): number =>
    (CROP_HEIGHT * words.reduce((sum, word) => sum + word[metric] * (word.last - word.first + 1), 0)) / frames;
  const em = Math.max(CROP_HEIGHT / 4, mean('baseline') - mean('capLine')) / CAP_HEIGHT;
  const top = mean('baseline') - ASCENT * em;

  return words.map(({ text, first, last, confidence, bold }, at) => {
    const left = Math.min(column(last), Math.max(gaps[at - 1]?.[1] ?? inked.indexOf(1), column(first) - OVERHANG, 0));
    const maxX = Math.min(gaps[at]?.[0] ?? inked.lastIndexOf(1) + 1, column(last) + OVERHANG);
    const box = transformed({ x: left, y: top, width: Math.max(FRAME_WIDTH, maxX - left), height: em }, crop.toScan);
    return { text, box, confidence: Math.round(confidence * 1000) / 1000, ...(bold && { bold }) };
  });
}
