import type { Slot as PageSlot } from '../../../domain/block.js';
import type { Page } from '../../../domain/page.js';
import { neighbourIn } from '../../../domain/placement.js';
import { memoizedByObject } from '../../../domain/memoize.js';
import { findDates } from '../../../values/date.js';
import { postalCluesOf } from '../../../values/address.js';
import { Passage } from '../passage.js';

/** One of a page's slots, with what it says and its neighbours. */
export interface Slot extends Omit<PageSlot, 'left' | 'right'> {
  page: Page;
  passage: Passage;
  /** The passage's text, on one line. */
  text: string;
  /** A guess at what it holds, such as "amount", "date" or "words". */
  content: string;
  /** The signs of an address in it, such as "street" or "postcode". */
  clues: string[];
  left?: Slot;
  right?: Slot;
  above?: Slot;
  below?: Slot;
}

export const isWorded = (text: string): boolean => /\p{L}{2}|\p{Lo}/u.test(text);

function guessContent(text: string, clues: readonly string[]): string {
  if (/\d[.,]\d\d(?![\d.,/-])/.test(text) && !clues.includes('street')) return 'amount';
  if (/\d[-/., ]/.test(text) && findDates(text).length) return 'date';
  if (clues.length) return clues.slice(0, 2).join('+');
  if (/\p{L}\W{0,2}:/u.test(text)) return 'captioned';
  if (/\d{5}/.test(text)) return 'code';
  if (!/\p{L}{3}|\p{Lo}/u.test(text)) return 'wordless';
  return /\d/.test(text) ? 'numbered' : 'words';
}

const slotsOn = memoizedByObject((page: Page): Slot[] => {
  const slots = page.slots.map((slot): Slot => {
    const passage = new Passage([slot]);
    const text = passage.text.replace(/\s/g, ' ');
    const clues = postalCluesOf(text);
    return {
      ...slot,
      left: undefined,
      right: undefined,
      page,
      passage,
      text,
      clues,
      content: guessContent(text, clues),
    };
  });
  for (const [i, slot] of slots.entries()) {
    const { left, right, over, under } = page.slots[i]!;
    [slot.left, slot.right, slot.above, slot.below] = [left, right, over, under].map((at) => neighbourIn(slots, at));
  }
  return slots;
});

/** The slots of some pages, from the top of each. They are cached, because every form finder asks for them. */
export const slotsOf = (pages: readonly Page[]): Slot[] => pages.flatMap(slotsOn);
