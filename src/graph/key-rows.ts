import { type FigureEntry, figureEntries } from '../search/parameters/figure-index.js';
import type { ParameterRow } from '../search/parameters/row.js';
import { type FlatRecord, kindOfKey, recordFromRow } from './flat-record.js';
import { ascending, storable } from './sort-key.js';

/** One document's parameters with one key. A search reads this one text instead of a dozen columns per row. */
export interface KeyRows {
  key: string;
  /** JSON: PackedRow[]. */
  rows: string;
  figures: FigureEntry[];
}

const PARAMETERS = 'parameters';

type PackedCondition = [symbol: string, min: number, max: number, unit: string];
type PackedRow = [key: string, rank: number, confidence: number, PackedCondition[] | null, ...columns: unknown[]];

/** The order of the values is stored, and must not change. */
function packRow({ id, rank, confidence, testConditions, columns, page }: ParameterRow): PackedRow {
  const { section, name, symbol, keys, conditions, min, typ, max, unit, parts, packages } = columns;
  const values = [section, name, symbol, keys, conditions, min, typ, max, unit, parts, packages];
  const tests = testConditions?.map(({ symbol, quantity: q }): PackedCondition => [symbol, q.min, q.max, q.unit]);
  return [id, rank, confidence, tests ?? null, ...values, page];
}

function unpackRow(document: string, row: PackedRow): ParameterRow {
  // prettier-ignore
  const [key, rank, confidence, tests, section, name, symbol, keys, conditions, min, typ, max, unit, parts, packages, page] =
    row.map((value) => value ?? undefined) as PackedRow;
  const columns = { section, name, symbol, keys, conditions, min, typ, max, unit, parts, packages };
  const testConditions = tests?.map(([symbol, min, max, unit]) => ({ symbol, quantity: { min, max, unit } }));
  return {
    id: `${document}:${key}`,
    document,
    kind: PARAMETERS,
    rank,
    confidence,
    page,
    testConditions,
    columns,
  } as ParameterRow;
}

/** Whether `keyRowsFor` uses this record. */
export const isKeyed = ({ key, keys, status }: FlatRecord): boolean =>
  Boolean(keys?.length) && status !== 'rejected' && kindOfKey(key) === PARAMETERS;

/** `records` must include all keyed records of one document. */
export function keyRowsFor(records: readonly FlatRecord[]): KeyRows[] {
  const rows = records
    .filter(isKeyed)
    .map((flat) => Object.assign(recordFromRow(flat), { id: flat.key }) as unknown as ParameterRow);
  return [...figureEntries(rows)].map(([key, { rows: own, figures }]) => ({
    key: storable(key),
    rows: JSON.stringify(own.map(packRow)),
    figures: figures.map((figure) => ({
      ...figure,
      series: storable(figure.series),
      units: figure.units.map(storable),
    })),
  }));
}

/** Sorted by rank. A row with several keys is stored under each, but returned once. */
export function parseKeyRows(document: string, texts: readonly string[]): ParameterRow[] {
  const rows: PackedRow[] = [];
  for (const text of texts) for (const row of JSON.parse(text) as PackedRow[]) rows.push(row);
  return rows
    .sort((a, b) => a[1] - b[1] || ascending(a[0], b[0]))
    .filter((row, at) => at === 0 || row[0] !== rows[at - 1]![0])
    .map((row) => unpackRow(document, row));
}
