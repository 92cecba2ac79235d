import { enclosing, right } from '../../../domain/box.js';
import type { Word } from '../../../domain/page.js';

/** In type heights. Retyped pages set each word where it was scanned, and their true spaces come out wider. */
const WIDEST_FALSE_SPACE = 0.48;

function splitAtOne(first: Word, second: Word): boolean {
  const gap = (second.box.x - right(first.box)) / first.box.height;
  const level = Math.abs(second.box.y - first.box.y) < first.box.height / 4;
  return (
    level &&
    gap > 0 &&
    gap < WIDEST_FALSE_SPACE &&
    /(?:\d[./]? 1|1 \d)/.test(`${first.text.slice(-2)} ${second.text[0]}`)
  );
}

/**
 * Some offices publish a scan with its print replaced by an OCR engine's words. Such engines take the room beside a
 * narrow 1 for a space, and make "PCT/US20 18/0386 18" of a number.
 */
export function mendFigures(words: readonly Word[]): Word[] {
  const mended: Word[] = [];
  for (const word of words.toSorted((a, b) => a.box.x - b.box.x)) {
    const index = /^\d/.test(word.text) ? mended.findLastIndex((other) => splitAtOne(other, word)) : -1;
    const start = mended[index];
    if (start) mended[index] = { ...start, text: start.text + word.text, box: enclosing([start, word]) };
    else mended.push(word);
  }
  return mended;
}
