import type { DocumentClass } from '../../../domain/document-class.js';
import type { Value } from '../../../domain/fact.js';
import type { Page, Word } from '../../../domain/page.js';
import { areAligned, inOneColumn } from '../../../domain/placement.js';
import { CONTACT } from '../../../values/address.js';
import { matchesIn, type Span } from '../../../values/span.js';
import { joinLines } from '../../../values/text.js';
import type { Candidate } from '../../candidate.js';
import { upTo } from '../../features/cues.js';
import { captionAtStart } from '../captions.js';
import { candidateAt, gapCue } from './slot-candidate.js';
import { isWorded, type Slot, slotsOf } from './slots.js';

/** A place in a slot where a text may begin or end, and the reason why. */
export interface Cut {
  at: number;
  why: string;
}

/** A text from a cut in one slot to a cut in the same or a lower one. */
interface Run {
  slots: Slot[];
  start: Cut;
  end: Cut;
}

/** The lines of one text are no further apart than this, in type heights. */
const WIDEST_LEADING = 1.6;
/** The next caption on a line has at most this many words. */
const LONGEST_CAPTION = 3;
/** Every start is paired with every end, so this bounds the work on a very long line. */
const MAX_CUTS = 24;
const SEPARATOR = /\s*[·•|]\s*|\s+[-–]\s+/g;

export const cutsAt = (text: string, marks: RegExp, side: 'before' | 'after', why: string): Cut[] =>
  matchesIn(text, marks).map((mark) => ({ at: mark.index + (side === 'after' ? mark[0].length : 0), why }));

const distinct = (cuts: readonly Cut[]): Cut[] =>
  cuts.slice(0, MAX_CUTS).filter((cut, i) => cuts.findIndex(({ at }) => at === cut.at) === i);

/** A text begins its slot, or follows a colon, one of the class's captions or a separator. */
export function startsIn({ text, passage }: Slot, documentClass: DocumentClass, more: readonly Cut[] = []): Cut[] {
  const caption = captionAtStart(text, documentClass);
  const cuts = [
    { at: 0, why: caption ? 'a caption' : 'slot' },
    ...cutsAt(text, /(?<!\d):/g, 'after', 'colon'),
    ...(caption ? [{ at: caption.end, why: 'caption' }] : []),
    ...cutsAt(text, SEPARATOR, 'after', 'separator'),
    ...cutsAt(passage.text, /\t/g, 'after', 'wide space'),
    ...more,
  ];
  const trimmed = cuts.map(({ at, why }) => ({ at: at + /^[^\p{L}\d(]*/u.exec(text.slice(at))![0].length, why }));
  return distinct(trimmed).filter(({ at }) => at < text.length);
}

/** A text ends its slot, or stops before the next caption, a separator, a wide space or a telephone number. */
export function endsIn({ text, passage }: Slot, more: readonly Cut[] = []): Cut[] {
  const captions = matchesIn(text, /(?<=\p{L}\W{0,2}):/gu).flatMap(({ index }) =>
    cutsAt(text.slice(0, index), /\s+(?=\p{L})/gu, 'before', 'caption')
      .slice(-LONGEST_CAPTION)
      .map(({ at }, i, all) => ({ at, why: `caption of ${all.length - i}` })),
  );
  const contact = text.search(CONTACT);
  const cuts = [
    { at: text.length, why: 'slot' },
    ...(contact > 0 ? [{ at: contact, why: 'contact' }] : []),
    ...cutsAt(text, SEPARATOR, 'before', 'separator'),
    ...cutsAt(passage.text, /\t/g, 'before', 'wide space'),
    ...captions,
    ...more,
  ];
  return distinct(cuts.map(({ at, why }) => ({ at: text.slice(0, at).replace(/[\s,;(*=_-]+$/, '').length, why })));
}

/** Whether the next slot has a caption of its own, in the same column as the first slot's. */
const opensNextField = ({ left: caption }: Slot, { left: next }: Slot): boolean =>
  caption !== next && [caption, next].every((slot) => slot?.text.endsWith(':')) && inOneColumn(caption!, next!);

/** A slot and those that follow it down the page closely enough to be one text, `most` at most. */
export function stackFrom(first: Slot, most: number): Slot[] {
  const stack = [first];
  for (let next = first.below; next && stack.length < most; next = next.below) {
    if (stack.at(-1)!.under!.gap > WIDEST_LEADING || opensNextField(first, next)) break;
    stack.push(next);
  }
  return stack;
}

/** The runs that start in a stack's first slot and end in any. */
export const runsDown = (stack: readonly Slot[], starts: readonly Cut[], endsOf: (slot: Slot) => Cut[]): Run[] =>
  stack.flatMap((last, i) =>
    endsOf(last).flatMap((end) =>
      starts
        .filter(
          (start) => isWorded(last.text.slice(i ? 0 : start.at, end.at)) || (i > 0 && end.why === 'slot' && end.at > 0),
        )
        .map((start) => ({ slots: stack.slice(0, i + 1), start, end })),
    ),
  );

const spansOf = ({ slots, start, end }: Run): Span[] =>
  slots.map(({ text }, i) => ({ start: i ? 0 : start.at, end: i === slots.length - 1 ? end.at : text.length }));

export const linesOf = (run: Run): string[] =>
  spansOf(run).map(({ start, end }, i) => run.slots[i]!.text.slice(start, end));

/** Cues for whether a text continues from one line to the next. */
function lineBreakCues(upper: Slot, lower: Slot, start?: Word): string[] {
  const bold = ({ lines }: Slot): boolean => Boolean(lines[0]!.words.at(-1)!.bold);
  const capitals = ({ text }: Slot): boolean => !/\p{Ll}/u.test(text);
  return [
    `gap ${gapCue(upper.below === lower ? upper.under : lower.over)}`,
    `aligned ${areAligned(upper, lower, start?.box)}`,
    `resized ${Math.round(Math.max(-2, Math.min(2, Math.log(lower.size / upper.size) * 3)))} ${bold(upper) === bold(lower)}`,
    `capitals ${capitals(upper)} ${capitals(lower)}`,
    `ending ${/[,&.:-]?$/.exec(upper.text)![0]}`,
    `captioned ${/:/.test(lower.text) || Boolean(lower.left && /:$/.test(lower.left.text))}`,
    `${upper.content} then ${lower.content}`,
  ];
}

/** Makes a candidate of a run, with cues for what stands before, within and after it. */
export function runCandidate(run: Run, value: Value, cues: string[]): Candidate {
  const { slots, start, end } = run;
  const spans = spansOf(run);
  const [first, last] = [slots[0]!, slots.at(-1)!];
  const firstWord = first.passage.phrase(spans[0]!).words[0];
  const cuesBelow = (upper: Slot, lower: Slot): string[] =>
    lineBreakCues(upper, lower, upper === first ? firstWord : undefined);
  const inner = new Set(slots.slice(1).flatMap((slot, i) => cuesBelow(slots[i]!, slot)));
  const natures = slots.map(({ content }) => content);
  const lines = linesOf(run);
  const candidate = candidateAt(first, spans[0]!, value, [
    `starts at:${start.why}`,
    `ends at:${end.why}`,
    `lines:${upTo(slots.length, 5)}`,
    `holds a colon:${lines.some((line) => /(?<!\d):/.test(line))} a separator:${lines.some((line) => /[·•|]/.test(line))}`,
    `first is:${first.content}`,
    `last is:${last.content}`,
    ...new Set(natures.map((content) => `line is:${content}`)),
    `over it:${first.above?.content}`,
    `two over it:${first.above?.above?.content}`,
    `under it:${last.below?.content}`,
    `two under it:${last.below?.below?.content}`,
    ...(first.above ? lineBreakCues(first.above, first).map((cue) => `from above:${cue}`) : []),
    ...(last.below ? cuesBelow(last, last.below).map((cue) => `onwards:${cue}`) : []),
    ...[...inner].map((cue) => `within:${cue}`),
    ...cues,
  ]);
  const rest = last.passage.phrase({ start: end.at, end: last.text.length });
  // An address stands under its owner's name, and that under the caption.
  candidate.neighbours.section = first.above?.above?.lines[0] ?? first.above?.left?.lines.at(-1);
  candidate.neighbours.after = /[\p{L}\d]/u.test(rest.text) ? rest : last.below?.lines[0];
  const words = spans.flatMap((span, i) => slots[i]!.passage.phrase(span).words);
  return { ...candidate, text: lines.join(' '), words };
}

/** Texts of up to `mostLines` lines, from the start of a slot or from a caption. */
export const formTexts =
  (mostLines: number) =>
  (pages: readonly Page[], documentClass: DocumentClass): Candidate[] =>
    slotsOf(pages).flatMap((slot) =>
      runsDown(stackFrom(slot, mostLines), startsIn(slot, documentClass), endsIn)
        // Only a text on one line shares it with the next caption.
        .filter(({ slots, end }) => slots.length === 1 || end.why === 'slot')
        .map((run) => runCandidate(run, { value: joinLines(linesOf(run)) }, [])),
    );
