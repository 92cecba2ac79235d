import { enclosing, right } from '../../domain/box.js';
import type { Word } from '../../domain/page.js';
import type { Span } from '../../values/span.js';
import { rememberedWith } from '../remembered.js';
import type { Field } from './fields.js';
import type { Passage } from './passage.js';

/** A row of a field's value, without the labels of a drawing beside it. */
export interface TextRow extends Span {
  text: string;
  words: Word[];
  /** The white space above it, beyond what the field's rows usually have, in type heights. */
  gap: number;
  /** The next row's first word would not have fitted on it. */
  full: boolean;
  size: number;
}

/** Rows of this many words are running text. */
const PROSE_WORDS = 5;

/** No justified row has a wider space, in type heights. */
const WIDEST_JUSTIFIED = 6;

/** What OCR makes of a barcode. */
const BARCODE = /[Il1|]{6}/;

const median = (values: number[]): number | undefined => values.sort((a, b) => a - b)[values.length >> 1];
export const worded = (row: string): boolean => /\p{L}{3}|\p{Lo}{2}/u.test(row) && !BARCODE.test(row);

/** Where a paragraph ends on the right, as the first tab-free stretch of most of its rows shows. */
function rightEdgeOf(passage: Passage, spans: readonly Span[]): number | undefined {
  const ends = spans.flatMap(({ start, end }) => {
    const tab = passage.text.slice(start, end).indexOf('\t');
    const words = passage.wordsIn({ start, end: tab < 0 ? end : start + tab });
    const running = words.length >= PROSE_WORDS || words.some(({ word }) => /\p{Lo}{8}/u.test(word.text));
    return running ? [right(words.at(-1)!.word.box)] : [];
  });
  return ends.length > 2 ? ends.sort((a, b) => a - b)[Math.floor(ends.length * 0.75)] : undefined;
}

export const textRowsOf = rememberedWith(({ passage, body, margins }: Field): TextRow[] => {
  const spans = passage.rows
    .filter(({ end }) => end > body)
    .map((row) => ({ ...row, start: Math.max(row.start, body) }));
  const edges = margins.map((_, column) =>
    rightEdgeOf(
      passage,
      spans.filter((span) => span.column === column),
    ),
  );
  let margin = 0;
  const rows: TextRow[] = [];
  for (const span of spans) {
    const all = passage.wordsIn(span);
    const edge = edges[span.column];
    const stray = all.findIndex(({ word, start, end }, i) => {
      const afterTab = !i || passage.text[start - 1] === '\t';
      const remote = i > 0 && word.box.x - right(all[i - 1]!.word.box) > WIDEST_JUSTIFIED * word.box.height;
      return (
        afterTab && (edge ? word.box.x > edge : remote || !worded(passage.text.slice(start, Math.max(end, span.end))))
      );
    });
    const kept = stray < 0 ? all : all.slice(0, stray);
    if (!kept.length) continue;
    const [start, end] = [kept[0]!.start, kept.at(-1)!.end];
    const words = kept.map(({ word }) => word);
    const size = median(words.map(({ box }) => box.height))!;
    const above = rows.at(-1);
    const step = above ? (enclosing(words).y - enclosing(above.words).y) / Math.max(size, above.size) : 0;
    if (above) above.full = right(above.words.at(-1)!.box) + words[0]!.box.width + size > margin;
    margin = edge ?? margins[span.column]!;
    rows.push({
      start,
      end,
      text: passage.text.slice(start, end).replaceAll('\t', ' '),
      words,
      gap: step < 0 ? 0 : step - 1,
      full: false,
      size,
    });
  }
  const usual = rows.length > 3 ? Math.max(0, median(rows.slice(1).map(({ gap }) => gap))! - 0.3) : 0;
  return rows.map((row) => ({ ...row, gap: row.gap - Math.min(usual, 1) }));
});
