/** A callback for one run: the pixels of a row from `start` up to but not including `end`. */
type Visit<Result> = (row: number, start: number, end: number) => Result;

/** Runs of ink, row by row from the left. A page has a hundred thousand, which are too many for an object each. */
export class Runs {
  /** The row, start and end of each run. */
  values: Int32Array;
  count = 0;

  constructor(expected = 16) {
    this.values = new Int32Array(3 * expected);
  }

  add(row: number, start: number, end: number): void {
    const at = 3 * this.count++;
    if (at === this.values.length) this.grow();
    const { values } = this;
    values[at] = row;
    values[at + 1] = start;
    values[at + 2] = end;
  }

  forEach(visit: Visit<void>): void {
    const { values, count } = this;
    for (let at = 0; at < 3 * count; at += 3) visit(values[at]!, values[at + 1]!, values[at + 2]!);
  }

  filter(keep: Visit<boolean>): Runs {
    const kept = new Runs();
    this.forEach((row, start, end) => {
      if (keep(row, start, end)) kept.add(row, start, end);
    });
    return kept;
  }

  private grow(): void {
    const values = new Int32Array(2 * this.values.length + 3);
    values.set(this.values);
    this.values = values;
  }
}

/** One run as an object, for code that handles runs singly. */
export interface Run {
  row: number;
  start: number;
  end: number;
}

export function packed(list: readonly Run[]): Runs {
  const runs = new Runs(list.length);
  for (const { row, start, end } of list) runs.add(row, start, end);
  return runs;
}

export function unpacked(runs: Runs): Run[] {
  const list: Run[] = [];
  runs.forEach((row, start, end) => list.push({ row, start, end }));
  return list;
}
