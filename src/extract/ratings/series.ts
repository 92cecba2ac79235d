import { groupedBy } from '../../domain/grouped-by.js';
import type { DocumentRecord, ParameterColumns } from '../../domain/record.js';
import { isPartName } from '../candidates/datasheet/part-shape.js';
import { MIN_IN_TABLE } from './own-parts.js';

/** The pages of one series of parts, from its own ratings to the end of its family's table. */
export interface Series {
  firstPage: number;
  lastPage: number;
  /** Absent where the document has only this series. */
  parts?: string[];
}

/** A data book's series each have their own parts, whereas one family's tables repeat the same parts. */
const MIN_DISTINCT = 0.9;

const partsIn = (records: readonly DocumentRecord[]): string[] =>
  [...new Set(records.flatMap(({ columns }) => (columns as ParameterColumns).parts ?? []))].filter(isPartName);

const ratesAll = ({ section, parts }: ParameterColumns): boolean => section === 'absolute' && !parts;

/**
 * A maker's book of zeners gives the ratings of its 500 mW series, their table, the ratings of its 1 W series, their
 * table, and so on. Maximum ratings that stand between two families' tables begin a new series.
 */
export function seriesIn(records: readonly DocumentRecord[]): Series[] {
  const found: Required<Series>[] = [{ firstPage: 0, lastPage: Infinity, parts: [] }];
  for (const [page, own] of [...groupedBy(records, (record) => record.page)].sort(([a], [b]) => a - b)) {
    if (found.at(-1)!.parts.length && own.some(({ columns }) => ratesAll(columns))) {
      found.at(-1)!.lastPage = page - 1;
      found.push({ firstPage: page, lastPage: Infinity, parts: [] });
    }
    const parts = partsIn(own);
    if (parts.length >= MIN_IN_TABLE || found.at(-1)!.parts.length) found.at(-1)!.parts.push(...parts);
  }
  const tabled = found.filter(({ parts }) => parts.length > 0);
  const parts = tabled.flatMap((series) => [...new Set(series.parts)]);
  const isBook = tabled.length > 1 && new Set(parts).size > MIN_DISTINCT * parts.length;
  return isBook
    ? tabled.map((series) => ({ ...series, parts: [...new Set(series.parts)] }))
    : [{ firstPage: 0, lastPage: Infinity }];
}
