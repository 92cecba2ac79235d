import type { DocumentClass } from '../domain/document-class.js';
import { type DocumentRecord, keysOf } from '../domain/record.js';
import type { RecordVerdict } from '../domain/review.js';
import { folded } from '../values/folding.js';
import type { JudgedValue } from './metrics.js';
import { keyHeading } from './truth-entry.js';
import type { Truth } from './truth.js';

/** Whether one parameter has one key. */
export interface KeyedRow {
  record: DocumentRecord;
  key: string;
  holds: boolean;
}

/** What is known of the keys of one document's parameters. */
export interface KeyExample {
  name: string;
  rows: KeyedRow[];
  /** The names in its truth that no row has. */
  unfound: { label: string; value: string }[];
}

export const printedName = ({ columns }: DocumentRecord): string => String(columns.name ?? columns.symbol);

const isCalled = ({ columns }: DocumentRecord, item: string): boolean =>
  [columns.name, columns.symbol].some((text) => text !== undefined && folded(String(text)) === folded(item));

/** A truth lists all the rows that have a key, by their printed names or symbols, so every other row lacks that key. */
export function keyExampleOf(
  name: string,
  { records: kinds = [] }: DocumentClass,
  records: readonly DocumentRecord[],
  { fields = {} }: Truth,
): KeyExample {
  const example: KeyExample = { name, rows: [], unfound: [] };
  for (const kind of kinds) {
    const own = records.filter((record) => record.kind === kind.name);
    for (const { name: key } of kind.keys ?? []) {
      const label = keyHeading(kind.name, key);
      const items = fields[label];
      if (!items) continue;
      for (const record of own) example.rows.push({ record, key, holds: items.some((item) => isCalled(record, item)) });
      for (const value of items)
        if (!own.some((record) => isCalled(record, value))) example.unfound.push({ label, value });
    }
  }
  return example;
}

/**
 * What people's decisions say about keys. A confirmed parameter has its keys, and lacks those that the person removed.
 * Nothing follows for other keys, which may have been defined later. Each record is returned with the keys that it had
 * before the correction.
 */
export const decidedRows = (decisions: Iterable<RecordVerdict>): KeyedRow[] =>
  [...decisions].flatMap(({ verdict, record, correctedKeys = {} }) => {
    if (verdict !== 'confirmed') return [];
    const known = Object.entries({ ...Object.fromEntries(keysOf(record).map((key) => [key, true])), ...correctedKeys });
    const keys = known.flatMap(([key]) => (correctedKeys[key] === true ? [] : key));
    return known.map(([key, holds]) => ({ record: { ...record, columns: { ...record.columns, keys } }, key, holds }));
  });

/** Adds the rows from people's decisions, which override the truth file. */
export function withDecidedRows(example: KeyExample, decided: readonly KeyedRow[]): KeyExample {
  const isDecided = ({ record, key }: KeyedRow): boolean =>
    decided.some((row) => row.key === key && isCalled(record, printedName(row.record)));
  return { ...example, rows: [...example.rows.filter((row) => !isDecided(row)), ...decided] };
}

/** Each printed name counts once in a document, however many rows it has. */
export function judgeKeys({ name: document, rows, unfound }: KeyExample): JudgedValue[] {
  const judged = new Map<string, JudgedValue>();
  for (const { record, key, holds } of rows) {
    const has = keysOf(record).includes(key);
    const [label, value] = [keyHeading(record.kind, key), printedName(record)];
    const id = `${label} ${folded(value)}`;
    if ((!has && !holds) || judged.get(id)?.result === 'right') continue;
    const result = has ? (holds ? 'right' : 'wrong') : 'missed';
    judged.set(id, { document, label, result, value, confidence: has ? record.confidence : 0 });
  }
  const missed = unfound.map((item) => ({ document, ...item, result: 'missed' as const, confidence: 0 }));
  return [...judged.values(), ...missed];
}
