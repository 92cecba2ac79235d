import type { DocumentRecord, ParameterColumns } from '../../domain/record.js';

interface StoredRow extends Omit<DocumentRecord, 'columns'> {
  id: string;
  document: string;
}

/** A stored parameter. */
export interface ParameterRow extends StoredRow {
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

/** Equal for rows with the same section and conditions, which then differ only in their names. */
export const circumstancesOf = ({ columns: { section, conditions }, testConditions }: ParameterRow): string =>
  JSON.stringify([section, conditions?.replace(/\s/g, ''), testConditions]);
