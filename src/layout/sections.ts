import type { FlowPage, PlainParagraph } from '../domain/flow.js';
import { isInFlow } from '../domain/page.js';
import { LineJoiner } from './hyphens.js';

/** A paragraph of a document, whole, with the page where it begins. */
export interface DocumentParagraph extends Omit<PlainParagraph, 'unfinished'> {
  page: number;
}

/** A heading and what stands under it, up to the next. The text before a document's first heading has none. */
export interface Section {
  heading?: DocumentParagraph;
  paragraphs: DocumentParagraph[];
}

/** Groups a document's running text into sections, and rejoins the paragraphs that a page break has split. */
export function sectionsOf(pages: readonly FlowPage[]): Section[] {
  const sections: Section[] = [];
  let open: { paragraph: DocumentParagraph; before: PlainParagraph[] } | undefined;
  for (const { number, paragraphs } of pages) {
    const flow = paragraphs.filter(isInFlow);
    for (const { unfinished, ...own } of flow) {
      let paragraph = { ...own, page: number };
      if (open && own.role === 'text' && !own.mark) {
        const rows = [...open.before, ...flow].map(({ text }) => text);
        paragraph = Object.assign(open.paragraph, { text: new LineJoiner(rows).join(open.paragraph.text, own.text) });
      } else if (own.role === 'heading') sections.push({ heading: paragraph, paragraphs: [] });
      else if (sections.length) sections.at(-1)!.paragraphs.push(paragraph);
      else sections.push({ paragraphs: [paragraph] });
      open = unfinished ? { paragraph, before: flow } : undefined;
    }
  }
  return sections;
}
