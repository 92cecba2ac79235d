import { type Box, right } from '../../domain/box.js';
import { isRuledAt } from './cuts.js';
import { ABSENT } from './classifier.js';
import { roomLeft } from './rows.js';
import type { Axis, GridSlot } from './grid-slots.js';
import { sum } from '../statistics.js';
import { kindOf } from './text-shape.js';

/** How many slots to each side a centred text is tried over. */
const REACH = 8;

/** One row, when slots are joined across. When they are joined down: one column, transposed to read like a row. */
export interface Lane {
  slots: GridSlot[];
  texts: (Box | undefined)[];
  /** Whether there is a rule at each cut. */
  walls: boolean[];
}

/** The furthest slot from `index` in one direction before a rule intervenes. With `toText`, it stops at a text. */
export function furthestSlot({ texts, walls }: Lane, index: number, step: number, toText: boolean): number {
  for (let steps = 0; steps < 3 * REACH && !(toText && texts[index]); steps++, index += step) {
    if (index + step < 0 || index + step >= texts.length || walls[step > 0 ? index + 1 : index]) break;
  }
  return index;
}

/** How far a text is off-centre in the best span of free slots around it: with the slot `target`, and without. */
function centringErrors(
  lane: Lane,
  { cuts, middles }: Axis,
  index: number,
  target: number,
): Record<'within' | 'without', number> {
  const { x, width } = lane.texts[index]!;
  const free = (step: number): number => {
    let end = index;
    while (
      Math.abs(end - index) < REACH &&
      end + step >= 0 &&
      end + step < lane.texts.length &&
      !lane.texts[end + step]
    ) {
      if (lane.walls[step > 0 ? end + 1 : end]) break;
      end += step;
    }
    return end;
  };
  const best = { within: ABSENT * ABSENT, without: ABSENT * ABSENT };
  for (let start = free(-1), last = free(1); start <= index; start++) {
    for (let end = index; end <= last; end++) {
      const byCuts = Math.abs(cuts[start]!.at + cuts[end + 1]!.at - 2 * x - width);
      const byTexts = start === end ? byCuts : Math.abs(middles[start]! + middles[end]! - 2 * x - width);
      const error = Math.min(byCuts, byTexts) / 2;
      if (start <= target && target <= end) best.within = Math.min(best.within, error);
      else best.without = Math.min(best.without, error);
    }
  }
  return best;
}

/** Appends the features of the nearest text on one side of a cut, starting from the slot `index`. */
function addText(features: number[], lane: Lane, along: Axis, index: number, step: number, size: number): void {
  const end = furthestSlot(lane, index, step, false);
  const found = furthestSlot(lane, index, step, true);
  const stretch = lane.texts.slice(Math.min(index, end), Math.max(index, end) + 1);
  const wall = step > 0 ? end + 1 : end;
  features.push(stretch.length, sum(stretch, Boolean), Number(lane.walls[wall]));
  const text = lane.texts[found];
  if (!text) return void features.push(ABSENT, -1, -1, -1, -1, -1, -1, -1, -1, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT);
  const { fragments, figure } = lane.slots[found]!;
  const first = fragments[0]!.phrase;
  const last = fragments.at(-1)!.phrase;
  const { within, without } = centringErrors(lane, along, found, index - step);
  features.push(Math.abs(found - index), Math.abs(found - end), text.width / size, Number(figure), first.start);
  features.push(last.end, Number(first.bold), kindOf(first), Number(first.equation));
  features.push(within / size, without / size, (within - without) / size);
  features.push((text.x + text.width / 2 - along.middles[found]!) / size, (text.x - along.cuts[found]!.at) / size);
}

/** What the seams of one direction share: a table's rows or columns, and statistics about them. */
export interface SeamContext {
  along: Axis;
  across: Axis;
  down: boolean;
  size: number;
  lanes: Lane[];
  /** For each cut of `along`, the share of the lanes that have a rule there, and that have a text on both sides. */
  ruled: number[];
  bothFilled: number[];
  /** For each cut of `across`, the share of it that is ruled. */
  edgeRuled: number[];
  /** For each lane of `along`, the shares of its slots that hold text and figures. */
  fills: number[][];
}

/** A place where two slots might be joined: a cut in lane `index`, and the slots of the nearest texts on each side. */
export interface Seam {
  index: number;
  cut: number;
  before: number;
  after: number;
}

/** How far the texts beside a seam reach over it, in type heights. */
export function overreach({ along, lanes, size }: SeamContext, { index, cut, before, after }: Seam): number {
  const { at } = along.cuts[cut]!;
  const a = lanes[index]!.texts[before];
  const b = lanes[index]!.texts[after];
  return Math.max(-ABSENT, a ? (right(a) - at) / size : -ABSENT, b ? (at - b.x) / size : -ABSENT);
}

/** Adds the features of a seam. `widest` is the widest text of its lane. */
export function addSeam(features: number[], context: SeamContext, seam: Seam, widest: number): void {
  const { along, across, lanes, size } = context;
  const { index, cut, before, after } = seam;
  const lane = lanes[index]!;
  const { at } = along.cuts[cut]!;
  const a = lane.texts[before];
  const b = lane.texts[after];
  features.push(context.bothFilled[cut]!, cut, lane.slots.length - cut, context.ruled[cut]!, overreach(context, seam));
  features.push(...context.fills[cut - 1]!, ...context.fills[cut]!);
  for (let flank = index; flank <= index + 1; flank++) {
    const other = flank === 0 ? undefined : lanes[flank === index ? index - 1 : flank];
    if (other) features.push(Number(other.walls[cut]), Number(!!other.texts[cut - 1]) + 2 * Number(!!other.texts[cut]));
    else features.push(-1, -1);
    const edge = across.cuts[flank]!;
    const covered =
      +isRuledAt(edge, along.middles[cut - 1]!) + +isRuledAt(edge, at) + +isRuledAt(edge, along.middles[cut]!);
    features.push(context.edgeRuled[flank]!, covered);
  }
  // A rule under a heading that covers just some columns shows which it heads.
  const under = across.cuts[index + 1]!.rules.find(({ from, to }) => from < at && at < to);
  for (const text of [a, b])
    features.push(under && text ? Math.abs(under.from + under.to - text.x - right(text)) / size : ABSENT);
  addText(features, lane, along, cut - 1, -1, size);
  addText(features, lane, along, cut, 1, size);
  if (!a || !b) return void features.push(ABSENT, -1, ABSENT, ABSENT, ABSENT);
  const last = lane.slots[before]!.fragments.at(-1)!;
  const first = lane.slots[after]!.fragments[0]!;
  const ends =
    along.cuts[furthestSlot(lane, before, -1, false)]!.at + along.cuts[furthestSlot(lane, after, 1, false) + 1]!.at;
  features.push(
    (b.x - right(a)) / size,
    Number(last.source === first.source),
    Math.abs(ends - a.x - right(b)) / 2 / size,
  );
  features.push(roomLeft(last.phrase, first.phrase, last.phrase.box.width, widest), (b.y - a.y) / size);
}
