import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { FactloomError } from '../domain/errors.js';
import { mapInSlices } from '../domain/time-slices.js';
import { badPosition, windowOf } from './listing.js';
import type { MaybePromise } from './engine.js';
import type { Listing, Position, Slice } from './queries.js';

/*
 * Paging for lists whose order changes. Each new document changes every search score and some patent counts, so a
 * cursor cannot be a sort value. It holds the serials of all rows returned so far, and the next page is the best of the
 * other rows. The server keeps no state, and a change of order can neither repeat nor skip a row.
 */

/** `serial` identifies the row, and does not change when the graph does. */
export interface Numbered<Row> {
  serial: number;
  item: Row;
}

/** Asks for at most `limit` rows, skipping those whose serial is in `listed`. */
export interface Remainder {
  listed: readonly number[];
  limit: number;
}

/** Limits a cursor's inflated text. That is room for 200,000 rows or more, and parses in a tenth of a second. */
const MAX_BYTES = 2 ** 20;
/** Encoding takes time in proportion to all rows so far, so it is repeated only after this many new ones. */
const ENCODE_EVERY = 100;

/** The gaps between sorted serials are small and alike, so they deflate to a byte or two each. */
function encodeSerials(serials: readonly number[]): string {
  const gaps = Float64Array.from(serials)
    .sort()
    .map((serial, i, sorted) => serial - (sorted[i - 1] ?? 0));
  const text = gaps.join();
  if (text.length <= MAX_BYTES) return deflateRawSync(text, { level: 1 }).toString('base64url');
  throw new FactloomError('QUERY_TOO_COSTLY', `This list was paged through ${serials.length} items. Narrow it.`);
}

function decodeSerials(text: string): number[] {
  if (text === '') return [];
  let serial = 0;
  try {
    const gaps = inflateRawSync(Buffer.from(text, 'base64url'), { maxOutputLength: MAX_BYTES }).toString();
    return gaps.split(',').map((gap) => (serial += Number(gap)));
  } catch {
    throw badPosition();
  }
}

/** A position is the encoded serials of the earlier rows, followed by the latest serials as plain numbers. */
function serialsAt([earlier, ...latest]: Position): number[] {
  if (typeof earlier !== 'string' || latest.length >= ENCODE_EVERY) throw badPosition();
  const serials = [...decodeSerials(earlier), ...latest];
  if (!serials.every((serial) => Number.isSafeInteger(serial))) throw badPosition();
  return serials as number[];
}

/** Returns one page. `read` may be slow, since it runs in time slices. */
export async function changingListing<Row, T>(
  { first, after = [''] }: Slice,
  find: (remainder: Remainder) => MaybePromise<Numbered<Row>[]>,
  read: (row: Row) => T,
): Promise<Listing<T>> {
  const listed = serialsAt(after);
  const rows = await find({ listed, limit: windowOf({ first }).limit });
  let position = after;
  const items = await mapInSlices(rows.slice(0, first), ({ serial, item }) => {
    listed.push(serial);
    position = position.length < ENCODE_EVERY ? [...position, serial] : [encodeSerials(listed)];
    return { item: read(item), position };
  });
  return { items, hasMore: rows.length > first };
}
