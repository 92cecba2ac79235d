import { type ColumnValue, type DocumentRecord, recordKey } from '../domain/record.js';
import { toBox, makeStorable, columnsOf, restoreExtra, extraOf, flatBox, type FlatRow } from './flat-row.js';
import type { RecordField } from './queries.js';
import { ascending } from './sort-key.js';

const isText = (value: ColumnValue): boolean => typeof value === 'string';
const isNumber = (value: ColumnValue): boolean => typeof value === 'number';
const isTexts = (value: ColumnValue): boolean => Array.isArray(value) && value.every(isText);

/**
 * A parameter's columns are typed, so that queries can compare them. A value of another type, such as a formula under
 * `max`, goes into `otherColumns`, because SQLite treats any text as greater than every number.
 */
const TYPED = {
  section: isText,
  name: isText,
  symbol: isText,
  keys: isTexts,
  conditions: isText,
  min: isNumber,
  typ: isNumber,
  max: isNumber,
  unit: isText,
  parts: isTexts,
  packages: isTexts,
};
export type TypedColumn = keyof typeof TYPED;
const TYPED_COLUMNS = Object.keys(TYPED) as TypedColumn[];
const isTyped = (name: string): name is TypedColumn => Object.hasOwn(TYPED, name);

/** A record as columns in SQLite, and as properties in Neo4j, under the same names. */
export interface FlatRecord extends FlatRow, Partial<Record<TypedColumn, ColumnValue>> {
  label: string;
  keys?: string[];
  /** The test conditions, as four parallel lists. */
  conditionSymbols?: string[];
  conditionMins?: number[];
  conditionMaxes?: number[];
  conditionUnits?: string[];
  /** Keyed by the class file's column names. Those are user data, and must never become part of a statement. */
  otherColumns?: Record<string, ColumnValue>;
}
export type RecordColumn = keyof FlatRecord;

const COLUMNS_OF: Partial<Record<RecordField, RecordColumn[]>> = {
  label: ['label'],
  score: ['score'],
  confidence: ['confidence'],
  text: ['text'],
  page: ['page'],
  box: ['box'],
  ...Object.fromEntries(TYPED_COLUMNS.map((name) => [name, [name, 'otherColumns']])),
  columns: [...TYPED_COLUMNS, 'otherColumns'],
  otherColumns: ['otherColumns'],
  testConditions: ['conditionSymbols', 'conditionMins', 'conditionMaxes', 'conditionUnits'],
};

export const recordColumns = (fields?: readonly RecordField[]): RecordColumn[] => columnsOf(COLUMNS_OF, fields);
export const RECORD_COLUMNS = recordColumns();

export const kindOfKey = (key: string): string => key.slice(0, key.lastIndexOf('/'));

export function flatRecord(record: DocumentRecord): FlatRecord {
  const { kind, serial, rank, status, label, score, confidence, text, page, box, columns, testConditions, ...others } =
    record;
  const flat: FlatRecord = {
    key: recordKey({ kind, rank, serial }),
    status,
    rank,
    label,
    score,
    confidence,
    text,
    page,
    box: flatBox(box),
    conditionSymbols: testConditions?.map(({ symbol }) => symbol),
    conditionMins: testConditions?.map(({ quantity }) => quantity.min),
    conditionMaxes: testConditions?.map(({ quantity }) => quantity.max),
    conditionUnits: testConditions?.map(({ quantity }) => quantity.unit),
  };
  for (const [name, value] of Object.entries(columns)) {
    if (value === undefined) continue;
    if (isTyped(name) && TYPED[name](value)) (flat[name] as ColumnValue) = value;
    else (flat.otherColumns ??= {})[name] = value;
  }
  const isExact = ![flat, flat.otherColumns ?? {}].map(makeStorable).includes(true);
  flat.extra = extraOf(isExact ? others : record);
  return flat;
}

/** Neo4j does not keep the order of properties, so both stores put typed columns first, then the others by name. */
function columnsFromRow(flat: FlatRecord): DocumentRecord['columns'] {
  const columns: DocumentRecord['columns'] = {};
  for (const name of TYPED_COLUMNS) if (flat[name] !== undefined) columns[name] = flat[name];
  for (const name of Object.keys(flat.otherColumns ?? {}).sort(ascending)) columns[name] = flat.otherColumns![name]!;
  return columns;
}

export function recordFromRow(flat: FlatRecord): DocumentRecord {
  const { key, rank, label, score, confidence, text, page, box, conditionSymbols } = flat;
  const [kind, columns, status] = [kindOfKey(key), columnsFromRow(flat), flat.status as DocumentRecord['status']];
  const record: DocumentRecord = {
    kind,
    label,
    columns,
    text,
    score,
    confidence,
    rank,
    status,
    page,
    box: box && toBox(box),
  };
  if (conditionSymbols) {
    record.testConditions = conditionSymbols.map((symbol, i) => ({
      symbol,
      quantity: { min: flat.conditionMins![i]!, max: flat.conditionMaxes![i]!, unit: flat.conditionUnits![i]! },
    }));
  }
  return restoreExtra(record, flat, kind.length + 1);
}
