import { type Box, bottom, centreX, centreY, overlapX, overlapY, right } from '../../domain/box.js';
import type { Question } from '../../layout/tables/classifier.js';

/** A generated table as it was set, in points. */
export interface TrueTable {
  box: Box;
  /** The borders between its rows. */
  rowBorders: number[];
  /** Where its header ends. */
  headerBottom: number;
  /** The horizontal extent of each column's text, without cells that span columns. */
  columns: { from: number; to: number }[];
  /** The frame of each cell that holds text. */
  cells: Box[];
}

/** In points: a line whose middle is this close to a border belongs to neither row. */
const ON_BORDER = 1.2;

const holds = (frame: Box, place: Box): boolean =>
  centreX(place) > frame.x &&
  centreX(place) < right(frame) &&
  centreY(place) > frame.y &&
  centreY(place) < bottom(frame);

/** The right answer to a question of table finding, or undefined where the page gives none. */
export function trueAnswer(
  tables: readonly TrueTable[],
  question: Question,
  place: Box,
  other = place,
): boolean | undefined {
  const table = tables.find(({ box }) => holds(box, place));
  if (question === 'in-table' || question === 'in-table-again') return table !== undefined;
  if (question === 'ends-above' || question === 'ends-beside')
    return !tables.some(({ box }) =>
      [place, other].every((side) => overlapX(box, side) > ON_BORDER && overlapY(box, side) > ON_BORDER),
    );
  if (!table || !holds(table.box, other)) return undefined;
  switch (question) {
    case 'parts-columns':
      return (
        table.columns.some(({ to }) => to - ON_BORDER < place.x) &&
        table.columns.some(({ from }) => from + ON_BORDER > place.x) &&
        table.columns.every(({ from, to }) => place.x < from + ON_BORDER || place.x > to - ON_BORDER)
      );
    case 'parts-rows':
      return table.rowBorders.some((y) => y > place.y - ON_BORDER && y < other.y + ON_BORDER);
    case 'heads-columns':
      return centreY(place) < table.headerBottom;
    default:
      return table.cells.some((frame) => holds(frame, place) && holds(frame, other));
  }
}
