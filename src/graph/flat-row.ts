import type { Box } from '../domain/box.js';
import type { FactStatus } from '../domain/fact.js';
import { storable } from './sort-key.js';

/** The columns that facts and records share. A query's rows have only the columns that it selected. */
export interface FlatRow {
  /** A `factKey` or a `recordKey`, unique within the document. */
  key: string;
  status: FactStatus;
  rank: number;
  score: number;
  confidence: number;
  text: string;
  page: number;
  box: number[];
  /** The fields that no column can hold exactly, as JSON. Nearly no row has any. */
  extra?: string;
}

const ALWAYS_READ = ['key', 'status', 'rank', 'extra'] as const;

/** The columns needed for these fields, or for all. The order is fixed, so one selection is always one statement. */
export function columnsOf<Column>(columnsByField: Record<string, Column[]>, fields?: readonly string[]) {
  const selected = Object.entries(columnsByField).filter(([field]) => fields?.includes(field) ?? true);
  return [...ALWAYS_READ, ...new Set(selected.flatMap(([, columns]) => columns))];
}

export const flatBox = ({ x, y, width, height }: Box): number[] => [x, y, width, height];
export const toBox = (box: number[]): Box => ({ x: box[0]!, y: box[1]!, width: box[2]!, height: box[3]! });

/** Returns the value itself if it needs no change. */
function toStorable(value: unknown): unknown {
  if (typeof value === 'string') return storable(value);
  if (!Array.isArray(value) || value.every((item) => toStorable(item) === item)) return value;
  return value.map(toStorable);
}

/** Replaces, in place, the characters that an engine cannot store. Returns whether there were any. */
export function makeStorable(columns: object): boolean {
  const values = columns as Record<string, unknown>;
  let changed = false;
  for (const name in values) {
    const value = values[name];
    const clean = toStorable(value);
    if (!Object.is(clean, value)) [values[name], changed] = [clean, true];
  }
  return changed;
}

export function extraOf(fields: object): string | undefined {
  return Object.values(fields).some((value) => value !== undefined) ? JSON.stringify(fields) : undefined;
}

/** Restores the serial and the fields in `extra`. The serial ends the key, and is left out when it equals the rank. */
export function restoreExtra<T extends { serial?: number }>(
  item: T,
  { key, rank, extra }: FlatRow,
  serialAt: number,
): T {
  const serial = Number(key.slice(serialAt));
  if (serial !== rank) item.serial = serial;
  return extra === undefined ? item : Object.assign(item, JSON.parse(extra) as Partial<T>);
}
