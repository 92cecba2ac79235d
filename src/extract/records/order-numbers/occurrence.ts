import type { Box } from '../../../domain/box.js';
import type { RecordKind } from '../../../domain/document-class.js';
import type { PrintedPackage } from './printed-package.js';

/** One place where a datasheet prints an order number. */
export interface Occurrence extends Partial<PrintedPackage> {
  number: string;
  /** The part that its row names beside it. */
  part?: string;
  /** Under a header that says so, elsewhere in a table, or in text. */
  where: 'column' | 'table' | 'text';
  text: string;
  page: number;
  /** In fractions of the page as it is displayed. */
  box: Box;
  /** The OCR confidence of its worst word. */
  ocrConfidence: number;
}

/** What is known about a datasheet while its order numbers are searched for. */
export interface SearchContext {
  kind: RecordKind;
  /** The parts of its title. */
  models: readonly string[];
  /** Those, and the parts that have figures of their own. */
  parts: readonly string[];
}
