import type { RecordKind } from '../../domain/document-class.js';
import type { DocumentRecord } from '../../domain/record.js';

/** A record before it is scored. */
export interface Draft extends Pick<DocumentRecord, 'columns' | 'testConditions' | 'text' | 'page' | 'box'> {
  /** The indexes of the grid's columns that it was read from. */
  sources: number[];
  /** The heading in the table that it stands under. */
  group?: string;
  /** Features that describe how it was assembled, for the network to score. */
  cues: string[];
  /** The OCR confidence of its worst word. */
  ocrConfidence: number;
}

/** A parameter's label is its first key, or else its printed name. Other records are labelled with their kind. */
export const labelOf = (kind: RecordKind, { keys, name, symbol }: DocumentRecord['columns']): string =>
  kind.keys ? String((keys as string[] | undefined)?.[0] ?? name ?? symbol) : kind.name;
