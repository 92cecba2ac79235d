import { type Box, composed } from '../../domain/box.js';
import type { Word } from '../../domain/page.js';
import type { BinarisedScan } from '../image/binarised-scan.js';
import { blank, type GrayImage } from '../image/gray-image.js';
import { openBuiltinEngine } from './builtin-engine.js';
import { pasteLine } from './crop-line.js';
import { IDEOGRAPH, type OcrEngine, type OcrResult } from './engine.js';
import { latinWordsOn, piecesOf, withStrokesJoined } from './line-pieces.js';
import { PSM, startWorker, withVertical } from './tesseract-worker.js';

/** Without the second, Tesseract's text has a space after each Korean syllable. */
const SETTINGS = { tessedit_pageseg_mode: PSM.RAW_LINE, preserve_interword_spaces: '1' };
/** In the pixels that Tesseract gets: a line's height, and the page that shows around it. */
const [LINE_HEIGHT, SHOWN_MARGIN] = [40, 3];
/** A crop's blank margin in those pixels, and how much wider than printed its characters are. */
interface Framing {
  margin: number;
  stretch: number;
}
/** Tesseract's reading of a dense character changes with its size, so these are tried until one reading is sure. */
const FRAMINGS: Framing[] = [
  { margin: 6, stretch: 1 },
  { margin: 1, stretch: 1.15 },
  { margin: 12, stretch: 1.15 },
  { margin: 3, stretch: 0.9 },
];
const CONFIDENT = 0.92;
/** In characters. A longer piece is prose, where one error matters less than in a name, and is read only once. */
const LONGEST_READ_AGAIN = 18;
/** What is read with less confidence is a piece of a drawing, or print in another script. */
const MIN_CONFIDENCE = 0.2;
/** In a line's heights. A shorter piece that cannot be read is no print. */
const SHORTEST_UNREAD = 3;

/** Chinese and Japanese have no spaces, but Tesseract puts some in. */
const FALSE_SPACE = new RegExp(` +(?=${IDEOGRAPH.source})|(?<=${IDEOGRAPH.source}) +`, 'gu');

function cropped(
  { source, toSource }: BinarisedScan,
  box: Box,
  negative: boolean,
  { margin, stretch }: Framing,
): GrayImage {
  const step = box.height / LINE_HEIGHT;
  const along = step / stretch;
  const [across, down] = [Math.ceil(box.width / along) + 2 * SHOWN_MARGIN, LINE_HEIGHT + 2 * SHOWN_MARGIN];
  const toLine = composed([along, 0, 0, step, box.x - SHOWN_MARGIN * along, box.y - SHOWN_MARGIN * step], toSource);
  const image = blank(across + 2 * margin, down + 2 * margin);
  pasteLine(image, { x: margin, y: margin, width: across, height: down }, source, toLine, negative);
  return image;
}

/** In half widths: an East Asian character is twice as wide as a Latin one or a space. */
const widthOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);

/** Tesseract's word boxes are unreliable in these scripts, so the piece's box is divided by the words' widths. */
function placedWords(read: string, box: Box, confidence: number): Word[] {
  const text = read.trim().replace(FALSE_SPACE, '').replace(/\s+/g, ' ');
  const unit = box.width / widthOf(text);
  return [...text.matchAll(/\S+/g)].map((word) => ({
    text: word[0],
    box: { ...box, x: box.x + unit * widthOf(text.slice(0, word.index)), width: unit * widthOf(word[0]) },
    confidence,
  }));
}

/**
 * Reads Chinese, Japanese and Korean line by line. Tesseract's data for them is poor at Latin letters and digits, such
 * as field codes and class symbols, so the built-in recogniser reads those and Tesseract what lies between.
 */
export async function openEastAsianEngine(languages: string[]): Promise<OcrEngine> {
  const worker = await startWorker(withVertical(languages), SETTINGS);
  const builtin = await openBuiltinEngine();

  async function readMostConfident(scan: BinarisedScan, piece: Box, negative: boolean) {
    let best = { text: '', confidence: 0 };
    for (const framing of FRAMINGS) {
      const data = await worker.recognise(cropped(scan, piece, negative, framing));
      if (data.confidence / 100 > best.confidence) best = { text: data.text, confidence: data.confidence / 100 };
      if (best.confidence >= CONFIDENT || piece.width > LONGEST_READ_AGAIN * piece.height) break;
    }
    return best;
  }

  return {
    readsSideways: false,
    async read(scan, found) {
      const reading: OcrResult = { words: [], unread: [] };
      const level = found.filter(({ kind }) => kind !== 'sideways');
      for (const line of withStrokesJoined(level, scan.glyphSize)) {
        const { box, kind } = line;
        const latin = latinWordsOn((await builtin.read(scan, [line])).words, box.height);
        reading.words.push(...latin.map((word) => ({ ...word, box: { ...word.box, y: box.y, height: box.height } })));
        for (const piece of piecesOf(box, latin, scan.bitmap)) {
          const { text, confidence } = await readMostConfident(scan, piece, kind === 'negative');
          if (confidence >= MIN_CONFIDENCE) reading.words.push(...placedWords(text, piece, confidence));
          else if (piece.width > SHORTEST_UNREAD * piece.height) reading.unread.push(piece);
        }
      }
      return reading;
    },
    async close() {
      await Promise.all([worker.close(), builtin.close()]);
    },
  };
}
