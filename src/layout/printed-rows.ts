import { bottom, centreY } from '../domain/box.js';
import type { Line } from '../domain/page.js';

/** The lines that stand side by side on one level, in the order in which they are read. */
export type Row = Line[];

/** The cells of a table share their baselines to within this many type heights. Unrelated lines seldom do. */
const BASELINE_TOLERANCE = 0.15;

export const shareBaseline = (a: Line, b: Line): boolean =>
  Math.abs(bottom(a.box) - bottom(b.box)) < BASELINE_TOLERANCE * a.box.height;

export const fromTheTop = <T extends Pick<Line, 'box'>>(things: readonly T[]): T[] =>
  things.toSorted((a, b) => centreY(a.box) - centreY(b.box) || a.box.x - b.box.x);

const fromTheLeft = (a: Line, b: Line): number => a.box.x - b.box.x;

/** Groups lines, which must be sorted from the top, into rows that are each sorted from the left. */
export function rowsOf(lines: readonly Line[]): Row[] {
  const rows: Row[] = [];
  for (let start = 0, end; start < lines.length; start = end) {
    const first = lines[start]!.box;
    const level = centreY(first);
    for (end = start + 1; end < lines.length; end++) {
      const { box } = lines[end]!;
      if (centreY(box) - level >= Math.min(first.height, box.height) / 2) break;
    }
    rows.push(lines.slice(start, end).sort(fromTheLeft));
  }
  return rows;
}
