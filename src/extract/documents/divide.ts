import type { DocumentClass } from '../../domain/document-class.js';
import type { Page, RawPage } from '../../domain/page.js';
import { withoutCovers } from './covers.js';
import { FORMS, hasSum } from './forms.js';
import { isBlankPage, isCoverSheet, MAX_COVERS } from './content-pages.js';
import { type CurrentDocument, type FirstPage, sureLabels, type Trial } from './genre.js';
import { FirstPageFinder, genreOf } from './first-page-finder.js';
import type { Recogniser, SourcePage } from './source-page.js';
import { slipsOn } from './slips.js';

/** Covers have no more characters than this together, which is about two pages of prose. */
const LONGEST_COVERS = 6000;
/** A letter may be taken for a class and give a name and a date. A document gives more, and its sum if it has one. */
const MIN_LABELS = 3;

/** The current document: from its first page up to the page that is being tested. */
class DocumentSoFar {
  private known?: { pages: number; trial?: Trial };

  constructor(
    private readonly recogniser: Recogniser,
    private readonly finder: FirstPageFinder,
    readonly start: number,
    public firstPage?: FirstPage,
  ) {}

  /** Its first pages that are not blank, as many as can affect its class and facts. */
  printed(end: number): SourcePage[] {
    const most = MAX_COVERS + Math.max(...this.recogniser.models.map(({ documentClass }) => documentClass.pages));
    const pages: SourcePage[] = [];
    for (let at = this.start; at < end && pages.length < most; at++)
      if (!isBlankPage(this.finder.pages[at]!.text)) pages.push(this.finder.pages[at]!);
    return pages;
  }

  /** The trial extraction of its pages up to `end`. Undefined if they fit no class. */
  before(end: number): CurrentDocument | undefined {
    const pages = this.printed(end);
    if (this.known?.pages !== pages.length) this.known = { pages: pages.length, trial: this.read(pages) };
    const { trial } = this.known;
    if (!trial) return undefined;
    const first = Math.min(...trial.facts.map(({ page }) => page));
    return {
      ...trial,
      text: this.firstPage?.text ?? pages.find((page) => page.raw().number === first)?.text ?? '',
      shows: (name) => this.finder.pages.slice(this.start, end).some((_, i) => this.finder.shows(this.start + i, name)),
    };
  }

  private read(pages: SourcePage[]): Trial | undefined {
    // A form's total may come on a later page. Other documents say on their first what they are.
    const { firstPage } = this;
    if (firstPage && (pages.length === 1 || genreOf(firstPage.documentClass) !== FORMS)) return firstPage;
    const own = withoutCovers(
      this.recogniser,
      pages.map((page) => page.laidOut()),
    );
    return this.recogniser.read(own, firstPage?.documentClass);
  }

  /** The class to try on a page that the current form would take facts from, even if the page is not recognised. */
  expected(index: number): DocumentClass | undefined {
    const documentClass = this.firstPage?.documentClass;
    const isInReach = documentClass && genreOf(documentClass) === FORMS && index - this.start < documentClass.pages;
    return isInReach ? documentClass : undefined;
  }
}

/** A title page, a cover sheet or an old patent's drawings may come before the page that opens a document. */
function startOf(
  finder: FirstPageFinder,
  index: number,
  firstPage: FirstPage,
  earliest: number,
  current?: Trial,
): number {
  const [own, others] = [firstPage, current].map((trial) => (trial ? genreOf(trial.documentClass).names(trial) : []));
  let start = index;
  for (let at = index - 1; at >= earliest; at--) {
    const { text } = finder.pages[at]!;
    if (isBlankPage(text)) continue;
    const shows = (name: string): boolean => finder.shows(at, name);
    const mayBeOwn = own!.some(shows) || genreOf(firstPage.documentClass).leadsUpTo?.(firstPage, text);
    if (!isCoverSheet(text) && (!mayBeOwn || others!.some(shows))) break;
    start = at;
  }
  return start;
}

/** Whether the pages before a document are its covers: they are few, short, and give few facts. */
function areCovers(pages: readonly SourcePage[], trial?: Trial): boolean {
  const length = pages.reduce((sum, { text }) => sum + text.length, 0);
  const saysLittle = !trial || sureLabels(trial.facts) < MIN_LABELS || !hasSum(trial);
  return pages.length <= MAX_COVERS && length <= LONGEST_COVERS && saysLittle;
}

/** A first page that no class recognises may still be a poor scan of a form like the next. */
function beginsLike(finder: FirstPageFinder, index: number, { documentClass }: FirstPage): boolean {
  const first = genreOf(documentClass) === FORMS ? finder.at(index, documentClass) : undefined;
  return first !== undefined && hasSum(first);
}

/**
 * Divides a file's pages among its documents, in order. A new document starts at a page that looks like a first page
 * and whose facts differ from the current document's. A doubtful page stays with the current document.
 */
export function divide(
  recogniser: Recogniser,
  filePages: readonly SourcePage[],
  layOut: (page: RawPage) => Page,
): SourcePage[][] {
  const slips = filePages.map((page) => slipsOn(recogniser, page, layOut));
  const [pages, laterSlips] = [slips.flat(), new Set(slips.flatMap((onPage) => onPage.slice(1)))];
  const first = pages.findIndex(({ text }) => !isBlankPage(text));
  if (first < 0 || first === pages.length - 1) return [pages];
  const finder = new FirstPageFinder(recogniser, pages);
  const isForm = [...finder.likelyClasses(first).keys()].some((documentClass) => genreOf(documentClass) === FORMS);
  const documents = [new DocumentSoFar(recogniser, finder, 0, isForm ? finder.at(first) : undefined)];

  for (let index = first + 1; index < pages.length; index++) {
    const latest = documents.at(-1)!;
    const firstPage = finder.at(index, latest.expected(index));
    if (laterSlips.has(pages[index]!)) documents.push(new DocumentSoFar(recogniser, finder, index, firstPage));
    if (!firstPage || documents.at(-1) !== latest) continue;

    const current = latest.before(index);
    const isAlike = current?.documentClass === firstPage.documentClass;
    const start = startOf(finder, index, firstPage, latest.start, current);
    const own = latest.printed(start);
    const isCovered =
      !latest.firstPage && areCovers(own, current) && !(own.length && beginsLike(finder, first, firstPage));
    if (isCovered) latest.firstPage = firstPage;
    else if (own.length > 0 && (!isAlike || genreOf(firstPage.documentClass).differs(firstPage, current)))
      documents.push(new DocumentSoFar(recogniser, finder, start, firstPage));
  }
  return documents.map(({ start }, i) => pages.slice(start, documents[i + 1]?.start));
}
