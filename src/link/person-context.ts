import { organizationKey } from './rules/organization.js';
import { compareNames, personKey } from './rules/person.js';
import { IDENTICAL, LINK_THRESHOLD } from './rules/rules.js';
import type { HeldValue } from './held-values.js';

/** Blocking keys grow with the square of a team. The smallest keys are kept, so overlapping teams keep the same ones. */
const MAX_COLLEAGUES = 12;
/** The roles of a document's parties, as opposed to their representatives. */
const PARTIES: HeldValue['role'][] = ['applicant', 'inventor', 'manufacturer'];

/**
 * The context that distinguishes a person from namesakes: the document's applicants and other inventors. A
 * representative gets only the applicants. If there are none, the document itself is the context.
 */
export function personContext(person: HeldValue, facts: HeldValue[], document: string): string[] {
  const closeness = (other: HeldValue): number =>
    other.entityType === 'Person' ? (compareNames(person.value, other.value)?.score ?? 0) : 0;
  // Two inventors of one patent are two people, however alike their names.
  const hasNamesake = facts.some(
    (other) => other.label === person.label && closeness(other) >= LINK_THRESHOLD && closeness(other) < IDENTICAL,
  );
  if (hasNamesake) return [`d:${document}:${person.key}`];

  const roles: typeof PARTIES = person.role === 'representative' ? ['applicant'] : PARTIES;
  const parties = facts.filter((other) => roles.includes(other.role) && closeness(other) === 0);
  const keys = (type: string, prefix: string, keyOf: (name: string) => string | undefined): string[] => {
    const found = parties.filter(({ entityType }) => entityType === type).flatMap(({ value }) => keyOf(value) || []);
    return [...new Set(found)]
      .sort()
      .slice(0, MAX_COLLEAGUES)
      .map((key) => prefix + key);
  };
  const context = [...keys('Organization', 'o:', organizationKey), ...keys('Person', 'p:', personKey)];
  return context.length > 0 ? context : [`d:${document}`];
}
