import type { Box } from '../../domain/box.js';
import { displayBox, type RawPage } from '../../domain/page.js';
import { boxOf, type PlacedParagraph, placedParagraphs, type TypesetParagraph } from '../../domain/typeset.js';

/** A typeset paragraph with its text from all the pages that it is on. */
export interface WholeParagraph extends TypesetParagraph {
  /** The page on which it begins. */
  page: number;
  /** The box of a span of its text on that page, in fractions of the page. */
  box(start?: number, end?: number): Box;
}

/** The paragraphs of typeset pages that are marked up as a field or a claim. */
export function markedParagraphs(pages: readonly RawPage[]): WholeParagraph[] {
  const whole: WholeParagraph[] = [];
  let open: WholeParagraph | undefined;
  for (const page of pages) {
    const { typeset = [] } = page;
    let placed: PlacedParagraph[] | undefined;
    typeset.forEach((paragraph, i) => {
      if (paragraph.joinedBy !== undefined) {
        if (open) open.text += paragraph.joinedBy + paragraph.text;
        return;
      }
      const box = (start?: number, end?: number): Box =>
        displayBox(page, boxOf((placed ??= placedParagraphs(typeset))[i]!, start, end));
      const { role, text, field, claim } = paragraph;
      open = field || claim ? { role, text, field, claim, page: page.number, box } : undefined;
      if (open) whole.push(open);
    });
  }
  return whole;
}
