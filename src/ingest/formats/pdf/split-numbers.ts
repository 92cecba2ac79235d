import { enclosing, right } from '../../../domain/box.js';
import type { Word } from '../../../domain/page.js';

/** In type heights. These pages place each word where it was on the scan, so real spaces are wider than this. */
const WIDEST_FALSE_SPACE = 0.48;

function splitAtOne(first: Word, second: Word): boolean {
  const gap = (second.box.x - right(first.box)) / first.box.height;
  const level = Math.abs(second.box.y - first.box.y) < first.box.height / 4;
  const spaceBesideOne = /(?:\d[./]? 1|1 \d)/;
  return (
    level && gap > 0 && gap < WIDEST_FALSE_SPACE && spaceBesideOne.test(`${first.text.slice(-2)} ${second.text[0]}`)
  );
}

/**
 * Some offices publish scans whose print is replaced by an OCR engine's words. Those engines take the gap beside a
 * narrow 1 for a space, and write "PCT/US20 18/0386 18". This joins such numbers again.
 */
export function joinSplitNumbers(words: readonly Word[]): Word[] {
  const joined: Word[] = [];
  for (const word of words.toSorted((a, b) => a.box.x - b.box.x)) {
    const index = /^\d/.test(word.text) ? joined.findLastIndex((other) => splitAtOne(other, word)) : -1;
    const start = joined[index];
    if (start) joined[index] = { ...start, text: start.text + word.text, box: enclosing([start, word]) };
    else joined.push(word);
  }
  return joined;
}
