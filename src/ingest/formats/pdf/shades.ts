import { bottom, type Box, centreX, centreY, right } from '../../../domain/box.js';
import { BoxGrid } from '../../image/box-grid.js';

/** A filled rectangle on the page, such as the background of a table's cell. */
export interface Shade extends Box {
  /** Its red, green and blue as one number, or `PAPER`. */
  colour: number;
  order: number;
}

export const PAPER = -1;

// In points.
/** Colours are compared this far to each side of an edge, which is more than rounding leaves between two cells. */
const PROBE = 0.35;
/** Shaded cells stand at most this far apart. */
const WIDEST_SEAM = 3;
const GRID_CELL = 24;
/** More shades than this are a picture or a map. */
const MAX_SHADES = 3000;

/** The shades that are in a row or a column with another. A lone one is behind a heading or a highlighted word. */
function aligned(shades: readonly Shade[]): Shade[] {
  const lanes = ({ x, y, width, height }: Box): string[] => [
    `x ${Math.round(x)} ${Math.round(width)}`,
    `y ${Math.round(y)} ${Math.round(height)}`,
  ];
  const counts = new Map<string, number>();
  for (const lane of shades.flatMap(lanes)) counts.set(lane, (counts.get(lane) ?? 0) + 1);
  return shades.filter((shade) => lanes(shade).some((lane) => counts.get(lane)! > 1));
}

/**
 * Finds the table borders that are shown by colour alone: the top and bottom of a shade, its sides where another
 * shade adjoins, and white lines that run over one.
 */
export function shadedRules(shades: readonly Shade[], whiteLines: readonly Box[]): Box[] {
  if (shades.length > MAX_SHADES || shades.every(({ colour }) => colour === PAPER)) return [];
  const grid = new BoxGrid(shades, GRID_CELL);
  const colourAt = (x: number, y: number): number => {
    let top: Shade | undefined;
    for (const shade of grid.near({ x, y, width: 0, height: 0 }, 0, 0))
      if (!top || shade.order > top.order) top = shade;
    return top?.colour ?? PAPER;
  };
  const isShaded = (line: Box, by: number): boolean => colourAt(centreX(line) + by, centreY(line) + by) !== PAPER;
  const rules = whiteLines.filter((line) => isShaded(line, -WIDEST_SEAM) || isShaded(line, WIDEST_SEAM));
  for (const shade of aligned(shades.filter(({ colour }) => colour !== PAPER))) {
    const [middleX, middleY] = [centreX(shade), centreY(shade)];
    for (const y of [shade.y, bottom(shade)]) {
      if (colourAt(middleX, y - PROBE) !== colourAt(middleX, y + PROBE))
        rules.push({ x: shade.x, y, width: shade.width, height: 0 });
    }
    for (const x of [shade.x, right(shade)]) {
      const adjoins = colourAt(x - WIDEST_SEAM, middleY) !== PAPER && colourAt(x + WIDEST_SEAM, middleY) !== PAPER;
      if (adjoins && colourAt(x - PROBE, middleY) !== colourAt(x + PROBE, middleY))
        rules.push({ x, y: shade.y, width: 0, height: shade.height });
    }
  }
  return rules;
}
