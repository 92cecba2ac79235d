import type { Slot } from '../../domain/block.js';
import { enclosing } from '../../domain/box.js';
import type { Page } from '../../domain/page.js';
import { columnByColumn, neighbourIn } from '../../domain/placement.js';
import type { PatentNumber } from '../../values/patent-number.js';
import type { Span } from '../../values/span.js';
import type { Phrase } from '../candidate.js';
import { Passage } from '../candidates/passage.js';

/** One entry of a list of cited patents. */
export interface Citation extends Phrase {
  patent: PatentNumber;
  page: Page;
  /** The year of publication that is printed with it. */
  year?: number;
  /** Where it was cited, if not among the office's references: "search report: X" or "description". */
  source?: string;
  /** Its office or its kind of number is a guess. */
  guessed?: boolean;
}

/** One way in which offices list what a patent cites. */
export interface CitationList {
  /** Finds the heading in a page's text. */
  heading: RegExp;
  /** Matches what ends the list. If a page has no match, the list continues on the next. */
  end: RegExp;
  /** Its US patents are in ascending order. */
  sorted?: boolean;
  /** In reading order. */
  read(page: Page): Citation[];
}

/** A slot and some neighbours on its row as one text, so that it does not matter how layout split the columns. */
export function rowAround({ slots }: Page, slot: Slot, before: number, after: number): { passage: Passage; own: Span } {
  const toSide = (side: 'left' | 'right', count: number): Slot[] => {
    const found: Slot[] = [];
    for (let next = neighbourIn(slots, slot[side]); next && found.length < count; next = neighbourIn(slots, next[side]))
      found.push(next);
    return found;
  };
  const row = [...toSide('left', before).reverse(), slot, ...toSide('right', after)];
  const passage = new Passage([{ ...slot, stretches: row.flatMap(({ stretches }) => stretches) }]);
  const words = new Set(slot.stretches.flatMap((stretch) => stretch.words));
  const own = passage.words.filter(({ word }) => words.has(word));
  return { passage, own: { start: own[0]!.start, end: own.at(-1)!.end } };
}

export const textOf = ({ lines }: Slot): string => lines.map(({ text }) => text).join(' ');

/** Layout reads a list in several columns row by row, since it looks like a table. */
export const inListOrder = <T extends Phrase>(entries: readonly T[]): T[] =>
  columnByColumn(entries.map((entry) => ({ entry, box: enclosing(entry.words) }))).map(({ entry }) => entry);
