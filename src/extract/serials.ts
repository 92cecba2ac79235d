import type { Fact } from '../domain/fact.js';
import { hashOf } from '../ml/bags.js';
import { valueKey } from './features/triplets.js';

/** Serial numbers start above any rank, because a fact's id may end in either and the two must not collide. */
const FIRST_DERIVED = 1_000_000;
const DERIVED_RANGE = 999_000_000;

/** Ignores commas and a final full stop, which a later model may include or leave out for the same value. */
export const valueIdentityOf = (fact: Fact): string => valueKey({ value: fact }).replace(/,(?!\d)|\.$/g, '');

export const identityOf = (fact: Fact): string => `${valueIdentityOf(fact)} ${fact.parts?.join() ?? ''}`;

/** A serial number for a new item. It is a hash of the content, so a retired id is not reused for something else. */
export function derivedSerial(content: string, taken: ReadonlySet<number>): number {
  let serial = FIRST_DERIVED + (Math.abs(hashOf(content)) % DERIVED_RANGE);
  while (taken.has(serial)) serial++;
  return serial;
}

export function withSerials(facts: readonly Fact[]): Fact[] {
  const taken = new Map<string, Set<number>>();
  return facts.map((fact) => {
    const ofLabel = taken.get(fact.label) ?? new Set();
    const serial = derivedSerial(identityOf(fact), ofLabel);
    taken.set(fact.label, ofLabel.add(serial));
    return { ...fact, serial };
  });
}
