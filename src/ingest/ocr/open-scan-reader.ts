import { bottom, type Box, composed, overlapX, overlapY, type Transform, transformed } from '../../domain/box.js';
import { type ErrorReport, FactloomError } from '../../domain/errors.js';
import type { Word } from '../../domain/page.js';
import type { Projection } from '../../domain/projection.js';
import { scaling, toFractions } from '../geometry.js';
import { type BinarisedScan, binariseScan, deskewed, glyphsOf } from '../image/binarised-scan.js';
import type { GrayImage } from '../image/gray-image.js';
import { flattened } from '../image/resample.js';
import { isVerticalText } from '../image/skew.js';
import { withoutWatermark } from '../image/watermark.js';
import { legibleCharacters, type OcrEngine, type OcrResult } from './engine.js';
import type { PrintedLine } from './find-lines.js';
import { findPrint, type ScanLayout } from './find-print.js';
import { findPerspective } from './perspective.js';
import type { OcrOptions, ScanReader } from './scan-reader.js';
import { withSidewaysBlocks } from './sideways-blocks.js';

/** The usual glyph height of 10-point type, in points. It is the only clue to a scan's scale. */
const GLYPH_POINTS = 6;
/** A page whose longer side comes out near this many points is taken to be A4 or Letter. */
const USUAL_SIDE = 820;
/** In legible characters per glyph. Above the first, a page is the right way up. Below the second, it is unread. */
const WELL_READ = 0.4;
const UNREAD = 0.15;
/** Lines tried in each other orientation, and the legible characters that it takes to turn a page. */
const SAMPLE_LINES = 12;
const MIN_TO_TURN = 6;
/** Fewer glyphs in lines that cannot be read may be a signature, a stamp or a drawing. */
const MIN_UNREAD = 40;
const DOUBTFUL = 0.5;
/** The share of the legible text that must remain if a turned page is read upright instead. */
const MIN_KEPT_SHARE = 0.9;
/** One upright row is not enough: a page of sideways drawings has one, its header. */
const MIN_UPRIGHT_ROWS = 2;

/** Tesseract's codes for Chinese, Japanese and Korean. */
const EAST_ASIAN = /^(?:chi|jpn|kor)/;

const ILLEGIBLE: ErrorReport = {
  code: 'ILLEGIBLE_PAGE',
  message:
    'The page holds print that could not be read. If it is not in Latin script, name its language with --lang; otherwise scan it again at 300 dpi.',
};

type ReadScan = ScanLayout & OcrResult;

const isLong = (word: Word): boolean => word.text.length > 3;
const glyphCount = (lines: readonly PrintedLine[]): number =>
  lines.reduce((sum, line) => sum + (line.kind === 'level' && line.glyphs.length >= 4 ? line.glyphs.length : 0), 0);

const sampleOf = ({ lines }: ScanLayout): PrintedLine[] =>
  lines
    .filter((line) => line.kind === 'level')
    .sort((a, b) => b.glyphs.length - a.glyphs.length)
    .slice(0, SAMPLE_LINES);

/** The legible share of a scan's longest lines, or 0 if too little is legible to tell. */
async function legibility(engine: OcrEngine, layout: ScanLayout): Promise<number> {
  const sample = sampleOf(layout);
  const legible = legibleCharacters((await engine.read(layout.scan, sample)).words);
  return legible < MIN_TO_TURN ? 0 : legible / Math.max(legible, glyphCount(sample));
}

/** An image that is ready for OCR: cleaned, and with its lines found in the likeliest orientation. */
interface Prepared {
  binarised: BinarisedScan;
  /** Quarter turns, the likeliest first. */
  orientations: number[];
  likeliest: ScanLayout;
  perspective?: Projection;
}

function prepare(image: GrayImage): Prepared {
  const first = binariseScan(image);
  const clean = withoutWatermark(first);
  const binarised = clean ? binariseScan(clean) : first;
  const orientations = isVerticalText(glyphsOf(binarised.blobs), binarised.glyphSize) ? [1, 3, 0, 2] : [0, 2, 1, 3];
  return { binarised, orientations, likeliest: findPrint(deskewed(binarised, orientations[0]!)) };
}

/** As `prepare`, but first removes the perspective of a photo that was taken at an angle. */
function prepareFlat(image: GrayImage): Prepared {
  const plain = prepare(image);
  const perspective = findPerspective(plain.likeliest.scan, plain.likeliest.lines);
  return perspective ? { ...prepare(flattened(image, perspective)), perspective } : plain;
}

/** Reads the page the likeliest way up. If that goes badly, a sample of its lines is tried every other way. */
async function readBestOrientation(
  engine: OcrEngine,
  { binarised, orientations, likeliest }: Prepared,
): Promise<ReadScan> {
  const reading = await engine.read(likeliest.scan, likeliest.lines);
  const legible = legibleCharacters(reading.words);
  const share = legible / Math.max(MIN_TO_TURN, glyphCount(likeliest.lines));
  if (share >= WELL_READ || likeliest.lines.length === 0) return { ...likeliest, ...reading };

  let fallback = likeliest;
  for (const quarters of orientations.slice(1)) {
    const layout = findPrint(deskewed(binarised, quarters));
    if (quarters === 0 && share < UNREAD) fallback = layout;
    if ((await legibility(engine, layout)) < WELL_READ) continue;
    const turned = await engine.read(layout.scan, layout.lines);
    if (legibleCharacters(turned.words) > 1.5 * legible) return { ...layout, ...turned };
  }
  return { ...fallback, ...(fallback === likeliest ? reading : await engine.read(fallback.scan, fallback.lines)) };
}

/** Counts the legible rows among a scan's longest lines. */
async function legibleRows(engine: OcrEngine, layout: ScanLayout): Promise<number> {
  const { words } = await engine.read(layout.scan, sampleOf(layout));
  const boxes = words.filter((word) => legibleCharacters([word]) >= MIN_TO_TURN).map(({ box }) => box);
  return boxes.sort((a, b) => a.y - b.y).filter((box, at) => at === 0 || box.y > bottom(boxes[at - 1]!)).length;
}

/** Reads the page and its sideways blocks. If a large sideways table made it turn, tries it unturned as well. */
async function readUpright(engine: OcrEngine, picture: Prepared): Promise<ReadScan> {
  const read = await readBestOrientation(engine, picture);
  const best = { ...read, ...(await withSidewaysBlocks(engine, read, read)) };
  const [across, down] = best.scan.toSource;
  if (Math.abs(across) > Math.abs(down)) return best;

  const layout = findPrint(deskewed(picture.binarised, 0));
  if ((await legibleRows(engine, layout)) < MIN_UPRIGHT_ROWS) return best;
  const displayed = await withSidewaysBlocks(engine, layout, await engine.read(layout.scan, layout.lines));
  const legible = ({ words }: OcrResult): number =>
    legibleCharacters(words.map((word) => ({ ...word, sideways: false })));
  return legible(displayed) >= MIN_KEPT_SHARE * legible(best) ? { ...layout, ...displayed } : best;
}

function isIllegible({ lines, words, unread }: ReadScan): boolean {
  const failed = new Set(unread);
  const doubtful = words
    .filter((word) => word.confidence < DOUBTFUL && isLong(word))
    .reduce((sum, word) => sum + word.text.length, 0);
  const lost = glyphCount(lines.filter((line) => failed.has(line.box)));
  const legible = legibleCharacters(words);
  return (lost >= MIN_UNREAD && lost > legible) || (doubtful >= 5 * MIN_UNREAD && legible < UNREAD * doubtful);
}

/** Drops the stray characters that OCR finds in a photograph. Those long enough to be handwriting become `unread`. */
function withoutStrayCharacters(read: ReadScan): ReadScan {
  const { lines, words, unread } = read;
  const doubtful = words.filter((word) => word.confidence < DOUBTFUL).length;
  const isPicture = lines.length >= MIN_UNREAD && legibleCharacters(words) < MIN_TO_TURN && doubtful > words.length / 4;
  if (!isPicture) return read;
  return { ...read, words: [], unread: unread.concat(words.filter(isLong).map((word) => word.box)) };
}

/** A line of prose is this many times as long as it is high, and its words cover far more than this share of it. */
const [SHORTEST_PROSE, HARDLY_READ] = [10, 0.2];

/** Whether only a small part of a long line was read, as happens with the numbers in a line of another script. */
function isHardlyRead(line: Box, words: readonly Word[]): boolean {
  if (line.width < SHORTEST_PROSE * line.height) return false;
  const level = words.filter(({ box }) => overlapY(line, box) > line.height / 2);
  const read = level.reduce((sum, { box }) => sum + Math.max(0, overlapX(line, box)), 0);
  return read > 0 && read < HARDLY_READ * line.width;
}

/** Estimates the scale of a scan, in points per pixel. */
function pointScale({ image, glyphSize }: BinarisedScan): number {
  const [byPrint, byPaper] = [GLYPH_POINTS / glyphSize, USUAL_SIDE / Math.max(image.width, image.height)];
  return Math.abs(Math.log2(byPaper / byPrint)) < 1 ? byPaper : byPrint;
}

const transformedResult = ({ words, rules, unread }: ReadScan, transform: Transform) => ({
  words: words.map((word) => ({ ...word, box: transformed(word.box, transform) })),
  rules: rules.map((rule) => transformed(rule, transform)),
  ...(unread.length > 0 && { unread: unread.map((box) => transformed(box, transform)) }),
});

async function openEngine({ engine, languages }: OcrOptions): Promise<OcrEngine> {
  if (engine === 'builtin' && languages?.length) {
    throw new FactloomError(
      'BAD_INPUT',
      'The built-in OCR engine takes no languages. Leave out --lang or --ocr builtin.',
    );
  }
  if (languages?.some((language) => EAST_ASIAN.test(language)))
    return (await import('./east-asian-engine.js')).openEastAsianEngine(languages);
  if (engine === 'tesseract' || languages?.length) {
    return (await import('./tesseract-engine.js')).openTesseract(languages?.length ? languages : ['eng']);
  }
  return (await import('./builtin-engine.js')).openBuiltinEngine();
}

export async function openScanReader(options: OcrOptions): Promise<ScanReader> {
  const engine = await openEngine(options);
  return {
    async readPage(image) {
      const picture = prepareFlat(image);
      const found = await readUpright(engine, picture);
      const read = withoutStrayCharacters(found);
      const { source } = read.scan;
      const scale = pointScale(read.scan);
      const toSource = composed(scaling(1 / scale), read.scan.toSource);
      return {
        width: read.scan.image.width * scale,
        height: read.scan.image.height * scale,
        ...transformedResult(read, scaling(scale)),
        toDisplay: composed(toSource, toFractions(source)),
        ...(picture.perspective && { perspective: picture.perspective }),
        ...(isIllegible(found) && { error: ILLEGIBLE }),
      };
    },
    async readRegion(image) {
      const layout = findPrint(binariseScan(image));
      const { words, unread } = await engine.read(layout.scan, layout.lines);
      const skipped = layout.lines.map(({ box }) => box).filter((line) => isHardlyRead(line, words));
      return transformedResult(
        { ...layout, words, unread: [...new Set([...unread, ...skipped])] },
        layout.scan.toSource,
      );
    },
    close: () => engine.close(),
  };
}
