import type { Box } from '../domain/box.js';
import type { FactStatus } from '../domain/fact.js';
import { storable } from './sort-key.js';

/** What facts and records have in common as rows of typed columns. A query's rows have only the columns it asked for. */
export interface FlatRow {
  /** Names it within its document: a `factKey` or a `recordKey`. */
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

/** Every row is read with these columns. */
export const ALWAYS_READ = ['key', 'status', 'rank', 'extra'] as const;

export const flatBox = ({ x, y, width, height }: Box): number[] => [x, y, width, height];
export const boxIn = (box: number[]): Box => ({ x: box[0]!, y: box[1]!, width: box[2]!, height: box[3]! });

/** Returns the same value where both engines can hold it. */
function cleaned(value: unknown): unknown {
  if (typeof value === 'string') return storable(value);
  if (!Array.isArray(value) || value.every((item) => cleaned(item) === item)) return value;
  return value.map(cleaned);
}

/** Replaces the characters that an engine cannot hold, and says whether there were any. */
export function cleanInPlace(columns: object): boolean {
  const values = columns as Record<string, unknown>;
  let changed = false;
  for (const name in values) {
    const value = values[name];
    const clean = cleaned(value);
    if (!Object.is(clean, value)) [values[name], changed] = [clean, true];
  }
  return changed;
}

export function extraOf(fields: object): string | undefined {
  return Object.values(fields).some((value) => value !== undefined) ? JSON.stringify(fields) : undefined;
}

/** Adds the fields that the key and `extra` hold. A key ends in a serial number, which is usually the rank. */
export function completed<T extends { serial?: number }>(item: T, { key, rank, extra }: FlatRow, serialAt: number): T {
  const serial = Number(key.slice(serialAt));
  if (serial !== rank) item.serial = serial;
  return extra === undefined ? item : Object.assign(item, JSON.parse(extra) as Partial<T>);
}
