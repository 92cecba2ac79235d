import { bottom, centreX, enclosing } from '../../domain/box.js';
import type { Word } from '../../domain/page.js';

const IDEOGRAPHIC = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
/** One character or a two-digit number, which takes one place in a column. */
const ONE_PLACE = /^(?:.|\d\d)$/u;
/** Fewer characters on top of each other may be a table's cells. */
const SHORTEST_COLUMN = 3;
// In heights of the type.
/** The characters of a column nearly touch, while lines and rows have leading between them. */
const WIDEST_GAP = 0.2;
/** A longer column may be spaced out. Unlike a table's column of yes and no, it seldom repeats a character. */
const [SHORTEST_SPACED, WIDEST_SPACED_GAP, DISTINCT_SHARE] = [5, 0.7, 0.8];
const SIDEWAYS_TOLERANCE = 0.4;
/** A word that runs from top to bottom is set upright by three quarter turns clockwise. */
const DOWNWARDS = { sideways: true, turns: 3 };

export const isTall = ({ text, box }: Pick<Word, 'text' | 'box'>): boolean =>
  text.length > 1 && box.height > 1.5 * box.width && IDEOGRAPHIC.test(text);

/** Chains single characters that stand one below another. */
function findColumns(words: readonly Word[], widestGap: number): Word[][] {
  const columns: Word[][] = [];
  let open: Word[][] = [];
  const singles = words.filter(({ text, sideways }) => !sideways && ONE_PLACE.test(text));
  for (const word of singles.sort((a, b) => a.box.y - b.box.y)) {
    const { box } = word;
    open = open.filter((column) => box.y - bottom(column.at(-1)!.box) < widestGap * box.height);
    const column = open.find(
      (above) => Math.abs(centreX(above.at(-1)!.box) - centreX(box)) < SIDEWAYS_TOLERANCE * box.height,
    );
    if (column) column.push(word);
    else open.push(columns[columns.push([word]) - 1]!);
  }
  const ideographs = (column: Word[]): number => column.filter(({ text }) => IDEOGRAPHIC.test(text)).length;
  return columns.filter((column) => column.length >= SHORTEST_COLUMN && 2 * ideographs(column) >= column.length);
}

/** Makes each column of Chinese, Japanese or Korean text a word that runs downwards, listed from the right. */
export function withColumnsJoined(words: Word[]): Word[] {
  if (!words.some(({ text }) => IDEOGRAPHIC.test(text))) return words;
  const close = findColumns(words, WIDEST_GAP);
  const inClose = new Set(close.flat());
  const rest = words.filter((word) => !inClose.has(word));
  const isVaried = (column: Word[]): boolean =>
    new Set(column.map(({ text }) => text)).size >= DISTINCT_SHARE * column.length;
  const spaced = findColumns(rest, WIDEST_SPACED_GAP).filter(
    (column) => column.length >= SHORTEST_SPACED && isVaried(column),
  );
  const tall = words.filter((word) => !word.sideways && isTall(word));
  const columns = [...close, ...spaced, ...tall.map((word) => [word])];
  const taken = new Set(columns.flat());
  const joined = columns.map((column) => ({
    text: column.map(({ text }) => text).join(''),
    box: enclosing(column),
    confidence: column.reduce((least, { confidence }) => Math.min(least, confidence), 1),
    ...DOWNWARDS,
  }));
  joined.sort((a, b) => Math.round(b.box.x) - Math.round(a.box.x) || a.box.y - b.box.y);
  return [...words.filter((word) => !taken.has(word)), ...joined];
}
