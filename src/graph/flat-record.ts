import { type ColumnValue, type DocumentRecord, recordKey } from '../domain/record.js';
import { ALWAYS_READ, boxIn, cleanInPlace, completed, extraOf, flatBox, type FlatRow } from './flat-row.js';
import type { RecordField } from './queries.js';
import { ascending } from './sort-key.js';

const isText = (value: ColumnValue): boolean => typeof value === 'string';
const isNumber = (value: ColumnValue): boolean => typeof value === 'number';
const isTexts = (value: ColumnValue): boolean => Array.isArray(value) && value.every(isText);

/**
 * A parameter's columns are typed, so that queries can compare them. A value of another type, such as a formula under
 * `max`, goes among the other columns, since SQLite would take any text for greater than every number.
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
  /** Its test conditions, one at each place of these four lists. */
  conditionSymbols?: string[];
  conditionMins?: number[];
  conditionMaxes?: number[];
  conditionUnits?: string[];
  /** By the names that the class file gives them. Those are data, and never part of a statement. */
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

/** In a fixed order, so that one selection is always one statement. */
export function recordColumns(fields?: readonly RecordField[]): RecordColumn[] {
  const selected = Object.entries(COLUMNS_OF).filter(([field]) => fields?.includes(field as RecordField) ?? true);
  return [...ALWAYS_READ, ...new Set(selected.flatMap(([, columns]) => columns))];
}
export const RECORD_COLUMNS = recordColumns();

export const kindIn = (key: string): string => key.slice(0, key.lastIndexOf('/'));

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
  const isExact = ![flat, flat.otherColumns ?? {}].map(cleanInPlace).includes(true);
  flat.extra = extraOf(isExact ? others : record);
  return flat;
}

/** Neo4j keeps no order of properties, so both stores give a parameter's columns first and the others by name. */
function columnsIn(flat: FlatRecord): DocumentRecord['columns'] {
  const columns: DocumentRecord['columns'] = {};
  for (const name of TYPED_COLUMNS) if (flat[name] !== undefined) columns[name] = flat[name];
  for (const name of Object.keys(flat.otherColumns ?? {}).sort(ascending)) columns[name] = flat.otherColumns![name]!;
  return columns;
}

export function recordIn(flat: FlatRecord): DocumentRecord {
  const { key, rank, label, score, confidence, text, page, box, conditionSymbols } = flat;
  const [kind, columns, status] = [kindIn(key), columnsIn(flat), flat.status as DocumentRecord['status']];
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
    box: box && boxIn(box),
  };
  if (conditionSymbols) {
    record.testConditions = conditionSymbols.map((symbol, i) => ({
      symbol,
      quantity: { min: flat.conditionMins![i]!, max: flat.conditionMaxes![i]!, unit: flat.conditionUnits![i]! },
    }));
  }
  return completed(record, flat, kind.length + 1);
}
