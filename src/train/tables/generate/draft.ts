export type Align = 'left' | 'centre' | 'right';

export interface DraftCell {
  row: number;
  column: number;
  text: string;
  rowSpan?: number;
  columnSpan?: number;
  bold?: boolean;
  /** Absent where it is its column's. */
  align?: Align;
  /** As a multiple of the type size. */
  indent?: number;
  /** A heading within the body. */
  section?: boolean;
}

/** A table before it is set. */
export interface TableDraft {
  /** How each column is aligned. */
  columns: Align[];
  rows: number;
  headerRows: number;
  cells: DraftCell[];
  /** The rows that start a group, above which a partly ruled table has its rules. */
  groups: Set<number>;
  /** The columns that have no rule to their left even in a ruled table, as Typ and Max may not. */
  unruled: Set<number>;
  /** Dotted leaders run from the first column to the second. */
  leaders?: boolean;
}

export const emptyDraft = (columns: Align[]): TableDraft => ({
  columns,
  rows: 0,
  headerRows: 0,
  cells: [],
  groups: new Set(),
  unruled: new Set(),
});

/** Adds a row that holds one heading. */
export function addSection(draft: TableDraft, cell: Omit<DraftCell, 'row' | 'column'>): void {
  draft.groups.add(draft.rows);
  draft.cells.push({ row: draft.rows++, column: 0, columnSpan: draft.columns.length, section: true, ...cell });
}
