import { bottom, type Box, centreY, enclosing, overlapX } from '../../domain/box.js';
import { flattened } from '../flattened.js';
import { type Phrase, phraseOf } from './phrases.js';
import { countBelow } from '../statistics.js';
import type { PageGeometry, PhraseNode } from './page-geometry.js';

// Distances are in heights of the type.
/** The furthest that a title or a note stands from its table, or from the line before. */
const WIDEST_STEP = 4;
/** The lines of one paragraph are closer than this. */
const WIDEST_LEADING = 0.7;
/** A title may start this far out to the left of a table. */
const OUTDENT = 4;
const SAME_LINE = 0.55;
/** The phrases looked at on each side, which bounds the work on a crowded page. */
const MAX_PHRASES = 200;

/** The phrases above (-1) or below (1) a table by line, the nearest first, up to the next table or a wide gap. */
export function linesBeside(
  box: Box,
  step: number,
  most: number,
  { nodes, size }: PageGeometry,
  taken: Set<PhraseNode>,
): Phrase[][] {
  const lines: Phrase[][] = [];
  let last = step < 0 ? box.y : bottom(box);
  const start = countBelow(nodes, last, ({ y }) => y) - Number(step < 0);
  for (let i = start; i >= 0 && i < nodes.length && Math.abs(i - start) < MAX_PHRASES; i += step) {
    const { phrase, y } = nodes[i]!;
    const outdented = phrase.box.x < box.x && phrase.box.x > box.x - OUTDENT * size && !taken.has(nodes[i]!);
    if (overlapX(phrase.box, box) <= 0 && !outdented) continue;
    const height = Math.max(size, phrase.box.height);
    if (taken.has(nodes[i]!) || Math.abs(y - last) > WIDEST_STEP * height) break;
    if (lines.length && Math.abs(y - centreY(lines.at(-1)![0]!.box)) < SAME_LINE * height) lines.at(-1)!.push(phrase);
    else if (lines.push([phrase]) === most + 1) return lines.slice(0, most);
    last = y;
  }
  return lines;
}

export const mergePhrases = (line: Phrase[]): Phrase =>
  line.length === 1
    ? line[0]!
    : phraseOf(flattened(line.toSorted((a, b) => a.box.x - b.box.x).map(({ words }) => words)));

/** Whether two lines are as close as those of one paragraph. */
export const follows = (upper: Phrase, lower: Phrase): boolean =>
  enclosing(lower.words).y - bottom(upper.box) < WIDEST_LEADING * lower.box.height;
