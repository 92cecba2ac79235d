import type { Word } from '../../domain/page.js';
import { memoizedByObject } from '../../domain/memoize.js';
import type { Span } from '../../values/span.js';
import type { Field } from './fields.js';

/** A row of a field's value, without the labels of a drawing beside it. */
export interface ValueRow extends Span {
  text: string;
  words: Word[];
  /** The white space above it, beyond what the field's rows usually have, in type heights. */
  gap: number;
  /** Whether the row is full: the next row's first word would not have fitted on it. */
  full: boolean;
  size: number;
}

/** What OCR makes of a barcode. */
const BARCODE = /[Il1|]{6}/;

export const isTextRow = (row: string): boolean => /\p{L}{3}|\p{Lo}{2}/u.test(row) && !BARCODE.test(row);

export const valueRowsOf = memoizedByObject(({ passage, body }: Field): ValueRow[] => {
  const rows: ValueRow[] = [];
  let skipped = 0;
  for (const row of passage.rows.filter(({ end }) => end > body)) {
    const all = passage.wordsIn({ start: Math.max(row.start, body), end: row.end });
    const first = all.findIndex(({ word, start }, i) => {
      const stretch = row.stretches.find(({ words }) => words[0] === word);
      if (!stretch && i) return false;
      // A value may stand far from its caption.
      const stray = !i && row.start < body ? undefined : (stretch ?? row.stretches[0]!).stray;
      return stray ?? !isTextRow(passage.text.slice(start, row.end));
    });
    const kept = first < 0 ? all : all.slice(0, first);
    if (kept.length) {
      const [start, end] = [Math.max(kept[0]!.start, body), kept.at(-1)!.end];
      const text = passage.text.slice(start, end).replaceAll('\t', ' ');
      const gap = rows.length ? row.gap + skipped : -1;
      rows.push({ start, end, text, words: kept.map(({ word }) => word), gap, full: row.full, size: row.size });
    }
    skipped = kept.length ? 0 : skipped + row.gap + 1;
  }
  const gaps = rows
    .slice(1)
    .map(({ gap }) => gap)
    .sort((a, b) => a - b);
  const usual = gaps.length > 2 ? Math.max(0, gaps[gaps.length >> 1]! - 0.3) : 0;
  return rows.map((row) => ({ ...row, gap: row.gap - Math.min(usual, 1) }));
});
