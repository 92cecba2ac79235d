import { badInput, FactloomError } from '../domain/errors.js';
import type { CountedListing, Listing, Position, Slice } from '../graph/queries.js';
import { MAX_PAGE_SIZE, type PageArgs, type PageInfo } from '../schema/connection.js';

/** A cursor names its list, so that one from another list is refused and not misread. */
const cursorAt = (list: string, position: Position): string =>
  Buffer.from(JSON.stringify([list, ...position])).toString('base64url');

export const badCursor = (): FactloomError =>
  badInput('The cursor in "after" is not one of this list. Pass the "endCursor" of its previous page.');

function positionAt(list: string, cursor: string): Position {
  let parts: unknown;
  try {
    parts = JSON.parse(Buffer.from(cursor, 'base64url').toString());
  } catch {
    throw badCursor();
  }
  if (!Array.isArray(parts) || !parts.every((part) => typeof part === 'string' || typeof part === 'number'))
    throw badCursor();
  if (parts.length < 2 || cursorAt(list, parts.slice(1)) !== cursor) throw badCursor();
  return parts.slice(1);
}

function sliceOf(list: string, { first, after }: PageArgs): Slice {
  if (first < 0 || first > MAX_PAGE_SIZE) {
    throw badInput(`"first" is ${first}, and must be from 0 to ${MAX_PAGE_SIZE}. Page on with "after".`);
  }
  return after === undefined || after === null ? { first } : { first, after: positionAt(list, after) };
}

/** The value of a Relay connection field. Items and count are read only if the query selects them. */
export class Connection<T> {
  private readonly slice: Slice;
  private loading?: Promise<Listing<T>>;

  /** Without `count`, the listing must include its total. `nodeOf` turns a listed item into its GraphQL node. */
  constructor(
    private readonly list: string,
    page: PageArgs,
    private readonly source:
      | { find(slice: Slice): Promise<Listing<T>>; count(): Promise<number> }
      | { find(slice: Slice): Promise<CountedListing<T>> },
    private readonly nodeOf: (item: T) => unknown = (item) => item,
  ) {
    this.slice = sliceOf(list, page);
  }

  private get listing(): Promise<Listing<T>> {
    return (this.loading ??= this.source.find(this.slice));
  }

  /** Starts the read before any field asks for it. An error is reported by the fields that use the page. */
  prefetch(): void {
    this.listing.catch(() => undefined);
  }

  get nodes(): Promise<unknown[]> {
    return this.listing.then(({ items }) => items.map(({ item }) => this.nodeOf(item)));
  }

  get edges(): Promise<{ cursor: string; node: unknown; relation: T }[]> {
    const { list } = this;
    return this.listing.then(({ items }) =>
      items.map(({ item, position }) => ({
        // The cursors of some lists are long, and most queries do not select them.
        get cursor() {
          return cursorAt(list, position);
        },
        node: this.nodeOf(item),
        relation: item,
      })),
    );
  }

  get pageInfo(): Promise<PageInfo> {
    return this.listing.then(({ items, hasMore }) => {
      const [startCursor, endCursor] = [items[0], items.at(-1)].map((end) => end && cursorAt(this.list, end.position));
      return { hasNextPage: hasMore, hasPreviousPage: this.slice.after !== undefined, startCursor, endCursor };
    });
  }

  get totalCount(): Promise<number> {
    return 'count' in this.source
      ? this.source.count()
      : this.listing.then((listing) => (listing as CountedListing<T>).total);
  }
}

function offsetAt([start, ...rest]: Position = [0]): number {
  if (rest.length > 0 || typeof start !== 'number' || !Number.isSafeInteger(start) || start < 0) throw badCursor();
  return start;
}

const numberedFrom = <T>(start: number, items: readonly T[]): Listing<T>['items'] =>
  items.map((item, i) => ({ item, position: [start + i + 1] }));

/** Pages through a list of known length. `itemsAt` gives `count` items from an offset, and is never asked for none. */
export function rangeConnection<T>(
  list: string,
  page: PageArgs,
  total: number,
  itemsAt: (start: number, count: number) => readonly T[] | Promise<readonly T[]>,
  nodeOf?: (item: T) => unknown,
): Connection<T> {
  async function find({ first, after }: Slice): Promise<Listing<T>> {
    const start = offsetAt(after);
    const count = Math.min(first, total - start);
    return { items: numberedFrom(start, count > 0 ? await itemsAt(start, count) : []), hasMore: total > start + first };
  }
  return new Connection(list, page, { find, count: async () => total }, nodeOf);
}

export const arrayConnection = <T>(list: string, page: PageArgs, items: readonly T[], nodeOf?: (item: T) => unknown) =>
  rangeConnection(list, page, items.length, (start, count) => items.slice(start, start + count), nodeOf);

/** One page of an array. For a connection's `find`, where the array is too costly to build unless it is selected. */
export function listingIn<T>(items: readonly T[], { first, after }: Slice): CountedListing<T> {
  const start = offsetAt(after);
  const total = items.length;
  return { items: numberedFrom(start, items.slice(start, start + first)), hasMore: total > start + first, total };
}
