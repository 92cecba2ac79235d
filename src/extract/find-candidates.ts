import type { DocumentClass, Label } from '../domain/document-class.js';
import type { Page } from '../domain/page.js';
import type { Candidate, CandidateFinder } from './candidate.js';
import { FINDERS } from './candidates/finders.js';
import { faxHeaderOn } from './documents/content-pages.js';
import { classWithRivals } from './extension/merged-class.js';

export const finderOf = (label: Label): CandidateFinder => FINDERS[label.type]!;

const notInFaxHeader = ({ page, words }: Candidate): boolean => !words.some((word) => faxHeaderOn(page).has(word));

/** Per label, its candidates. Labels of one type, unit, limit and pattern share one list, unless they have choices. */
export function findCandidates(documentClass: DocumentClass, pages: readonly Page[]): Candidate[][] {
  const front = pages.slice(0, documentClass.pages);
  const found = new Map<string, Candidate[]>();
  const context = classWithRivals(documentClass);
  return documentClass.labels.map((label) => {
    const key = `${label.type} ${label.unit} ${label.largest} ${label.pattern} ${label.choices && label.name}`;
    const finder = finderOf(label);
    const searched = finder.laterPages ? pages : front;
    if (!found.has(key)) found.set(key, finder.find(searched, label, context).filter(notInFaxHeader));
    return found.get(key)!;
  });
}
