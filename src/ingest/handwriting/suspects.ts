import type { Box } from '../../domain/box.js';
import type { Line, RawPage } from '../../domain/page.js';

export type Scan = Omit<RawPage, 'number' | 'source'>;

/** Joins a page's words into lines. It is passed in, because src/ingest may not import src/layout. */
export type LineFinder = (page: RawPage) => Line[];

/** The print recogniser's confidence: most handwriting is below the first, worn and clean print above the others. */
const [DOUBTFUL, LEGIBLE, SURE] = [0.3, 0.5, 0.9];
/** In multiples of their heights: the shortest word that can be judged, and the least total (about two words). */
const [MIN_WORD_LENGTH, MIN_TOTAL_LENGTH] = [1.5, 5];
/** Nobody writes smaller. It is a fraction of the page's longer side, since a scan's scale in points is a guess. */
const MIN_HEIGHT = 1 / 120;
/** Handwriting is this much taller than the print beside it. A failure at the size of the print is worn print. */
const TALLER = 1.4;
/** Worn print leaves one or two places unread. This many are suspect at any size: small writing, or ruled paper. */
const MANY_UNREAD = 4;
/** A line is print if this share of its length was read with high confidence. */
const MIN_SURE_SHARE = 0.8;

/** What hatching, a barcode, a long number or a dashed line is read as. */
const PATTERN = /(.)\1{3}|^\P{L}{3,}$|(\d.*){5}/u;

const lengthOf = ({ width, height }: Box): number => width / height;

/** The usual height of a word, on a page that is mostly print; else 0. */
function printHeight(words: Scan['words']): number {
  const heights = words.filter(({ confidence }) => confidence >= LEGIBLE).map(({ box }) => box.height);
  return heights.length > words.length / 2 ? heights.sort((a, b) => a - b)[heights.length >> 1]! : 0;
}

/** The boxes where the print recogniser failed, largest first. None, if they are too little to be a note. */
export function findSuspects({ width, height, words, unread = [] }: Scan): Box[] {
  const doubtful = words.filter(
    ({ text, confidence, sideways }) => confidence < DOUBTFUL && !sideways && !PATTERN.test(text),
  );
  const canBeJudged = (box: Box): boolean =>
    box.height >= MIN_HEIGHT * Math.max(width, height) && lengthOf(box) >= MIN_WORD_LENGTH;
  const lost = unread.filter(canBeJudged);
  const minHeight = lost.length >= MANY_UNREAD ? 0 : TALLER * printHeight(words);
  const boxes = [...lost, ...doubtful.map(({ box }) => box).filter(canBeJudged)].filter(
    (box) => box.height >= minHeight,
  );
  if (boxes.reduce((sum, box) => sum + lengthOf(box), 0) < MIN_TOTAL_LENGTH) return [];
  return boxes.sort((a, b) => b.width * b.height - a.width * a.height);
}

function isPrint({ words, text }: Line): boolean {
  const widthOf = (least: number): number =>
    words.reduce((sum, { box, confidence }) => sum + (confidence >= least ? box.width : 0), 0);
  // A letter or two of handwriting can pass for print.
  return text.length >= 4 && widthOf(SURE) >= MIN_SURE_SHARE * widthOf(0);
}

/** The lines that the print recogniser read well. */
export const printedLineBoxes = (scan: Scan, linesOf: LineFinder): Box[] =>
  linesOf({ ...scan, number: 1, source: 'ocr' })
    .filter(isPrint)
    .map(({ box }) => box);
