import {
  type Box,
  centreX,
  centreY,
  composed,
  enclosing,
  overlapX,
  overlapY,
  type Transform,
  transformed,
} from '../../domain/box.js';
import { packagePath } from '../../domain/package-path.js';
import type { Word } from '../../domain/page.js';
import { FinderModel } from '../../ml/handwriting/finder-model.js';
import type { WordModel } from '../../ml/handwriting/word-model.js';
import type { GrayImage } from '../image/gray-image.js';
import { reduce, warpSmoothly } from '../image/resample.js';
import { findLines } from './find-lines.js';
import { findWords, predictLine } from './find-words.js';
import { withoutLettering } from './lettering.js';
import { type LineFinder, printedLineBoxes, type Scan } from './suspects.js';

/** Before the whole page is searched, this many suspect boxes are probed, each for at most so many of its heights. */
const [PROBES, PROBE_LENGTH] = [2, 6];
/** A probed box is scaled to about this height, in pixels. */
const PROBE_HEIGHT = 60;
/** Above this probability from the finder, a probe has found handwriting. */
const PROBE_THRESHOLD = 0.8;
/** A4 at 380 dpi. A finer scan shows nothing more. */
const MAX_PIXELS = 14e6;
/** Below this mean confidence over its letters, a line is a signature, a doodle or another script. */
const LEGIBLE = 0.35;

/** The least width of three letters in a straightened line. */
const THREE_LETTERS = 36;

const rounded = (probability: number): number => Math.round(probability * 1000) / 1000;

const covers = (a: Box, b: Box): boolean =>
  overlapX(a, b) > b.width / 3 && overlapY(a, b) > Math.min(a.height, b.height) / 3;

const toPixelsOf = (scan: Scan, image: GrayImage): Transform =>
  composed(scan.toDisplay, [image.width, 0, 0, image.height, 0, 0]);

/** Renders a box of the page's upright frame, at `scale` pixels to its unit. */
function renderBox(scan: Scan, image: GrayImage, { x, y, width, height }: Box, scale: number): GrayImage {
  const toSource = composed([1 / scale, 0, 0, 1 / scale, x, y], toPixelsOf(scan, image));
  return warpSmoothly(image, toSource, Math.ceil(width * scale), Math.ceil(height * scale));
}

/** The whole upright frame, at the scan's own resolution unless that is needlessly fine. */
function wholePage(scan: Scan, image: GrayImage): { page: GrayImage; scale: number } {
  const [a, b] = toPixelsOf(scan, image);
  const factor = Math.ceil(Math.sqrt((image.width * image.height) / MAX_PIXELS));
  const scale = Math.hypot(a, b) / factor;
  const frame = { x: 0, y: 0, width: scan.width, height: scan.height };
  return { page: a > 0 && b === 0 ? reduce(image, factor) : renderBox(scan, image, frame, scale), scale };
}

/** A note has three real words, two of them on one line. This rules out the hand-lettered numerals of drawings. */
function isNote<Item>(lines: readonly Item[][], isWord: (item: Item) => boolean): boolean {
  const counts = lines.map((line) => line.filter(isWord).length);
  return counts.some((count) => count >= 2) && counts.reduce((sum, count) => sum + count) >= 3;
}

function isLegible(line: readonly Word[]): boolean {
  const letters = line.map(({ text }) => text.match(/[\p{L}\d]/gu)?.length ?? 0);
  const total = letters.reduce((sum, count) => sum + count, 0);
  return total > 1 && line.reduce((sum, { confidence }, i) => sum + confidence * letters[i]!, 0) >= LEGIBLE * total;
}

/** Puts the handwritten lines in place of whatever the print recogniser made of them. */
function mergeIntoScan({ error, unread = [], ...scan }: Scan, lines: Word[][]): Scan {
  const written = lines.flatMap((line, number) =>
    line.map((word) => ({ ...word, handwritten: { ...word.handwritten!, line: number } })),
  );
  // Word by word, since the box of a sloping line reaches over its neighbours.
  const stretches = lines.flatMap((line) => line.map((_, i) => enclosing(line.slice(Math.max(0, i - 1), i + 2))));
  const isClear = (box: Box): boolean =>
    !stretches.some((stretch) => covers(stretch, box) || (covers(box, stretch) && box.height > stretch.height / 2));
  const left = unread.filter(isClear);
  return {
    ...scan,
    words: [...scan.words.filter(({ box }) => isClear(box)), ...written],
    hasHandwriting: true,
    ...(left.length > 0 && { unread: left }),
    ...(error && left.length > lines.length && { error }),
  };
}

async function loadWordModel(folder: string): Promise<WordModel> {
  await (await import('../../ml/backend.js')).useInferenceBackend();
  return (await import('../../ml/handwriting/word-model.js')).WordModel.load(folder);
}

/** Finds, reads and tags the handwriting on a page. The large network is loaded only when some has been found. */
export class HandwritingReader {
  private words?: Promise<WordModel>;

  private constructor(
    private readonly folder: string,
    private readonly finder: FinderModel,
  ) {}

  static async open(folder = packagePath('models/handwriting')): Promise<HandwritingReader> {
    return new HandwritingReader(folder, await FinderModel.load(folder));
  }

  /** `scan` is what the print recogniser made of `image`, and `suspects` are where it failed. */
  async addHandwriting(scan: Scan, image: GrayImage, suspects: readonly Box[], linesOf: LineFinder): Promise<Scan> {
    const probes = await Promise.all(suspects.slice(0, PROBES).map((box) => this.looksWritten(scan, image, box)));
    if (!probes.includes(true)) return scan;
    const { page, scale } = wholePage(scan, image);
    const print = printedLineBoxes(scan, linesOf).map((box) => transformed(box, [scale, 0, 0, scale, 0, 0]));
    const isPrinted = (x: number, y: number): boolean =>
      print.some((box) => Math.abs(x - centreX(box)) < box.width / 2 && Math.abs(y - centreY(box)) < box.height / 2);
    const found = await findWords(findLines(page, { without: isPrinted }), this.finder);
    if (!isNote(found, ({ upright }) => upright.width >= THREE_LETTERS)) return scan;

    const model = await (this.words ??= loadWordModel(this.folder));
    const read = await model.read(found.flat().map(({ upright }) => upright));
    const lines = found
      .map((line) =>
        read.splice(0, line.length).flatMap(({ text, confidence, tags }, i): Word | [] => {
          const box = transformed(line[i]!.box, [1 / scale, 0, 0, 1 / scale, 0, 0]);
          const confidences = {
            posConfidence: rounded(tags.posConfidence),
            entityConfidence: rounded(tags.entityConfidence),
          };
          // IAM transcribes a word that was struck out as "#", and so does the network.
          if (text === '' || text === '#') return [];
          return { text, box, confidence: rounded(confidence), handwritten: { line: 0, ...tags, ...confidences } };
        }),
      )
      .filter(isLegible);
    const notes = withoutLettering(lines, scan.words);
    return isNote(notes, ({ text, confidence }) => confidence >= LEGIBLE && /\p{L}{2}/u.test(text))
      ? mergeIntoScan(scan, notes)
      : scan;
  }

  private async looksWritten(scan: Scan, image: GrayImage, { x, y, width, height }: Box): Promise<boolean> {
    const around = { x, y: y - height / 4, width: Math.min(width, PROBE_LENGTH * height), height: 1.5 * height };
    const scale = PROBE_HEIGHT / height;
    const side = scale * Math.max(scan.width, scan.height);
    const { page, lines } = findLines(renderBox(scan, image, around, scale), { side });
    const inkOf = (line: (typeof lines)[number]): number => line.reduce((sum, { area }) => sum + area, 0);
    const [largest] = lines.sort((a, b) => inkOf(b) - inkOf(a));
    return !!largest && (await predictLine(page, largest, this.finder)).prediction.handwritten > PROBE_THRESHOLD;
  }
}
