import type { Fact } from '../domain/fact.js';
import type { FactVerdict } from '../domain/review.js';
import { derivedSerial, identityOf, valueIdentityOf } from '../extract/serials.js';
import { numbered, serialOf, withSerialsOf } from './serials.js';

/** Mentions, in handwriting or in running text, do not depend on the document's class. */
export const isMention = ({ label }: Pick<Fact, 'label'>): boolean => label.startsWith('mention_');

/** The score of a value that a person gave. */
export const UNSCORED = 0;
export const isGiven = ({ score }: Fact): boolean => score === UNSCORED;

/** A package is one fact whatever its parts. */
const packageIdentityOf = (fact: Fact): string | undefined =>
  fact.entityType === 'Package' ? valueIdentityOf(fact) : undefined;

const sameValue = (a: Fact, b: Fact): boolean => a.label === b.label && valueIdentityOf(a) === valueIdentityOf(b);
/** A verdict on a package still applies if the package's parts were found only later. */
export const sameFact = (decided: Fact, fact: Fact): boolean =>
  sameValue(decided, fact) &&
  (decided.parts?.join() === fact.parts?.join() || (!decided.parts && fact.entityType === 'Package'));
/** Both apply to the whole document, or they share a part. */
const sameScope = (a: Fact, b: Fact): boolean =>
  a.label === b.label && (a.parts && b.parts ? a.parts.some((part) => b.parts!.includes(part)) : a.parts === b.parts);

/** A verdict overrules an earlier one on the same fact. A `sole` value also overrules the one confirmed before it. */
export const overrules = (later: FactVerdict, earlier: FactVerdict): boolean =>
  sameFact(earlier.fact, later.fact) || (Boolean(later.sole && earlier.sole) && sameScope(earlier.fact, later.fact));

/** The verdicts that apply to a document while it has this class. */
export const verdictsFor = (verdicts: readonly FactVerdict[], className: string | null): FactVerdict[] =>
  verdicts.filter((entry) => entry.class === className || isMention(entry.fact));

/** The verdicts that apply and that no later one overrules. */
export function verdictsInForce(verdicts: readonly FactVerdict[], className: string | null): FactVerdict[] {
  const own = verdictsFor(verdicts, className);
  return own.filter((entry, i) => !own.slice(i + 1).some((later) => overrules(later, entry)));
}

function applyVerdict({ fact, verdict }: Pick<FactVerdict, 'fact' | 'verdict'>): Fact {
  return verdict === 'confirmed'
    ? { ...fact, status: verdict, confidence: 1, ambiguous: undefined }
    : { ...fact, status: verdict, confidence: 0 };
}

/** The serial number of a person's value: that of the same fact among `facts`, or a new one. */
export function serialFor(fact: Fact, facts: readonly Fact[]): number {
  const known = facts.find((other) => sameFact(fact, other));
  if (known) return serialOf(known);
  return derivedSerial(identityOf(fact), new Set(facts.filter(({ label }) => label === fact.label).map(serialOf)));
}

/**
 * Finds a rejection of the same value for other parts that still covers this fact: they share a part, or the model used
 * to give the value to some parts and now gives it to all.
 */
export const rejectionOf = (
  fact: Fact,
  extracted: readonly Fact[],
  verdicts: readonly FactVerdict[],
): FactVerdict | undefined =>
  verdicts.find(
    ({ fact: decided, verdict }) =>
      verdict === 'rejected' &&
      sameValue(decided, fact) &&
      (sameScope(decided, fact) ||
        (!fact.parts && !extracted.some((other) => sameFact(decided, other)) && !isGiven(decided))),
  );

/** Applies the verdicts in force to the model's facts. Each fact keeps its rank and its id. */
export function applyFactVerdicts(extracted: readonly Fact[], verdicts: readonly FactVerdict[]): Fact[] {
  const unmatched = new Set(verdicts);
  const facts = extracted.map((fact): Fact => {
    const own = verdicts.find((entry) => sameFact(entry.fact, fact) && unmatched.delete(entry));
    if (own) {
      const decided = { ...applyVerdict(own), ...(fact.parts && { parts: fact.parts }), score: fact.score };
      return numbered(decided, serialOf(fact), fact.rank);
    }
    if (rejectionOf(fact, extracted, verdicts)) return applyVerdict({ fact, verdict: 'rejected' });
    return verdicts.some((entry) => entry.sole && sameScope(entry.fact, fact))
      ? { ...fact, status: 'candidate' }
      : fact;
  });
  for (const entry of unmatched) {
    const { fact } = entry;
    const others = facts.filter(({ label }) => label === fact.label);
    const isTaken = others.some((other) => serialOf(other) === serialOf(fact));
    const serial = isTaken ? derivedSerial(identityOf(fact), new Set(others.map(serialOf))) : serialOf(fact);
    facts.push(numbered(applyVerdict(entry), serial, 1 + Math.max(0, ...others.map(({ rank }) => rank))));
  }
  return facts;
}

/** A new model's facts, with the ids that they had among `earlier`. */
export function withFactIds(earlier: readonly Fact[], later: readonly Fact[]): Fact[] {
  const ofLabel = (facts: readonly Fact[], label: string): Fact[] => facts.filter((fact) => fact.label === label);
  return [...new Set(later.map(({ label }) => label))].flatMap((label) =>
    withSerialsOf(ofLabel(earlier, label), ofLabel(later, label), [identityOf, packageIdentityOf]),
  );
}
