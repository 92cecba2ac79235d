import { DomHandler, Element } from 'domhandler';
import { DomUtils, Parser, type ParserOptions } from 'htmlparser2';
import { stat } from 'node:fs/promises';
import { bottom, type Box, enclosing, right, transformed } from '../../../domain/box.js';
import { FactloomError } from '../../../domain/errors.js';
import { isRightToLeft, type RawPage, type Word } from '../../../domain/page.js';
import { toFsPath } from '../../file-names.js';
import { scaling, toFractions } from '../../geometry.js';
import { checkPageCount, checkPageMarkup } from '../../limits.js';
import type { OpenSource } from '../../page-source.js';
import { isTall, withColumnsJoined } from '../vertical-text.js';
import { streamText } from './text-file.js';

/** A word or a whole line as another OCR engine saved it, in that file's own unit. */
export interface Entry {
  text: string;
  box: Box | undefined;
  confidence?: number;
}

export type Line = { box: Box | undefined; entries: Entry[] };

interface TranscribedPage {
  width: number;
  height: number;
  lines: Line[];
  rules: (Box | undefined)[];
}

/** One of the XML or HTML formats in which OCR engines save their results. It sees all names in lower case. */
interface TranscriptFormat {
  name: string;
  xml: boolean;
  isPage(element: Element): boolean;
  transcribe(page: Element): TranscribedPage;
}

/** Files measure in pixels, tenths of a millimetre or 1/1200 inch. Their pages are scaled to the length of A4. */
const PAGE_LENGTH = 842;
/** A line this many times taller than all its words is skewed, so its height is not that of its type. */
const TALLEST_LINE = 1.6;
/** In bytes. The words of a smaller file take little memory, however many pages it has. */
const LARGE_FILE = 2 ** 24;

export const localName = (element: Element): string => element.name.replace(/^.*:/, '');

export const descendants = (element: Element, name: string): Element[] =>
  DomUtils.findAll((child) => localName(child) === name, element.children);

/** A program that formats numbers for its user's country writes a decimal comma. NaN if there is none. */
export const numberOf = (text = ''): number => parseFloat(text.replace(',', '.'));

/** Undefined unless all four are numbers. */
export function boxBetween(left = NaN, top = NaN, maxX = NaN, maxY = NaN): Box | undefined {
  return Number.isFinite(left + top + maxX + maxY)
    ? { x: Math.min(left, maxX), y: Math.min(top, maxY), width: Math.abs(maxX - left), height: Math.abs(maxY - top) }
    : undefined;
}

/** Splits a text into words, and divides its box among them by their lengths. */
function splitIntoWords(text: string, box: Box, confidence: number): Word[] {
  const pitch = box.width / text.length;
  return [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    text: word.normalize('NFC'),
    box: { ...box, x: box.x + index * pitch, width: word.length * pitch },
    confidence,
    ...(word !== text && isRightToLeft(word) && { inOrder: true }),
  }));
}

function wordsOf({ box: lineBox, entries }: Line, format: TranscriptFormat): Word[] {
  const written = entries.filter((entry) => entry.text.trim() !== '');
  if (written.some((entry) => !entry.box)) {
    if (lineBox) return splitIntoWords(written.map((entry) => entry.text.trim()).join(' '), lineBox, 1);
    throw new FactloomError(
      'CORRUPT_FILE',
      `The ${format.name} file has text without a position. Export it with coordinates.`,
    );
  }
  const words = written.flatMap(({ text, box, confidence = 1 }) =>
    splitIntoWords(text.trim(), box!, Number.isFinite(confidence) ? Math.min(1, Math.max(0, confidence)) : 1),
  );
  // The words of a vertical line are a character or two, with boxes too rough to show that they form a column.
  const column = { text: words.map(({ text }) => text).join(''), box: lineBox ?? enclosing(words) };
  if (isTall(column)) return [{ ...column, confidence: Math.min(...words.map(({ confidence }) => confidence)) }];
  // The file's word boxes fit the ink, but layout expects each to be as tall as its line.
  const { y, height } = enclosing(words);
  if (words.every((word) => height > TALLEST_LINE * word.box.height)) return words;
  return words.map((word) => ({ ...word, box: { ...word.box, y, height } }));
}

function toPage(page: TranscribedPage, number: number, format: TranscriptFormat): RawPage {
  const words = page.lines.flatMap((line) => wordsOf(line, format));
  const extent = enclosing([{ box: { x: 0, y: 0, width: 1, height: 1 } }, ...words]);
  const [across, down] = [page.width > 0 ? page.width : right(extent), page.height > 0 ? page.height : bottom(extent)];
  const scale = PAGE_LENGTH / Math.max(across, down);
  const scaled = (box: Box): Box => transformed(box, scaling(scale));
  const [width, height] = [across * scale, down * scale];
  return {
    number,
    width,
    height,
    source: 'text',
    words: withColumnsJoined(words.map((word) => ({ ...word, box: scaled(word.box) }))),
    rules: page.rules.flatMap((rule) => (rule ? [scaled(rule)] : [])),
    toDisplay: toFractions({ width, height }),
  };
}

const parserOptions = (format: TranscriptFormat): ParserOptions => ({
  xmlMode: format.xml,
  recognizeSelfClosing: true,
  lowerCaseTags: true,
  lowerCaseAttributeNames: true,
});

/** Refuses a file with too many pages, or too large a one, without keeping any of it. */
async function checkLimits(path: string, format: TranscriptFormat): Promise<void> {
  let pages = 0;
  let pageLength = 0;
  const onopentag = (name: string, attributes: Record<string, string>): void => {
    if (!format.isPage(new Element(name, attributes))) return;
    checkPageCount(++pages);
    pageLength = 0;
  };
  const parser = new Parser({ onopentag }, parserOptions(format));
  for await (const piece of streamText(path)) {
    checkPageMarkup((pageLength += piece.length));
    parser.write(piece);
  }
}

async function transcribe(path: string, format: TranscriptFormat): Promise<TranscribedPage[]> {
  const pages: TranscribedPage[] = [];
  let ended = false;
  const options = parserOptions(format);
  const handler = new DomHandler(null, options, (element) => {
    // At the end of input the parser closes all open elements, which would hide that the file is truncated.
    if (ended && element.name !== 'html') {
      throw new FactloomError('CORRUPT_FILE', `The ${format.name} file is cut short. Export it again.`);
    }
    if (!format.isPage(element)) return;
    checkPageCount(pages.push(format.transcribe(element)));
    // A book's whole tree would not fit in memory.
    element.children = [];
  });
  const parser = new Parser(handler, options);
  for await (const piece of streamText(path)) parser.write(piece);
  ended = true;
  parser.end();
  return pages;
}

export const transcriptOpener =
  (format: TranscriptFormat): OpenSource =>
  async (path) => {
    if ((await stat(toFsPath(path))).size > LARGE_FILE) await checkLimits(path, format);
    const pages = await transcribe(path, format);
    return {
      pageCount: pages.length,
      readPage: async (number) => toPage(pages[number - 1]!, number, format),
      close: () => undefined,
    };
  };
