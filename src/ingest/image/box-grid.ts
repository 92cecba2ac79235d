import type { Box } from '../../domain/box.js';

/** Finds the boxes in a neighbourhood without looking at all of them. */
export class BoxGrid<T extends Box> {
  private readonly cells: number[][] = [];
  private readonly columns: number;
  private readonly rows: number;
  private readonly lastSeen: Int32Array;
  private searches = 0;

  constructor(
    private readonly boxes: readonly T[],
    private readonly cell: number,
  ) {
    this.columns = 1 + Math.floor(boxes.reduce((far, box) => Math.max(far, box.x + box.width), 0) / cell);
    this.rows = 1 + Math.floor(boxes.reduce((low, box) => Math.max(low, box.y + box.height), 0) / cell);
    this.cells.length = this.columns * this.rows;
    this.lastSeen = new Int32Array(boxes.length);
    boxes.forEach((box, index) => this.eachCell(box, 0, 0, (at) => (this.cells[at] ??= []).push(index)));
  }

  /** The boxes that come within `across` and `down` of this one; it is among them if it is in the grid. */
  near(box: Box, across: number, down: number): T[] {
    const found: T[] = [];
    const search = ++this.searches;
    this.eachCell(box, across, down, (at) => {
      for (const index of this.cells[at] ?? []) {
        if (this.lastSeen[index] === search) continue;
        this.lastSeen[index] = search;
        const other = this.boxes[index]!;
        const apart =
          other.x > box.x + box.width + across ||
          box.x > other.x + other.width + across ||
          other.y > box.y + box.height + down ||
          box.y > other.y + other.height + down;
        if (!apart) found.push(other);
      }
    });
    return found;
  }

  private eachCell({ x, y, width, height }: Box, across: number, down: number, visit: (at: number) => void): void {
    const left = Math.max(0, Math.floor((x - across) / this.cell));
    const far = Math.min(this.columns - 1, (x + width + across) / this.cell);
    const low = Math.min(this.rows - 1, (y + height + down) / this.cell);
    for (let row = Math.max(0, Math.floor((y - down) / this.cell)); row <= low; row++) {
      for (let column = left; column <= far; column++) visit(row * this.columns + column);
    }
  }
}
