import { type Box, right } from '../domain/box.js';
import { groupedBy } from '../domain/grouped-by.js';
import type { RawPage, Word } from '../domain/page.js';
import { memoizedByObject } from '../domain/memoize.js';

/** In heights of a word: how far above and below its top a bar may lie, and how far it may reach past its ends. */
const [ABOVE, BELOW, OVERHANG] = [0.4, 0.2, 0.35];
/** In points. A longer rule is not an overbar. */
const LONGEST_BAR = 120;

/** A page's short horizontal rules, keyed by their y in whole points. */
const barsAmong = memoizedByObject((rules: readonly Box[]) =>
  groupedBy(
    rules.filter(({ width, height }) => width > 2 * height && width < LONGEST_BAR),
    ({ y }) => Math.floor(y),
  ),
);

/** A bar begins and ends where a run of letters or of digits does, as in "R/W" and "1OE". */
function nearestBreak({ text, box }: Word, x: number): number {
  const place = ((x - box.x) / box.width) * text.length;
  const breaks = [...text.matchAll(/\p{L}+|\d+/gu)].flatMap(({ 0: run, index }) => [index, index + run.length]);
  return breaks.reduce((best, each) => (Math.abs(each - place) < Math.abs(best - place) ? each : best), breaks[0] ?? 0);
}

/** A word's text, with any letters under an overbar in KiCad's notation: "R/~{W}". */
export function withOverbar(word: Word, page: RawPage): string {
  const { text, box } = word;
  const bars = barsAmong(page.rules);
  const reach = OVERHANG * box.height;
  const isOver = (rule: Box): boolean => rule.x > box.x - reach && right(rule) < right(box) + reach;
  for (let y = Math.floor(box.y - ABOVE * box.height), last = box.y + BELOW * box.height; y <= last; y++) {
    const bar = bars.get(y)?.find(isOver);
    if (!bar) continue;
    const start = nearestBreak(word, bar.x);
    const end = nearestBreak(word, right(bar));
    if (end > start) return `${text.slice(0, start)}~{${text.slice(start, end)}}${text.slice(end)}`;
  }
  return text;
}
