import { badInput } from '../domain/errors.js';
import type { MaybePromise, CountedRows, ForId } from './engine.js';
import type { CountedListing, Listing, Slice } from './queries.js';

/** A row with its sort values. Every list ascends by `rank` and then `key`. In a list by name, all ranks are 0. */
export interface Keyed<T> {
  rank: number;
  key: string;
  item: T;
}

/** Asks for at most `limit` rows after this rank and key. */
export interface Window {
  rank: number;
  key: string;
  limit: number;
}

export const EVERY_ITEM: Slice = { first: Number.MAX_SAFE_INTEGER - 1 };

/** The rank of a row that has no value to sort by. It is finite, so that it survives JSON. */
export const UNRANKED = Number.MAX_VALUE;

export const badPosition = (): Error =>
  badInput('The cursor is not a place in this list. Use one that the list returned.');

/** Asks for one extra row, which shows whether there is a next page. */
export function windowOf({ first, after = [-Number.MAX_VALUE, ''] }: Slice): Window {
  if (!Number.isSafeInteger(first) || first < 0) {
    throw badInput(`A page cannot hold ${first} items. Ask for a whole number, 0 or more.`);
  }
  const [rank, key] = after;
  if (after.length !== 2 || typeof rank !== 'number' || !Number.isFinite(rank) || typeof key !== 'string') {
    throw badPosition();
  }
  return { rank, key, limit: first + 1 };
}

export function listingOf<Row, T>(
  rows: readonly Keyed<Row>[],
  slice: Slice,
  read: (row: Row, rank: number) => T,
): Listing<T> {
  return {
    // Adding 0 turns the -0 of a negated rank into 0.
    items: rows
      .slice(0, slice.first)
      .map(({ rank, key, item }) => ({ item: read(item, rank), position: [rank + 0, key] })),
    hasMore: rows.length > slice.first,
  };
}

export function countedListingOf<Row, T>(
  counted: CountedRows<Row> | undefined,
  slice: Slice,
  read: (row: Row) => T,
): CountedListing<T> {
  return { ...listingOf(counted?.rows ?? [], slice, read), total: counted?.total ?? 0 };
}

/** Runs one query for all the ids, and returns the rows of each id, in the order of `ids`. */
export async function perId<Row>(
  ids: readonly string[],
  ask: (ids: readonly string[]) => MaybePromise<ForId<Row>[]>,
): Promise<Row[][]> {
  const rows = new Map(ids.map((id): [string, Row[]] => [id, []]));
  if (ids.length > 0) for (const row of await ask([...rows.keys()])) rows.get(row.of)?.push(row);
  return ids.map((id) => rows.get(id)!);
}
