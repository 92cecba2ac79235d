import { typeSize } from '../domain/page.js';
import type { ColumnRow } from './paragraphs.js';

/** How most of a page's text is set. A heading stands out from it. */
export interface BodyStyle {
  size: number;
  bold: boolean;
  capitals: boolean;
}

const [MAX_ROWS, MAX_WORDS] = [4, 24];
/** Type this many times the body's size marks a heading. OCR overestimates a line of capitals by nearly as much. */
const LARGER = 1.18;
/** For a heading in the body's own type: its most words, and its least distance from the row above in type heights. */
const [MAX_PLAIN_WORDS, PLAIN_PITCH] = [8, 1.7];
/** The text under such a heading has at least this many words in its first row. */
const MIN_PROSE_WORDS = 6;

/** Type below this share of the body's size is lettering in a drawing, even if it is bold. */
const SMALLEST = 0.85;
/** What follows a heading in smaller print, such as the conditions of a table. */
const REMARK = / (?=[@(T])(?<=.{5})(?:[@(]|T\w{1,4} ?=).*/u;
const SENTENCE = /^(?:The|This|These) .*\b(?:is|are)\b/;

const inCapitals = (text: string): boolean => /\p{Lu}{4}/u.test(text) && !/\p{Ll}{3}/u.test(text);

export function bodyStyleOf(rows: readonly ColumnRow[]): BodyStyle {
  const total = rows.reduce((sum, { words }) => sum + words.length, 0);
  const mostly = (test: (row: ColumnRow) => boolean): boolean =>
    rows.reduce((sum, row) => sum + (test(row) ? row.words.length : 0), 0) > total / 2;
  let counted = 0;
  const middle = rows.toSorted((a, b) => a.size - b.size).find(({ words }) => (counted += words.length) >= total / 2);
  return {
    size: middle?.size ?? 1,
    bold: mostly(({ bold }) => bold),
    capitals: mostly(({ text }) => inCapitals(text)),
  };
}

function standsOut(row: ColumnRow, body: BodyStyle): boolean {
  const title = row.text.replace(REMARK, '');
  let count = 1;
  for (let space = -1; (space = title.indexOf(' ', space + 1)) >= 0;) count++;
  const own = row.words.slice(0, count);
  const size = count < row.words.length ? typeSize({ words: own }) : row.size;
  const bold = own.filter((word) => word.bold).length > own.length / 2;
  return (
    size > LARGER * body.size ||
    (size > SMALLEST * body.size && ((bold && !body.bold) || (!body.capitals && inCapitals(title))))
  );
}

/**
 * Whether rows form a heading: short, not a sentence, and bold, large or in capitals. Scans do not show bold type, so a
 * short row also counts if it has space above it and prose (`next`) below it.
 */
export function isHeading(rows: readonly ColumnRow[], body: BodyStyle, next?: ColumnRow): boolean {
  const first = rows[0]!;
  if (rows.length > MAX_ROWS || !first.running || (first.mark && !/\d/.test(first.mark))) return false;
  const count = rows.reduce((sum, { words }) => sum + words.length, 0);
  if (count > MAX_WORDS) return false;
  const text = rows.length === 1 ? first.text : rows.map((row) => row.text).join(' ');
  const title = text
    .slice(first.mark?.length ?? 0)
    .replace(REMARK, '')
    .trim();
  if (!/^[\p{Lu}\p{Lo}\d][^•]*?(?:\p{L}{3}|\p{Lo})/u.test(title)) return false;
  const apart = first.pitch === undefined || first.pitch > Math.max(PLAIN_PITCH * first.size, 1.3 * first.column.pitch);
  const overProse = next?.running === true && next.words.length >= MIN_PROSE_WORDS && /^\P{Ll}/u.test(next.text);
  const plain =
    rows.length === 1 &&
    count <= MAX_PLAIN_WORDS &&
    apart &&
    overProse &&
    first.size > SMALLEST * body.size &&
    !/:.|\d{3}/.test(title);
  if (!plain && !rows.every((row) => standsOut(row, body))) return false;
  return !/[,;]$|\p{Ll}{2}\.$|^[^(]*=|^fig|^\(/iu.test(title) && !SENTENCE.test(title);
}
