import { type Box, bottom } from '../../domain/box.js';

/** The height of the strips that index a page, in points: about one line of body text. */
const STRIP = 10;

/** Things filed under every strip of the page that they touch, so that a look-up sees only its own row. */
export class Strips<T> {
  private readonly strips = new Map<number, Set<T>>();

  constructor(private readonly pageHeight: number) {}

  at(box: Box): Set<T>[] {
    const found: Set<T>[] = [];
    const stripAt = (y: number): number => Math.floor(Math.min(Math.max(y, 0), this.pageHeight) / STRIP);
    for (let strip = stripAt(box.y); strip <= stripAt(bottom(box)); strip++) {
      if (!this.strips.has(strip)) this.strips.set(strip, new Set());
      found.push(this.strips.get(strip)!);
    }
    return found;
  }

  add(thing: T, box: Box): void {
    for (const strip of this.at(box)) strip.add(thing);
  }
}
