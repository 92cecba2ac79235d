import type { Table } from '../../domain/table.js';
import { follows } from './lines-beside.js';
import type { Phrase } from './phrases.js';
import { between } from '../statistics.js';
import type { PageGeometry } from './page-geometry.js';
import { Caption, TextEnd, TextStart } from './text-shape.js';

export type Titles = Pick<Table, 'title' | 'subtitle'>;

/** A title stands at most this many lines above its table. */
export const MAX_TITLE_LINES = 8;
/** A heading that is not bold is at least this large, relative to the table's type. */
const HEADING_SIZE = 1.15;
/** In words: a longer line in plain type is prose. */
const LONGEST_PLAIN_TITLE = 14;

/** The share of a page's height in which its running head stands. */
const HEAD_MARGIN = 0.1;

const PART_NUMBER = /\p{Lu}{2}-?\d{2}|\d\p{Lu}\d/u;
const WORD = /\b\p{L}{4,}\b|\p{sc=Han}/u;
const CONDITIONS = /^[(（]|^(?:unless|over|at|all|for)\b|^[^(（]{0,16}=/i;

function isHeading({ text, caption, words }: Phrase, size: number): boolean {
  if (caption) return caption === Caption.Table;
  if (CONDITIONS.test(text) || !/\p{L}{3}|\p{sc=Han}/u.test(text)) return false;
  const { bold, box } = words.find((word) => /\p{L}/u.test(word.text))!;
  return bold === true || box.height > HEADING_SIZE * size || /^[^\p{Ll}\p{Lo}]{10}/u.test(text);
}

const joined = (nearestFirst: Phrase[]): string =>
  nearestFirst
    .map(({ text }) => text)
    .reverse()
    .join(' ');

/** The index of the first line of the caption or heading whose last line is `above[end]`. */
function startOf(above: Phrase[], end: number, size: number): number {
  let top = end;
  while (above[top + 1] && above[top]!.caption !== Caption.Table && follows(above[top + 1]!, above[top]!)) top++;
  if (above[top]!.caption === Caption.Table) return top;
  const continues = (index: number): boolean =>
    above[index]!.start === TextStart.LowerCase || above[index + 1]!.end === TextEnd.Open;
  let start = end;
  while (start < top && continues(start) && isHeading(above[start + 1]!, size)) start++;
  return start;
}

/** Whether a line names a part at the top of its page, alone or ruled off from a table that starts at `top`. */
export function isRunningHead({ text, box, caption }: Phrase, top: number, geometry: PageGeometry): boolean {
  if (caption || box.y > HEAD_MARGIN * geometry.height || !PART_NUMBER.test(text)) return false;
  const rules = between(geometry.horizontals, box.y, top - geometry.size, ({ at }) => at);
  return !WORD.test(text) || rules.some(({ from, to }) => to - from > geometry.width / 2);
}

/** A table's title and subtitle among the lines above it, which come with the nearest first. */
export function titlesOf(above: Phrase[], size: number): Titles {
  const headings = above.flatMap((line, index) => (isHeading(line, size) ? index : []));
  // A bare "Table 1." or a warning in bold type says less than a heading above it.
  const bare = above[0]?.caption === Caption.Table && above[0].words.length <= 2;
  const warns = (index: number): boolean =>
    above[index]!.end === TextEnd.FullStop && !above[startOf(above, index, size)]!.caption;
  const larger = (index: number) =>
    headings.find((other) => other > index && above[other]!.box.height > HEADING_SIZE * above[index]!.box.height);
  let end = headings[0] ?? -1;
  if (bare) end = headings[1] ?? end;
  else if (end >= 0 && warns(end)) end = larger(end) ?? end;
  if (end < 0) end = above.findIndex((line) => !CONDITIONS.test(line.text));
  const line = above[end];
  if (line) {
    const start = startOf(above, end, size);
    const plain = end < 2 && !line.end && !line.figure && !line.caption && line.words.length <= LONGEST_PLAIN_TITLE;
    if (start > end || plain || isHeading(line, size)) {
      const title = joined(above.slice(end, start + 1));
      return end > 0 ? { title, subtitle: joined(above.slice(0, end)) } : { title };
    }
  }
  return above[0] && CONDITIONS.test(above[0].text) ? { subtitle: above[0].text } : {};
}
