import { sourcePage } from '../../src/extract/documents/source-page.js';
import { pageOf, set } from '../layout/pages.js';

/**
 * Pages whose paragraphs are given, so that layout has no say. A heading begins with "# ", and a row has tabs. OCR has
 * doubted the words that end in a tilde.
 */
export const givenPages = (...pages: string[][]) =>
  pages.map((texts, i) => {
    const paragraphs = texts.map((given, row) => {
      const printed = given.replace(/^# /, '');
      const words = set(printed.replaceAll('\t', ' '), 50, 60 + 12 * row).map((word) =>
        word.text.endsWith('~') ? { ...word, confidence: 0.3 } : word,
      );
      const [text, box] = [printed.replaceAll('\t', '\n').replaceAll('~', ''), { ...words[0].box, width: 400 }];
      const role = given.startsWith('# ') ? 'heading' : given.includes('\t') ? 'row' : 'text';
      return { role, text, box, lines: [{ text, box, words }] };
    });
    return sourcePage({ ...pageOf([], { number: i + 1 }), paragraphs });
  });

/** Rows of a list, with its cells at some distances from `x`. */
export const listed = (rows: string[], x: number, top: number, tabs = [0, 85, 130]) =>
  rows.flatMap((row, i) =>
    row
      .split('\t')
      .flatMap((cell, column) =>
        (cell ? set(cell, x + tabs[column], top + 11 * i) : []).map((word) =>
          word.text.endsWith('~') ? { ...word, text: word.text.slice(0, -1), confidence: 0.4 } : word,
        ),
      ),
  );
