import type { Box } from './box.js';
import type { Qualifiers } from './fact.js';
import { type ParagraphSpan, type PlainParagraph, spansOf } from './flow.js';
import { isRightToLeft, type RawPage, type Word } from './page.js';

/** A value that the file itself labels, as a patent office's XML does. */
export interface StatedField {
  label: string;
  /** Where the value stands in its paragraph's text. What comes before it is its caption. */
  start: number;
  end: number;
  qualifiers?: Qualifiers;
  /** The file does not label it, but its position and form suggest the label. */
  inferred?: boolean;
}

/** A claim that the file marks as one. */
export interface StatedClaim {
  /** The place of its set among the document's, from 0. */
  set: number;
  amended?: boolean;
  language?: string;
  /** The file's own number for it, used if its text does not begin with one. */
  number: number;
  /** The claims that the file marks it as referring to. It marks only the first of a list. */
  refersTo?: number[];
}

/** A paragraph of a file that has text and structure but no pages. */
export interface TypesetParagraph extends PlainParagraph {
  field?: StatedField;
  claim?: StatedClaim;
}

// Text is set on A4 in a fixed pitch, in points. Stored pages keep no boxes, so a change here needs a new layout version.
const [WIDTH, HEIGHT, MARGIN] = [595, 842, 36];
const [PITCH, TYPE_HEIGHT, LEADING] = [5, 10, 12];
const [COLUMNS, ROWS] = [104, 64];
/** A tab is this many columns wider than a space. */
const TAB = 3;

/** One line of a paragraph, as offsets into its text, without the white space at which it was broken. */
export interface Row {
  start: number;
  end: number;
}

const tabsIn = (text: string): number => (text.includes('\t') ? text.split('\t').length - 1 : 0);

function rowAt(text: string, start: number): Row {
  const ahead = text.slice(start, start + COLUMNS + 1);
  const room = Math.max(COLUMNS / (TAB + 1), COLUMNS - TAB * tabsIn(ahead));
  const feed = ahead.indexOf('\n');
  if (feed >= 0 && feed <= room) return { start, end: start + feed };
  if (ahead.length <= room) return { start, end: text.length };
  const space = Math.max(ahead.lastIndexOf(' ', room), ahead.lastIndexOf('\t', room));
  // A word that is longer than a line is cut, but never inside a surrogate pair.
  return { start, end: start + (space > 0 ? space : room - Number(ahead.codePointAt(room - 1)! > 0xffff)) };
}

export function rowsOf(text: string): Row[] {
  const rows: Row[] = [];
  for (let start = 0; start < text.length;) {
    const row = rowAt(text, start);
    rows.push(row);
    start = row.end + Number(' \t\n'.includes(text[row.end] ?? ' '));
  }
  return rows;
}

/** A paragraph with the line of its page on which it begins. */
export interface PlacedParagraph {
  paragraph: TypesetParagraph;
  line: number;
  rows: Row[];
}

/** An empty line separates paragraphs, except between the rows of a list. */
const gapBetween = (before: TypesetParagraph | undefined, { role }: TypesetParagraph): number =>
  Number(before !== undefined && !(before.role === 'row' && role === 'row'));

export function placedParagraphs(paragraphs: readonly TypesetParagraph[]): PlacedParagraph[] {
  let next = 0;
  return paragraphs.map((paragraph, i) => {
    const [line, rows] = [next + gapBetween(paragraphs[i - 1], paragraph), rowsOf(paragraph.text)];
    next = line + rows.length;
    return { paragraph, line, rows };
  });
}

const boxAt = (column: number, line: number, columns: number, lines = 1): Box => ({
  x: MARGIN + column * PITCH,
  y: MARGIN + line * LEADING,
  width: columns * PITCH,
  height: (lines - 1) * LEADING + TYPE_HEIGHT,
});

/** The box around part of a paragraph. The paragraph must have no tabs. */
export function boxOf({ paragraph, line, rows }: PlacedParagraph, start = 0, end = paragraph.text.length): Box {
  const touched = rows.filter((row) => row.end > start && row.start < end);
  const left = touched.length === 1 ? Math.max(0, start - touched[0]!.start) : 0;
  const right = Math.max(...touched.map((row) => Math.min(end, row.end) - row.start));
  return boxAt(left, line + rows.indexOf(touched[0]!), right - left, touched.length);
}

export const wordsByLine = ({ paragraph: { text, role }, line, rows }: PlacedParagraph): Word[][] =>
  rows.map(({ start, end }, i) => {
    const row = text.slice(start, end);
    return [...row.matchAll(/[^ \t]+/g)].map(({ 0: word, index }) => ({
      text: word,
      box: boxAt(index + TAB * tabsIn(row.slice(0, index)), line + i, word.length),
      confidence: 1,
      ...(role === 'heading' && { bold: true }),
      ...(isRightToLeft(word) && { inOrder: true }),
    }));
  });

/** Gives a typeset page a `words` getter, which computes them on first use. */
export function withTypesetWords<P extends Pick<RawPage, 'typeset'>>(page: P): P {
  const { typeset = [] } = page;
  let words: Word[] | undefined;
  const get = (): Word[] => (words ??= placedParagraphs(typeset).flatMap(wordsByLine).flat());
  return Object.defineProperty(page, 'words', { get, enumerable: true, configurable: true });
}

/** What layout would give as a page's text and spans. */
export const typesetText = (typeset: readonly TypesetParagraph[]): { text: string; spans: ParagraphSpan[] } => ({
  text: typeset.map(({ text }) => text).join('\n'),
  spans: spansOf(typeset),
});

/** Splits a paragraph that is longer than a page. Only the first piece keeps its `field` and `claim`. */
function* piecesOf(paragraph: TypesetParagraph): Generator<[piece: TypesetParagraph, lines: number]> {
  const { text, role, inDescription } = paragraph;
  const rows = rowsOf(text);
  if (rows.length <= ROWS) return yield [paragraph, rows.length];
  for (let first = 0; first < rows.length; first += ROWS) {
    const own = rows.slice(first, first + ROWS);
    const [start, end] = [own[0]!.start, own.at(-1)!.end];
    const head = first ? { role, inDescription, joinedBy: text.slice(rows[first - 1]!.end, start) } : paragraph;
    yield [{ ...head, text: text.slice(start, end) }, own.length];
  }
}

/** Typesets a document's parts as pages, without words yet. Each part begins a page. */
export function typesetPages(parts: readonly (readonly TypesetParagraph[])[]): RawPage[] {
  const pages: TypesetParagraph[][] = [];
  for (const part of parts) {
    let used = Infinity;
    for (const paragraph of part) {
      for (const [piece, lines] of piecesOf(paragraph)) {
        used += gapBetween(pages.at(-1)?.at(-1), piece) + lines;
        if (used > ROWS) {
          pages.push([]);
          used = lines;
        }
        pages.at(-1)!.push(piece);
      }
    }
  }
  return pages.map((typeset, i) => ({
    number: i + 1,
    width: WIDTH,
    height: HEIGHT,
    source: 'text',
    words: [],
    rules: [],
    toDisplay: [1 / WIDTH, 0, 0, 1 / HEIGHT, 0, 0],
    typeset,
  }));
}
