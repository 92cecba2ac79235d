// How a page travels between processes. It is not the stored form (graph/page-encoding.ts), which rounds coordinates:
// extraction must see the exact numbers. Sending the plain objects instead takes about five times as long.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Box } from '../domain/box.js';
import { type FlowPage, runningText, flowPageOf, type ParagraphSpan, spansOf } from '../domain/flow.js';
import { extraFieldsOf, type Page, pageText, type RawPage, type Word } from '../domain/page.js';
import type { LaidOutTable } from '../domain/table.js';
import { typesetText, withTypesetWords } from '../domain/typeset.js';
import { layOut } from '../layout/lay-out.js';

type Content = Pick<RawPage, 'words' | 'rules'>;

/** A page whose words are packed into bytes, which take little memory and are cheap to send. */
export interface PackedPage {
  head: Omit<RawPage, keyof Content>;
  text: string;
  /** Absent until the page has been laid out by the current rules. */
  spans?: ParagraphSpan[];
  content: Uint8Array;
  /** Absent if the page has not been searched for tables, and empty if it has none. */
  tables?: Uint8Array;
}

/** A page with its text in reading order. */
export interface TextPage extends Page {
  text: string;
  spans?: ParagraphSpan[];
}

/** Compressing costs a tenth of reading a digital page, so only the later pages of a long document are compressed. */
const PAGES_UNCOMPRESSED = 32;
const [PLAIN, DEFLATED] = [0, 1];

/** Encodes `value` as JSON and `numbers` as raw bytes. Printing the numbers would take longer than all the rest. */
function encode(value: unknown, numbers: Float64Array, page: number): Uint8Array {
  const json = JSON.stringify(value);
  let body = Buffer.allocUnsafe(4 + numbers.byteLength + Buffer.byteLength(json));
  body.writeUInt32LE(numbers.byteLength);
  body.set(new Uint8Array(numbers.buffer), 4);
  body.write(json, 4 + numbers.byteLength);
  if (page > PAGES_UNCOMPRESSED) body = deflateRawSync(body, { level: 1 });
  // Copy into an array of the exact size. A Buffer may be a slice of a larger one, and would keep that in memory.
  const bytes = new Uint8Array(1 + body.length);
  bytes[0] = page > PAGES_UNCOMPRESSED ? DEFLATED : PLAIN;
  bytes.set(body, 1);
  return bytes;
}

function decode<T>(bytes: Uint8Array): { value: T; numbers: Float64Array } {
  const rest = Buffer.from(bytes.buffer, bytes.byteOffset + 1, bytes.length - 1);
  const body = bytes[0] === DEFLATED ? inflateRawSync(rest) : rest;
  const end = 4 + body.readUInt32LE();
  const numbers = new Float64Array(new Uint8Array(body.subarray(4, end)).buffer);
  return { value: JSON.parse(body.toString('utf8', end)) as T, numbers };
}

/** Each word's text, followed by an object if it has fields besides its box and confidence. */
type WordTexts = (string | Partial<Word>)[];

function encodeContent({ words, rules }: Content, page: number): Uint8Array {
  const numbers = new Float64Array(5 * words.length + 4 * rules.length);
  const texts: WordTexts = [];
  let at = 0;
  const put = ({ x, y, width, height }: Box): void => {
    numbers[at++] = x;
    numbers[at++] = y;
    numbers[at++] = width;
    numbers[at++] = height;
  };
  for (const word of words) {
    put(word.box);
    numbers[at++] = word.confidence;
    texts.push(word.text);
    const marks = extraFieldsOf(word);
    if (marks) texts.push(marks);
  }
  for (const rule of rules) put(rule);
  return encode(texts, numbers, page);
}

function decodeContent(bytes: Uint8Array): Content {
  const { value: texts, numbers } = decode<WordTexts>(bytes);
  const words: Word[] = [];
  const rules: Box[] = [];
  let at = 0;
  const box = (): Box => ({ x: numbers[at++]!, y: numbers[at++]!, width: numbers[at++]!, height: numbers[at++]! });
  for (const item of texts) {
    if (typeof item === 'string') words.push({ text: item, box: box(), confidence: numbers[at++]! });
    else Object.assign(words[words.length - 1]!, item);
  }
  while (at < numbers.length) rules.push(box());
  return { words, rules };
}

/** Packs a page that is not laid out yet. A stored page's spans and tables are dropped, to be made again. */
export function pack(page: RawPage & Partial<Pick<PackedPage, 'spans' | 'text'>>, text: string): PackedPage {
  const { words, rules, ...head } = page;
  delete head.spans;
  delete head.text;
  return { head, text, content: encodeContent({ words, rules }, head.number) };
}

/** A typeset page needs no layout, and its words are made only when they are used. */
export const packTypeset = ({ number, width, height, source, toDisplay, typeset = [] }: RawPage): PackedPage => ({
  head: { number, width, height, source, toDisplay, typeset },
  ...typesetText(typeset),
  content: new Uint8Array(),
  tables: new Uint8Array(),
});

/** Packs a page with the results of its layout, so that few pages need to be laid out again. */
export const packLaidOut = (raw: RawPage, page: Page): PackedPage => ({
  ...pack(raw, pageText(page)),
  spans: spansOf(runningText(page).paragraphs),
  tables: page.tables.length ? encode(page.tables, new Float64Array(), raw.number) : new Uint8Array(),
});

/** A page's running text. It is laid out only if it has no spans. */
export function flowOn(
  number: number,
  { text, spans }: Pick<PackedPage, 'text' | 'spans'>,
  laidOut: () => Page,
): FlowPage {
  return spans ? flowPageOf(number, text, spans) : runningText(laidOut());
}

export const rawPage = ({ head, content }: PackedPage): RawPage =>
  head.typeset ? withTypesetWords({ ...head, words: [], rules: [] }) : { ...head, ...decodeContent(content) };

/** A page's tables. It is laid out only if they did not travel with it. */
export function tablesOn(packed: PackedPage): LaidOutTable[] {
  if (!packed.tables) return layOut(rawPage(packed)).tables;
  return packed.tables.length ? decode<LaidOutTable[]>(packed.tables).value : [];
}

export function unpack(packed: PackedPage): TextPage {
  const page = Object.assign(layOut(rawPage(packed)), { text: packed.text });
  return packed.tables ? Object.defineProperty(page, 'tables', { value: tablesOn(packed) }) : page;
}

/** Pages that unpack on first use. Only the latest stays unpacked, so 2,000 take little more memory than one. */
export function unpackOnDemand(pages: readonly PackedPage[]): TextPage[] {
  let latest: { raw: RawPage; laidOut?: Page } | undefined;
  return pages.map((packed) => {
    const opened = (): NonNullable<typeof latest> =>
      latest?.raw.number === packed.head.number ? latest : (latest = { raw: rawPage(packed) });
    const laidOut = (): Page => (opened().laidOut ??= layOut(opened().raw));
    return {
      ...packed.head,
      text: packed.text,
      spans: packed.spans,
      get words() {
        return opened().raw.words;
      },
      get rules() {
        return opened().raw.rules;
      },
      get lines() {
        return laidOut().lines;
      },
      get paragraphs() {
        return laidOut().paragraphs;
      },
      get tables() {
        return packed.tables ? tablesOn(packed) : laidOut().tables;
      },
      get cells() {
        return laidOut().cells;
      },
      get slots() {
        return laidOut().slots;
      },
      blocksBy: (rules) => laidOut().blocksBy(rules),
      pinDrawings: () => laidOut().pinDrawings(),
    };
  });
}
