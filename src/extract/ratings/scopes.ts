import type { Fact } from '../../domain/fact.js';
import { groupsOf } from '../../domain/grouped-by.js';
import { extendsPart, partKey } from '../../values/part-number.js';
import { quantityValue } from '../../values/quantity.js';

type Scope = 'parts' | 'packages';

/** Whether two lists have a part in common. A number also covers those that add a suffix to it. */
export function coversAny(parts: readonly string[], others: readonly string[]): boolean {
  // The first test is the quick one: a family's table may have a thousand parts on either side.
  const covers = (part: string, number: string): boolean =>
    partKey(number).startsWith(partKey(part)) && extendsPart(number, part);
  return parts.some((a) => others.some((b) => covers(a, b) || covers(b, a)));
}

/** Whether some facts together name all of a title's parts. */
export const coverAll = (facts: readonly Fact[], models: readonly string[]): boolean =>
  models.every((model) => facts.some(({ parts = [] }) => coversAny(parts, [model])));

/** The union of some facts' parts or packages. Undefined if one of the facts applies to all. */
const unionOf = (facts: readonly Fact[], scope: Scope): string[] | undefined =>
  facts.length > 0 && facts.every((fact) => fact[scope])
    ? [...new Set(facts.flatMap((fact) => fact[scope]!))]
    : undefined;

/** A copy of `fact` that applies to all the parts and packages of the facts in `same`. */
export function scopedAs<T extends Fact>({ parts: _parts, packages: _packages, ...fact }: T, same: readonly Fact[]): T {
  const [parts, packages] = [unionOf(same, 'parts'), unionOf(same, 'packages')];
  return { ...fact, ...(parts && { parts }), ...(packages && { packages }) } as T;
}

/** Merges facts of equal value, condition and page into one, with all their parts and their lowest confidence. */
export const merged = <T extends Fact>(facts: readonly T[]): T[] =>
  groupsOf(facts, ({ value, qualifiers, page }) => `${value} ${qualifiers?.condition} ${page}`).map((same) =>
    scopedAs({ ...same[0]!, confidence: Math.min(...same.map(({ confidence }) => confidence)) }, same),
  );

/** Drops a family's summary, such as "0.5 V, 0.75 V", where a table says which part has which value. */
export function withoutSummaries(facts: readonly Fact[]): Fact[] {
  const ofParts = new Set(facts.flatMap(({ parts, value }) => (parts ? value : [])));
  return facts.filter(({ parts, value }) => parts || ofParts.size < 2 || !ofParts.has(value));
}

/** The rating encoded at the end of a part number: 51 in BZX84C51, 2.4 in BZX84C2V4 and 5 in SMCJ5.0A. */
function encodedRating(part: string): number | undefined {
  const [, whole, tenths] = /(?<=\p{L})(\d+)(?:[V.](\d))?\p{L}{0,2}$/u.exec(partKey(part)) ?? [];
  return whole ? Number(`${whole}.${tenths ?? 0}`) : undefined;
}

/**
 * Rates the two parts of a title such as "BZX84C43 - BZX84C51" from the range "43 to 51 V". Both ends must be encoded
 * in part numbers, which is unlikely to be a coincidence.
 */
export function endsOfFamily(facts: readonly Fact[], models: readonly Fact[]): Fact[] {
  const rated = new Set(facts.flatMap(({ parts = [] }) => parts.map(partKey)));
  return facts.flatMap((range) => {
    const { min, max, unit } = range.quantity!;
    const ends = [min, max].map((end) => models.find(({ value }) => encodedRating(value) === end));
    if (range.parts || min === max || !ends.every((model) => model !== undefined)) return [];
    return ends
      .filter(({ value }) => !rated.has(partKey(value)))
      .map(({ value, confidence }) => ({
        ...range,
        ...quantityValue([encodedRating(value)!, encodedRating(value)!], { base: unit, scale: 1 }),
        parts: [value],
        confidence: Math.min(confidence, range.confidence),
      }));
  });
}
