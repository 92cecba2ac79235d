import { type ClassLinks, columnEnd, type Role } from '../domain/class-links.js';
import { factKey } from '../domain/document-graph.js';
import { type Fact, isHeld } from '../domain/fact.js';
import type { Orderable } from '../domain/orderable.js';
import { type DocumentRecord, recordKey } from '../domain/record.js';
import { isTextMention } from '../domain/text-mentions.js';
import { nameWithPins } from '../values/package.js';
import { partKey } from '../values/part-number.js';
import { withPartiesTyped } from './party.js';

/** A held value of a document: an accepted or confirmed fact, or a cell of such a record. */
export interface HeldValue extends Pick<
  Fact,
  | 'label'
  | 'value'
  | 'confidence'
  | 'entityType'
  | 'ambiguous'
  | 'qualifiers'
  | 'date'
  | 'quantity'
  | 'parts'
  | 'packages'
> {
  /** The key of the fact, or of the whole record. */
  key: string;
  role?: Role;
  /** For a part in a record, the number under which that row orders it. */
  orderNumber?: string;
  /** The package that the same row names. */
  orderedIn?: Pick<Orderable, 'package' | 'pins'>;
}

/**
 * Other facts and records also name parts. The returned function applies the verdicts on the part's own fact to such a
 * name: it gives no name if the part was rejected, and the new one if it was corrected.
 */
function partsUnderReview(facts: readonly Fact[]): (name: string) => string[] {
  const parts = facts.filter(({ entityType }) => entityType === 'Part');
  const names = new Map<string, string[]>();
  for (const { value } of parts.filter(({ status }) => status === 'rejected')) names.set(partKey(value), []);
  for (const { value, replaces } of parts.filter(isHeld))
    if (replaces) names.set(partKey(replaces), [...(names.get(partKey(replaces)) ?? []), value]);
  for (const { value, replaces } of parts.filter(isHeld)) if (!replaces) names.delete(partKey(value));
  return (name) => names.get(partKey(name)) ?? [name];
}

/**
 * A document's facts by label and rank; its records' cells that name entities, whose label is `kind.column`; and the
 * parts and patents that it names `inText`, which say nothing of what it describes.
 */
export function heldValues(
  { facts, records = [] }: { facts: readonly Fact[]; records?: readonly DocumentRecord[] },
  { roles, columns }: ClassLinks,
): { facts: HeldValue[]; cells: HeldValue[]; inText: HeldValue[] } {
  const reviewed = partsUnderReview(facts.filter((fact) => !isTextMention(fact)));
  const held = facts
    .filter(isHeld)
    .sort((a, b) => (a.label === b.label ? a.rank - b.rank : a.label < b.label ? -1 : 1))
    .map((fact): HeldValue => ({
      // Facts have dozens of object shapes. Copying field by field gives them one, which V8 reads far faster.
      label: fact.label,
      confidence: fact.confidence,
      entityType: fact.entityType,
      ambiguous: fact.ambiguous,
      qualifiers: fact.qualifiers,
      date: fact.date,
      quantity: fact.quantity,
      packages: fact.packages,
      key: factKey(fact),
      value: fact.entityType === 'Package' ? nameWithPins(fact) : fact.value,
      role: roles.get(fact.label),
      parts: fact.parts?.length ? fact.parts.flatMap(reviewed) : undefined,
    }));
  const cells = columns.flatMap(({ kind, name, entity, orderNumber }) =>
    records
      .filter((record) => record.kind === kind && isHeld(record))
      .flatMap((record) =>
        [record.columns[name] ?? []]
          .flat()
          .flatMap((cell) => (entity === 'Part' ? reviewed(String(cell)) : String(cell)))
          .map((value) => ({
            key: recordKey(record),
            label: columnEnd(kind, name),
            value,
            entityType: entity,
            confidence: record.confidence,
            ...(orderNumber && { orderNumber: String(record.columns[orderNumber]), orderedIn: record.columns }),
          })),
      ),
  );
  const own = held.filter((fact) => !isTextMention(fact));
  return { facts: withPartiesTyped(own), cells, inText: held.filter(isTextMention) };
}
