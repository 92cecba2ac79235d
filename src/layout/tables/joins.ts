import { type Box, centreX, transposed } from '../../domain/box.js';
import { isRuledAt } from './cuts.js';
import type { Classifier } from './classifier.js';
import { Leader } from './phrases.js';
import { addSeam, furthestSlot, type Lane, overreach, type Seam, type SeamContext } from './seams.js';
import type { Axis, GridSlot } from './grid-slots.js';
import { mean, sum } from '../statistics.js';
import { isYear } from './text-shape.js';

/** The log-odds given without asking a model, as where a rule lies between two slots or a text crosses their border. */
const OBVIOUS = 10;
/** A text reaches into the next slot if it passes their border by this many type heights. */
const OVERREACH = 0.3;

/** Keeps two texts with empty slots between them in separate cells, by cutting where the join is least likely. */
function keptApart(joins: number[], { texts }: Lane): number[] {
  for (let slot = 0, last = -1; slot < texts.length; slot++) {
    if (!texts[slot]) continue;
    let weakest = slot;
    for (let cut = last + 1; cut < slot; cut++) if (joins[cut]! < joins[weakest]!) weakest = cut;
    if (last >= 0 && slot - last > 1 && joins[weakest]! < OBVIOUS) joins[weakest] = -OBVIOUS;
    last = slot;
  }
  return joins;
}

const fillOf = (slots: GridSlot[]): number[] => [
  mean(slots, ({ text }) => !!text),
  mean(slots, ({ figure }) => figure),
];

/** Whether the slots at a seam are one cell, if that can be told without a model. */
function obviousJoin(context: SeamContext, seam: Seam): boolean | undefined {
  const { index, cut } = seam;
  const { down } = context;
  const a = context.lanes[index]!.slots[seam.before]!;
  const b = context.lanes[index]!.slots[seam.after]!;
  const adjacent = a.text && b.text && seam.after - seam.before === 1;
  if (!adjacent && overreach(context, seam) > OVERREACH) return true;
  if (a.value && b.value && (down || b.figure)) return false;
  if (!down && a.fragments.at(-1)?.source.leader === Leader.After) return false;
  if (context.ruled[cut]! > 0) return undefined;
  if (adjacent)
    return !down && context.bothFilled[cut]! > 0.5 && a.fragments.at(-1)!.source !== b.fragments[0]!.source
      ? false
      : undefined;
  // Never widen a figure's cell on a guess: it could then be read as a minimum or maximum that it is not. A year in one
  // of the first two rows is a header.
  const mayGrow = ({ text, value, fragments }: GridSlot): boolean =>
    !!text && (!value || fragments[0]!.phrase.unit || (!down && index < 2 && isYear(fragments[0]!.phrase.text)));
  return mayGrow(a) || mayGrow(b) ? undefined : false;
}

/**
 * For each lane of `across` and each cut of `along` in it, the log-odds that the two slots there are one cell.
 * To join across, `along` is the columns; to join down, it is the rows.
 */
export function scoreJoins(along: Axis, across: Axis, down: boolean, size: number, classify: Classifier): number[][] {
  const lanes = across.lanes.map((slots, index): Lane => ({
    slots,
    texts: slots.map(({ text }) => (text && down ? transposed(text) : text)),
    walls: along.cuts.map((cut) => isRuledAt(cut, across.middles[index]!)),
  }));
  const ruled = along.cuts.map((_, cut) => mean(lanes, ({ walls }) => walls[cut]!));
  const bothFilled = along.cuts.map((_, cut) =>
    mean(lanes, ({ texts }) => cut > 0 && cut < texts.length && !!texts[cut] && !!texts[cut - 1]),
  );
  const edgeRuled = across.cuts.map((cut) => mean(along.middles, (middle) => isRuledAt(cut, middle)));
  const context = { along, across, down, size, lanes, ruled, bothFilled, edgeRuled, fills: along.lanes.map(fillOf) };
  const allRuled = mean(ruled, Number);

  return lanes.map((lane, index) => {
    const { slots, texts, walls } = lane;
    let own: number[] | undefined;
    let widest: number | undefined;
    const place = (slot: number): Box => {
      const text = texts[slot];
      const point = { x: text ? centreX(text) : along.middles[slot]!, y: across.middles[index]!, width: 0, height: 0 };
      return down ? transposed(point) : point;
    };
    const joins = walls.map((wall, cut) => {
      if (wall || cut === 0 || cut === slots.length) return -OBVIOUS;
      const before = furthestSlot(lane, cut - 1, -1, true);
      const seam = { index, cut, before, after: furthestSlot(lane, cut, 1, true) };
      // A neutral score, so that empty slots do not affect how far a wider cell beside them reaches.
      if (!texts[seam.before] && !texts[seam.after]) return 0;
      const obvious = obviousJoin(context, seam);
      if (obvious !== undefined) return obvious ? OBVIOUS : -OBVIOUS;
      own ??= [index, lanes.length - index, ...fillOf(slots), sum(texts, Boolean), mean(walls, Boolean), allRuled];
      widest ??= slots.reduce((width, { text }) => Math.max(width, text?.width ?? 0), 0);
      const features = own.slice();
      addSeam(features, context, seam, widest);
      return classify(down ? 'joins-down' : 'joins-across', features, place(cut - 1), place(cut));
    });
    return down ? joins : keptApart(joins, lane);
  });
}
