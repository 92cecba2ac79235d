// Whether a truth value can be found in a page's text, by one rule for any engine's text and whatever its reading order.
import { findDates } from '#dist/values/date.js';

const QUANTITY = /^([-+]?[\d.]+)(?: to ([-+]?[\d.]+))? (\S+)$/;
const UNIT_NAMES: Record<string, RegExp> = { V: /v(olts?|dc)?/, W: /w(atts?)?/, g: /g(rams?)?/ };

/** Case, spacing and the forms of dashes and quotes do not count. Accents do. */
const folded = (text: string) => text.normalize('NFKC').toLowerCase().replace(/[–—−]/g, '-').replace(/[’‘]/g, "'");
const squeezed = (text: string) => folded(text).replace(/[^\p{L}\p{N}]/gu, '');
const wordsOf = (text: string) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Both ends, with a minus where there is one, and the unit somewhere. */
function hasQuantity(text: string, [, low, high, unit = '']: RegExpExecArray) {
  const numbers = new Set<number>();
  for (const [, minus, digits] of text.matchAll(/(- ?)?(\d*[.,]\d+|\d+)/g)) {
    const number = Number(digits!.replace(',', '.'));
    numbers.add(number).add(minus ? -number : number);
  }
  const name = UNIT_NAMES[unit]?.source ?? folded(unit).replace('°', '[°o]? ?').replace('/', ' ?/ ?');
  return (
    [low, high ?? low].every((end) => numbers.has(Number(end))) && new RegExp(`(?<![a-z])${name}(?![a-z])`).test(text)
  );
}

/** Gives a test for the values of one document. */
export function finderIn(printed: string) {
  const text = folded(printed);
  const whole = squeezed(printed);
  const words = new Set([...wordsOf(printed), ...wordsOf(printed.replace(/-\s+/g, ''))]);
  const dates = (['day-first', 'month-first'] as const).flatMap((order) =>
    findDates(printed, order).map(({ date }) => date),
  );
  return (value: string) =>
    value.split(' | ').some((form) => {
      if (/^\d{4}-\d\d-\d\d$/.test(form)) return dates.includes(form);
      const quantity = QUANTITY.exec(form);
      if (quantity) return hasQuantity(text, quantity);
      // Another column's lines may come between those of a long value.
      return (
        whole.includes(squeezed(form)) || (wordsOf(form).length > 1 && wordsOf(form).every((word) => words.has(word)))
      );
    });
}
