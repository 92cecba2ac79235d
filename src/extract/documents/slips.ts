import type { DocumentClass } from '../../domain/document-class.js';
import type { Page, RawPage } from '../../domain/page.js';
import { findDates } from '../../values/date.js';
import { FORMS, hasSum } from './forms.js';
import { wordsText } from './content-pages.js';
import type { FirstPage } from './genre.js';
import { FirstPageFinder, genreOf, signsOn } from './first-page-finder.js';
import { type Recogniser, type SourcePage, sourcePage } from './source-page.js';
import { cutsOf } from './page-pieces.js';

/** Enough for a dozen slips. A statement, whose every row has a date, could otherwise be cut in countless ways. */
const MAX_CUTS_TRIED = 48;

interface Slip {
  page: SourcePage;
  firstPage: FirstPage;
}

/**
 * The receipts or other small forms that lie side by side or one over the other on a page; else the page itself.
 * A page is cut only where each piece is a whole document, and another one than its neighbour.
 */
export function slipsOn(recogniser: Recogniser, page: SourcePage, layOut: (page: RawPage) => Page): SourcePage[] {
  const [likeliest] = signsOn(recogniser, page).keys();
  if (!likeliest || genreOf(likeliest) !== FORMS) return [page];
  // Each slip has a date, so a page with only one date is not searched.
  const isDated = likeliest.labels.some(({ type }) => type === 'date');
  const mayHold = (count: number, text: string): boolean => !isDated || findDates(text).length >= count;
  let tries = 0;

  function asSlip(piece: RawPage, documentClass: DocumentClass): Slip[] | undefined {
    const source = { ...sourcePage(layOut(piece)), raw: () => piece };
    const firstPage = new FirstPageFinder(recogniser, [source]).at(0, documentClass);
    return firstPage && genreOf(firstPage.documentClass) === FORMS && hasSum(firstPage)
      ? [{ page: source, firstPage }]
      : undefined;
  }

  function cut(whole: RawPage): Slip[] | undefined {
    if (!mayHold(2, wordsText(whole.words))) return undefined;
    for (const pieces of cutsOf(whole)) {
      if (!pieces.every(({ words }) => mayHold(1, wordsText(words)))) continue;
      if (++tries > MAX_CUTS_TRIED) return undefined;
      const later = cut(pieces[1]) ?? asSlip(pieces[1], likeliest!);
      const earlier = later && (cut(pieces[0]) ?? asSlip(pieces[0], likeliest!));
      if (!earlier) continue;
      const [{ firstPage: last }, { firstPage: next }] = [earlier.at(-1)!, later[0]!];
      if (last.documentClass !== next.documentClass || FORMS.differs(next, { ...last, shows: () => false }))
        return [...earlier, ...later];
    }
    return undefined;
  }

  return (mayHold(2, page.text) && cut(page.raw())?.map((slip) => slip.page)) || [page];
}
