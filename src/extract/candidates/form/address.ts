import { takeUntil } from '../../../domain/take-until.js';
import { address, postalCluesOf } from '../../../values/address.js';
import type { CandidateFinder } from '../../candidate.js';
import { upTo } from '../../features/cues.js';
import { cutsAt, endsIn, linesOf, runCandidate, runsDown, stackFrom, startsIn } from './runs.js';
import { type Slot, slotsOf } from './slots.js';

const MAX_LINES = 6;
/** An address on one line follows its owner's name after one of the first commas. */
const MAX_COMMAS = 2;

const isPostal = ({ clues, content }: Slot): boolean =>
  content !== 'amount' && clues.some((clue) => /street|postcode|region/.test(clue));
const isIntroduced = ({ text, left, above }: Slot): boolean =>
  /\p{L}\W{0,2}:.*\d/u.test(text) || [left, above].some((other) => other?.text.endsWith(':') && /\p{L}/u.test(text));

/** Runs of lines with a street, a postcode or a region among them, or after a caption. */
export const addressFinder: CandidateFinder = {
  ...address,
  find(pages, _, documentClass) {
    let earlier = 0;
    return slotsOf(pages).flatMap((slot) => {
      const rank = upTo(earlier, 3);
      const last = isPostal(slot) && !(slot.below && isPostal(slot.below));
      if (last && slot.clues.some((clue) => /postcode|region/.test(clue)) && !/contact|regis/.test(slot.content))
        earlier++;
      if (/amount|date/.test(slot.content) || (slot.content === 'wordless' && slot.text.length < 5)) return [];
      const stack = takeUntil(stackFrom(slot, MAX_LINES), ({ content }) => content === 'amount');
      const commas = isPostal(slot) ? cutsAt(slot.text, /,/g, 'after', 'comma').slice(0, MAX_COMMAS) : [];
      return runsDown(stack, startsIn(slot, documentClass, commas), endsIn).flatMap((run) => {
        const lines = linesOf(run);
        const value = address.parse(lines.join('\n'));
        if (!value || !(run.slots.slice(0, 3).some(isPostal) || (isIntroduced(slot) && lines.length < 4))) return [];
        const clues = run.slots.flatMap((each, i) => (lines[i] === each.text ? each.clues : postalCluesOf(lines[i]!)));
        const held = [...new Set(clues)].sort();
        const skipped = run.start.at ? postalCluesOf(slot.text.slice(0, run.start.at)).join() : 'nothing';
        return runCandidate(run, value, [
          `addresses before:${rank}`,
          `clues:${held.join()}`,
          ...held.map((clue) => `clue:${clue}`),
          `skips:${skipped}`,
          `opens with a number:${/^\S*\d/.test(value.value)} has one:${/\d/.test(lines[0]!)}`,
        ]);
      });
    });
  },
};
