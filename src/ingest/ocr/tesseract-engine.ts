import { bottom, composed, overlapX, overlapY, right, transformed } from '../../domain/box.js';
import type { Word } from '../../domain/page.js';
import { scaleWithin, scaling } from '../geometry.js';
import type { BinarisedScan } from '../image/binarised-scan.js';
import { blank, type GrayImage } from '../image/gray-image.js';
import { pasteLine } from './crop-line.js';
import type { OcrEngine } from './engine.js';
import type { PrintedLine } from './find-lines.js';
import { PSM, startWorker, type TesseractLine } from './tesseract-worker.js';

/** Sparse mode finds the values in ruled tables, which the default mode loses. */
const SETTINGS = { tessedit_pageseg_mode: PSM.SPARSE_TEXT, user_defined_dpi: '200' };

/** Tesseract reads best where the usual glyph is about this many pixels tall. */
const GLYPH_PIXELS = 20;
const MAX_PIXELS = 30e6;
/** Tesseract's coordinates have sixteen bits, and it finds nothing in a longer image. */
const LONGEST_SIDE = 32_000;
/** In a line's heights: room for accents and for marks that the line finder left out. */
const MARGIN = 0.2;
/** A line of fewer glyphs in which Tesseract finds no word may be a piece of a drawing. */
const MIN_UNREAD = 4;

/** An image of the lines alone, upright and dark on white. Rules, drawings and tints only mislead Tesseract. */
function linesOnly(
  { image, source, toSource }: BinarisedScan,
  lines: readonly PrintedLine[],
  scale: number,
): GrayImage {
  const copy = blank(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  for (const { box, kind } of lines) {
    if (kind === 'sideways') continue;
    const margin = kind === 'negative' ? 1 : MARGIN * box.height;
    const x = Math.max(0, Math.floor((box.x - margin) * scale));
    const y = Math.max(0, Math.floor((box.y - margin) * scale));
    const width = Math.min(copy.width, Math.ceil((right(box) + margin) * scale)) - x;
    const height = Math.min(copy.height, Math.ceil((bottom(box) + margin) * scale)) - y;
    const toLine = composed([1 / scale, 0, 0, 1 / scale, x / scale, y / scale], toSource);
    pasteLine(copy, { x, y, width, height }, source, toLine, kind === 'negative');
  }
  return copy;
}

function wordsOf(line: TesseractLine): Word[] {
  const { y0, y1 } = line.bbox;
  return line.words
    .filter((word) => word.text.trim() !== '')
    .map(({ text, bbox, confidence }) => ({
      text: text.trim(),
      box: { x: bbox.x0, y: y0, width: bbox.x1 - bbox.x0, height: y1 - y0 },
      confidence: confidence / 100,
    }));
}

export async function openTesseract(languages: string[]): Promise<OcrEngine> {
  const worker = await startWorker(languages, SETTINGS);
  return {
    readsSideways: false,
    async read(scan, lines) {
      if (lines.length === 0) return { words: [], unread: [] };
      const { width, height } = scan.image;
      const wanted = Math.min(GLYPH_PIXELS / scan.glyphSize, LONGEST_SIDE / Math.max(width, height));
      const scale = scaleWithin(scan.image, wanted, MAX_PIXELS);
      await worker.reset();
      const data = await worker.recognise(linesOnly(scan, lines, scale), { blocks: true, text: false });
      const words = (data.blocks ?? [])
        .flatMap(({ paragraphs }) => paragraphs.flatMap((paragraph) => paragraph.lines))
        .flatMap(wordsOf)
        .map((word) => ({ ...word, box: transformed(word.box, scaling(1 / scale)) }));
      const isUnread = ({ box, kind, glyphs }: PrintedLine): boolean =>
        kind === 'level' &&
        glyphs.length >= MIN_UNREAD &&
        !words.some((word) => overlapX(box, word.box) > box.height && overlapY(box, word.box) > 0);
      return { words, unread: lines.filter(isUnread).map(({ box }) => box) };
    },
    close: worker.close,
  };
}
