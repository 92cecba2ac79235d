import { type Box, enclosing } from '../../domain/box.js';
import { flattened } from '../flattened.js';
import { type Cut, type Fragment, laneAt, type TableContents } from './cuts.js';
import { median } from '../statistics.js';
import { isValue } from './text-shape.js';

/** Where a row and a column cross. A cell is one slot or a block of them. */
export interface GridSlot {
  /** The fragments whose middles lie in it, in reading order. */
  fragments: Fragment[];
  /** The box around them. */
  text: Box | undefined;
  /** Whether it holds only figures, and whether it holds only figures and units. */
  figure: boolean;
  value: boolean;
}

/** The rows of a table, or its columns. */
export interface Axis {
  cuts: Cut[];
  /** Where the text of each row or column is centred. */
  middles: number[];
  /** The slots of each. */
  lanes: GridSlot[][];
}

function axisOf(cuts: Cut[], lanes: GridSlot[][], position: (text: Box) => number): Axis {
  const middles = lanes.map((slots, index) => {
    const positions = slots.filter(({ text }) => text).map(({ text }) => position(text!));
    return median(positions) ?? (cuts[index]!.at + cuts[index + 1]!.at) / 2;
  });
  return { cuts, middles, lanes };
}

export function fillSlots({ levels }: TableContents, rowCuts: Cut[], columnCuts: Cut[]): { rows: Axis; columns: Axis } {
  const byRow = rowCuts
    .slice(1)
    .map(() =>
      columnCuts.slice(1).map((): GridSlot => ({ fragments: [], text: undefined, figure: false, value: false })),
    );
  flattened(levels).forEach((fragment) => {
    const slot = byRow[laneAt(rowCuts, fragment.y)]![laneAt(columnCuts, fragment.x)]!;
    const first = slot.fragments.push(fragment) === 1;
    slot.figure = (first || slot.figure) && fragment.phrase.figure;
    slot.value = (first || slot.value) && isValue(fragment.phrase);
  });
  flattened(byRow).forEach((slot) => {
    if (slot.fragments.length) slot.text = enclosing(slot.fragments.map(({ phrase }) => phrase));
  });
  const byColumn = byRow[0]!.map((_, column) => byRow.map((slots) => slots[column]!));
  return {
    rows: axisOf(rowCuts, byRow, ({ y, height }) => y + height / 2),
    columns: axisOf(columnCuts, byColumn, ({ x, width }) => x + width / 2),
  };
}
