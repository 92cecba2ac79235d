import { enclosing } from '../../domain/box.js';
import type { Fact } from '../../domain/fact.js';
import { displayBox, type Line, type Page, type Paragraph, type Word } from '../../domain/page.js';
import type { Span } from '../../values/span.js';

export type Place = Pick<Fact, 'page' | 'box' | 'evidence'> & {
  /** OCR's confidence in the least sure of its words. */
  legibility: number;
};

/** Counts only letters and digits, since a paragraph's text differs from its words in spaces and hyphens. */
const lengthOf = (text: string): number => text.replace(/[^\p{L}\p{N}]/gu, '').length;

/** Locates a span on the page, with its line as evidence. A span that wraps gets the line with most digits. */
export function placeOf(page: Page, { text, lines }: Paragraph, { start, end }: Span): Place | undefined {
  const from = lengthOf(text.slice(0, start));
  const to = from + lengthOf(text.slice(start, end));
  const pieces: { line: Line; words: Word[] }[] = [];
  let at = 0;
  for (const line of lines) {
    const words = line.words.filter((word) => at < to && (at += lengthOf(word.text)) > from);
    if (words.length > 0) pieces.push({ line, words });
    if (at >= to) break;
  }
  const digitsIn = ({ words }: { words: Word[] }): number =>
    words.reduce((count, word) => count + word.text.replace(/\D/g, '').length, 0);
  const [main] = pieces.toSorted((a, b) => digitsIn(b) - digitsIn(a));
  return (
    main && {
      page: page.number,
      box: displayBox(page, enclosing(main.words)),
      evidence: { text: main.line.text, box: displayBox(page, main.line.box) },
      legibility: Math.min(
        ...pieces.flatMap(({ words }) => words.map((word) => (/\d/.test(word.text) ? word.confidence : 1))),
      ),
    }
  );
}
