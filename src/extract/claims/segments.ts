import type { FlowPage } from '../../domain/flow.js';
import { type ClaimsHeading, claimsHeadingIn, DECLARATION_WITHIN } from './headings.js';
import { type ClaimNumber, claimNumberIn, claimStartsWithin } from './numbers.js';

/** A paragraph, or the part of one that may be a heading or the start of a claim. */
export interface Segment {
  /** The index of its page in the document, and of its paragraph on that page. */
  page: number;
  paragraph: number;
  /** Where it begins in the paragraph's text. */
  offset: number;
  text: string;
  /** It is a row of a table, or of a formula. */
  isRow: boolean;
  heading?: ClaimsHeading;
  number?: ClaimNumber;
}

/** Stamps and running heads that stand in the text of a page, and line numbers that layout left there. */
const PAGE_NOISE =
  /^(?:-? ?continued|(?:AMENDED|SUBSTITUTE|RECTIFIED) SHEET.{0,30}|(?:GEÄNDERTES |ERSATZ)BLATT.{0,30}|FEUILLE (?:MODIFIÉE|DE REMPLACEMENT).{0,30}|WO ?\d{2,4}\/\d{5,6}.{0,8}(?:PCT\/.{10,16})?|PCT\/[A-Z]{2} ?\d{2,4}\/\d{5,6}|(?:Attorney|Atty\.?) (?:Docket|Dkt).{0,40}|(?:Page )?\d+ of \d+|- ?\d{1,3} ?-|5|[1-9][05])$/i;

/** A document's text in reading order, cut wherever a claim may begin. */
export function segmentsOf(pages: readonly FlowPage[]): Segment[] {
  return pages.flatMap(({ paragraphs }, page) =>
    paragraphs.flatMap(({ role, text: printed }, paragraph) => {
      const whole = printed.replaceAll('\n', ' ');
      if (PAGE_NOISE.test(whole)) return [];
      const within = DECLARATION_WITHIN.exec(whole);
      const from = within ? within.index + within[0].length : 0;
      const heading = claimsHeadingIn(whole.slice(from));
      const around = heading ? [from, from + heading.end] : [];
      const starts = [...new Set([0, ...around, ...claimStartsWithin(whole)])].sort((a, b) => a - b);
      return starts.flatMap((offset, i): Segment[] => {
        const text = whole.slice(offset, starts[i + 1]).trim();
        const segment = { page, paragraph, offset, text, isRow: role === 'row' };
        if (!text) return [];
        return [
          heading && offset >= from && offset < from + heading.end
            ? { ...segment, heading }
            : { ...segment, number: claimNumberIn(text) },
        ];
      });
    }),
  );
}
