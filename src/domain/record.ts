import type { Box } from './box.js';
import type { FactStatus, Quantity } from './fact.js';

export type ColumnValue = string | number | string[] | number[];

/** One condition under which a figure holds, such as VGS = 4.5 V. */
export interface TestCondition {
  symbol: string;
  quantity: Quantity;
}

/** One row of something that a document lists, as a scored (label, is, row) triplet. */
export interface DocumentRecord {
  /** The kind of record, as the class file names it: `parameters`, `pins`. */
  kind: string;
  /** A parameter's first key, or its printed name where it has none. For other kinds, the kind. */
  label: string;
  /**
   * Its filled columns. A parameter has `section`, `name`, `symbol`, `keys`, `conditions`, `min`, `typ`, `max`, `unit`,
   * `parts` and `packages`. Its figures are in base units, and a formula such as "VCC + 0.3" is a string.
   */
  columns: Record<string, ColumnValue>;
  /** A parameter's numeric conditions, including those from its table's heading and footnotes. */
  testConditions?: TestCondition[];
  /** The row as printed. */
  text: string;
  /** The network's output. */
  score: number;
  /** The calibrated probability that the record is right. */
  confidence: number;
  /** From 1, in reading order among the document's records of this kind. */
  rank: number;
  /** The number in its id, which a re-extraction keeps. Absent where it is the rank. */
  serial?: number;
  status: Exclude<FactStatus, 'candidate'>;
  page: number;
  /** In fractions of the page as it is displayed. */
  box: Box;
}

export const keysOf = ({ columns }: DocumentRecord): string[] => (columns.keys as string[] | undefined) ?? [];

/** Identifies a record within its document. No fact has the same key. */
export const recordKey = (record: Pick<DocumentRecord, 'kind' | 'rank' | 'serial'>): string =>
  `${record.kind}/${record.serial ?? record.rank}`;

/** A record below this confidence is likelier wrong than right. */
export const MIN_RECORD_CONFIDENCE = 0.5;

/** The columns of a datasheet's parameter. A limit that is a text is a formula. */
export type ParameterColumns = {
  section?: string;
  name?: string;
  symbol?: string;
  keys?: string[];
  conditions?: string;
  min?: number | string;
  typ?: number | string;
  max?: number | string;
  unit?: string;
  parts?: string[];
  packages?: string[];
};
