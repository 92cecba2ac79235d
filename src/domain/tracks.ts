import { type Box, centreY } from './box.js';

/** The pieces of horizontal rules, grouped by level: each group lies within `play` of its first and highest piece. */
export function tracksOf(pieces: readonly Box[], play: number): Box[][] {
  const tracks: Box[][] = [];
  const sorted = pieces.toSorted((a, b) => centreY(a) - centreY(b));
  for (let start = 0, end; start < sorted.length; start = end) {
    const level = centreY(sorted[start]!);
    for (end = start + 1; end < sorted.length && centreY(sorted[end]!) - level < play;) end++;
    tracks.push(sorted.slice(start, end));
  }
  return tracks;
}
