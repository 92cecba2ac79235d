import type { DocumentClass, RecordKind } from '../../domain/document-class.js';
import { groupedBy } from '../../domain/grouped-by.js';
import type { DocumentRecord } from '../../domain/record.js';
import type { RecordModel } from '../records/record-model.js';
import { AddedKeys } from './added-keys.js';
import { findByName, mergedKind } from './merged-class.js';

/** Identifies a row across two passes over a table, by its page and its required columns. */
const rowIdentity = ({ columns }: RecordKind, record: DocumentRecord): string =>
  JSON.stringify([record.page, ...columns.flatMap(({ name, required }) => (required ? record.columns[name] : []))]);

/** Copies the added columns onto the shipped records, from a second pass over the same rows. */
function withColumns(shipped: RecordKind, records: DocumentRecord[], secondPass: DocumentRecord[]): DocumentRecord[] {
  const byRow = groupedBy(
    secondPass.filter(({ kind }) => kind === shipped.name),
    (record) => rowIdentity(shipped, record),
  );
  return records.map((record) => {
    const twin = record.kind === shipped.name ? byRow.get(rowIdentity(shipped, record))?.shift() : undefined;
    const added = Object.entries(twin?.columns ?? {}).filter(([name]) => !findByName(shipped.columns, name));
    return added.length ? { ...record, columns: { ...record.columns, ...Object.fromEntries(added) } } : record;
  });
}

/** Adds an extension's keys, columns and kinds to the records that its base has read. */
export class AddedRecords {
  /** The class for the second pass over the tables: the new kinds, and the shipped ones that have new columns. */
  readonly toRead: DocumentClass;
  private readonly widened: RecordKind[] = [];
  private readonly keys: AddedKeys[] = [];

  constructor(extension: DocumentClass, model: RecordModel) {
    const kinds = (extension.records ?? []).flatMap((kind) => {
      const shipped = findByName(extension.base!.records, kind.name);
      if (!shipped) return kind;
      if (shipped.keys) this.keys.push(new AddedKeys(shipped, kind.keys ?? [], model));
      else this.widened.push(shipped);
      return shipped.keys ? [] : mergedKind(shipped, kind);
    });
    this.toRead = { ...extension, records: kinds };
  }

  /** `read` are the records of `toRead`. */
  applyTo(shipped: DocumentRecord[], read: DocumentRecord[]): DocumentRecord[] {
    const keyed = this.keys.reduce((records, keys) => keys.applyTo(records), shipped);
    return [
      ...this.widened.reduce((records, kind) => withColumns(kind, records, read), keyed),
      ...read.filter(({ kind }) => !findByName(this.widened, kind)),
    ];
  }
}
