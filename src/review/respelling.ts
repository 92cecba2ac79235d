import type { Fact } from '../domain/fact.js';
import { patentNumber } from '../values/patent-number.js';

const officeOf = ({ value }: Fact): string => value.replace(/\d.*/, '').slice(0, 2);

/**
 * Newer rules may format a patent number differently: "JP 9-330230" was JP9330230 and is now JPH09330230. A verdict on
 * it must still apply, so the returned function gives an earlier fact the value that it has among the `later` ones.
 */
export function respelling(earlier: readonly Fact[], later: readonly Fact[]): (fact: Fact) => Fact {
  const keyOf = ({ label, value }: Fact): string => `${label} ${value}`;
  const [before, now] = [new Set(earlier.map(keyOf)), new Set(later.map(keyOf))];
  const added = later.filter((fact) => fact.entityType === 'Patent' && !before.has(keyOf(fact)));
  return (fact) => {
    if (fact.entityType !== 'Patent' || now.has(keyOf(fact))) return fact;
    const parsed = patentNumber.parse(fact.value)?.value;
    const ofOffice = added.filter((other) => other.label === fact.label && officeOf(other) === officeOf(fact));
    const same = ofOffice.find(({ text }) => text === fact.text) ?? ofOffice.find(({ value }) => value === parsed);
    return same ? { ...fact, value: same.value } : fact;
  };
}
