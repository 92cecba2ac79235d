import type { WordRun, TextRow } from '../domain/block.js';
import { enclosing, right } from '../domain/box.js';
import { type Line, partOfWord, type Word } from '../domain/page.js';
import { median } from './statistics.js';

// Distances are in heights of the type.
/** A wider gap is a tab, not a space. */
const NARROWEST_TAB = 1.5;
/** No justified row has a wider space. */
export const WIDEST_JUSTIFIED = 6;

/** Where a space is missing after punctuation, as in "Applicants:Baxter" and "Inc.,Austin", and around leader dots. */
const MISSING_SPACE =
  /(?<=[^\d\s]:|[;—•])(?=[^\s:;—])|(?<=\p{L})(?=—)|(?<=[,)\]])(?=\p{Lu}\p{L})|(?<=\p{L}{2})(?=[([]\p{Lu}{2})|(?<!\.)(?=\.{3})|(?<=\.{3})(?!\.)/u;
const LEADER = /^[.…·]{2,}$/;

function splitAtMissingSpaces(word: Word): Word[] {
  let at = 0;
  return word.text.split(MISSING_SPACE).map((text) => partOfWord(word, at, (at += text.length)));
}

/** Merges the lines of one row into runs of words, split at tabs. Undefined if they hold only leader dots. */
export function textRowOf(lines: readonly Line[]): TextRow | undefined {
  const words = lines
    .flatMap((line) => line.words.flatMap(splitAtMissingSpaces))
    .filter((word) => !LEADER.test(word.text));
  const stretches: WordRun[] = [];
  for (const [i, word] of words.entries()) {
    const before = i ? words[i - 1]!.box : undefined;
    if (before && word.box.x - right(before) <= NARROWEST_TAB * Math.max(before.height, word.box.height))
      stretches.at(-1)!.words.push(word);
    else stretches.push({ words: [word] });
  }
  const size = median(words.map(({ box }) => box.height));
  return size === undefined ? undefined : { stretches, box: enclosing(words), size };
}

/** Whether a row that ends with `last` had no room for `next` before `edge`. Chinese and Japanese break anywhere. */
export const leavesNoRoom = (last: Word, next: Word | undefined, edge: number): boolean =>
  right(last.box) + last.box.height + (!next || /\p{sc=Han}/u.test(next.text) ? 0 : next.box.width) > edge;
