import { typeSize } from '../domain/page.js';
import type { ColumnRow } from './paragraphs.js';

/** How most of a page's text is set. A heading stands out from it. */
export interface Body {
  size: number;
  bold: boolean;
  capitals: boolean;
}

const [MOST_ROWS, MOST_WORDS] = [4, 24];
/** Print this many times the body's size is a heading's. OCR measures a line of capitals nearly as much too tall. */
const LARGER = 1.18;
/** A heading in the body's own type is short, and has this many type heights from the middle of the row above. */
const [MOST_PLAIN_WORDS, PLAIN_PITCH] = [8, 1.7];
/** The text under such a heading has at least this many words in its first row. */
const FEWEST_PROSE_WORDS = 6;

/** Print smaller than this share of the body's is the lettering of a figure, however bold. */
const SMALLEST = 0.85;
/** What follows a heading in smaller print, such as the conditions of a table. */
const REMARK = / (?=[@(T])(?<=.{5})(?:[@(]|T\w{1,4} ?=).*/u;
const SENTENCE = /^(?:The|This|These) .*\b(?:is|are)\b/;

const inCapitals = (text: string): boolean => /\p{Lu}{4}/u.test(text) && !/\p{Ll}{3}/u.test(text);

export function bodyOf(rows: readonly ColumnRow[]): Body {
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

function standsOut(row: ColumnRow, body: Body): boolean {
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
 * Whether some rows are a heading: short, no sentence, and bold, large or in capitals. A scan shows no weight, so a short
 * row that stands apart over `next`, a row of prose, is one too.
 */
export function isHeading(rows: readonly ColumnRow[], body: Body, next?: ColumnRow): boolean {
  const first = rows[0]!;
  if (rows.length > MOST_ROWS || !first.running || (first.mark && !/\d/.test(first.mark))) return false;
  const count = rows.reduce((sum, { words }) => sum + words.length, 0);
  if (count > MOST_WORDS) return false;
  const text = rows.length === 1 ? first.text : rows.map((row) => row.text).join(' ');
  const title = text
    .slice(first.mark?.length ?? 0)
    .replace(REMARK, '')
    .trim();
  if (!/^[\p{Lu}\p{Lo}\d][^•]*?(?:\p{L}{3}|\p{Lo})/u.test(title)) return false;
  const apart = first.pitch === undefined || first.pitch > Math.max(PLAIN_PITCH * first.size, 1.3 * first.column.pitch);
  const overProse = next?.running === true && next.words.length >= FEWEST_PROSE_WORDS && /^\P{Ll}/u.test(next.text);
  const plain =
    rows.length === 1 &&
    count <= MOST_PLAIN_WORDS &&
    apart &&
    overProse &&
    first.size > SMALLEST * body.size &&
    !/:.|\d{3}/.test(title);
  if (!plain && !rows.every((row) => standsOut(row, body))) return false;
  return !/[,;]$|\p{Ll}{2}\.$|^[^(]*=|^fig|^\(/iu.test(title) && !SENTENCE.test(title);
}
