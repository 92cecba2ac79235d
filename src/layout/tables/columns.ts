import { bottom, right } from '../../domain/box.js';
import { flattened } from '../flattened.js';
import type { Split } from './cluster.js';
import { type Cut, type Fragment, isRuledAt, laneAt, ruledShare, type TableContents } from './cuts.js';
import { withObviousCuts } from './obvious-columns.js';
import { ABSENT, type Classifier } from './classifier.js';
import { countBelow, mean, median, sum } from '../statistics.js';
import { isValue, TextStart } from './text-shape.js';
import { type Valley, valleysAmong } from './valleys.js';

/** Edges that differ by less than this many type heights are aligned. */
const ALIGNED = 0.2;
/** The lines from the top that may be the header. */
const HEADER_LEVELS = 3;

/** The share of the fragments that are aligned with the median position. */
function alignedShare(fragments: Fragment[], positionOf: (fragment: Fragment) => number, size: number): number {
  const positions = fragments.map(positionOf);
  const usual = median(positions)!;
  return mean(positions, (position) => Math.abs(position - usual) < ALIGNED * size);
}

function addSide(features: number[], fragments: Fragment[], size: number): void {
  features.push(
    fragments.length,
    mean(fragments, ({ phrase }) => phrase.figure),
    mean(fragments, ({ phrase }) => phrase.box.width / size),
    mean(fragments, ({ phrase }) => phrase.start === TextStart.LowerCase),
    mean(fragments, ({ phrase }) => phrase.start === TextStart.Bracket),
    mean(fragments, ({ phrase }) => phrase.start >= TextStart.Numbering || /^[$€£=±<>]$/.test(phrase.text)),
    mean(fragments, ({ phrase }) => phrase.equation),
    mean(fragments, ({ phrase }) => phrase.unit),
    sum(fragments, ({ phrase }) => phrase.heading),
    alignedShare(fragments, ({ phrase }) => phrase.box.x, size),
    alignedShare(fragments, ({ phrase }) => right(phrase.box), size),
    alignedShare(fragments, ({ x }) => x, size),
  );
}

/** Features of how the lines behave at a gap at x. `start` and `end` bound the two columns that it would separate. */
function lineFeatures({ levels, size }: TableContents, x: number, start: number, end: number, walls: Cut[]): number[] {
  const [before, after, gaps]: [Fragment[], Fragment[], number[]] = [[], [], []];
  let [both, split, thousands, crossing, crossingLow, crossingAlone, walled] = [0, 0, 0, 0, 0, 0, 0];
  let [apart, values] = [0, 0];
  let [firstBefore, firstAfter, firstBoth, firstCrossing] = [ABSENT, ABSENT, ABSENT, ABSENT];
  for (let row = 0; row < levels.length; row++) {
    const level = levels[row]!;
    const index = countBelow(level, x, (fragment) => fragment.x);
    const a = index ? level[index - 1] : undefined;
    const b = level[index];
    if ((a && right(a.phrase.box) > x) || (b && b.phrase.box.x < x)) {
      crossing++;
      crossingLow += Number(row >= HEADER_LEVELS);
      crossingAlone += Number(level.length === 1);
      firstCrossing = Math.min(firstCrossing, row);
      continue;
    }
    const isNear = a !== undefined && right(a.phrase.box) > start;
    const far = b !== undefined && b.phrase.box.x < end;
    if (isNear && before.push(a!) === 1) firstBefore = row;
    if (far && after.push(b!) === 1) firstAfter = row;
    if (!a || !b) continue;
    gaps.push((b.phrase.box.x - right(a.phrase.box)) / size);
    if (a.x > walls[0]!.at && b.x < walls[1]!.at && a.source !== b.source) {
      apart++;
      values += Number(isValue(a.phrase) && isValue(b.phrase));
    }
    if (!isNear || !far) continue;
    both++;
    firstBoth = Math.min(firstBoth, row);
    walled += Number(walls.every((wall) => isRuledAt(wall, a.y)));
    split += Number(a.source === b.source);
    thousands += Number(a.source === b.source && /^\d{3}\b/.test(b.phrase.text) && /^\D?\d{1,3}$/.test(a.phrase.text));
  }
  const features = [both, both / levels.length, both / Math.max(1, Math.min(before.length, after.length))];
  for (const count of [split, thousands, walled]) features.push(both ? count / both : -1);
  features.push(crossing / levels.length, crossingLow, crossingAlone, (crossing - crossingAlone) / (both + 1));
  features.push(
    firstBefore,
    firstAfter,
    firstBoth,
    firstCrossing,
    before.length / levels.length,
    after.length / levels.length,
  );
  features.push(apart, apart / levels.length, values / levels.length);
  features.push(
    gaps.length / levels.length,
    median(gaps) ?? 0,
    gaps.reduce((a, b) => Math.min(a, b), ABSENT),
  );
  addSide(features, before, size);
  addSide(features, after, size);
  return features;
}

/** The borders of a table's columns, from the left: its vertical rules, and the white space that separates columns. */
export function findColumns(contents: TableContents, classify: Classifier): Cut[] {
  const { region, size, levels, ruledColumns, ruledRows } = contents;
  const { box } = region;
  const valleys = valleysAmong(flattened(levels), size);
  const shares = ruledColumns.map((cut) => ruledShare(cut, box.y, bottom(box)));
  const fullRules = sum(shares.slice(1, -1), (share) => share > 0.5);
  const clear = sum(valleys, ({ depth }) => depth <= levels.length / 10);
  const cuts = [...ruledColumns];
  const rejected: Split[] = [];
  for (const [index, valley] of valleys.entries()) {
    const { from, to, depth } = valley;
    const x = (from + to) / 2;
    const lane = laneAt(ruledColumns, x);
    const walls = ruledColumns.slice(lane, lane + 2) as [Cut, Cut];
    if (walls[0].at > from - ALIGNED * size || walls[1].at < to + ALIGNED * size) continue;
    // The columns on its two sides reach to the next valleys that are about as deep.
    const bounds = (other: Valley): boolean => other.depth <= depth + levels.length / 10;
    let [first, last] = [index - 1, index + 1];
    let { peakBefore, peakAfter } = valley;
    while (first >= 0 && !bounds(valleys[first]!)) peakBefore = Math.max(peakBefore, valleys[first--]!.peakBefore);
    while (last < valleys.length && !bounds(valleys[last]!))
      peakAfter = Math.max(peakAfter, valleys[last++]!.peakAfter);
    const start = Math.max(walls[0].at, valleys[first]?.to ?? -Infinity);
    const end = Math.min(walls[1].at, valleys[last]?.from ?? Infinity);
    const features = lineFeatures(contents, x, start, end, walls);
    features.push(depth, depth / Math.min(peakBefore, peakAfter), peakBefore - depth, peakAfter - depth);
    features.push((to - from) / size, (from - start) / size, (end - to) / size, levels.length);
    features.push(
      (valleys[first]?.depth ?? 0) - depth,
      (valleys[last]?.depth ?? 0) - depth,
      first + 1,
      valleys.length - last,
    );
    features.push(
      fullRules,
      fullRules / (clear + 1),
      shares[lane]!,
      shares[lane + 1]!,
      ruledRows.length / levels.length,
    );
    features.push((from - walls[0].at) / size, (walls[1].at - to) / size);
    // Rules under a header, or under some rows only, often start or stop at a column's border.
    const isNear = (position: number): boolean => position > from - size && position < to + size;
    features.push(sum(ruledRows, ({ rules }) => rules.some((rule) => isNear(rule.from) || isNear(rule.to))));
    const score = classify('parts-columns', features, { ...box, x, width: 0 });
    if (score > 0) cuts.push({ at: x, rules: [] });
    else rejected.push({ at: x, score });
  }
  return withObviousCuts(cuts, rejected, levels);
}
