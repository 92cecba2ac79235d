import { bottom, enclosing, right } from '../../domain/box.js';
import { flattened } from '../flattened.js';
import { type Cluster, clusterOf, sitesIn } from './cluster.js';
import { LEFT, type Site, type Survey } from './survey.js';

/** A short text that starts with a number and its unit, perhaps after what is left of a leader. */
const MEASURE = /^[.… ]*[-–−+±≥≤<>]? ?\d[\d.,]* ?[\p{L}°℃%].{0,26}$/u;
const FEWEST_ROWS = 3;
// In heights of the type.
/** Up to three lines without a measure, such as a heading or a name that wraps, may lie between two rows. */
const WIDEST_GAP = 4.5;
const [RAGGED_EDGE, DEEPEST_INDENT] = [1, 5];

interface ListRow {
  name: Site;
  measure: Site;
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
  rows.length >= FEWEST_ROWS && rows.filter(({ name }) => /\p{L}{5}|\p{Lo}{2}/u.test(name.phrase.text)).length > 1;

/**
 * Lists of names with their measures, such as "Supply voltage   7 V", outside the `tables`. They have no header and no
 * rules, and often stand beside prose, so the trees that find tables overlook the short ones.
 */
export function findMeasureLists(survey: Survey, tables: readonly Cluster[]): Cluster[] {
  const measures = survey.sites.filter(({ next, phrase }) => next[LEFT] && MEASURE.test(phrase.text));
  if (measures.length < FEWEST_ROWS) return [];
  const taken = new Set(flattened(tables.map(({ sites }) => sites)));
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
    const sites = sitesIn(survey, enclosing(rows.flatMap(({ name, measure }) => [name.phrase, measure.phrase])));
    if (sites.some((site) => taken.has(site))) return [];
    for (const site of sites) taken.add(site);
    return clusterOf(sites);
  });
}
