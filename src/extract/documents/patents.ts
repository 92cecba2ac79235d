import type { Fact } from '../../domain/fact.js';
import { folded, similarity } from '../../values/folding.js';
import { patentNumber, readPatentNumber } from '../../values/patent-number.js';
import { mayHaveOldHeading } from '../candidates/old-heading/signs.js';
import { mayBeDrawingSheet } from './drawing-sheets.js';
import { factsOfType, type Genre, SURE, sureLabels, type Trial } from './genre.js';

/** A front page shows nine signs or more. Pages of description reach four, and a poor scan loses some. */
const MIN_SIGNS = 6;
/** A front page gives this many labels, unless it is a stub that has only its number. */
const MIN_LABELS = 4;
const MIN_SIGNS_OF_A_STUB = 8;
/** Two readings of one title are at least this alike. */
const SAME_TITLE = 0.8;
/** Pages that an office adds to a patent, and that repeat much of its front page. */
const APPENDIX =
  /^.{0,40}(?:certificate of correction|search report|recherchenbericht|rapport de recherche|patent family members).{0,40}$/im;
const TITLE_CODE = /[([]\s?54\s?[)\]]/;

function ownNumber(trial: Trial): Fact | undefined {
  const own = trial.documentClass.labels.find(
    ({ type, cardinality }) => type === 'patent-number' && cardinality === 'one',
  );
  return trial.facts.find(({ label }) => label === own?.name);
}

/**
 * A search report (A3) or a reexamination certificate (C1) is bound to the publication whose number it has. A grant
 * (B1) is a document of its own, even where it has its application's number.
 */
function isSamePublication(later: string, earlier: string): boolean {
  const [a, b] = [later, earlier].map((value) => readPatentNumber(value)?.kind.charAt(0));
  return patentNumber.same(later, earlier) && !(a && b && a !== b && a !== 'C');
}

/** Classes whose fields have codes, as a patent's front page has. */
export const PATENTS: Genre = {
  mayBeFirstPage: ({ text, signs }) =>
    (signs >= MIN_SIGNS && (TITLE_CODE.test(text) || !APPENDIX.test(text))) || mayHaveOldHeading(text),

  isFirstPage: (firstPage) =>
    sureLabels(firstPage.facts) >= MIN_LABELS ||
    (firstPage.signs >= MIN_SIGNS_OF_A_STUB && (ownNumber(firstPage)?.confidence ?? 0) >= SURE),

  leadsUpTo: (firstPage, text) =>
    mayHaveOldHeading(firstPage.text) && mayBeDrawingSheet(text) && !mayHaveOldHeading(text),

  names: (trial) => [readPatentNumber(ownNumber(trial)?.value ?? '')?.number ?? []].flat(),

  differs(firstPage, current) {
    const [later, earlier] = [firstPage, current].map(ownNumber);
    if (later && earlier) return !isSamePublication(later.value, earlier.value);
    const [facts, known] = [firstPage, current].map((trial) => factsOfType(trial, 'application-number', 'text'));
    return !facts!.some(({ label, value }) =>
      known!.some(
        (other) =>
          other.label === label &&
          (other.value === value ||
            (/\p{L}{3}/u.test(value) && similarity(folded(value), folded(other.value)) >= SAME_TITLE)),
      ),
    );
  },
};
