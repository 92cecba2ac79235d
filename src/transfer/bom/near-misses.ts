import type { Entity } from '../../domain/entity.js';
import type { GraphReader } from '../../graph/graph-store.js';
import { extendsPart, familyPattern, orderKey, partKey } from '../../values/part-number.js';
import { type CatalogueEntry, catalogueOf } from './catalogue.js';

/** A known number that resembles the requested one. */
export interface NearMiss {
  number: string;
  part: Entity;
  reason: string;
}

const MAX_NEAR_MISSES = 3;
/** The prefix is lengthened until at most this many parts have it. Those are then compared. */
const PARTS_COMPARED = 200;
/** Numbers with a shorter common prefix are not considered similar. */
const MIN_COMMON_PREFIX = 3;

function commonPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The letters of a series and its number, as "1N" and "4001" of 1N4001RL, or "BZX84C" and "51". */
const seriesOf = (key: string, shared: number): string[] =>
  /^(.*\D)(\d+)$/.exec(key.slice(0, shared) + /^\d*/.exec(key.slice(shared))![0])?.slice(1) ?? [];

/** The rest of a number, as it is written, after `length` characters of its key: "-E3/61T". */
function suffixAfter(number: string, length: number): string {
  const start = [...number].findIndex((_, i) => orderKey(number.slice(0, i)).length >= length);
  return number.slice(start).trim();
}

/** Why a known number is a near miss for the typed one, or undefined if it is none. */
function reasonFor(typed: string, known: string): string | undefined {
  const [key, other] = [orderKey(typed), orderKey(known)];
  if (familyPattern(known)?.test(typed.replace(/\s/g, '')))
    return 'a pattern that fits, but no sheet lists the number itself';
  const shared = commonPrefixLength(key, other);
  if (shared < MIN_COMMON_PREFIX || !/\d/.test(key.slice(0, shared))) return undefined;
  if (shared === other.length && extendsPart(typed, known))
    return `no sheet lists it with the suffix ${suffixAfter(typed, shared)}`;
  if (shared === key.length && extendsPart(known, typed)) return `it adds the suffix ${suffixAfter(known, shared)}`;
  const [own, others] = [seriesOf(key, shared), seriesOf(other, shared)];
  // Neighbours in a series differ in the last digit or two: 1N4001 and 1N4007, 7805 and 7812.
  if (own.join() !== others.join() && (own[1] ?? '').slice(0, -2) !== (others[1] ?? '').slice(0, -2)) return undefined;
  const end = [...known].findIndex((_, i) => !key.startsWith(orderKey(known.slice(0, i + 1))));
  return `it differs after ${(end < 0 ? known : known.slice(0, end)).replace(/\W$/, '')}`;
}

/** Returns a function that finds the parts which begin like a number. It caches its reads by prefix. */
function partsByPrefix(store: GraphReader): (number: string) => Promise<{ part: Entity; key: string }[]> {
  const read = new Map<string, { parts: { part: Entity; key: string }[]; hasMore: boolean }>();
  return async (number) => {
    const name = number.toUpperCase().replace(/\s/g, '');
    for (let length = 0; ; length++) {
      const namePrefix = name.slice(0, length);
      if (!read.has(namePrefix)) {
        const filter = { type: 'Part' as const, described: true, ...(namePrefix && { namePrefix }) };
        const { items, hasMore } = await store.findEntities(filter, { first: PARTS_COMPARED });
        read.set(namePrefix, { parts: items.map(({ item }) => ({ part: item, key: partKey(item.name) })), hasMore });
      }
      const { parts, hasMore } = read.get(namePrefix)!;
      // Names are listed shortest first, so the previous prefix's list has any part that the number extends.
      if (!hasMore || length === name.length) return [...parts, ...(read.get(name.slice(0, length - 1))?.parts ?? [])];
    }
  };
}

/** The best near misses: those with the longest common prefix first, and then the shortest. */
function closest<T extends { number: string }>(typed: string, known: readonly T[]): (T & { reason: string })[] {
  const key = orderKey(typed);
  return [...new Map(known.map((each) => [orderKey(each.number), each]))]
    .map(([other, each]) => ({ each, other, shared: commonPrefixLength(key, other) }))
    .sort((a, b) => b.shared - a.shared || a.other.length - b.other.length || (a.other < b.other ? -1 : 1))
    .flatMap(({ each }) => {
      const reason = reasonFor(typed, each.number);
      return reason ? { ...each, reason } : [];
    })
    .slice(0, MAX_NEAR_MISSES);
}

const numbersOf = ({ part, listed }: CatalogueEntry): Omit<NearMiss, 'reason'>[] =>
  [...listed.map(({ number }) => number), part.name].map((number) => ({ number, part }));

/** For each number that matched nothing, the similar parts and order numbers. */
export async function nearMissesOf(store: GraphReader, numbers: readonly string[]): Promise<NearMiss[][]> {
  const partsLike = partsByPrefix(store);
  const parts: string[][] = [];
  for (const number of numbers) {
    const start = partKey(number).slice(0, MIN_COMMON_PREFIX);
    const alike = (await partsLike(number)).filter(({ key }) => key.startsWith(start));
    parts.push(
      closest(
        number,
        alike.map(({ part }) => ({ number: part.name, id: part.id })),
      ).map(({ id }) => id),
    );
  }
  const catalogue = await catalogueOf(store, parts.flat());
  return numbers.map((number, i) =>
    closest(number, parts[i]!.flatMap((id) => catalogue.get(id) ?? []).flatMap(numbersOf)),
  );
}
