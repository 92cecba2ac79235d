import { firstWhere } from '../../domain/first-where.js';
import { groupedBy } from '../../domain/grouped-by.js';
import { rememberedWith } from '../../domain/remembered.js';
import { observed, reached, upTo } from '../features/steps.js';
import { type FigureRow, LEVEL } from './figure-rows.js';
import { distinctLevels, type Lane, type SideLine } from './lanes.js';
import { endsOpen } from './line-content.js';
import type { ParameterTable } from './parameter-table.js';

/** A line that starts this much further in than another, in heights of type, is indented under it. */
export const INDENT = 0.4;

/** A line as it is seen from a row of figures. */
export interface View {
  line: SideLine;
  lane: Lane;
  /** The row's own lines in that lane. */
  own: readonly SideLine[];
  /** Those, and the lines between the row and this one. */
  nearer: readonly SideLine[];
}

type Landmark = 'figures' | 'names' | 'quantities' | 'symbols' | 'units';

/** Where a table's parameters begin. */
export interface Outline {
  lanes: readonly Lane[];
  /** How many of these come after the upper of two levels, as far as the lower. */
  between(landmark: Landmark, a: number, b: number): number;
  isAt(landmark: Landmark, level: number): boolean;
  /** Whether no other parameter begins between two levels, as the symbols tell, or else the names. */
  areTogether(a: number, b: number): boolean;
  /** Whether another line of the same parameter and lane sets one of a line's symbols. */
  isSetAgain(line: SideLine, lane: Lane): boolean;
}

export function outlineOf({ rows }: ParameterTable, lanes: readonly Lane[]): Outline {
  const levelsOf = (test: (line: SideLine, lane: Lane) => boolean): number[] =>
    distinctLevels(
      lanes.flatMap((lane) =>
        lane.lines.flatMap((line) =>
          test(line, lane) ? (line === line.owner.lines[0] ? line.owner.top : line.printed.level) : [],
        ),
      ),
    );
  const first = lanes.find(({ lines }) => lines.some(({ owner }) => owner.role === 'name'));
  const opensName = ({ owner, kind, printed, text }: SideLine, lane: Lane): boolean =>
    lane === first &&
    (kind === 'quantity' || kind === 'words') &&
    printed.start < lane.margin + INDENT &&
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
    return Math.max(0, firstWhere(own, (level) => level >= to) - firstWhere(own, (level) => level > from));
  };
  const between: Outline['between'] = (landmark, a, b) =>
    count(landmark, Math.min(a, b) + LEVEL, Math.max(a, b) + LEVEL);
  const areTogether: Outline['areTogether'] = (a, b) =>
    between(levels.symbols.length > levels.names.length / 2 ? 'symbols' : 'names', a, b) === 0;
  const settersIn = rememberedWith(({ lines }: Lane) =>
    groupedBy(
      lines
        .flatMap((line) => [...new Set(line.sets)].map((symbol) => ({ symbol, line })))
        .sort((a, b) => a.line.printed.level - b.line.printed.level),
      ({ symbol }) => symbol,
    ),
  );
  return {
    lanes,
    between,
    areTogether,
    isSetAgain: (line, lane) =>
      line.sets.some((symbol) => {
        const setters = settersIn(lane).get(symbol)!;
        const at = firstWhere(setters, (other) => other.line.printed.level >= line.printed.level);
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

const opening = (text: string): string =>
  /^\p{Ll}{2}/u.test(text)
    ? 'small'
    : /^[([]/.test(text)
      ? 'bracket'
      : /^\P{Ll}{6,}$/u.test(text)
        ? 'capitals'
        : 'plain';
const ending = (text: string): string => (endsOpen(text) ? 'open' : (/[,;:]$/.exec(text)?.[0] ?? 'closed'));

/** How a cell's lines match its rows of figures: as a list with a line for each, or as one text for all. */
function cellCues({ line }: View, row: FigureRow): string[] {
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
    ...observed({
      'above all figures': printed.level < levels[0]! - LEVEL,
      'below all figures': printed.level > levels.at(-1)! + LEVEL,
      centred:
        levels.length > 1 && Math.abs((lines[0]!.printed.level + lines.at(-1)!.printed.level) / 2 - middle) < LEVEL,
      'set once': line.sets.some((symbol) => !lines.some((other) => other !== line && other.sets.includes(symbol))),
      'set again': line.sets.some((symbol) => lines.some((other) => other !== line && other.sets.includes(symbol))),
    }),
  ];
}

/** Whether the line's row and the figures' row share their cells in the other columns, as the rows of one parameter do. */
function sharingCues({ line: { owner }, lane }: View, row: FigureRow, { lanes }: Outline): string[] {
  const at = Math.min(owner.last, Math.max(owner.first, row.first));
  return lanes.flatMap((other) => {
    const [theirs, ours] = [other.cells[at], other.cells[row.first]];
    const role = (theirs ?? ours)?.role;
    if (other === lane || !role || role === 'part') return [];
    if (at === row.first) return ours && ours.levels.length > 1 ? `${role} cell shared` : `${role} cell single`;
    return `${role} cell ${theirs === ours ? 'same' : !ours ? 'theirs' : theirs ? 'each' : 'ours'}`;
  });
}

/** What tells whether a line is about a row of figures. Most cues are told with the line's role, since each has its habits. */
export function lineCues(view: View, row: FigureRow, outline: Outline): string[] {
  const { line, lane, own, nearer } = view;
  const { owner, kind, printed, text } = line;
  const role = owner.role ?? 'stray';
  const rise = row.level - printed.level;
  const side = Math.abs(rise) < LEVEL ? 'level' : rise > 0 ? 'above' : 'below';
  const covers = owner.first <= row.last && owner.last >= row.first;
  const cell = !covers ? 'another' : owner.levels.length > 1 ? 'shared' : 'sole';
  const next = nearer.at(-1);
  const count = (landmark: Landmark): string =>
    `${landmark} ${upTo(outline.between(landmark, printed.level, row.level), 2)}`;
  const reset = line.sets.filter((symbol) => nearer.some(({ sets }) => sets.includes(symbol))).length;
  const indent = next
    ? compared(printed.start, Math.min(...nearer.map((other) => other.printed.start)), INDENT)
    : 'alone';
  const [upper, lower] = side === 'below' ? [next, line] : [line, next];
  const place = `${side} in ${cell}`;
  const isTogether = outline.areTogether(printed.level, row.level);
  const telling = [
    `${side} together ${isTogether}`,
    `together ${isTogether}, ${!line.sets.length ? kind : outline.isSetAgain(line, lane) ? 'set again' : 'set once'}`,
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
    ...telling,
    ...telling.map((cue) => `${role} ${covers} ${cue}`),
    `${side} ${count('figures')}`,
    `${side} ${count('units')}`,
    ...reached('distance', Math.abs(rise), [1, 1.7, 3, 6]),
    `${side} opens ${opening(text)}`,
    `${side} ends ${ending(text)}`,
    `${role} joint ${upper && ending(upper.text)} ${lower && opening(lower.text)}`,
    `own opens ${own[0] && opening(own[0].text)}`,
    ...(covers ? cellCues(view, row) : []),
    ...sharingCues(view, row, outline),
    ...observed({
      'at the margin': printed.start < lane.margin + INDENT,
      'own at the margin': own.some((other) => other.printed.start < lane.margin + INDENT),
      'short own': own.length && own.every((other) => other.text.length < 16),
      'fills its lane':
        printed.end > Math.max(...owner.lines.map((other) => other.printed.end), next?.printed.end ?? 0) - 2,
      'beside a name': outline.isAt('names', printed.level),
      'beside a symbol': outline.isAt('symbols', printed.level),
      'beside a unit': outline.isAt('units', printed.level),
      'row has a name': outline.isAt('names', row.level),
      'row has a symbol': outline.isAt('symbols', row.level),
      'row has a unit': outline.isAt('units', row.level),
      'figures have a unit': row.figures.some(({ figure }) => figure.ends.some((end) => 'unit' in end)),
    }),
  ];
}
