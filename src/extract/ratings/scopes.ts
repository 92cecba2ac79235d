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

/** What some facts hold for together. Nothing where one of them holds for all. */
const unionOf = (facts: readonly Fact[], scope: Scope): string[] | undefined =>
  facts.length > 0 && facts.every((fact) => fact[scope])
    ? [...new Set(facts.flatMap((fact) => fact[scope]!))]
    : undefined;

/** A fact that holds for whatever some facts of its value hold for. */
export function scopedAs<T extends Fact>({ parts: _parts, packages: _packages, ...fact }: T, same: readonly Fact[]): T {
  const [parts, packages] = [unionOf(same, 'parts'), unionOf(same, 'packages')];
  return { ...fact, ...(parts && { parts }), ...(packages && { packages }) } as T;
}

/** Facts of equal value and condition as one, for all their parts. It is as sure as the least sure of them. */
export const merged = <T extends Fact>(facts: readonly T[]): T[] =>
  groupsOf(facts, ({ value, qualifiers, page }) => `${value} ${qualifiers?.condition} ${page}`).map((same) =>
    scopedAs({ ...same[0]!, confidence: Math.min(...same.map(({ confidence }) => confidence)) }, same),
  );

/** A summary lists "0.5 V, 0.75 V" for a whole family, and its table says which part has which. The summary then goes. */
export function withoutSummaries(facts: readonly Fact[]): Fact[] {
  const ofParts = new Set(facts.flatMap(({ parts, value }) => (parts ? value : [])));
  return facts.filter(({ parts, value }) => parts || ofParts.size < 2 || !ofParts.has(value));
}

/** The figure that ends a part number: 51 in BZX84C51, 2.4 in BZX84C2V4 and 5 in SMCJ5.0A. */
function figureIn(part: string): number | undefined {
  const [, whole, tenths] = /(?<=\p{L})(\d+)(?:[V.](\d))?\p{L}{0,2}$/u.exec(partKey(part)) ?? [];
  return whole ? Number(`${whole}.${tenths ?? 0}`) : undefined;
}

/**
 * "BZX84C43 - BZX84C51" with "43 to 51 V" rates both its parts, although it has no table. Both ends of the range must be
 * spelled by part numbers, which chance does not bring about.
 */
export function endsOfFamily(facts: readonly Fact[], models: readonly Fact[]): Fact[] {
  const rated = new Set(facts.flatMap(({ parts = [] }) => parts.map(partKey)));
  return facts.flatMap((range) => {
    const { min, max, unit } = range.quantity!;
    const ends = [min, max].map((end) => models.find(({ value }) => figureIn(value) === end));
    if (range.parts || min === max || !ends.every((model) => model !== undefined)) return [];
    return ends
      .filter(({ value }) => !rated.has(partKey(value)))
      .map(({ value, confidence }) => ({
        ...range,
        ...quantityValue([figureIn(value)!, figureIn(value)!], { base: unit, scale: 1 }),
        parts: [value],
        confidence: Math.min(confidence, range.confidence),
      }));
  });
}
