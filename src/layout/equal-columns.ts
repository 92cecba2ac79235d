import { centreX, centreY, enclosing, right } from '../domain/box.js';
import type { Line, RawPage } from '../domain/page.js';
import { fromTheTop, rowsOf } from './printed-rows.js';

/** A line that reaches this many of its heights into both halves is in neither. */
const OVERHANG = 2;

/** Orders lines as two equal columns. A rule or a line across the middle ends both, and they start again below it. */
export function inHalves(lines: readonly Line[], { rules, width }: RawPage): Line[] {
  const wideRules = rules.filter((rule) => rule.width > width / 2);
  const middle = wideRules.length ? centreX(enclosing(wideRules.map((box) => ({ box })))) : width / 2;
  const bands: Line[][] = [];
  let [top, closed] = [0, true];
  for (const row of rowsOf(fromTheTop(lines))) {
    const level = centreY(row[0]!.box);
    const crosses = row.some(
      ({ box }) => box.x < middle - OVERHANG * box.height && right(box) > middle + OVERHANG * box.height,
    );
    if (closed || crosses || wideRules.some(({ y }) => y > top && y < level)) bands.push([]);
    bands.at(-1)!.push(...row);
    [top, closed] = [level, crosses];
  }
  const isLeft = ({ box }: Line): boolean => centreX(box) < middle;
  return bands.flatMap((band) => [...band.filter(isLeft), ...band.filter((line) => !isLeft(line))]);
}
