import type { DocumentRecord, ParameterColumns } from '../../domain/record.js';

interface StoredRow extends Omit<DocumentRecord, 'columns'> {
  id: string;
  document: string;
}

/** A stored parameter. */
export interface Row extends StoredRow {
  columns: ParameterColumns;
}

export interface PinRow extends StoredRow {
  columns: {
    number?: string;
    name?: string;
    signal?: string;
    description?: string;
    package?: string;
    parts?: string[];
  };
}

/** Rows that share this are printed for the same circumstances, so nothing but their names tells them apart. */
export const circumstancesOf = ({ columns: { section, conditions }, testConditions }: Row): string =>
  JSON.stringify([section, conditions?.replace(/\s/g, ''), testConditions]);
