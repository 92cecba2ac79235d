import { type FigureEntry, figureEntries } from '../search/parameters/figure-index.js';
import type { Row } from '../search/parameters/row.js';
import { type FlatRecord, kindIn, recordIn } from './flat-record.js';
import { ascending, storable } from './sort-key.js';

/** One document's parameters of one key as a search reads them, which is one text in place of a dozen columns of each. */
export interface KeyRows {
  key: string;
  /** JSON: PackedRow[]. */
  rows: string;
  figures: FigureEntry[];
}

const PARAMETERS = 'parameters';

type PackedCondition = [symbol: string, min: number, max: number, unit: string];
type PackedRow = [key: string, rank: number, confidence: number, PackedCondition[] | null, ...columns: unknown[]];

function packed({ id, rank, confidence, testConditions, columns, page }: Row): PackedRow {
  const { section, name, symbol, keys, conditions, min, typ, max, unit, parts, packages } = columns;
  const tests = testConditions?.map(({ symbol, quantity }): PackedCondition => [
    symbol,
    quantity.min,
    quantity.max,
    quantity.unit,
  ]);
  return [
    id,
    rank,
    confidence,
    tests ?? null,
    section,
    name,
    symbol,
    keys,
    conditions,
    min,
    typ,
    max,
    unit,
    parts,
    packages,
    page,
  ];
}

function unpacked(document: string, row: PackedRow): Row {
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
  } as Row;
}

/** Whether a record plays any part in `keyRowsIn`. */
export const isKeyed = ({ key, keys, status }: FlatRecord): boolean =>
  Boolean(keys?.length) && status !== 'rejected' && kindIn(key) === PARAMETERS;

/** From all the records of one document, or at least the keyed ones. */
export function keyRowsIn(records: readonly FlatRecord[]): KeyRows[] {
  const rows = records.filter(isKeyed).map((flat) => Object.assign(recordIn(flat), { id: flat.key }) as unknown as Row);
  return [...figureEntries(rows)].map(([key, { rows: own, figures }]) => ({
    key: storable(key),
    rows: JSON.stringify(own.map(packed)),
    figures: figures.map((figure) => ({
      ...figure,
      series: storable(figure.series),
      units: figure.units.map(storable),
    })),
  }));
}

/** By rank. A row with several keys is in the text of each, and is given once. */
export function rowsIn(document: string, texts: readonly string[]): Row[] {
  const rows: PackedRow[] = [];
  for (const text of texts) for (const row of JSON.parse(text) as PackedRow[]) rows.push(row);
  return rows
    .sort((a, b) => a[1] - b[1] || ascending(a[0], b[0]))
    .filter((row, at) => at === 0 || row[0] !== rows[at - 1]![0])
    .map((row) => unpacked(document, row));
}
