import type { FlowPage } from '../domain/flow.js';
import { pagesOfDescription } from '../extract/description/extent.js';
import { type NumberedParagraph, numberedParagraphs, withNumbersMarked } from '../extract/description/paragraphs.js';
import { isOfficeFile } from '../ingest/formats/office/signatures.js';
import { sectionsOf } from '../layout/sections.js';

/** A heading of a patent's description, and the text under it up to the next heading. */
export interface DescriptionSection {
  /** The text before the first heading has none. */
  heading?: string;
  page: number;
  paragraphs: NumberedParagraph[];
}

/** The shipped class whose documents have a description. */
export const DESCRIBED_CLASS = 'patent';

/** The sections of typeset pages, whose file has marked the headings and paragraphs. */
function markedSections(pages: readonly FlowPage[]): DescriptionSection[] {
  const sections: DescriptionSection[] = [];
  for (const { number: page, paragraphs } of pages) {
    for (const { role, text, mark, inDescription, joinedBy } of paragraphs) {
      if (!inDescription) continue;
      const isHeading = role === 'heading';
      if (isHeading || sections.length === 0)
        sections.push({ ...(isHeading && { heading: text }), page, paragraphs: [] });
      if (isHeading) continue;
      const own = sections.at(-1)!.paragraphs;
      const last = own.at(-1);
      // As in print, a list or a table without a number belongs to the numbered paragraph before it.
      if (last && (joinedBy !== undefined || (last.number && !mark))) last.text += (joinedBy ?? '\n') + text;
      else
        own.push({ ...(mark && { number: mark.slice(1, -1) }), text: mark ? text.slice(mark.length + 1) : text, page });
    }
  }
  return sections;
}

/** A patent's description. It is derived from the pages' text whenever it is asked for, and so is never stored. */
export function descriptionOf(pages: readonly FlowPage[], mediaType = ''): DescriptionSection[] {
  if (isOfficeFile({ mediaType })) return markedSections(pages);
  let lastNumber: string | undefined;
  return sectionsOf(pagesOfDescription(pages).map(withNumbersMarked)).map(({ heading, paragraphs: printed }) => {
    const paragraphs = numberedParagraphs(printed, lastNumber);
    lastNumber = paragraphs.at(-1)?.number ?? lastNumber;
    return { ...(heading && { heading: heading.text }), page: (heading ?? printed[0]!).page, paragraphs };
  });
}
