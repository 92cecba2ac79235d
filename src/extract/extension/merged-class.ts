import type { DocumentClass, ParameterKey, RecordKind } from '../../domain/document-class.js';
import { memoizedByObject } from '../../domain/memoize.js';

export const findByName = <T extends { name: string }>(items: readonly T[] | undefined, name: string): T | undefined =>
  items?.find((item) => item.name === name);

/** The base's items in order, each merged with the added item of the same name, followed by the new items. */
function mergeByName<T extends { name: string }>(
  base: readonly T[],
  added: readonly T[],
  join: (a: T, b: T) => T,
): T[] {
  const shared = base.map((item) => {
    const twin = findByName(added, item.name);
    return twin ? join(item, twin) : item;
  });
  return [...shared, ...added.filter(({ name }) => !findByName(base, name))];
}

const union = (a: readonly string[], b: readonly string[]): string[] => [...new Set([...a, ...b])];

export const withKeys = (base: readonly ParameterKey[], added: readonly ParameterKey[]): ParameterKey[] =>
  mergeByName(base, added, (a, b) => ({
    ...a,
    ...b,
    aliases: union(a.aliases, b.aliases),
    unlike: union(a.unlike, b.unlike),
    symbols: union(a.symbols, b.symbols),
    units: union(a.units, b.units),
  }));

export const mergedKind = (base: RecordKind, added: RecordKind): RecordKind => ({
  ...base,
  columns: mergeByName(base.columns, added.columns, (own) => own),
  ...(base.keys && { keys: withKeys(base.keys, added.keys ?? []) }),
});

/**
 * An extension merged with its base, which is how the rest of Factloom sees the class. If a later release ships a label
 * with the name of an added one, the user's label wins, because their decisions and queries refer to it.
 */
export function mergedClass(documentClass: DocumentClass): DocumentClass {
  const { base, labels, records = [], relations } = documentClass;
  if (!base) return documentClass;
  return {
    ...base,
    labels: mergeByName(base.labels, labels, (_, own) => own),
    records: mergeByName(base.records ?? [], records, mergedKind),
    ...(relations?.length && { relations: [...(base.relations ?? []), ...relations] }),
  };
}

/**
 * The class that finders and features see. An extension's labels are followed by its base's, so that a value under a
 * shipped label's caption is known to be taken. It is cached because finders key their indexes by this object.
 */
export const classWithRivals = memoizedByObject((documentClass: DocumentClass): DocumentClass => {
  const { base, labels } = documentClass;
  if (!base) return documentClass;
  // `among` is dropped because the base's ratings are already chosen when an extension runs.
  const rivals = base.labels
    .filter(({ name }) => !findByName(labels, name))
    .map((each) => ({ ...each, among: undefined }));
  return { ...base, labels: [...labels, ...rivals] };
});

/** Makes an extension of `base` from a user's additions. The base still decides which pages are read, and how. */
export const extensionOf = (
  base: DocumentClass,
  { labels, records, relations }: Pick<DocumentClass, 'labels' | 'records' | 'relations'>,
): DocumentClass => ({
  name: base.name,
  signs: [],
  pages: base.pages,
  dates: base.dates,
  labels,
  records,
  relations,
  base,
});
