import { bottom, enclosing, right } from '../../domain/box.js';
import { flattened } from '../flattened.js';
import { type Cluster, clusterOf, nodesIn } from './cluster.js';
import { LEFT, type PageGeometry, type PhraseNode } from './page-geometry.js';

/** A short text that starts with a number and its unit, perhaps after what is left of a leader. */
const MEASURE = /^[.… ]*[-–−+±≥≤<>]? ?\d[\d.,]* ?[\p{L}°℃%].{0,26}$/u;
const MIN_ROWS = 3;
// In heights of the type.
/** Up to three lines without a measure, such as a heading or a name that wraps, may lie between two rows. */
const WIDEST_GAP = 4.5;
const [RAGGED_EDGE, DEEPEST_INDENT] = [1, 5];

interface ListRow {
  name: PhraseNode;
  measure: PhraseNode;
}

function follows(row: ListRow, last: ListRow): boolean {
  const [own, above] = [row.measure.phrase.box, last.measure.phrase.box];
  const edge = Math.min(Math.abs(own.x - above.x), Math.abs(right(own) - right(above)));
  return (
    edge < RAGGED_EDGE * own.height &&
    Math.abs(row.name.phrase.box.x - last.name.phrase.box.x) < DEEPEST_INDENT * own.height
  );
}

/** The labels of a graph or a circuit also stand beside measures, but are symbols. */
const isList = (rows: readonly ListRow[]): boolean =>
  rows.length >= MIN_ROWS && rows.filter(({ name }) => /\p{L}{5}|\p{Lo}{2}/u.test(name.phrase.text)).length > 1;

/**
 * Finds lists of names and measures, such as "Supply voltage   7 V", outside the `tables`. The models miss short ones,
 * which have no header or rules and often stand beside prose.
 */
export function findMeasureLists(geometry: PageGeometry, tables: readonly Cluster[]): Cluster[] {
  const measures = geometry.nodes.filter(({ next, phrase }) => next[LEFT] && MEASURE.test(phrase.text));
  if (measures.length < MIN_ROWS) return [];
  const taken = new Set(flattened(tables.map(({ nodes }) => nodes)));
  const lists: ListRow[][] = [];
  let open: ListRow[][] = [];
  for (const measure of measures) {
    const { box } = measure.phrase;
    const name = measure.next[LEFT]!;
    if (taken.has(name) || taken.has(measure)) continue;
    open = open.filter((rows) => box.y - bottom(rows.at(-1)!.measure.phrase.box) < WIDEST_GAP * box.height);
    const row = { name, measure };
    const list = open.find((rows) => follows(row, rows.at(-1)!));
    if (list) list.push(row);
    else open.push(lists[lists.push([row]) - 1]!);
  }
  return lists.filter(isList).flatMap((rows) => {
    const nodes = nodesIn(geometry, enclosing(rows.flatMap(({ name, measure }) => [name.phrase, measure.phrase])));
    if (nodes.some((node) => taken.has(node))) return [];
    for (const node of nodes) taken.add(node);
    return clusterOf(nodes);
  });
}
