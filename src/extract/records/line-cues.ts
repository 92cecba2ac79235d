import { bisectFirst } from '../../domain/bisect.js';
import { groupedBy } from '../../domain/grouped-by.js';
import { memoizedByObject } from '../../domain/memoize.js';
import { flagCues, stepCues, upTo } from '../features/cues.js';
import { type FigureRow, LEVEL } from './figure-rows.js';
import { coversRow, distinctLevels, type SideColumn, type SideLine } from './side-columns.js';
import { endsOpen } from './line-content.js';
import type { ParameterTable } from './parameter-table.js';

/** A line that starts this much further in than another, in heights of type, is indented under it. */
export const INDENT = 0.4;

/** A candidate line, with its position relative to one row of figures. */
export interface LineView {
  line: SideLine;
  column: SideColumn;
  /** The lines of that column that are printed in the row itself. */
  own: readonly SideLine[];
  /** Those, and the lines between the row and this one. */
  nearer: readonly SideLine[];
}

type Landmark = 'figures' | 'names' | 'quantities' | 'symbols' | 'units';

/** The levels at which a table has figures, names, symbols and units. They show where each parameter begins. */
export interface Landmarks {
  columns: readonly SideColumn[];
  /** How many landmarks of one kind lie below the upper of two levels, down to and including the lower. */
  between(landmark: Landmark, a: number, b: number): number;
  isAt(landmark: Landmark, level: number): boolean;
  /** Whether two levels belong to one parameter. Symbols decide if the table has enough, and otherwise names do. */
  areTogether(a: number, b: number): boolean;
  /** Whether another line of the same parameter and column sets one of a line's symbols. */
  isSetAgain(line: SideLine, column: SideColumn): boolean;
}

export function landmarksOf({ rows }: ParameterTable, columns: readonly SideColumn[]): Landmarks {
  const levelOf = (line: SideLine): number => (line === line.owner.lines[0] ? line.owner.top : line.printed.level);
  const levelsOf = (test: (line: SideLine, column: SideColumn) => boolean): number[] =>
    distinctLevels(columns.flatMap((column) => column.lines.filter((line) => test(line, column)).map(levelOf)));
  const first = columns.find(({ lines }) => lines.some(({ owner }) => owner.role === 'name'));
  const opensName = ({ owner, kind, printed, text }: SideLine, column: SideColumn): boolean =>
    column === first &&
    (kind === 'quantity' || kind === 'words') &&
    printed.start < column.margin + INDENT &&
    (owner.lines[0]!.printed === printed || (owner.levels.length > 1 && /^\p{Lu}/u.test(text)));
  const levels: Record<Landmark, number[]> = {
    figures: distinctLevels(rows.map(({ level }) => level)),
    names: levelsOf(opensName),
    quantities: levelsOf(({ owner, kind }) => owner.role === 'name' && kind === 'quantity'),
    symbols: levelsOf(({ owner }) => owner.role === 'symbol'),
    units: levelsOf(({ owner }) => owner.role === 'unit'),
  };
  const count = (landmark: Landmark, from: number, to: number): number => {
    const own = levels[landmark];
    return Math.max(0, bisectFirst(own, (level) => level >= to) - bisectFirst(own, (level) => level > from));
  };
  const between: Landmarks['between'] = (landmark, a, b) =>
    count(landmark, Math.min(a, b) + LEVEL, Math.max(a, b) + LEVEL);
  const areTogether: Landmarks['areTogether'] = (a, b) =>
    between(levels.symbols.length > levels.names.length / 2 ? 'symbols' : 'names', a, b) === 0;
  const settersIn = memoizedByObject(({ lines }: SideColumn) => {
    const sorted = lines.toSorted((a, b) => a.printed.level - b.printed.level);
    const setters = sorted.flatMap((line) => [...new Set(line.sets)].map((symbol) => ({ symbol, line })));
    return groupedBy(setters, ({ symbol }) => symbol);
  });
  return {
    columns,
    between,
    areTogether,
    isSetAgain: (line, column) =>
      line.sets.some((symbol) => {
        const setters = settersIn(column).get(symbol)!;
        const at = bisectFirst(setters, (other) => other.line.printed.level >= line.printed.level);
        // If any is in the same parameter, so is the nearest above or below.
        return setters
          .slice(Math.max(0, at - 1), at + 2)
          .some((other) => other.line !== line && areTogether(other.line.printed.level, line.printed.level));
      }),
    isAt: (landmark, level) => count(landmark, level - LEVEL, level + LEVEL) > 0,
  };
}

const compared = (a: number, b: number, slack = 0): string =>
  a < b - slack ? 'less' : a > b + slack ? 'more' : 'same';

function opening(text: string): string {
  if (/^\p{Ll}{2}/u.test(text)) return 'small';
  if (/^[([]/.test(text)) return 'bracket';
  return /^\P{Ll}{6,}$/u.test(text) ? 'capitals' : 'plain';
}

const ending = (text: string): string => (endsOpen(text) ? 'open' : (/[,;:]$/.exec(text)?.[0] ?? 'closed'));

/** How a cell's lines match its rows of figures: as a list with a line for each, or as one text for all. */
function cellCues({ line }: LineView, row: FigureRow): string[] {
  const { owner, kind, printed } = line;
  const { lines, levels } = owner;
  const nearest = levels.reduce(
    (a, b) => (Math.abs(b - printed.level) < Math.abs(a - printed.level) ? b : a),
    Infinity,
  );
  const middle = (levels[0]! + levels.at(-1)!) / 2;
  const alike = lines.filter((other) => other.kind === kind).length;
  return [
    `lines ${compared(lines.length, levels.length)} than figures`,
    `${kind} lines ${compared(alike, levels.length)} than figures`,
    `line ${upTo(lines.indexOf(line), 2)} of ${upTo(lines.length, 3)}`,
    `nearest figures own ${Math.abs(nearest - row.level) < LEVEL}`,
    ...flagCues({
      'above all figures': printed.level < levels[0]! - LEVEL,
      'below all figures': printed.level > levels.at(-1)! + LEVEL,
      centred:
        levels.length > 1 && Math.abs((lines[0]!.printed.level + lines.at(-1)!.printed.level) / 2 - middle) < LEVEL,
      'set once': line.sets.some((symbol) => !lines.some((other) => other !== line && other.sets.includes(symbol))),
      'set again': line.sets.some((symbol) => lines.some((other) => other !== line && other.sets.includes(symbol))),
    }),
  ];
}

/** Whether the line's row shares cells with the figures' row in other columns, as the rows of one parameter do. */
function sharingCues({ line: { owner }, column }: LineView, row: FigureRow, { columns }: Landmarks): string[] {
  const at = Math.min(owner.last, Math.max(owner.first, row.first));
  return columns.flatMap((other) => {
    const [theirs, ours] = [other.cells[at], other.cells[row.first]];
    const role = (theirs ?? ours)?.role;
    if (other === column || !role || role === 'part') return [];
    if (at === row.first) return ours && ours.levels.length > 1 ? `${role} cell shared` : `${role} cell single`;
    return `${role} cell ${theirs === ours ? 'same' : !ours ? 'theirs' : theirs ? 'each' : 'ours'}`;
  });
}

/**
 * The features for "does this line describe this row?". Most are paired with the line's role, since names, conditions
 * and units are each laid out differently. The shipped network was trained on these exact strings.
 */
export function lineCues(view: LineView, row: FigureRow, landmarks: Landmarks): string[] {
  const { line, column, own, nearer } = view;
  const { owner, kind, printed, text } = line;
  const role = owner.role ?? 'stray';
  const rise = row.level - printed.level;
  const side = Math.abs(rise) < LEVEL ? 'level' : rise > 0 ? 'above' : 'below';
  const covers = coversRow(owner, row);
  const cell = !covers ? 'another' : owner.levels.length > 1 ? 'shared' : 'sole';
  const next = nearer.at(-1);
  const count = (landmark: Landmark): string =>
    `${landmark} ${upTo(landmarks.between(landmark, printed.level, row.level), 2)}`;
  const reset = line.sets.filter((symbol) => nearer.some(({ sets }) => sets.includes(symbol))).length;
  const indent = next
    ? compared(printed.start, Math.min(...nearer.map((other) => other.printed.start)), INDENT)
    : 'alone';
  const [upper, lower] = side === 'below' ? [next, line] : [line, next];
  const place = `${side} in ${cell}`;
  const isTogether = landmarks.areTogether(printed.level, row.level);
  const mainCues = [
    `${side} together ${isTogether}`,
    `together ${isTogether}, ${!line.sets.length ? kind : landmarks.isSetAgain(line, column) ? 'set again' : 'set once'}`,
    `${kind} over ${own[0]?.kind}`,
    `${kind} indented ${indent}`,
    `${side} with figures ${line.hasFigures}`,
    `${kind} over ${own[0]?.kind}, indented ${indent}, with figures ${line.hasFigures}`,
    `${side} ${count('names')}`,
    `${side} ${count('quantities')}`,
    `${side} ${count('symbols')}`,
    `${kind} again ${nearer.some((other) => other.kind === kind)}`,
    `reset ${!line.sets.length ? 'nothing' : compared(reset, line.sets.length) + upTo(reset, 1)}`,
    `${side} past ${upTo(nearer.length - own.length, 2)}, own ${own.length > 0}`,
  ];
  return [
    role,
    place,
    `${role} ${kind}`,
    `${role} ${place}`,
    `${kind} ${place} ${line.hasFigures}`,
    ...mainCues,
    ...mainCues.map((cue) => `${role} ${covers} ${cue}`),
    `${side} ${count('figures')}`,
    `${side} ${count('units')}`,
    ...stepCues('distance', Math.abs(rise), [1, 1.7, 3, 6]),
    `${side} opens ${opening(text)}`,
    `${side} ends ${ending(text)}`,
    `${role} joint ${upper && ending(upper.text)} ${lower && opening(lower.text)}`,
    `own opens ${own[0] && opening(own[0].text)}`,
    ...(covers ? cellCues(view, row) : []),
    ...sharingCues(view, row, landmarks),
    ...flagCues({
      'at the margin': printed.start < column.margin + INDENT,
      'own at the margin': own.some((other) => other.printed.start < column.margin + INDENT),
      'short own': own.length && own.every((other) => other.text.length < 16),
      'fills its lane':
        printed.end > Math.max(...owner.lines.map((other) => other.printed.end), next?.printed.end ?? 0) - 2,
      'beside a name': landmarks.isAt('names', printed.level),
      'beside a symbol': landmarks.isAt('symbols', printed.level),
      'beside a unit': landmarks.isAt('units', printed.level),
      'row has a name': landmarks.isAt('names', row.level),
      'row has a symbol': landmarks.isAt('symbols', row.level),
      'row has a unit': landmarks.isAt('units', row.level),
      'figures have a unit': row.figures.some(({ figure }) => figure.ends.some((end) => 'unit' in end)),
    }),
  ];
}
