import { enclosing, overlapY, right } from '../../domain/box.js';
import type { Line, RawPage, Word } from '../../domain/page.js';

/** A gap wider than this many type heights parts two cells or columns. */
const WIDEST_SPACE = 1.1;

export function findLines(page: RawPage): Line[] {
  const runs: Word[][] = [];
  for (const word of page.words.toSorted((a, b) => a.box.x - b.box.x)) {
    const run = runs.find((words) => {
      const last = words.at(-1)!.box;
      const height = Math.min(last.height, word.box.height);
      return overlapY(last, word.box) > 0.6 * height && word.box.x - right(last) < WIDEST_SPACE * height;
    });
    if (run) run.push(word);
    else runs.push([word]);
  }
  return runs.map((words) => ({ text: words.map((word) => word.text).join(' '), box: enclosing(words), words }));
}
