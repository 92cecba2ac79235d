import type { DocumentRecord } from '../../domain/record.js';

interface StoredRow extends Omit<DocumentRecord, 'columns'> {
  id: string;
  document: string;
}

/** A stored parameter. A limit that is a text is a formula. */
export interface Row extends StoredRow {
  columns: {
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
