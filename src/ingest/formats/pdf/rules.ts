import { type Box, centreY, transposed } from '../../../domain/box.js';
import { rulesByLevel } from '../../../domain/rule-levels.js';

// In points.
export const THICKEST_RULE = 3;
/** Tables are often drawn cell by cell, with a small square at each crossing. */
const WIDEST_BREAK = 1.6;
const SAME_LINE_TOLERANCE = 0.6;
/** Shorter strokes are ticks, dashes and the stems of outlined letters. */
const SHORTEST_RULE = 7;
const HAIRLINE = 0.5;

export function isRule({ width, height }: Box): boolean {
  const thickness = Math.min(width, height);
  return thickness <= THICKEST_RULE && Math.max(width, height) > Math.max(2, 3 * thickness);
}

const rounded = (value: number): number => Math.round(value * 10) / 10;

function joinHorizontal(pieces: Box[]): Box[] {
  const rules: Box[] = [];
  for (const track of rulesByLevel(pieces, SAME_LINE_TOLERANCE)) {
    let rule: Box | undefined;
    for (const piece of track.sort((a, b) => a.x - b.x)) {
      if (rule && piece.x < rule.x + rule.width + WIDEST_BREAK) {
        rule.width = rounded(Math.max(rule.width, piece.x + piece.width - rule.x));
        continue;
      }
      const height = rounded(Math.max(HAIRLINE, piece.height));
      rule = { x: rounded(piece.x), y: rounded(centreY(piece) - height / 2), width: rounded(piece.width), height };
      rules.push(rule);
    }
  }
  return rules;
}

/** Joins the pieces in which lines were drawn into whole lines. */
export function joinLines(pieces: readonly Box[]): Box[] {
  const level = pieces.filter((piece) => piece.width > piece.height);
  const upright = pieces.filter((piece) => piece.width <= piece.height);
  return [...joinHorizontal(level), ...joinHorizontal(upright.map(transposed)).map(transposed)];
}

export const withoutShortLines = (lines: readonly Box[]): Box[] =>
  lines.filter(({ width, height }) => Math.max(width, height) >= SHORTEST_RULE);
