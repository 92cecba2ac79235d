import type { Label } from '../domain/document-class.js';
import type { Value } from '../domain/fact.js';
import { partKey } from '../values/part-number.js';
import { quantityValue } from '../values/quantity.js';
import { finderOf } from '../extract/find-candidates.js';
import type { DecidedValues, Truth } from './truth.js';

/** A value as a fact or a candidate states it. */
export interface StatedValue extends Value {
  parts?: string[];
}

export interface Outcome<S> {
  result: 'right' | 'wrong' | 'missed';
  value: string;
  /** The facts or candidates that gave the value. Empty for a missed value. */
  statements: S[];
}

export const alternativesOf = (item: string): string[] => item.split(' | ');

/** Whether a value equals a true item, or one of its alternatives, by the rules of the label's type. */
export const states = (label: Label, value: string, item: string): boolean =>
  alternativesOf(item).some((alternative) => finderOf(label).same(value, alternative));

export const isKnown = (label: Label, { fields, parts }: Truth): boolean =>
  [fields ?? {}, ...Object.values(parts ?? {})].some((known) => Object.hasOwn(known, label.name));

/**
 * The values that apply to a part: those that name the longest prefix of its number, or else those that name no part.
 */
function valuesForPart<S extends StatedValue>(part: string, statements: readonly S[]): S[] {
  const key = partKey(part);
  const prefixLength = (name: string): number => (key.startsWith(partKey(name)) ? partKey(name).length : -1);
  const fits = statements.map(({ parts }) => (parts?.length ? Math.max(...parts.map(prefixLength)) : 0));
  const best = Math.max(0, ...fits);
  return statements.filter((_, i) => fits[i] === best);
}

/**
 * The values to compare with the truth. A label of cardinality one has a single value for the document: the one that
 * names no part, or else the range over all the parts' figures.
 */
function claimsOf<S extends StatedValue>(label: Label, statements: readonly S[]): Omit<Outcome<S>, 'result'>[] {
  const quantities = statements.flatMap((statement) => statement.quantity ?? []);
  if (label.cardinality === 'many' || quantities.length < 2)
    return statements.map((statement) => ({ value: statement.value, statements: [statement] }));
  const overall = statements.filter(({ parts }) => !parts?.length);
  if (overall.length === 1) return [{ value: overall[0]!.value, statements: [...statements] }];
  const ends = quantities.flatMap(({ min, max }) => [min, max]);
  const { value } = quantityValue([Math.min(...ends), Math.max(...ends)], { base: quantities[0]!.unit, scale: 1 });
  return [{ value, statements: [...statements] }];
}

function compare<S extends StatedValue>(
  label: Label,
  statements: readonly S[],
  items: readonly string[],
): Outcome<S>[] {
  const unmet = new Set(items);
  const outcomes: Outcome<S>[] = [];
  for (const claim of claimsOf(label, statements)) {
    const stated = items.filter((item) => states(label, claim.value, item));
    const met = stated.find((item) => unmet.delete(item));
    if (met !== undefined) outcomes.push({ ...claim, result: 'right' });
    else if (!stated.length && !outcomes.some((outcome) => outcome.value === claim.value))
      outcomes.push({ ...claim, result: 'wrong' });
  }
  return [...outcomes, ...[...unmet].map((value) => ({ result: 'missed' as const, value, statements: [] }))];
}

/**
 * For a label whose true values are not all known: compares only the values that a person has confirmed or rejected.
 */
function compareDecided<S extends StatedValue>(
  label: Label,
  statements: readonly S[],
  { confirmed, rejected }: DecidedValues,
): Outcome<S>[] {
  const decidedOn = statements.filter(({ value }) =>
    [...confirmed, ...rejected].some((item) => states(label, value, item)),
  );
  return compare({ ...label, cardinality: 'many' }, decidedOn, confirmed);
}

/** Compares a label's extracted values with the truth, for the whole document and for each part. */
export function judge<S extends StatedValue>(label: Label, statements: readonly S[], truth: Truth): Outcome<S>[] {
  const [overall, decided] = [truth.fields?.[label.name], truth.decided?.[label.name]];
  if (decided) return compareDecided(label, statements, decided);
  return [
    ...(overall ? compare(label, statements, overall) : []),
    ...Object.entries(truth.parts ?? {}).flatMap(([part, fields]) =>
      fields[label.name] ? compare(label, valuesForPart(part, statements), fields[label.name]!) : [],
    ),
  ];
}
