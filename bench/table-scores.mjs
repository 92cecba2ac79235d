// The measure of the ICDAR 2013 table competition (Göbel, Hassan, Oro and Orsi): each filled cell makes a pair with the
// nearest filled cells to its right and below it, and a pair is right if the truth has it on the same page.
import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { factloom, jsonLines, timed } from './measure.mjs';

const folded = (text) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function pairsOf({ page, cells }) {
  const filled = cells.filter(({ text }) => folded(text));
  const pairs = [];
  for (const [lane, position] of [
    ['row', 'column'],
    ['column', 'row'],
  ]) {
    const lanes = [];
    for (const cell of filled.toSorted((a, b) => a[position] - b[position]))
      for (let i = 0; i < (cell[`${lane}Span`] ?? 1); i++) (lanes[cell[lane] + i] ??= []).push(cell);
    const next = new Map(filled.map((cell) => [cell, new Set()]));
    lanes.forEach((inLane) => inLane.slice(1).forEach((cell, i) => next.get(inLane[i]).add(cell)));
    for (const [cell, others] of next)
      for (const other of others) pairs.push([page, lane, folded(cell.text), folded(other.text)].join(' '));
  }
  return pairs;
}

/** A right pair that is given twice earns nothing more, and costs nothing. */
function count(found, truth) {
  const open = new Map();
  for (const pair of truth) open.set(pair, (open.get(pair) ?? 0) + 1);
  let [right, wrong] = [0, 0];
  for (const pair of found) {
    if (!open.has(pair)) wrong++;
    else if (open.get(pair) > 0) right++;
    if (open.get(pair) > 0) open.set(pair, open.get(pair) - 1);
  }
  return { right, wrong, missed: truth.length - right };
}

export const f1Of = ({ right, wrong, missed }) => (2 * right) / (2 * right + wrong + missed);
export const meanF1 = (scores) => scores.reduce((sum, score) => sum + f1Of(score), 0) / scores.length;

/** Counts the pairs of each PDF, which has its truth beside it. The reports are Factloom's, unless others are given. */
export function scoreTables(files, reports = jsonLines(timed(factloom('extract', '--json', ...files)).stdout)) {
  return files.map((file) => {
    const truth = JSON.parse(readFileSync(file.replace(/pdf$/, 'json'), 'utf8')).tables;
    const found = reports.flatMap((report) => (report.file === file && report.tables) || []);
    return { name: parse(file).name, ...count(found.flatMap(pairsOf), truth.flatMap(pairsOf)) };
  });
}
