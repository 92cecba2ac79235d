import { isInFlow, type Page, type Paragraph } from './page.js';

/** A paragraph without its box and its words. */
export interface PlainParagraph extends Omit<Paragraph, 'box' | 'lines'> {
  /** The file itself says that it belongs to a patent's description. */
  inDescription?: boolean;
  /** Present if it continues a typeset paragraph from the previous page: the white space between the two. */
  joinedBy?: string;
}

/** A page's running text: its paragraphs in reading order, without headers, footers, labels and line numbers. */
export interface FlowPage {
  number: number;
  paragraphs: PlainParagraph[];
}

/** A paragraph as a length of its page's text. Spans are stored so that the flow can be restored without layout. */
export type ParagraphSpan = Omit<PlainParagraph, 'text'> & { length: number };

export const runningText = (page: Page): FlowPage => ({
  number: page.number,
  paragraphs: page.typeset ?? page.paragraphs.filter(isInFlow),
});

export const spansOf = (paragraphs: readonly PlainParagraph[]): ParagraphSpan[] =>
  paragraphs.map(({ role, text, mark, unfinished, inDescription, joinedBy }) => ({
    role,
    length: text.length,
    ...(mark && { mark }),
    ...(unfinished && { unfinished }),
    ...(inDescription && { inDescription }),
    ...(joinedBy !== undefined && { joinedBy }),
  }));

export function flowPageOf(number: number, text: string, spans: readonly ParagraphSpan[]): FlowPage {
  let start = 0;
  const paragraphs = spans.map(({ length, ...rest }) => {
    const paragraph = { ...rest, text: text.slice(start, start + length) };
    start += length + 1;
    return paragraph;
  });
  return { number, paragraphs };
}
