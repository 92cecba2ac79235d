import { type Box, enclosing } from '../domain/box.js';
import { displayBox, type Line, type Paragraph, partOfWord, type RawPage, type Word } from '../domain/page.js';
import { matcherOf, mergeSpans } from './matches.js';
import type { ParsedQuery } from './query.js';

type Paragraphs = readonly Pick<Paragraph, 'role' | 'text' | 'lines'>[];

interface PlacedWord {
  word: Word;
  line: Line;
  start: number;
}

/** A page's words in reading order as one text. Hyphenated words that layout has rejoined are joined here too. */
function placedWords(paragraphs: Paragraphs): { text: string; words: PlacedWord[] } {
  let text = '';
  const words: PlacedWord[] = [];
  for (const paragraph of paragraphs) {
    paragraph.lines.forEach((line, i) => {
      for (const word of line.words) {
        words.push({ word, line, start: text.length });
        text += `${word.text} `;
      }
      const head = /^(.+)[-‐‑¬\u00ad]$/.exec(line.words.at(-1)?.text ?? '')?.[1];
      const tail = paragraph.lines[i + 1]?.words[0]?.text;
      if (head && tail && paragraph.text.includes(head + tail)) text = text.slice(0, -2);
      else if (paragraph.role !== 'text' || !tail) text = `${text.slice(0, -1)}\n`;
    });
  }
  return { text, words };
}

/** Where a query's words stand on a page as it is displayed, in reading order. A match has a box on each of its lines. */
export function boxesOf(page: RawPage, paragraphs: Paragraphs, { wanted }: ParsedQuery): Box[] {
  const { text, words } = placedWords(paragraphs);
  let first = 0;
  return mergeSpans(wanted.flatMap(matcherOf(text))).flatMap(({ start, end }) => {
    while ((words[first + 1]?.start ?? Infinity) <= start) first++;
    const lines = new Map<Line, Word[]>();
    for (let i = first; i < words.length && words[i]!.start < end; i++) {
      const { word, line, start: at } = words[i]!;
      // The letters of a sideways word do not run along its box.
      const part = word.sideways
        ? word
        : partOfWord(word, Math.max(0, start - at), Math.min(word.text.length, end - at));
      lines.set(line, [...(lines.get(line) ?? []), part]);
    }
    return [...lines.values()].map((parts) => displayBox(page, enclosing(parts)));
  });
}
