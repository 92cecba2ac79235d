import { centreY } from '../domain/box.js';
import { lineOf, type Word } from '../domain/page.js';
import type { Row } from './printed-rows.js';

/** Inserts each handwritten line before the first printed row that lies below it. */
export function withHandwrittenLines(columns: Row[][], words: readonly Word[]): Row[][] {
  const written: Word[][] = [];
  for (const word of words.filter(({ handwritten }) => handwritten))
    (written[word.handwritten!.line] ??= []).push(word);
  const waiting = written.filter(Boolean).map((line) => [lineOf(line)]);
  if (!waiting.length) return columns;
  const above = (row: Row): Row[] => {
    const first = waiting.findIndex(([line]) => centreY(line!.box) > row[0]!.box.y);
    return waiting.splice(0, first < 0 ? waiting.length : first);
  };
  return [...columns.map((rows) => rows.flatMap((row) => [...above(row), row])), waiting];
}
