import type { Box } from '../../domain/box.js';
import type { RecordKind } from '../../domain/document-class.js';
import type { ColumnValue, DocumentRecord } from '../../domain/record.js';

export type Columns = Record<string, ColumnValue | undefined>;

export const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

export function roundedBox({ x, y, width, height }: Box): Box {
  return { x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) };
}

export const filledColumns = (columns: Columns): DocumentRecord['columns'] =>
  Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== undefined)) as DocumentRecord['columns'];

/** The OCR confidence of the worst of some words or lines. */
export const lowestConfidence = (texts: readonly { confidence: number }[]): number =>
  Math.min(...texts.map(({ confidence }) => confidence));

/** A record that was found by heuristics and not by the network: a pin or an order number. */
export function heuristicRecord(
  { name }: RecordKind,
  columns: Columns,
  { text, page, box }: Pick<DocumentRecord, 'text' | 'page' | 'box'>,
  scores: Pick<DocumentRecord, 'score' | 'confidence'>,
  rank: number,
): DocumentRecord {
  const content = { kind: name, label: name, columns: filledColumns(columns), text };
  return { ...content, ...scores, rank, status: 'accepted', page, box: roundedBox(box) };
}
