import type { DocumentClass, Label, ParameterKey, RecordKind } from '../../domain/document-class.js';
import { addsNothing } from './extension-schema.js';
import { extensionOf, findByName } from './merged-class.js';

/** A copy has at least this share of the shipped labels. One from an earlier release lacks the newer ones. */
const MIN_SHARED = 0.5;

/** The base has been through JSON, which drops what is undefined. */
const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const lacking = <T>(items: readonly T[], known: readonly T[] = []): T[] =>
  items.filter((item) => !known.some((other) => isSame(other, item)));

function addedTo(key: ParameterKey, shipped: ParameterKey | undefined): ParameterKey[] {
  if (!shipped) return [key];
  const lists = {
    aliases: lacking(key.aliases, shipped.aliases),
    unlike: lacking(key.unlike, shipped.unlike),
    symbols: lacking(key.symbols, shipped.symbols),
    units: lacking(key.units, shipped.units),
  };
  return Object.values(lists).flat().length ? [{ name: key.name, ...lists }] : [];
}

function addedToKind(kind: RecordKind, shipped: RecordKind | undefined): RecordKind[] {
  if (!shipped) return [kind];
  const keys = shipped.keys && kind.keys?.flatMap((key) => addedTo(key, findByName(shipped.keys, key.name)));
  const columns = shipped.keys ? [] : kind.columns.filter(({ name }) => !findByName(shipped.columns, name));
  return keys?.length || columns.length ? [{ name: kind.name, titles: [], columns, keys }] : [];
}

interface EditedCopy {
  extension: DocumentClass;
  /** The shipped labels that the copy defines otherwise, or lacks. An extension leaves them as they are shipped. */
  differing: string[];
}

/** If a class file is a copy of the shipped one with additions, returns those additions as an extension. */
export function asEditedCopy(copy: DocumentClass, base: DocumentClass): EditedCopy | undefined {
  const labels = copy.labels.filter(({ name }) => !findByName(base.labels, name));
  if (copy.labels.length - labels.length < MIN_SHARED * base.labels.length) return undefined;
  const extension = extensionOf(base, {
    labels,
    records: copy.records?.flatMap((kind) => addedToKind(kind, findByName(base.records, kind.name))),
    relations: lacking(copy.relations ?? [], base.relations),
  });
  const differs = (label: Label): boolean => !isSame(findByName(copy.labels, label.name), label);
  const differing = base.labels.filter(differs).map(({ name }) => name);
  return addsNothing(extension) ? undefined : { extension, differing };
}
