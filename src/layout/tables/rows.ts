import { right } from '../../domain/box.js';
import { type Cut, type Fragment, laneAt, ruledShare, type TableContents } from './cuts.js';
import { ABSENT, type Classifier } from './classifier.js';
import type { Phrase } from './phrases.js';
import { mean, median, sum } from '../statistics.js';
import { isValue, TextEnd, TextStart } from './text-shape.js';

/** What one baseline has in one column. */
interface ColumnText {
  column: number;
  y: number;
  first: Phrase;
  last: Phrase;
  figure: boolean;
}

interface Level {
  y: number;
  entries: ColumnText[];
  figures: number;
  /** The ruled row that it is in. */
  band: number;
}

/** A rule this close to a line's middle, in type heights, runs past a cell that is merged across it. */
const ON_RULE = 0.2;
/** How many lines up and down are searched for a column's next text. */
const REACH = 6;
/** A ruled row of text is seldom two rows, so it is split only above these log-odds. */
const MIN_TO_SPLIT_RULED_ROW = 2.5;
/** Lines closer than this many type heights are interleaved, and a step this many times the tightest is a wide one. */
const [INTERLEAVED, WIDE_STEP] = [0.85, 1.15];

function levelOf(fragments: Fragment[], columns: readonly Cut[], ruledRows: readonly Cut[]): Level {
  const entries: ColumnText[] = [];
  for (const { phrase, x, y } of fragments) {
    const column = laneAt(columns, x);
    const entry = entries.at(-1);
    if (entry?.column !== column) entries.push({ column, y, first: phrase, last: phrase, figure: phrase.figure });
    else {
      entry.last = phrase;
      entry.figure &&= phrase.figure;
    }
  }
  const y = mean(fragments, (fragment) => fragment.y);
  return { y, entries, figures: sum(entries, ({ figure }) => figure), band: laneAt(ruledRows, y) };
}

/** The room, in type heights, left on the upper line if the lower's first word moved up. Room means it did not wrap. */
export function roomLeft(upper: Phrase, lower: Phrase, upperWidth: number, columnWidth: number): number {
  return (columnWidth - upperWidth - lower.words[0]!.box.width) / upper.box.height;
}

/** Each column's nearest text from one level on, up or down, within its ruled row and `limit` levels. */
function nearestEntries(levels: readonly Level[], from: number, step: number, limit: number): Map<number, ColumnText> {
  const found = new Map<number, ColumnText>();
  for (let i = from, n = 0; n < limit && i >= 0 && levels[i]?.band === levels[from]!.band; i += step, n++) {
    for (const entry of levels[i]!.entries) if (!found.has(entry.column)) found.set(entry.column, entry);
  }
  return found;
}

/** Appends features that compare the texts above a gap with those below it in the same columns. */
function addColumnPairs(
  features: number[],
  above: Map<number, ColumnText>,
  below: Iterable<ColumnText>,
  widths: number[],
): void {
  let count = 0;
  let figures = 0;
  let mixed = 0;
  let continuing = 0;
  let starting = 0;
  let unwrapped = 0;
  let equations = 0;
  let closest = ABSENT;
  let alone = 0;
  for (const lower of below) {
    const upper = above.get(lower.column);
    if (!upper) {
      alone++;
      continue;
    }
    count++;
    closest = Math.min(closest, (lower.y - upper.y) / lower.first.box.height);
    if (isValue(upper.last) && isValue(lower.first)) figures++;
    else if (upper.figure || lower.figure) mixed++;
    if (lower.first.start <= TextStart.Bracket || upper.last.end === TextEnd.Open) continuing++;
    else if (!lower.figure) starting++;
    const width = right(upper.last.box) - upper.first.box.x;
    unwrapped += Number(!lower.figure && roomLeft(upper.last, lower.first, width, widths[lower.column]!) > 0.5);
    equations += Number(upper.last.equation && lower.first.equation);
  }
  features.push(
    count,
    count / widths.length,
    figures,
    figures / (count || 1),
    mixed,
    continuing,
    starting,
    unwrapped,
    equations,
  );
  features.push(closest, alone);
}

/** In how many columns one figure stands over another. One in brackets may belong to the figure above it. */
function stackedFigures(above: Map<number, ColumnText>, { entries }: Level): number {
  return sum(
    entries,
    ({ figure, column, first }) => figure && !!above.get(column)?.figure && first.start !== TextStart.Bracket,
  );
}

function addLevel(features: number[], level: Level | undefined, columns: readonly Cut[]): void {
  if (!level) return void features.push(-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1);
  const { entries, figures } = level;
  const { column, first, last } = entries[0]!;
  features.push(
    entries.length,
    entries.length / (columns.length - 1),
    figures,
    column,
    first.start,
    last.end,
    first.capitals,
  );
  features.push(
    mean(entries, (entry) => entry.first.bold),
    sum(entries, (entry) => entry.first.heading),
  );
  features.push(sum(entries, (entry) => entry.first.unit));
  features.push(
    sum(entries, (entry) => laneAt(columns, entry.first.box.x + 1) < laneAt(columns, right(entry.last.box) - 1)),
  );
}

/** The borders of a table's rows, from the top: its horizontal rules, and the gaps between lines that separate rows. */
export function findRows(contents: TableContents, columns: readonly Cut[], classify: Classifier): Cut[] {
  const { region, size, ruledRows } = contents;
  const { box } = region;
  const levels = contents.levels.map((fragments) => levelOf(fragments, columns, ruledRows));
  const widths = columns.slice(1).map(() => 0);
  const bands = ruledRows.slice(1).map(() => ({ first: Infinity, levels: 0, withFigures: 0, withStub: 0 }));
  for (const [index, { entries, band, figures }] of levels.entries()) {
    for (const { column, first, last } of entries) {
      const width = right(last.box) - first.box.x;
      if (width < columns[column + 1]!.at - columns[column]!.at) widths[column] = Math.max(widths[column]!, width);
    }
    const counts = bands[band]!;
    counts.first = Math.min(counts.first, index);
    counts.levels++;
    counts.withFigures += Number(figures > 0);
    counts.withStub += Number(entries[0]!.column === 0);
  }
  const pitch = (index: number): number =>
    index > 0 && index < levels.length ? (levels[index]!.y - levels[index - 1]!.y) / size : ABSENT;
  const pitches = levels.slice(1).map((_, index) => pitch(index + 1));
  const usual = median(pitches) ?? 0;
  const tightest = pitches.reduce((a, b) => (b > INTERLEAVED ? Math.min(a, b) : a), ABSENT);
  const used = bands.filter((band) => band.levels > 0);
  const shares = ruledRows.map((cut) => ruledShare(cut, box.x, right(box)));
  const table = [
    usual,
    tightest,
    mean(pitches, (other) => other > WIDE_STEP * tightest),
    widths.length,
    used.length,
    used.length / levels.length,
    mean(used, (band) => band.withFigures > 1),
    mean(levels, ({ figures }) => figures > 0),
    mean(levels, ({ entries }) => entries.length / widths.length),
    mean(columns, (cut) => cut.rules.length > 0),
  ];

  const cuts = [...ruledRows];
  let rowStart = 0;
  for (let index = 1; index < levels.length; index++) {
    const upper = levels[index - 1]!;
    const lower = levels[index]!;
    const band = bands[lower.band]!;
    const ceiling = ruledRows[lower.band]!.at;
    const floor = ruledRows[lower.band + 1]!.at;
    if (upper.y - ceiling < ON_RULE * size || floor - lower.y < ON_RULE * size) {
      rowStart = index;
      continue;
    }
    const row = nearestEntries(levels, index - 1, -1, Math.min(REACH, index - rowStart));
    if (lower.band > 0 && stackedFigures(row, lower) > 1) {
      cuts.push({ at: (upper.y + lower.y) / 2, rules: [] });
      rowStart = index;
      continue;
    }
    const gap = pitch(index);
    const features = [gap, gap / usual, gap / tightest, gap - pitch(index - 1), gap - pitch(index + 1), ...table];
    features.push(index, levels.length - index, index - rowStart, lower.band, index - band.first);
    features.push(band.first + band.levels - index, band.levels / levels.length, band.withFigures, band.withStub);
    features.push(shares[lower.band]!, shares[lower.band + 1]!, (upper.y - ceiling) / size, (floor - lower.y) / size);
    features.push((lower.entries[0]!.first.box.x - upper.entries[0]!.first.box.x) / size);
    for (let other = index - 2; other <= index + 1; other++)
      addLevel(features, other < 0 ? undefined : levels[other], columns);
    features.push(
      row.size / widths.length,
      sum([...row.values()], ({ figure }) => figure),
      Number(row.has(0)),
    );
    addColumnPairs(features, nearestEntries(levels, index - 1, -1, 1), lower.entries, widths);
    addColumnPairs(features, row, nearestEntries(levels, index, 1, 2).values(), widths);
    const allAbove = nearestEntries(levels, index - 1, -1, REACH);
    addColumnPairs(features, allAbove, nearestEntries(levels, index, 1, REACH).values(), widths);
    const over = { ...box, y: upper.y, height: 0 };
    const under = { ...box, y: lower.y, height: 0 };
    const boxed =
      used.length > 2 && band.levels < levels.length / 2 && band.withFigures < 2 && columns[1]!.rules.length > 0;
    if (classify('parts-rows', features, over, under) <= (boxed ? MIN_TO_SPLIT_RULED_ROW : 0)) continue;
    cuts.push({ at: (upper.y + lower.y) / 2, rules: [] });
    rowStart = index;
  }
  return cuts.sort((a, b) => a.at - b.at);
}
