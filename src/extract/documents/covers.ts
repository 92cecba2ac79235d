import type { Page } from '../../domain/page.js';
import { DATASHEETS } from './datasheets.js';
import { FORMS } from './forms.js';
import { contentPages, MAX_COVERS } from './content-pages.js';
import { FirstPageFinder, genreOf } from './first-page-finder.js';
import { type Recogniser, sourcePage } from './source-page.js';

/**
 * Drops the cover pages before a document, such as a letter or a distributor's page, whose names and dates are not the
 * document's. A datasheet's own title page names the part, and is kept.
 */
export function withoutCovers(recogniser: Recogniser, all: readonly Page[]): Page[] {
  const pages = contentPages(all);
  if (pages.length < 2) return pages;
  const finder = new FirstPageFinder(recogniser, pages.slice(0, MAX_COVERS + 2).map(sourcePage));
  const likely = finder.likelyClasses(0);
  // Few signs suffice for a form, so a letter can have them.
  if ([...likely.keys()].some((documentClass) => genreOf(documentClass) !== FORMS)) return pages;
  for (let index = 1; index < Math.min(pages.length, MAX_COVERS + 1); index++) {
    const firstPage = finder.at(index);
    if (!firstPage) continue;
    if (finder.at(0, undefined, likely)) return pages;
    const parts = genreOf(firstPage.documentClass) === DATASHEETS ? DATASHEETS.names(firstPage) : [];
    return pages.slice(pages.findIndex((_, i) => i === index || parts.some((part) => finder.shows(i, part))));
  }
  return pages;
}
