/** A horizontal or vertical segment: its position on one axis, and its range on the other. */
export interface Segment {
  at: number;
  from: number;
  to: number;
}

/** The sweep divides the page into this many bins, each one or two points wide. */
const BINS = 512;
const bins = new Int32Array(BINS);

const binAt = (position: number, scale: number): number =>
  Math.max(0, Math.min(BINS - 1, Math.floor(position * scale)));

/**
 * For each query, the nearest target after it (1) or before it (-1) that overlaps it on the other axis. Both lists must
 * be sorted by `at`. A sweep from that side remembers the latest target in each bin.
 */
export function nearest<T extends Segment>(
  queries: readonly Segment[],
  targets: readonly T[],
  extent: number,
  side: 1 | -1,
): (T | undefined)[] {
  const found = new Array<T | undefined>(queries.length);
  if (targets.length === 0) return found;
  const scale = BINS / extent;
  // Each bin holds the number of the latest target that covered it, counted from 1 in the order of the sweep.
  const covered = bins.fill(0);
  let passed = 0;
  for (let i = 0; i < queries.length; i++) {
    const index = side < 0 ? i : queries.length - 1 - i;
    const query = queries[index]!;
    while (passed < targets.length) {
      const target = targets[side < 0 ? passed : targets.length - 1 - passed]!;
      if (side < 0 ? target.at >= query.at : target.at <= query.at) break;
      passed++;
      for (let at = binAt(target.from, scale), last = binAt(target.to, scale); at <= last; at++) covered[at] = passed;
    }
    let latest = 0;
    for (let at = binAt(query.from, scale), last = binAt(query.to, scale); at <= last; at++)
      if (covered[at]! > latest) latest = covered[at]!;
    if (latest) found[index] = targets[side < 0 ? latest - 1 : targets.length - latest];
  }
  return found;
}

/** The middle of a segment, as a segment without length. */
export const middleOf = ({ at, from, to }: Segment): Segment => ({ at, from: (from + to) / 2, to: (from + to) / 2 });
