import { centreY } from '../../domain/box.js';
import type { Line } from '../../domain/page.js';

export function inReadingOrder(lines: readonly Line[]): Line[] {
  return lines.toSorted((a, b) => Math.round(centreY(a.box) / 6) - Math.round(centreY(b.box) / 6) || a.box.x - b.box.x);
}
