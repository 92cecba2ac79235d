import { type Box, centreY, enclosing, overlapX, overlapY, right } from '../../domain/box.js';
import type { Line, Word } from '../../domain/page.js';
import type { Span } from '../../values/span.js';
import type { Phrase } from '../candidate.js';

/** The words of a passage that stand on one baseline. */
export interface Row extends Span {
  box: Box;
  /** The middle height of its words. */
  size: number;
  /** From 0. A text that goes on at the top of the next column is then in column 1. */
  column: number;
}

/** A gap of this many type heights is a tab, not a space. */
const NARROWEST_TAB = 1.5;
/** Where a space is missing after punctuation, as in "Applicants:Baxter" and "Inc.,Austin", and around leader dots. */
const SEAM =
  /(?<=[^\d\s]:|[;—•])(?=[^\s:;—])|(?<=\p{L})(?=—)|(?<=[,)\]])(?=\p{Lu}\p{L})|(?<=\p{L}{2})(?=[([]\p{Lu}{2})|(?<!\.)(?=\.{3})|(?<=\.{3})(?!\.)/u;
/** How text layers mark a word that is broken at the end of a line. */
const SOFT_HYPHEN = /[¬\u00ad]$/;
/** Russian pages set codes such as EA and PCT in the Cyrillic letters that look the same. */
const [CYRILLIC, LATIN] = ['АВЕКМНОРСТХ', 'ABEKMHOPCTX'];
const CYRILLIC_CODE = new RegExp(`(?<!\\p{L})[${CYRILLIC}]{2,3}(?!\\p{L})`, 'gu');
const inLatin = (code: string): string => code.replace(/./g, (letter) => LATIN[CYRILLIC.indexOf(letter)]!);
const LEADER = /^[.…·]{2,}$/;

export const onOneRow = (a: Box, b: Box): boolean => overlapY(a, b) > Math.min(a.height, b.height) / 2;

/** A word cut at its seams, each piece with its share of the box. */
function piecesOf(word: Word): Word[] {
  const texts = word.text.split(SEAM);
  if (texts.length === 1) return [word];
  const letterWidth = word.box.width / word.text.length;
  let x = word.box.x;
  return texts.map((text) => {
    const box = { ...word.box, x, width: text.length * letterWidth };
    x += box.width;
    return { ...word, text, box };
  });
}

/** Text layers made by OCR put spaces before punctuation and inside brackets. */
function separator(before: Word, word: Word): string {
  if (word.box.x - right(before.box) > NARROWEST_TAB * Math.max(before.box.height, word.box.height)) return '\t';
  return /^[,.;:)\]](?!\d)/.test(word.text) || /[([]$/.test(before.text) ? '' : ' ';
}

/** A tall speck beside two rows must not join them: lines of one row never stand over each other. */
function rowsOf(lines: readonly Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const line of lines) {
    const row = rows.at(-1);
    const under = row?.some(({ box }) => overlapX(box, line.box) > 2 * line.box.height);
    if (row && !under && onOneRow(row.at(-1)!.box, line.box)) row.push(line);
    else rows.push([line]);
  }
  return rows.map((row) => row.sort((a, b) => a.box.x - b.box.x));
}

/** Lines as one text to search, with a newline between rows and a tab between cells. Any span of it leads back to words. */
export class Passage {
  readonly text: string = '';
  readonly rows: Row[] = [];
  readonly words: (Span & { word: Word })[] = [];

  constructor(lines: readonly Line[]) {
    for (const row of rowsOf(lines)) {
      const words = row.flatMap((line) => line.words.flatMap(piecesOf)).filter((word) => !LEADER.test(word.text));
      if (!words.length) continue;
      if (this.text) this.text += '\n';
      const start = this.text.length;
      for (const [i, word] of words.entries()) {
        if (i) this.text += separator(words[i - 1]!, word);
        // Full-width forms become plain ones, but a superscript stays apart from the number beside it.
        const text = word.text
          .replace(/[\uff01-\uff5e\ufb00-\ufb06]/g, (letter) => letter.normalize('NFKC'))
          .replace(SOFT_HYPHEN, '-')
          .replace(CYRILLIC_CODE, inLatin);
        this.words.push({ word, start: this.text.length, end: this.text.length + text.length });
        this.text += text;
      }
      const size = words.map((word) => word.box.height).sort((a, b) => a - b)[words.length >> 1]!;
      const [box, above] = [enclosing(words), this.rows.at(-1)];
      const column = above ? above.column + Number(box.y < above.box.y && box.x > above.box.x) : 0;
      this.rows.push({ start, end: this.text.length, box, size, column });
    }
  }

  /** The index of the row that holds a position. */
  rowAt(position: number): number {
    return Math.min(firstEndingAfter(this.rows, position - 1), this.rows.length - 1);
  }

  /** The words that a span touches. */
  wordsIn({ start, end }: Span): Passage['words'] {
    const first = firstEndingAfter(this.words, start);
    let last = first;
    while (last < this.words.length && this.words[last]!.start < end) last++;
    return this.words.slice(first, last);
  }

  phrase(span: Span): Phrase {
    const text = this.text.slice(span.start, span.end).trim().replace(/\s/g, ' ');
    return { text, words: text ? this.wordsIn(span).map(({ word }) => word) : [] };
  }

  /** The white space above a row, in type heights. */
  gapAbove(row: number): number {
    const [above, here] = [this.rows[row - 1], this.rows[row]];
    if (!above || !here) return 0;
    const size = Math.max(above.size, here.size);
    const step = centreY(here.box) - centreY(above.box);
    return step < 0 ? 0 : step / size - 1;
  }
}

function firstEndingAfter(spans: readonly Span[], position: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle]!.end > position) high = middle;
    else low = middle + 1;
  }
  return low;
}
