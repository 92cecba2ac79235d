import { groupedBy, groupsOf } from '../../domain/grouped-by.js';
import type { Word } from '../../domain/page.js';
import { fitsYear } from '../../values/publication-year.js';
import type { Citation } from './citation.js';

/** The probability of an entry that shows no problem. */
const MAX_PROBABILITY = 0.995;
/** Each problem multiplies it by its factor. */
const [GUESSED, OUT_OF_ORDER, WRONG_YEAR, WRONG_YEAR_IN_ORDER, WRONG_LENGTH] = [0.6, 0.5, 0.4, 0.85, 0.3];

/** In digits. A published application has eleven. */
const LONGEST_GRANT = 8;

/** The offices whose publication numbers have one length, so that a lost or doubled digit shows. */
const FORMS: Record<string, RegExp> = { EP: /^\d{7}$/, WO: /^\d{10}$/, US: /^(?:\d{1,8}|20\d{9}|[A-Z]+\d{1,7})$/ };

/** Grants and published applications are each listed by number. A series with letters stands among them by its date. */
const seriesOf = ({ patent: { office, number } }: Citation): string | undefined =>
  office === 'US' && /^\d+$/.test(number) ? (number.length > LONGEST_GRANT ? 'applications' : 'grants') : undefined;

/** Whether a number is in order with its neighbour on one side. True also if the neighbour is the misplaced one. */
function fitsSide(numbers: readonly number[], at: number, side: 1 | -1): boolean {
  const clash = (inner: number, outer: number): boolean => side * (numbers[outer]! - numbers[inner]!) < 0;
  return !clash(at, at + side) || (clash(at - side, at + side) && !clash(at, at + 2 * side));
}

/** Whether each entry that has a series stands in order there. */
function orderOf(citations: readonly Citation[]): Map<Citation, boolean> {
  const lists = groupsOf(citations.filter(seriesOf), seriesOf).filter(({ length }) => length > 2);
  return new Map(
    lists.flatMap((listed) => {
      const numbers = listed.map(({ patent }) => Number(patent.number));
      return listed.map((citation, i) => [citation, fitsSide(numbers, i, -1) && fitsSide(numbers, i, 1)] as const);
    }),
  );
}

/** OCR's own confidence in the words that have digits. A kind code does not tell one patent from another. */
export const legibilityOf = (words: readonly Word[]): number =>
  Math.min(1, ...words.flatMap(({ text, confidence }) => (/\d\d|^\d$/.test(text) ? confidence : [])));

/** The probability of each entry in a list. A misread digit shows as a conflict with its year or its neighbours. */
export function citationProbabilities(citations: readonly Citation[], sorted = false): number[] {
  const order = orderOf(sorted ? citations : []);
  // Where OCR doubts many of a page's numbers, it also misreads some that it does not doubt.
  const ceilings = new Map(
    [...groupedBy(citations, ({ page }) => page)].map(([page, own]) => [
      page,
      own.reduce((sum, { words }) => sum + legibilityOf(words), 0) / own.length,
    ]),
  );
  return citations.map((citation) => {
    const { patent, year, guessed, words, page } = citation;
    const inOrder = order.get(citation);
    const factors = [
      guessed && GUESSED,
      inOrder === false && OUT_OF_ORDER,
      // Where the number keeps the order, the year is more likely what was misread.
      year !== undefined && fitsYear(patent, year) === false && (inOrder ? WRONG_YEAR_IN_ORDER : WRONG_YEAR),
      FORMS[patent.office]?.test(patent.number) === false && WRONG_LENGTH,
    ];
    return factors.reduce<number>(
      (probability, factor) => probability * (factor || 1),
      MAX_PROBABILITY * Math.min(legibilityOf(words), ceilings.get(page)!),
    );
  });
}
