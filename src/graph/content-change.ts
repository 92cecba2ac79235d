import { isDeepStrictEqual } from 'node:util';
import type { DocumentState } from '../domain/document-graph.js';
import { type FlatRecord, flatRecord } from './flat-record.js';
import { isKeyed, type KeyRows, keyRowsFor } from './key-rows.js';
import { type FactRow, factRow, type HeadRow, headRow, linksJson } from './rows.js';

export interface Difference<T> {
  removed: T[];
  added: T[];
  /** Items with the same key but different content. */
  changed: [former: T, next: T][];
}

/** What has to be written to update a document. */
export interface ContentChange extends HeadRow {
  /** Null if unchanged. */
  links: string | null;
  facts: Difference<FactRow>;
  records: Difference<FlatRecord>;
  /** The document's complete new list; absent if unchanged. */
  keyRows?: KeyRows[];
}

export function difference<T>(
  former: readonly T[],
  next: readonly T[],
  keyOf: (item: T) => string | number,
): Difference<T> {
  const left = new Map(former.map((item) => [keyOf(item), item]));
  const found: Difference<T> = { removed: [], added: [], changed: [] };
  for (const item of next) {
    const known = left.get(keyOf(item));
    left.delete(keyOf(item));
    if (!known) found.added.push(item);
    else if (!isDeepStrictEqual(known, item)) found.changed.push([known, item]);
  }
  return { ...found, removed: [...left.values()] };
}

/** For stores that update an item by deleting it (`outgoing`) and inserting it again (`incoming`). */
export const outgoing = <T>({ removed, changed }: Difference<T>): T[] => [
  ...removed,
  ...changed.map(([former]) => former),
];
export const incoming = <T>({ added, changed }: Difference<T>): T[] => [...added, ...changed.map(([, next]) => next)];

export function contentChange(former: DocumentState, next: DocumentState): ContentChange {
  const factsOf = ({ facts }: DocumentState) => facts.map(factRow);
  const recordsOf = ({ records = [] }: DocumentState) => records.map(flatRecord);
  const [links, all] = [linksJson(next), recordsOf(next)];
  const records = difference(recordsOf(former), all, ({ key }) => key);
  return {
    ...headRow(next),
    links: links === linksJson(former) ? null : links,
    facts: difference(factsOf(former), factsOf(next), ({ key }) => key),
    records,
    keyRows: [...outgoing(records), ...incoming(records)].some(isKeyed) ? keyRowsFor(all) : undefined,
  };
}
