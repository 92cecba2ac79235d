/** A horizontal or vertical stretch: where it lies on one axis, and what it covers of the other. */
export interface Segment {
  at: number;
  from: number;
  to: number;
}

/** A page is swept in this many lanes, each one or two points wide. */
const LANES = 512;
const lanes = new Int32Array(LANES);

const laneAt = (position: number, scale: number): number =>
  Math.max(0, Math.min(LANES - 1, Math.floor(position * scale)));

/**
 * For each of the `askers`, the nearest target that overlaps it on the other axis: after it (1) or before it (-1). Both
 * lists are sorted by `at`.
 * A sweep from that side keeps the latest target of every lane.
 */
export function nearest<T extends Segment>(
  askers: readonly Segment[],
  targets: readonly T[],
  extent: number,
  side: 1 | -1,
): (T | undefined)[] {
  const found = new Array<T | undefined>(askers.length);
  if (targets.length === 0) return found;
  const scale = LANES / extent;
  // Each lane holds the number of the latest target that covered it, counted from 1 in the order of the sweep.
  const covered = lanes.fill(0);
  let passed = 0;
  for (let i = 0; i < askers.length; i++) {
    const index = side < 0 ? i : askers.length - 1 - i;
    const asker = askers[index]!;
    while (passed < targets.length) {
      const target = targets[side < 0 ? passed : targets.length - 1 - passed]!;
      if (side < 0 ? target.at >= asker.at : target.at <= asker.at) break;
      passed++;
      for (let at = laneAt(target.from, scale), last = laneAt(target.to, scale); at <= last; at++) covered[at] = passed;
    }
    let latest = 0;
    for (let at = laneAt(asker.from, scale), last = laneAt(asker.to, scale); at <= last; at++)
      if (covered[at]! > latest) latest = covered[at]!;
    if (latest) found[index] = targets[side < 0 ? latest - 1 : targets.length - latest];
  }
  return found;
}

/** The middle of a segment, as a segment without length. */
export const middleOf = ({ at, from, to }: Segment): Segment => ({ at, from: (from + to) / 2, to: (from + to) / 2 });
