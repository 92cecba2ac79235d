import type { Fact } from '../../domain/fact.js';
import { ORDERABLES } from '../../domain/orderable.js';
import type { DocumentRecord } from '../../domain/record.js';
import { significantDigits } from '../../values/digits.js';
import { extendsPart, familyPattern, partKey } from '../../values/part-number.js';
import { readPatentNumber } from '../../values/patent-number.js';
import { isInFamily } from '../candidates/datasheet/part-family.js';

/** The first run of digits that tells a part from others of its series: 3904 of 2N3904 and MMBT3904, 00 of SN74LS00. */
const numberOf = (name: string): string | undefined =>
  /(?<=[57]4[A-Z]{1,4}(?:\dG)?)\d{2,}/.exec(partKey(name))?.[0] ?? /\d{3,}/.exec(name)?.[0];

/**
 * A test for the numbers that are a document's own parts, in any grade or package. Their relatives count too, except in
 * a sentence: a table of the series lists more than was extracted, whereas "complement to 2N3906" names another part.
 */
export function ownPartTest(
  facts: readonly Fact[],
  records: readonly DocumentRecord[],
): (name: string, inProse: boolean) => boolean {
  const accepted = facts.filter(({ status }) => status === 'accepted');
  const titled = accepted.flatMap(({ entityType, value }) => (entityType === 'Part' ? value : []));
  const listed = [
    ...accepted.flatMap(({ parts = [] }) => parts),
    ...records.flatMap(({ kind, columns }) =>
      [columns.parts ?? [], kind === ORDERABLES ? (columns.number ?? []) : []].flat(),
    ),
  ].map(String);
  const keys = new Set([...titled, ...listed].map(partKey));
  const numbers = new Set([...titled, ...listed].flatMap((name) => numberOf(name) ?? []));
  const patterns = titled.flatMap((name) => familyPattern(name) ?? []);
  return (name, inProse) =>
    keys.has(partKey(name)) ||
    numbers.has(numberOf(name) ?? '') ||
    patterns.some((pattern) => pattern.test(name)) ||
    titled.some((part) => extendsPart(name, part) || extendsPart(part, name)) ||
    (!inProse && isInFamily(name, titled));
}

const digitsOf = (value: string): string => significantDigits(readPatentNumber(value)?.number ?? value);

/**
 * A test for the patent numbers that are facts already: the document's own anywhere, and a citation, a parent or a
 * priority on the page that lists it. A cited patent that the description discusses is mentioned there as well.
 */
export function statedPatentTest(
  facts: readonly Fact[],
  ownLabels: readonly string[],
): (value: string, page: number) => boolean {
  const stated = new Set(
    facts
      .filter(({ entityType }) => entityType === 'Patent' || entityType === 'Application')
      .filter(({ status }) => status === 'accepted')
      .map(({ label, value, page }) => `${ownLabels.includes(label) ? '' : page} ${digitsOf(value)}`),
  );
  return (value, page) => ['', page].some((place) => stated.has(`${place} ${digitsOf(value)}`));
}
