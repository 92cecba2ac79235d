import { createHash } from 'node:crypto';
import type { Origin } from './fact.js';

interface Placed {
  id: string;
  origin?: Origin;
}

/** The id of a file's nth document, from 1. It is computed from the file's hash, so finding siblings needs no index. */
export const documentId = (file: string, index: number): string =>
  index === 1 ? file : createHash('sha256').update(`${file}/${index}`).digest('hex');

export const documentIds = (file: string, count: number): string[] =>
  Array.from({ length: count }, (_, i) => documentId(file, i + 1));

/** The hash of the file that holds a document. */
export const fileOf = ({ id, origin }: Placed): string => origin?.file ?? id;

/** The ids of all documents of the same file, in order and with its own. Some may have been deleted. */
export const siblingIds = (document: Placed): string[] => documentIds(fileOf(document), document.origin?.count ?? 1);

export const firstPageOf = ({ origin }: Placed): number => origin?.firstPage ?? 1;

/** Padded with zeros, so that names sort in the file's order. */
const suffix = (origin?: Origin): string =>
  origin ? ` (${String(origin.index).padStart(String(origin.count).length, '0')} of ${origin.count})` : '';

/** Tells a file's documents apart: "scan.pdf (2 of 3)". */
export const documentName = (fileName: string, origin?: Origin): string => fileName + suffix(origin);

export const fileNameOf = ({ name, origin }: { name: string; origin?: Origin }): string =>
  name.slice(0, name.length - suffix(origin).length);
