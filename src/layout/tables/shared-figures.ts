import { centreX } from '../../domain/box.js';
import { isRuledAt } from './cuts.js';
import type { Axis, GridSlot } from './grid-slots.js';

/** The rows from the top in which parts' names are looked for. */
const HEADER_ROWS = 3;
/** A shared figure is this close to the middle of its columns, as a share of one column's width. */
const CENTRED = 0.2;

const PART_NAME = /^(?=.*\d)(?=.*\p{Lu})[\p{L}\d][\p{L}\d./()-]*(?: [\p{L}\d./()-]+)?$/u;

const namesPart = ({ fragments }: GridSlot): boolean =>
  fragments.length > 0 && PART_NAME.test(fragments.map(({ phrase }) => phrase.text).join(' '));

/** The first and last column of each of a row's texts, if each is centred on a run of parts and no part is left out. */
function runsOf(slots: GridSlot[], parts: number[], middles: number[]): [number, number][] | undefined {
  const width = (middles.at(-1)! - middles[0]!) / (middles.length - 1);
  const runs: [number, number][] = [];
  let start = 0;
  for (let column = parts[0]!; column <= parts.at(-1)!; column++) {
    const { text } = slots[column]!;
    if (!text) continue;
    const end = middles.findIndex(
      (middle, i) => i >= start && Math.abs((middles[start]! + middle) / 2 - centreX(text)) < CENTRED * width,
    );
    if (end < 0 || column < parts[start]! || column > parts[end]!) return undefined;
    runs.push([parts[start]!, parts[end]!]);
    start = end + 1;
  }
  return start === parts.length ? runs : undefined;
}

/**
 * A family's table has a column for each part, and prints a figure that several share once, centred under them. This
 * sets `joins` in each row where such centred figures account for every part, whether or not rules show it.
 */
export function joinSharedFigures(rows: Axis, columns: Axis, joins: number[][]): void {
  const partsIn = (slots: GridSlot[]): number[] =>
    [...slots.keys()].filter((column) => column > 0 && namesPart(slots[column]!));
  const header = rows.lanes.slice(0, HEADER_ROWS).findIndex((slots) => partsIn(slots).length > 1);
  if (header < 0) return;
  const names = rows.lanes[header]!;
  const parts = partsIn(names);
  const [first, last] = [parts[0]!, parts.at(-1)!];
  const subdivided = rows.lanes[header + 1]
    ?.slice(first, last + 1)
    .some(({ fragments }) => fragments[0]?.phrase.heading);
  if (subdivided || names.slice(first, last).some((slot) => slot.text && !namesPart(slot))) return;
  const middles = parts.map((column) => centreX(names[column]!.text!));
  for (let row = header + 1; row < rows.lanes.length; row++) {
    const runs = runsOf(rows.lanes[row]!, parts, middles) ?? [];
    const isRuled = ([from, to]: [number, number]): boolean =>
      columns.cuts.slice(from + 1, to + 1).some((cut) => isRuledAt(cut, rows.middles[row]!));
    if (runs.length === 0 || runs.some(isRuled)) continue;
    joins[row]!.fill(-1, first, last + 2);
    for (const [from, to] of runs) joins[row]!.fill(1, from + 1, to + 1);
  }
}
