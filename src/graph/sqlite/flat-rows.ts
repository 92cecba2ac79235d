import { groupedBy } from '../../domain/grouped-by.js';
import type { FlatRow } from '../flat-row.js';

/** SQLite has no lists, so these columns hold JSON, which `json_each` can search. */
const AS_JSON = new Set([
  ...['box', 'evidenceBox', 'parts', 'keys', 'packages', 'otherColumns'],
  ...['conditionSymbols', 'conditionMins', 'conditionMaxes', 'conditionUnits'],
]);

/** SQLite writes a real number into JSON with too few digits, so these are selected as separate columns. */
const REALS = new Set(['score', 'confidence', 'min', 'typ', 'max']);

/** Selects most columns as one JSON list, `flat`, because libsql costs more per value than per byte. */
export function selectFlat(table: string, columns: readonly string[]): string {
  const listed = columns
    .filter((column) => !REALS.has(column))
    .map((column) => (AS_JSON.has(column) ? `json(${table}.${column})` : `${table}.${column}`));
  const reals = columns.filter((column) => REALS.has(column)).map((column) => `${table}.${column}`);
  return [`json_array(${listed.join()}) AS flat`, ...reals].join();
}

/** Adds a row's values to `values`, in the order of `columns`. */
export function pushValues<Row extends FlatRow>(
  values: unknown[],
  row: Row,
  columns: readonly (keyof Row)[],
): unknown[] {
  for (const column of columns) {
    const value = row[column] ?? null;
    values.push(value === true ? 1 : value && typeof value === 'object' ? JSON.stringify(value) : value);
  }
  return values;
}

/** Decodes the columns of `selectFlat` from a result row. */
export function parseFlatRow<Row extends FlatRow>(
  found: Record<string, unknown>,
  columns: readonly (keyof Row & string)[],
): Row {
  const row: Record<string, unknown> = {};
  const listed = JSON.parse(found.flat as string) as unknown[];
  let next = 0;
  for (const column of columns) {
    const value = REALS.has(column) ? found[column] : listed[next++];
    if (value !== null) row[column] = value;
  }
  return row as Row;
}

/** Groups result rows by the document in their column `of`. */
export function flatRowsByDocument<Row extends FlatRow>(
  found: readonly Record<string, unknown>[],
  columns: readonly (keyof Row & string)[],
): (document: string) => Row[] {
  const byDocument = groupedBy(found, ({ of }) => of);
  return (document) => byDocument.get(document)?.map((row) => parseFlatRow<Row>(row, columns)) ?? [];
}
