import { bottom, type Box, centreX, centreY, enclosing, overlapX, right } from '../domain/box.js';
import type { Line, Word } from '../domain/page.js';
import { flattened } from './flattened.js';
import { withMiddlesBetween } from './neighbours.js';
import type { Row } from './printed-rows.js';

// Distances are in heights of the ticks' type.
const MIN_TICKS = 3;
/** Neighbouring ticks are no further apart than this. */
const WIDEST_STEP = 16;
const TALLEST_GRAPH = 80;
/** The axes meet in a corner: the lowest tick of the vertical one is this near to the first of the horizontal one. */
const CORNER = 7;
/** The title of the horizontal axis stands this close under its ticks. */
const TITLE_REACH = 2.4;
/** A longer line inside a graph is a note, which is read with the text. */
const LONGEST_LABEL = 45;

/** A number, perhaps with a prefix or an exponent, or with the tick mark that OCR reads beside it. */
const TICK = /^([-−–+]?)(\d*[.,]?\d+)([kKMGmµμnp%]?)(?: [-−–]?\d)?[-–—]?$/;
const SCALES: Record<string, number> = { k: 1e3, K: 1e3, M: 1e6, G: 1e9, m: 1e-3, µ: 1e-6, μ: 1e-6, n: 1e-9, p: 1e-12 };
const CAPTION = /^(?:fig|abb|bild)/i;

/** A word or a line that could be a number on an axis. */
interface Tick {
  text: string;
  box: Box;
  value: number;
}

function tickOf({ text, box }: Word | Line): Tick | undefined {
  const parts = TICK.exec(text);
  if (!parts) return undefined;
  const sign = parts[1] && parts[1] !== '+' ? -1 : 1;
  return { text, box, value: Number(parts[2]!.replace(',', '.')) * sign * (parts[3] ? (SCALES[parts[3]] ?? 1) : 1) };
}

/** Whether values mostly rise or mostly fall. Powers of ten count too: without their exponents they all read "10". */
function isScale(ticks: readonly Tick[]): boolean {
  if (ticks.length < MIN_TICKS) return false;
  let trend = 0;
  for (let i = 1; i < ticks.length; i++) trend += Math.sign(ticks[i]!.value - ticks[i - 1]!.value);
  return Math.abs(trend) >= 0.6 * (ticks.length - 1) || ticks.every(({ text }) => text.startsWith('10'));
}

/** Whether a tick is too far from a run or reverses its direction, as when two graphs stand side by side. */
function endsRun(run: readonly Tick[], { box, value }: Tick): boolean {
  const last = run[run.length - 1]!;
  const turns = run.length > 1 && (last.value - run[run.length - 2]!.value) * (value - last.value) < 0;
  return turns || box.x - right(last.box) > WIDEST_STEP * box.height;
}

/** The runs of numbers side by side in a row. */
function horizontalAxes(row: Row): Tick[][] {
  const runs: Tick[][] = [];
  let run: Tick[] | undefined;
  for (let i = 0; i < row.length; i++) {
    const { words } = row[i]!;
    if (!words.every(({ text }) => TICK.test(text))) run = undefined;
    else {
      for (let j = 0; j < words.length; j++) {
        const tick = tickOf(words[j]!)!;
        if (run && !endsRun(run, tick)) run.push(tick);
        else runs.push((run = [tick]));
      }
    }
  }
  return runs.filter(isScale);
}

/** The numbers that stand over each other at the left end of a horizontal axis, from the bottom. */
function verticalAxis(numbers: readonly Line[], axis: Box): Tick[] {
  const size = axis.height;
  const ticks: Tick[] = [];
  const above = withMiddlesBetween(numbers, axis.y - TALLEST_GRAPH * size, centreY(axis));
  let last: Box | undefined;
  for (let i = above.length - 1; i >= 0; i--) {
    const { box } = above[i]!;
    const rise = centreY(last ?? axis) - centreY(box);
    if (rise > (last ? WIDEST_STEP : CORNER) * size) break;
    const aligned = last ? overlapX(box, last) > 0 : box.x < axis.x + size / 2 && right(box) > axis.x - CORNER * size;
    if (!aligned || rise <= 0.4 * size) continue;
    ticks.push(tickOf(above[i]!)!);
    last = box;
  }
  return isScale(ticks) ? ticks : [];
}

/** Finds the ticks, axis titles and curve labels of graphs. `lines` are sorted from the top, and grouped in `rows`. */
export function graphLabelsAmong(lines: readonly Line[], rows: readonly Row[]): Set<Line> {
  const numbers = lines.filter(({ text }) => TICK.test(text));
  const labels = new Set<Line>();
  if (numbers.length < MIN_TICKS) return labels;
  const axes = flattened(rows.map(horizontalAxes)).map((ticks) => ({ ticks, box: enclosing(ticks) }));
  for (const [i, { ticks, box: axis }] of axes.entries()) {
    const size = axis.height;
    // In a table, each row of numbers has another just over it.
    const stacked = ({ box }: { box: Box }): boolean =>
      axis.y - box.y < 3 * size && overlapX(box, axis) > axis.width / 2;
    if (axes.slice(Math.max(0, i - 2), i).some(stacked)) continue;
    const leftAxis = verticalAxis(numbers, axis);
    if (!leftAxis.length) continue;
    const plot = enclosing(ticks.concat(leftAxis));
    const inside = withMiddlesBetween(lines, plot.y, bottom(plot) + TITLE_REACH * size).filter(
      ({ box }) => centreX(box) > plot.x && centreX(box) < right(plot) + size,
    );
    // A table has numbers in its body too.
    const bodyNumbers = inside.filter(
      ({ text, box }) => TICK.test(text) && box.x > axis.x + size && bottom(box) < axis.y,
    );
    if (
      bodyNumbers.filter(({ box }) => leftAxis.some((tick) => Math.abs(tick.box.y - box.y) < size / 5)).length >=
      leftAxis.length
    )
      continue;
    for (const line of inside)
      if ((line.text.length <= LONGEST_LABEL || !/\p{L}/u.test(line.text)) && !CAPTION.test(line.text))
        labels.add(line);
  }
  return labels;
}
