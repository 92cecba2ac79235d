import type { DocumentClass } from '../../../domain/document-class.js';
import type { Page } from '../../../domain/page.js';
import { takeUntil } from '../../../domain/take-until.js';
import { folded } from '../../../values/folding.js';
import { isLegalForm, roleOf } from '../../../values/name-words.js';
import { joinLines } from '../../../values/text.js';
import type { Candidate } from '../../candidate.js';
import { upTo } from '../../features/cues.js';
import { type Cut, cutsAt, endsIn, linesOf, runCandidate, runsDown, stackFrom, startsIn } from './runs.js';
import { type Slot, slotsOf } from './slots.js';

const [MAX_WORDS, MAX_LINES] = [10, 3];
/** A letterhead's name is among the first rows. */
const LETTERHEAD_ROWS = 8;
/** Words that stand inside a name without a capital. */
const JOINING = String.raw`(?:and|of|und|et|de[lr]?|v[ao]n|y|&)`;
const AFTER_SMALL_WORD = new RegExp(String.raw`(?<=(?:^|\s)\p{Ll}+,?)\s(?=\p{Lu})`, 'gu');
const BEFORE_SMALL_WORD = new RegExp(String.raw`(?<=\p{Lu}\S*)\s(?=\p{Ll})(?!${JOINING}\s\p{Lu}\S*$)`, 'gu');
/** A company's registration number often follows its name. */
const NUMBER = /\s*\((?=[^()]*\d{3})|\s(?=\S*\d{4})/g;

const nameEndsIn = (slot: Slot): Cut[] =>
  endsIn(slot, [
    ...cutsAt(slot.text, NUMBER, 'before', 'number').slice(0, 1),
    ...slot.passage.words
      .filter(({ word }) => isLegalForm(word.text))
      .map(({ end }) => ({ at: end, why: 'legal form' })),
    ...cutsAt(slot.text, /,|\s\(|(?<=\p{Ll}{4})\.(?:\s|$)/gu, 'before', 'mark'),
    ...cutsAt(slot.text, BEFORE_SMALL_WORD, 'before', 'small word'),
  ]);

/** A name's second line may be any words, but its third must look like a firm's. */
const isPastName = ({ content }: Slot, line: number): boolean =>
  line > 0 && !(line === 1 ? /words|firm|region|street/ : /firm/).test(content);

/** Finds people and organizations: on lines of their own, after a caption, or as capitalised words in a sentence. */
export function findFormNames(pages: readonly Page[], documentClass: DocumentClass): Candidate[] {
  const slots = slotsOf(pages);
  const largest = slots.reduce(
    (most, { row, size, content }) =>
      row < LETTERHEAD_ROWS && /words|firm/.test(content) ? Math.max(most, size) : most,
    0,
  );
  const webAddresses = slots.flatMap(({ text }) => text.match(/(?<=www\.|@)[\w-]+/gi) ?? []).map(folded);
  let firms = 0;
  return slots.flatMap((slot) => {
    const firmsBefore = upTo(firms, 2);
    if (slot.clues.includes('firm')) firms++;
    // A text beside an amount is an item in a table, not a name.
    if (/amount|wordless/.test(slot.content) || slot.right?.content === 'amount') return [];
    const starts = startsIn(slot, documentClass, cutsAt(slot.text, AFTER_SMALL_WORD, 'after', 'small word'));
    const stack = takeUntil(stackFrom(slot, MAX_LINES), isPastName);
    return runsDown(stack, starts, nameEndsIn).flatMap((run) => {
      const value = joinLines(linesOf(run));
      const words = value.split(' ');
      if (words.length > MAX_WORDS || /:/.test(value) || value.replace(/\P{L}/gu, '').length < value.length / 2)
        return [];
      const roles = words.map(roleOf);
      const opening = folded(words[0]!);
      return runCandidate(run, { value }, [
        `firms before:${firmsBefore} of ${slot.clues.includes('firm')}`,
        `largest print:${slot.size >= largest * 0.95}`,
        `first word:${roles[0]}`,
        `last word:${roles.at(-1)}`,
        ...new Set(roles.map((role) => `word:${role}`)),
        `in a web address:${opening.length > 2 && webAddresses.some((host) => host.startsWith(opening))}`,
        `brackets closed:${value.split('(').length === value.split(')').length}`,
      ]);
    });
  });
}
