import { type Box, centreY } from './box.js';

/** Groups pieces of horizontal rules by level. Each group lies within `tolerance` of its first, highest piece. */
export function rulesByLevel(pieces: readonly Box[], tolerance: number): Box[][] {
  const levels: Box[][] = [];
  const sorted = pieces.toSorted((a, b) => centreY(a) - centreY(b));
  for (let start = 0, end; start < sorted.length; start = end) {
    const level = centreY(sorted[start]!);
    for (end = start + 1; end < sorted.length && centreY(sorted[end]!) - level < tolerance;) end++;
    levels.push(sorted.slice(start, end));
  }
  return levels;
}
