import type { DocumentClass } from '../../../domain/document-class.js';
import type { Page } from '../../../domain/page.js';
import { type DateOrder, findDates } from '../../../values/date.js';
import { currenciesIn } from '../../../values/money.js';
import type { Candidate } from '../../candidate.js';
import { upTo } from '../../features/cues.js';
import { candidateAt } from './slot-candidate.js';
import { type Slot, slotsOf } from './slots.js';

/** Currencies of countries where nobody puts the month first. */
const DAY_FIRST = new Set('EUR GBP CHF MYR SGD IDR THB INR AUD NZD BRL DKK NOK PLN CZK RUB'.split(' '));
/** A state and its ZIP code. */
const US_ADDRESS =
  /\p{L},? (?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]) \d{5}(?!\d)/u;
const TIME = /\d:\d\d/;

const onlyOne = <T>(items: readonly T[]): T | undefined => (new Set(items).size === 1 ? items[0] : undefined);

/** The order that a document's other dates prove, else that of its class, else that of its country. */
function orderOf(slots: readonly Slot[], { dates }: DocumentClass): DateOrder | undefined {
  const proven = slots.flatMap(({ text }) => findDates(text).flatMap(({ proves }) => proves ?? []));
  const customary = slots.flatMap(({ text }): DateOrder[] => [
    ...(currenciesIn(text).some((currency) => DAY_FIRST.has(currency)) ? ['day-first' as const] : []),
    ...(US_ADDRESS.test(text) ? ['month-first' as const] : []),
  ]);
  return onlyOne(proven) ?? dates ?? onlyOne(customary);
}

/** Finds every date. If the order in 03/04/2001 is unknown, both dates are candidates, and training decides. */
export function findFormDates(pages: readonly Page[], documentClass: DocumentClass): Candidate[] {
  const slots = slotsOf(pages);
  const order = orderOf(slots, documentClass);
  const found = slots.flatMap((slot) => findDates(slot.text, order).map((date) => ({ ...date, slot })));
  const distinct = [...new Set(found.map(({ date }) => date))];
  return found.flatMap(({ slot, date, ambiguous, start, end }) => {
    const printed = slot.text.slice(start, end);
    const readings = ambiguous ? [date, findDates(printed, 'month-first')[0]?.date ?? date] : [date];
    return readings.map((reading, i) => ({
      ...candidateAt(slot, { start, end }, { value: reading, date: reading }, [
        `date:${upTo(distinct.indexOf(date), 2)} of ${upTo(distinct.length, 3)}`,
        `month first:${i > 0}`,
        `bare digits:${/^\d+$/.test(printed)}`,
        `time beside:${[slot.left, slot, slot.right].some((near) => near && TIME.test(near.text))}`,
      ]),
      ambiguous,
    }));
  });
}
