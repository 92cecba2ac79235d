/** The height of a strip, in points: about one line of body text. */
const STRIP = 10;

/**
 * An index that cuts a page into horizontal strips, so that a look-up sees only the things at its own height.
 * `findLines` adds and removes items as it sweeps, which a static index such as a packed R-tree does not allow.
 */
export class Strips<T> {
  private readonly strips: T[][] = [];

  constructor(private readonly pageHeight: number) {}

  /** The number of the strip that holds `y`. */
  indexAt(y: number): number {
    return Math.floor(Math.min(Math.max(y, 0), this.pageHeight) / STRIP);
  }

  /** The things in a strip. Callers add to this list and remove from it. */
  at(index: number): T[] {
    return (this.strips[index] ??= []);
  }
}
