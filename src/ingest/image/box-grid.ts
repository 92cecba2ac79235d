import type { Box } from '../../domain/box.js';

/**
 * A uniform grid for finding the boxes near a box. It indexes their positions at the time that it is built.
 * Line finding breaks ties by the order of the results, so an R-tree such as flatbush would change what is read.
 */
export class BoxGrid<T extends Box> {
  private readonly columns: number;
  private readonly rows: number;
  /** The left, top, right and bottom of each box. */
  private readonly edges: Float64Array;
  /** Each cell has a linked list in `entries`: pairs of a box index and the place of the next pair, or 0. */
  private readonly heads: Int32Array;
  private readonly entries = [0, 0];
  private readonly lastSeen: Int32Array;
  private searches = 0;

  constructor(
    private readonly boxes: readonly T[],
    private readonly cell: number,
  ) {
    const edges = (this.edges = new Float64Array(4 * boxes.length));
    let maxX = 0;
    let maxY = 0;
    for (let index = 0; index < boxes.length; index++) {
      const { x, y, width, height } = boxes[index]!;
      edges[4 * index] = x;
      edges[4 * index + 1] = y;
      maxX = Math.max(maxX, (edges[4 * index + 2] = x + width));
      maxY = Math.max(maxY, (edges[4 * index + 3] = y + height));
    }
    this.columns = 1 + Math.floor(maxX / cell);
    this.rows = 1 + Math.floor(maxY / cell);
    this.heads = new Int32Array(this.columns * this.rows);
    this.lastSeen = new Int32Array(boxes.length);
    // The last one first, so that each list is in the order of the boxes.
    for (let index = boxes.length - 1; index >= 0; index--) this.enter(index);
  }

  /** The boxes that come within `across` and `down` of this one; it is among them if it is in the grid. */
  near(box: Box, across: number, down: number): T[] {
    return this.indicesNear(box, across, down).map((index) => this.boxes[index]!);
  }

  /** As `near`, but returns indices into the list that the grid was built from. */
  indicesNear({ x, y, width, height }: Box, across: number, down: number): number[] {
    const { edges, heads, entries, lastSeen, columns, cell } = this;
    const found: number[] = [];
    const search = ++this.searches;
    const maxX = x + width + across;
    const maxY = y + height + down;
    const firstColumn = Math.max(0, Math.floor((x - across) / cell));
    const lastColumn = Math.min(columns - 1, Math.floor(maxX / cell));
    const lastRow = Math.min(this.rows - 1, Math.floor(maxY / cell));
    for (let row = Math.max(0, Math.floor((y - down) / cell)); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (let entry = heads[row * columns + column]!; entry !== 0; entry = entries[entry + 1]!) {
          const index = entries[entry]!;
          const at = 4 * index;
          const apart =
            edges[at]! > maxX || x > edges[at + 2]! + across || edges[at + 1]! > maxY || y > edges[at + 3]! + down;
          if (apart || lastSeen[index] === search) continue;
          lastSeen[index] = search;
          found.push(index);
        }
      }
    }
    return found;
  }

  private enter(index: number): void {
    const { edges, heads, entries, columns, cell } = this;
    const firstColumn = Math.max(0, Math.floor(edges[4 * index]! / cell));
    const lastColumn = Math.floor(edges[4 * index + 2]! / cell);
    const lastRow = Math.floor(edges[4 * index + 3]! / cell);
    for (let row = Math.max(0, Math.floor(edges[4 * index + 1]! / cell)); row <= lastRow; row++) {
      for (let at = row * columns + firstColumn; at <= row * columns + lastColumn; at++) {
        heads[at] = entries.push(index, heads[at]!) - 2;
      }
    }
  }
}
