// The measure of the ICDAR 2013 table competition (Göbel, Hassan, Oro and Orsi): each filled cell makes a pair with the
// nearest filled cells to its right and below it, and a pair is right if the truth has it on the same page.
import { parse } from 'node:path';
import type { TableCell } from '#dist/domain/table.js';
import { readTruth } from '../harness/files.js';
import { extractReports } from '../harness/measure.js';
import { mean } from '../harness/numbers.js';
import { lettersAndDigits } from './letters.js';

/** What is scored of a table. The truth and the rivals may leave the spans out. */
interface ScoredTable {
  page: number;
  cells: Cell[];
}
type Cell = Pick<TableCell, 'row' | 'column' | 'text'> & Partial<Pick<TableCell, 'rowSpan' | 'columnSpan'>>;

export interface PairCounts {
  right: number;
  wrong: number;
  missed: number;
}

function pairsOf({ page, cells }: ScoredTable) {
  const filled = cells.filter(({ text }) => lettersAndDigits(text));
  const pairs = [];
  for (const [lane, position] of [
    ['row', 'column'],
    ['column', 'row'],
  ] as const) {
    const lanes: Cell[][] = [];
    for (const cell of filled.toSorted((a, b) => a[position] - b[position]))
      for (let i = 0; i < (cell[`${lane}Span`] ?? 1); i++) (lanes[cell[lane] + i] ??= []).push(cell);
    const next = new Map(filled.map((cell) => [cell, new Set<Cell>()]));
    lanes.forEach((inLane) => inLane.slice(1).forEach((cell, i) => next.get(inLane[i]!)!.add(cell)));
    for (const [cell, others] of next)
      for (const other of others)
        pairs.push([page, lane, lettersAndDigits(cell.text), lettersAndDigits(other.text)].join(' '));
  }
  return pairs;
}

/** A right pair that is given twice earns nothing more, and costs nothing. */
function count(found: string[], truth: string[]): PairCounts {
  const open = new Map<string, number>();
  for (const pair of truth) open.set(pair, (open.get(pair) ?? 0) + 1);
  let [right, wrong] = [0, 0];
  for (const pair of found) {
    const left = open.get(pair);
    if (left === undefined) wrong++;
    else if (left > 0) {
      right++;
      open.set(pair, left - 1);
    }
  }
  return { right, wrong, missed: truth.length - right };
}

export const f1Of = ({ right, wrong, missed }: PairCounts) => (2 * right) / (2 * right + wrong + missed);
export const meanF1 = (scores: PairCounts[]) => mean(scores.map(f1Of));

/** Counts the pairs of each PDF, which has its truth beside it. The reports are Factloom's, unless others are given. */
export function scoreTables(files: string[], reports = extractReports(files)) {
  return files.map((file) => {
    const truth = readTruth<{ tables: ScoredTable[] }>(file).tables;
    const found = reports.flatMap((report) => (report.file === file && report.tables) || []);
    return { name: parse(file).name, ...count(found.flatMap(pairsOf), truth.flatMap(pairsOf)) };
  });
}
