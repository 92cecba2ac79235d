import type { DocumentClass } from '../../domain/document-class.js';
import type { StoredPage } from '../../domain/document-graph.js';
import { finderOf } from '../find-candidates.js';
import { sheetsBeforeHeading } from './drawing-sheets.js';
import { contentPages, numberedFromOne } from './content-pages.js';

/** The later pages that one of a class's value types asks to search, in order. */
export function requestedLaterPages<T extends { text: string }>({ labels }: DocumentClass, later: readonly T[]): T[] {
  const texts = later.map(({ text }) => text);
  const choosers = new Set(labels.map((label) => finderOf(label).laterPages));
  const requested = new Set([...choosers].flatMap((choose) => choose?.(texts) ?? []));
  return later.filter((_, index) => requested.has(index));
}

/** The pages from which a class learns its facts. */
export function factPages<T extends StoredPage>(documentClass: DocumentClass, pages: readonly T[]): T[] {
  const content = contentPages(pages);
  const printed = content.slice(sheetsBeforeHeading(content));
  const later = printed.splice(documentClass.pages);
  return numberedFromOne([...printed, ...requestedLaterPages(documentClass, later)]);
}
