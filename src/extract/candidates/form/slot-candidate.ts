import type { Value } from '../../../domain/fact.js';
import { type Line, lineOf } from '../../../domain/page.js';
import { mostInLine, type Neighbour } from '../../../domain/placement.js';
import { withoutCurrencies } from '../../../values/money.js';
import type { Span } from '../../../values/span.js';
import type { Candidate, Phrase } from '../../candidate.js';
import { stepCues, upTo } from '../../features/cues.js';
import { isWorded, type Slot } from './slots.js';

const LONGEST_CAPTION = 6;
/** How many slots to the left, or rows up a column of numbers, a caption is looked for. */
const [MAX_PASSED, TALLEST_COLUMN] = [4, 12];
const AFTER_REACH = 24;

const namesSomething = (text: string): boolean => isWorded(withoutCurrencies(text)) && !/\d{3}|\d[.,]\d\d/.test(text);

/** The caption left of a position. `passed` counts the numbers between, and `apart` is set if it is in another slot. */
function captionBefore(slot: Slot, position: number): { caption?: Phrase; passed: number; apart: boolean } {
  let passed = 0;
  for (let here: Slot | undefined = slot, step = 0; here && step <= MAX_PASSED; here = here.left, step++) {
    const end = step ? here.text.length : position;
    const words = end ? here.passage.wordsIn({ start: 0, end }) : [];
    const texts = words.map((word) => here!.text.slice(word.start, Math.min(word.end, end)));
    const last = texts.findLastIndex(namesSomething);
    passed += texts.slice(last + 1).filter((text) => /\d(?!\S*%)/.test(text)).length;
    if (last < 0) continue;
    const stop = texts.findLastIndex((text, i) => i < last && /\d{3}|\d[.,]\d\d(?!\S*%)|:$/.test(text));
    const first = Math.max(stop + 1, last + 1 - LONGEST_CAPTION);
    const tail = texts.findIndex((text, i) => i > last && /\d(?!\S*%)/.test(text));
    const span = { start: words[first]!.start, end: tail < 0 ? end : words[tail]!.start };
    return { caption: here.passage.phrase(span), passed, apart: step > 0 };
  }
  return { passed, apart: false };
}

/** The header of a column of numbers. */
function columnHead(slot: Slot, value: Line): Phrase | undefined {
  for (let here = slot.above, step = 0; here && step < TALLEST_COLUMN; here = here.above, step++) {
    const line = mostInLine(here.lines, value);
    if (namesSomething(line.text)) return step ? line : undefined;
  }
  return undefined;
}

export const gapCue = (neighbour: Neighbour | undefined): string =>
  neighbour ? String([0.7, 1.3, 2.5].filter((step) => neighbour.gap > step).length) : 'none';

/** Makes a candidate of a span of a slot, with its neighbours and position cues. */
export function candidateAt(slot: Slot, span: Span, value: Value, cues: string[]): Candidate {
  const { passage, text, above } = slot;
  const phrase = passage.phrase(span);
  const printed = lineOf([...phrase.words]);
  const { caption, passed, apart } = captionBefore(slot, span.start);
  const header = above && mostInLine(above.lines, printed);
  const [leads, ends] = [text.slice(0, span.start), text.slice(span.end)].map((rest) => !/[\p{L}\d]/u.test(rest));
  const following = ends ? slot.right : slot;
  const from = ends ? 0 : span.end;
  const colon = (introduction?: Phrase): string => (introduction ? String(/:\W*$/.test(introduction.text)) : 'none');
  return {
    ...phrase,
    value,
    page: slot.page,
    neighbours: {
      caption,
      header,
      section: columnHead(slot, printed),
      after: following?.passage.phrase({ start: from, end: Math.min(following.text.length, from + AFTER_REACH) }),
    },
    cues: [
      `slot leads:${leads} ends:${ends}`,
      `caption colon:${colon(caption)} apart:${apart}`,
      `figures passed:${upTo(passed, 2)}`,
      `header colon:${colon(header)} gap:${gapCue(slot.over)} caption:${Boolean(caption)}`,
      // A caption with a value beside it heads nothing below it.
      `header is:${above?.content} beside ${above?.right?.content}`,
      `row left:${slot.left?.content}`,
      `row right:${slot.right?.content}`,
      ...stepCues('rows above', slot.row, [1, 2, 3, 5, 8, 12, 20, 30]),
      ...cues,
    ],
  };
}
