import { bottom, centreX, centreY, right } from '../../domain/box.js';
import type { Cluster } from './cluster.js';
import type { Segment } from './nearest.js';
import { Leader, type Phrase, phraseOf } from './phrases.js';
import { between, countBelow, median, sum } from '../statistics.js';
import { DOWN, LEFT, type PageGeometry, RIGHT, UP } from './page-geometry.js';

/** A border between two rows or two columns, with the rules that are drawn along it. */
export interface Cut {
  at: number;
  rules: Segment[];
}

/** A phrase, or a part of one that could be a cell of its own. */
export interface Fragment {
  phrase: Phrase;
  /** The whole phrase. */
  source: Phrase;
  x: number;
  y: number;
}

/** What is printed in a table's region. */
export interface TableContents {
  region: Cluster;
  /** The usual height of its type, which is the unit of the models' distances. */
  size: number;
  /** The fragments on each baseline: from the top, and then from the left. */
  levels: Fragment[][];
  /** The cuts that are drawn as rules, in order. The table's outer edges are included even if they have no rule. */
  ruledRows: Cut[];
  ruledColumns: Cut[];
}

// In heights of the type.
/** A space wider than this may separate two cells. Between figures, any space may. */
const WIDEST_PLAIN_SPACE = 0.45;
/** A table's outer rule may lie this far inside the box of its text. */
const INSIDE = 0.3;
/** No text fits between two rules that are closer than this. */
const SAME_CUT = 0.5;
const SHORTEST_RULE = 1;
/** The furthest that a table's outer rule lies from its text: beside it, and over or under it. */
const [WIDEST_MARGIN, TALLEST_MARGIN] = [20, 3];
/** How far horizontal rules may reach beyond the text and still mark the table's edge. */
const WIDEST_OVERHANG = 8;

const NUMERAL = /^[-–−+±($]*\.?\d[\d.,]*[%)*]*$/;

export function isRuledAt({ rules }: Cut, position: number): boolean {
  for (let i = 0; i < rules.length; i++) if (rules[i]!.from < position && position < rules[i]!.to) return true;
  return false;
}

/** The share of a stretch that a cut's rules cover. */
export const ruledShare = (cut: Cut, start: number, end: number): number =>
  Math.min(1, sum(cut.rules, ({ from, to }) => Math.max(0, Math.min(to, end) - Math.max(from, start))) / (end - start));

const atOf = ({ at }: Cut | Segment): number => at;

/** The index of the lane (a row or a column between two cuts) that holds a position. */
export const laneAt = (cuts: readonly Cut[], position: number): number =>
  Math.max(0, Math.min(cuts.length - 2, countBelow(cuts, position, atOf) - 1));

function addFragments(source: Phrase, fragments: Fragment[]): void {
  const { words, box } = source;
  if (source.leader === Leader.After)
    return void fragments.push({ phrase: source, source, x: centreX(box), y: centreY(box) });
  let start = 0;
  for (let end = 1; end <= words.length; end++) {
    const last = words[end - 1]!;
    const word = end < words.length ? words[end] : undefined;
    if (word && word.box.x - right(last.box) < WIDEST_PLAIN_SPACE * box.height) {
      const raised = word.box.height < 0.85 * box.height;
      if (raised || !NUMERAL.test(last.text) || !NUMERAL.test(word.text)) continue;
    }
    const phrase = end - start === words.length ? source : phraseOf(words.slice(start, end));
    fragments.push({ phrase, source, x: centreX(phrase.box), y: centreY(box) });
    start = end;
  }
}

/** The rule that closes the table on one side: the nearest beyond its text, with no other text before it. */
function outerEdge({ box, nodes }: Cluster, side: number, size: number): number | undefined {
  const edge = [box.x, right(box), box.y, bottom(box)][side]!;
  const outwards = side === LEFT || side === UP ? -1 : 1;
  let margin = (side < UP ? WIDEST_MARGIN : TALLEST_MARGIN) * size;
  let found: number | undefined;
  for (let i = 0; i < nodes.length; i++) {
    const rule = nodes[i]!.rules[side];
    const other = nodes[i]!.next[side];
    if (!rule || (other && outwards * ((side < UP ? other.x : other.y) - rule.at) < 0)) continue;
    const distance = outwards * (rule.at - edge);
    if (distance > -INSIDE * size && distance < margin) {
      margin = distance;
      found = rule.at;
    }
  }
  return found;
}

/** The edge of a table on a side without a vertical rule: where its horizontal rules end, if that is near the text. */
function ruleEnd({ box, nodes }: Cluster, side: number, size: number): number {
  const under = nodes.map(({ rules }) => rules[DOWN]).filter((rule) => rule && rule.at < bottom(box) + size);
  const ends = under.map((rule) => (side === LEFT ? rule!.from : rule!.to));
  const end = median(ends) ?? NaN;
  const overhang = side === LEFT ? box.x - end : end - right(box);
  const margin = overhang > 0 && overhang < WIDEST_OVERHANG * size ? overhang : 0;
  return side === LEFT ? box.x - margin : right(box) + margin;
}

function ruledCuts(rules: readonly Segment[], [start, end]: number[], [from, to]: number[], size: number): Cut[] {
  const cuts: Cut[] = [{ at: start!, rules: [] }];
  const last: Cut = { at: end!, rules: [] };
  for (const rule of between(rules, start! - 1, end! + 1, atOf)) {
    if (Math.min(rule.to, to!) - Math.max(rule.from, from!) < SHORTEST_RULE * size) continue;
    if (end! - rule.at < SAME_CUT * size) last.rules.push(rule);
    else if (rule.at - cuts.at(-1)!.at < SAME_CUT * size) cuts.at(-1)!.rules.push(rule);
    else cuts.push({ at: rule.at, rules: [rule] });
  }
  return [...cuts, last];
}

export function contentsOf(region: Cluster, geometry: PageGeometry): TableContents {
  const { size } = region;
  const levels = region.levels.map((level) => {
    const fragments: Fragment[] = [];
    level.forEach(({ phrase }) => addFragments(phrase, fragments));
    return fragments.sort((a, b) => a.x - b.x);
  });
  const down = [outerEdge(region, UP, size) ?? region.box.y, outerEdge(region, DOWN, size) ?? bottom(region.box)];
  const across = [LEFT, RIGHT].map((side) => outerEdge(region, side, size) ?? ruleEnd(region, side, size));
  const ruledRows = ruledCuts(geometry.horizontals, down, across, size);
  return { region, size, levels, ruledRows, ruledColumns: ruledCuts(geometry.verticals, across, down, size) };
}
