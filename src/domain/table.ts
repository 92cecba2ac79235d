import type { Box } from './box.js';

/** Rows and columns count from 0. An empty cell is not listed. */
export interface TableCell {
  row: number;
  column: number;
  rowSpan: number;
  columnSpan: number;
  /** Its printed lines, joined by line feeds. */
  text: string;
  box: Box;
}

/** A note under a table, and the sign by which its cells refer to it, such as "1" or "*". */
export interface Footnote {
  mark: string;
  text: string;
}

/** What one page shows of a table. Its boxes are in fractions of the page as it is displayed. */
export interface Table<Cell extends TableCell = TableCell> {
  page: number;
  box: Box;
  /** By row and then column. */
  cells: Cell[];
  /** How many rows, from the first, head the columns. */
  headerRows: number;
  /** The caption or heading that it stands under. */
  title?: string;
  /** The text between the title and the table, such as the conditions of all its rows. */
  subtitle?: string;
  footnotes?: Footnote[];
  /** It continues the last table of the previous page. */
  continued?: boolean;
}

/** One printed line of a cell. */
export interface CellLine {
  text: string;
  box: Box;
  /** How far its middle lies below the table's top, in heights of the table's type. */
  level: number;
  /** How far its ends lie from the table's left edge, in those heights too. */
  start: number;
  end: number;
  /** The lowest confidence among its words. */
  confidence: number;
  /** The footnote marks that are raised in it. They are part of its text too. */
  marks?: string[];
  /** If it has raised words: its text without footnote marks, and with powers as superscripts. */
  unmarked?: string;
  /** If it has overlined letters: its text without footnote marks, and with those letters as "~{OE}". */
  barred?: string;
}

export interface LaidOutCell extends TableCell {
  lines: CellLine[];
}

/** A table as extraction gets it. Its cells' lines and those above it are neither reported nor stored. */
export interface LaidOutTable extends Table<LaidOutCell> {
  /** The lines over it that are not of its title or subtitle, the nearest first. */
  linesAbove?: string[];
}

/** A table as it is reported and stored. */
export const plainTable = ({ cells, linesAbove: _, ...table }: LaidOutTable): Table => ({
  ...table,
  cells: cells.map(({ row, column, rowSpan, columnSpan, text, box }) => ({
    row,
    column,
    rowSpan,
    columnSpan,
    text,
    box,
  })),
});
