import { date, findDates } from '../../values/date.js';
import { withoutOverlaps } from '../../values/span.js';
import type { CandidateFinder } from '../candidate.js';
import { upTo } from '../features/cues.js';
import { shortChineseDates, withoutEraDates } from './east-asian/dates.js';
import { candidateIn, labelsOfType } from './field-candidate.js';
import { fieldsOf } from './fields.js';
import { dateOrderOf, issuingOffice } from './issuing-office.js';

/** The INID codes of the days on which a patent, or its translation, was granted or printed. */
const GRANT_CODES = ['24', '44', '45', '46', '47'];

/** Finds every date. 03/04/2001 is read in the issuing office's order, or else in the order of the other dates. */
export const dateFinder: CandidateFinder = {
  ...date,
  find(pages, label, documentClass) {
    const fields = fieldsOf(pages, documentClass);
    const labels = labelsOfType(documentClass, label.type);
    const texts = fields.map(({ passage }) => withoutEraDates(passage.text.replaceAll('\t', ' ')));
    const office = issuingOffice(pages, fields);
    const convention = dateOrderOf(office);
    let found = texts.map((text) =>
      withoutOverlaps([...(office === 'CN' ? shortChineseDates(text) : []), ...findDates(text, convention)]),
    );
    const proven = new Set(found.flat().flatMap(({ proves }) => proves ?? []));
    if (!convention && proven.size === 1) found = texts.map((text) => findDates(text, [...proven][0]));
    const isGrant = fields.some(({ codes }) => codes.some((code) => GRANT_CODES.includes(code)));

    return fields.flatMap((field, i) => {
      const distinct = [...new Set(found[i]!.map(({ date }) => date))];
      const latest = distinct.toSorted().at(-1);
      return found[i]!.map(({ date, ambiguous, ...span }) => ({
        ...candidateIn(field, span, { value: date, date }, labels, [
          `nth:${upTo(distinct.indexOf(date), 2)} of ${upTo(distinct.length, 3)}`,
          `latest in field:${date === latest}`,
          `of a grant:${isGrant}`,
        ]),
        ambiguous,
      }));
    });
  },
};
