import type { FlowPage, PlainParagraph } from '../../domain/flow.js';
import { folded } from '../../values/folding.js';
import { findClaims } from '../claims/find-claims.js';
import { closesClaims, opensNextPart } from '../claims/headings.js';
import type { Segment } from '../claims/segments.js';

/** A paragraph's position: the index of its page, and its index on that page. */
type Place = Pick<Segment, 'page' | 'paragraph'>;

const TITLE = /^(?:description|beschreibung|descripcion|descrizione|beschrijving|说明书|発明の詳細な説明)$/;
const LONGEST_TITLE = 30;
/** A page's number, or a running head that layout has left, may come before what opens the page. */
const AT_THE_TOP = 3;
/** The last line of a US patent's heading before 1971. */
const OLD_HEADING = /^To all whom it may concern|^.{0,30}\b\d+ Claims?\b.{0,30}$/s;
/** A page of description has at least this many words of prose, counting only paragraphs with at least this many. */
const [MIN_WORDS, MIN_IN_A_ROW] = [25, 6];
const DRAWING_CAPTION = /^FIG(?:URE|\.)? ?\d+\w?$/im;
const CODED = /^[([（]\d\d[)\]）]\s?[\p{Lu}\p{Lo}]/u;
/** A front page has more fields with INID codes than this. Reference numerals seldom begin this many paragraphs. */
const MAX_CODES = 2;
/** Headings that show that a page continues the front page. */
const FRONT_MATTER =
  /^(?:\W\d\d\W\s?)?(?:(?:U\. ?S\.|FOREIGN) PATENT DOCUMENTS|OTHER PUBLICATIONS|Related U\. ?S\. Application Data|Designated States|Published ?:|Veröffentlicht ?:|Publiée ?:)|\bOAPI\b|cited by examiner$/;
/** Older lists of literature have no heading on their later pages, but have authors in this many paragraphs. */
const MIN_AUTHORED = 10;
const LISTING = /^(?:SEQUENCE LISTING|SEQUENZPROTOKOLL|LISTAGE DE SÉQUENCES)$/i;
const LISTED = /^\W{0,2}(?:[12]\d0 ?>|\(1\) GENERAL)/;

const wordsIn = (text: string): number => text.match(/\p{Ll}{2} (?=\p{Ll})|\p{Lo}{2}/gu)?.length ?? 0;

/** The boxes of a flow chart have prose too, but no long paragraph. */
function hasProse({ paragraphs }: FlowPage): boolean {
  const counts = paragraphs.map(({ text }) => wordsIn(text)).filter((count) => count >= MIN_IN_A_ROW);
  const isDrawing = paragraphs.some(({ text }) => DRAWING_CAPTION.test(text));
  return (isDrawing ? Math.max(...counts) / 2 : counts.reduce((sum, count) => sum + count, 0)) >= MIN_WORDS;
}

function isFrontMatter({ paragraphs }: FlowPage): boolean {
  const count = (pattern: RegExp): number => paragraphs.filter(({ text }) => pattern.test(text)).length;
  return count(CODED) > MAX_CODES || count(FRONT_MATTER) > 0 || count(/^.{0,60} et al/) >= MIN_AUTHORED;
}

const precedes = (a: Place, b: Place): boolean => (a.page - b.page || a.paragraph - b.paragraph) < 0;

/** The first paragraph from a place onwards that passes a test. */
function find(
  pages: readonly FlowPage[],
  from: Place,
  test: (paragraph: PlainParagraph, following: PlainParagraph[]) => boolean,
): Place | undefined {
  for (let page = from.page; page < pages.length; page++) {
    const { paragraphs } = pages[page]!;
    const first = page === from.page ? from.paragraph : 0;
    const paragraph = paragraphs.findIndex((own, i) => i >= first && test(own, paragraphs.slice(i + 1, i + 4)));
    if (paragraph >= 0) return { page, paragraph };
  }
  return undefined;
}

const isTitle = ({ text }: PlainParagraph): boolean => text.length <= LONGEST_TITLE && TITLE.test(folded(text));
const isFirstNumbered = ({ text }: PlainParagraph): boolean => text.startsWith('[0001]');
const after = ({ page, paragraph }: Place): Place => ({ page, paragraph: paragraph + 1 });

/** Where the description starts: after its title, if the office prints one. Asian offices print the claims first. */
function startOf(pages: readonly FlowPage[], claims: readonly Place[][]): Place | undefined {
  // The literature that an EP grant cites may fill pages before it, with no heading.
  const titled = find(pages, { page: 0, paragraph: 0 }, (own, next) => isTitle(own) && next.some(isFirstNumbered));
  if (titled) return after(titled);
  const page = pages.findIndex((own) => hasProse(own) && (!isFrontMatter(own) || own.paragraphs.some(isTitle)));
  if (page < 0) return undefined;
  const [first, last] = claims[0] ?? [];
  if (first && precedes(first, { page, paragraph: AT_THE_TOP })) {
    const title = find(pages.slice(0, last!.page + 2), last!, isTitle);
    return after(title ?? last!);
  }
  // Once the text has begun, "Description" heads a column of a table, or the detailed part.
  const { paragraphs } = pages[page]!;
  const title = paragraphs.findIndex(isTitle);
  const opensText = title < AT_THE_TOP || isFrontMatter(pages[page]!) || paragraphs.slice(title).some(isFirstNumbered);
  const before = title >= 0 && opensText ? title : paragraphs.findIndex(({ text }) => OLD_HEADING.test(text));
  return { page, paragraph: before + 1 };
}

/** The pages of a patent's description, without what stands before and after it on the first and the last. */
export function pagesOfDescription(pages: readonly FlowPage[]): FlowPage[] {
  const claims = findClaims(pages).map(({ heading, claims: own }) => [
    heading ?? own[0]!.segments[0]!,
    own.at(-1)!.segments.at(-1)!,
  ]);
  const start = startOf(pages, claims);
  if (!start) return [];
  const opening = claims.map(([first]) => first!).find((first) => precedes(start, first));
  const appendix = find(
    pages,
    start,
    ({ text, role }, following) =>
      (LISTING.test(text) && following.some((next) => LISTED.test(next.text))) ||
      (!opening && role !== 'row' && (closesClaims(text) || (opensNextPart(text) && !TITLE.test(folded(text))))),
  );
  const last = { page: pages.findLastIndex(hasProse) + 1, paragraph: 0 };
  const end = [opening, appendix].reduce<Place>((a, b) => (b && precedes(b, a) ? b : a), opening ?? last);
  const own = pages.slice(start.page, end.page + 1).map(({ number, paragraphs }, i) => ({
    number,
    paragraphs: paragraphs.slice(i ? 0 : start.paragraph, start.page + i === end.page ? end.paragraph : undefined),
  }));
  return own.some(hasProse) ? own : [];
}
