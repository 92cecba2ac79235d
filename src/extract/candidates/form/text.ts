import type { DocumentClass } from '../../../domain/document-class.js';
import type { Page } from '../../../domain/page.js';
import { joinLines } from '../../../values/text.js';
import type { Candidate } from '../../candidate.js';
import { endsIn, linesOf, runCandidate, runsDown, stackFrom, startsIn } from './passages.js';
import { slotsOf } from './slots.js';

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
