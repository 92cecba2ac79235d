import { bottom, type Box, centreX, centreY, right } from '../domain/box.js';
import type { RawPage } from '../domain/page.js';
import { flattened } from './flattened.js';
import { countBelow } from './statistics.js';
import { Strips } from './strips.js';
import { rulesByLevel } from '../domain/rule-levels.js';

/** Tables are often drawn one cell edge at a time. Pieces this close, in points, are one ruling line. */
const SAME_RULE = 2.5;

function joinedAcross(pieces: readonly Box[]): Box[] {
  return flattened(
    rulesByLevel(pieces, SAME_RULE / 2).map((level) => {
      const y = centreY(level[0]!);
      const rules: Box[] = [];
      for (const piece of level.sort((a, b) => a.x - b.x)) {
        const last = rules.at(-1);
        if (last && piece.x - right(last) < SAME_RULE) last.width = Math.max(last.width, right(piece) - last.x);
        else rules.push({ x: piece.x, y, width: piece.width, height: 0 });
      }
      return rules;
    }),
  );
}

/** The horizontal rules around a text. */
export interface Enclosure {
  /** The y of the nearest one over it and under it, or infinitely far where there is none. */
  ceiling: number;
  floor: number;
  /** Where the rules on both sides begin: the left edge of its table. */
  edge: number;
}

/** A page's ruling lines, indexed to find those that enclose a text. */
export class RuleIndex {
  private readonly pieces: readonly Box[];
  /** Whole horizontal rules, from the top. Few pages need them. */
  private levels: Box[] | undefined;
  private readonly verticals: Strips<Box>;

  constructor({ rules, height }: RawPage) {
    this.pieces = rules;
    const verticals = (this.verticals = new Strips(height));
    for (const rule of rules.filter((each) => each.height > each.width)) {
      for (let strip = verticals.indexAt(rule.y), last = verticals.indexAt(bottom(rule)); strip <= last; strip++)
        verticals.at(strip).push(rule);
    }
  }

  /** The x of the nearest vertical rule at the level `y`, to the right (1) or left (-1) of `x`. ±Infinity if none. */
  nextVertical(x: number, y: number, side: 1 | -1): number {
    const rules = this.verticals.at(this.verticals.indexAt(y));
    let nearest = Infinity;
    for (let i = 0; i < rules.length; i++) {
      const rule = rules[i]!;
      const at = side * centreX(rule);
      if (at > side * x && at < nearest && rule.y < y && bottom(rule) > y) nearest = at;
    }
    return side * nearest;
  }

  /** The horizontal rules that pass over and under the middle of a box within `reach`. */
  around(box: Box, reach: number): Enclosure {
    const levels = (this.levels ??= joinedAcross(this.pieces.filter((rule) => rule.width >= rule.height)));
    const x = centreX(box);
    const y = centreY(box);
    let ceiling = -Infinity;
    let floor = Infinity;
    let leftOver = Infinity;
    let leftUnder = Infinity;
    for (let i = countBelow(levels, y - reach, (rule) => rule.y); i < levels.length && levels[i]!.y < y + reach; i++) {
      const rule = levels[i]!;
      if (rule.x >= x || right(rule) <= x) continue;
      if (rule.y < y) {
        ceiling = rule.y;
        leftOver = Math.min(leftOver, rule.x);
      } else {
        floor = Math.min(floor, rule.y);
        leftUnder = Math.min(leftUnder, rule.x);
      }
    }
    const edge = Math.max(leftOver, leftUnder);
    return { ceiling, floor, edge: edge < Infinity ? edge : -Infinity };
  }
}
