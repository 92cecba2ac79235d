import type { TextRow } from '../../domain/block.js';
import { bisectFirst } from '../../domain/bisect.js';
import type { Word } from '../../domain/page.js';
import type { Span } from '../../values/span.js';
import type { Phrase } from '../candidate.js';

/** How text layers mark a word that is broken at the end of a line. */
const SOFT_HYPHEN = /[¬\u00ad]$/;
/** Russian pages set codes such as EA and PCT in the Cyrillic letters that look the same. */
const [CYRILLIC, LATIN] = ['АВЕКМНОРСТХ', 'ABEKMHOPCTX'];
const CYRILLIC_CODE = new RegExp(`(?<!\\p{L})[${CYRILLIC}]{2,3}(?!\\p{L})`, 'gu');
const inLatin = (code: string): string => code.replace(/./g, (letter) => LATIN[CYRILLIC.indexOf(letter)]!);

/** Full-width forms become plain ones, but a superscript stays apart from the number beside it. */
const normalized = ({ text }: Word): string =>
  text
    .replace(/[\uff01-\uff5e\ufb00-\ufb06]/g, (letter) => letter.normalize('NFKC'))
    .replace(SOFT_HYPHEN, '-')
    .replace(CYRILLIC_CODE, inLatin);

/** Text layers made by OCR put spaces before punctuation and inside brackets. */
const spaceBetween = (before: Word, word: Word): string =>
  /^[,.;:)\]](?!\d)/.test(word.text) || /[([]$/.test(before.text) ? '' : ' ';

const firstEndingAfter = (spans: readonly Span[], position: number): number =>
  bisectFirst(spans, ({ end }) => end > position);

/** Rows joined into one text to search, with newlines between rows and tabs between cells. Spans map back to words. */
export class Passage<Row extends TextRow = TextRow> {
  readonly text: string = '';
  readonly rows: (Row & Span)[] = [];
  readonly words: (Span & { word: Word })[] = [];

  constructor(rows: readonly Row[]) {
    for (const row of rows) {
      if (this.text) this.text += '\n';
      const start = this.text.length;
      for (const [nth, { words }] of row.stretches.entries()) {
        for (const [i, word] of words.entries()) {
          this.text += i ? spaceBetween(words[i - 1]!, word) : nth ? '\t' : '';
          const text = normalized(word);
          this.words.push({ word, start: this.text.length, end: this.text.length + text.length });
          this.text += text;
        }
      }
      this.rows.push({ ...row, start, end: this.text.length });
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
}
