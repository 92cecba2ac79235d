import { type Box, right } from '../domain/box.js';
import type { RawPage, Word } from '../domain/page.js';

/** In heights of a word: how far above and below its top a bar may lie, and how far it may reach past its ends. */
const [ABOVE, BELOW, OVERHANG] = [0.4, 0.2, 0.35];
/** In points. A longer rule is no bar over a name. */
const LONGEST_BAR = 120;

const knownBars = new WeakMap<readonly Box[], Map<number, Box[]>>();

/** The short horizontal rules of a page, by their height on it in whole points. */
function barsOn({ rules }: RawPage): Map<number, Box[]> {
  if (!knownBars.has(rules)) {
    const bars = new Map<number, Box[]>();
    for (const rule of rules.filter(({ width, height }) => width > 2 * height && width < LONGEST_BAR)) {
      if (!bars.get(Math.floor(rule.y))?.push(rule)) bars.set(Math.floor(rule.y), [rule]);
    }
    knownBars.set(rules, bars);
  }
  return knownBars.get(rules)!;
}

/** A bar begins and ends where a run of letters or of digits does, as in "R/W" and "1OE". */
function nearestBreak({ text, box }: Word, x: number): number {
  const place = ((x - box.x) / box.width) * text.length;
  const breaks = [...text.matchAll(/\p{L}+|\d+/gu)].flatMap(({ 0: run, index }) => [index, index + run.length]);
  return breaks.reduce((best, each) => (Math.abs(each - place) < Math.abs(best - place) ? each : best), breaks[0] ?? 0);
}

/** A word with the letters that stand under a bar written as KiCad does: "R/~{W}". */
export function withOverbar(word: Word, page: RawPage): string {
  const { text, box } = word;
  const bars = barsOn(page);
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
