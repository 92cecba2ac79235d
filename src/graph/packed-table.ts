import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Table } from '../domain/table.js';
import type { Packed } from './engine.js';
import { DEFLATE } from './page-encoding.js';

/** A table is always read whole, so it is stored as one blob. Any other fields of its cells are dropped. */
export function packTable(table: Table): Buffer {
  const cells = table.cells.map(({ row, column, rowSpan, columnSpan, text, box }) => ({
    row,
    column,
    rowSpan,
    columnSpan,
    text,
    box,
  }));
  return deflateRawSync(JSON.stringify({ ...table, cells }), DEFLATE);
}

export const unpackTable = (bytes: Packed): Table => JSON.parse(inflateRawSync(bytes).toString()) as Table;
