import { enclosing } from '../../domain/box.js';
import type { CellLine } from '../../domain/table.js';
import { parseUnit } from '../../values/unit.js';
import { flagCues, upTo } from '../features/cues.js';
import { shapeOf } from './column-features.js';
import type { Draft } from './draft.js';
import type { FigureRow } from './figure-rows.js';
import { coversRow, type SideLine } from './side-columns.js';
import { contentOf } from './line-content.js';
import { defaultLimit, type Limits, limitsOf, unitOfParameter } from './parameter-limits.js';
import { meaningOf, type RowMeaning } from './parameter-meaning.js';
import type { ParameterTable } from './parameter-table.js';
import { isPlaceholder, withLimitApart } from './printed-figure.js';
import { testConditionsOf } from './test-conditions.js';

/** A row of figures, with the lines and the section that were chosen for it. */
export interface ResolvedRow {
  row: FigureRow;
  /** The lines that are about it, by column and then from the top. */
  lines: readonly SideLine[];
  section?: string;
}

/** The heading that determines a row's section: the last one across its table, or else one over its columns. */
export const headingOf = ({ grid }: ParameterTable, row: FigureRow): string | undefined =>
  grid.rows[row.first]!.group ?? grid.banners[row.groups[0]!.columns[0]!];

/** Halved for a scanned figure that starts with a point, which is just as likely the last dot of a leader. */
const ocrConfidenceOf = ({ text, confidence }: CellLine): number =>
  confidence < 1 && /^\.\d+ ?\p{L}/u.test(text) ? confidence / 2 : confidence;

function orderCue({ min, typ, max }: Limits): string {
  const numbers = [min, typ, max].filter((limit) => typeof limit === 'number');
  const rises = (list: number[]): boolean => list.every((each, i) => !i || each >= list[i - 1]!);
  return numbers.length < 2 ? 'one number' : `in order ${rises(numbers) || rises(numbers.map(Math.abs))}`;
}

function cuesOf(
  table: ParameterTable,
  { row, lines }: ResolvedRow,
  meaning: RowMeaning,
  limits: Limits,
  models: readonly string[],
): string[] {
  const { grid, roles, groups, isTransposed } = table;
  const { figures } = row;
  const { name, symbol, conditions, heading, parts } = meaning;
  const { cells } = grid.rows[row.first]!;
  const placeOf = ({ owner }: SideLine): string =>
    !coversRow(owner, row) ? 'nearby' : owner.levels.length > 1 ? 'shared' : 'own';
  const sourcesOf = (role: string): string[] => [
    ...new Set(lines.filter(({ owner }) => owner.role === role).map((line) => `${role} ${placeOf(line)}`)),
  ];
  const unit = limits.unit ? `known ${!!parseUnit(limits.unit)}` : `lacking, column ${roles.includes('unit')}`;
  return [
    ...['name', 'symbol', 'unit', 'conditions'].flatMap(sourcesOf),
    `name of ${name ? contentOf(name).kind : 'nothing'}, symbol ${!!symbol}`,
    `unit ${unit}`,
    `groups ${upTo(groups.length, 4)}, ${heading ? shapeOf(heading) : parts.length ? 'of parts' : 'unnamed'}`,
    `limits ${figures.map(({ role }) => role).join(' ')}`,
    orderCue(limits),
    ...flagCues({
      transposed: isTransposed,
      stacked: figures.some(({ cell }) => cell.lines.length > 1),
      merged: figures.some(({ cell }) => cell.columnSpan > 1 || cell.rowSpan > 1),
      'under several limits': figures.some(({ role, column }) => role !== roles[column]),
      marked: figures.some(({ line }) => line.marks),
      'range under a limit': figures.some(({ role, figure }) => role !== 'value' && figure.ends.length > 1),
      'unread beside': row.unread,
      'for parts': parts.length,
      'a part without a cell': parts.length && groups.some(({ columns }) => columns.every((column) => !cells[column])),
      'one of several parts unknown': !parts.length && models.length > 1,
      'name in lower case': /^\p{Ll}/u.test(name),
      'number in name': /\d/.test(name),
      'long name': name.length > 60,
      'loose number in conditions': /(?:^|[^=≤≥<>±+−–\s\w.(-]\s*|\d \d)\d/.test(conditions),
      'unheaded figures': figures.some(({ column }) => !grid.headers[column]!.length),
      'unused column': cells.some((cell, column) => cell && !roles[column] && !isPlaceholder(cell.text)),
    }),
  ];
}

/** Corrects a thermal section: volts and amperes are not thermal, even under a title that covers both. */
function sectionAmongThermal(unit: string | undefined, title: string): string {
  if (unit !== 'V' && unit !== 'A') return 'thermal';
  return /rating/i.test(title) ? 'absolute' : 'characteristics';
}

/** The parameter of one row of figures. Undefined if it has no name, or its figures do not fit together. */
export function parameterDraft(table: ParameterTable, read: ResolvedRow, models: readonly string[]): Draft | undefined {
  const { grid } = table;
  const { row, lines } = read;
  const meaning = meaningOf(table, row, lines, models);
  const { name, conditions, parts, packages } = meaning;
  const symbol = meaning.symbol && withLimitApart(meaning.symbol).text;
  const printedUnit = withLimitApart(meaning.unit ?? '');
  const unit = printedUnit.text ? unitOfParameter(printedUnit.text, `${symbol ?? ''} ${name}`.trim()) : undefined;
  const limitsIn = (section?: string): Limits | undefined =>
    limitsOf(row.figures, unit, printedUnit.limit ?? defaultLimit(name || meaning.symbol || '', section));
  const section = read.section === 'thermal' ? sectionAmongThermal(limitsIn()?.unit, grid.title) : read.section;
  const limits = limitsIn(section);
  if (!limits || (!name && !symbol)) return undefined;

  const group = headingOf(table, row);
  const footnotes = grid.table.footnotes?.flatMap(({ mark, text }) => (meaning.notes.includes(mark) ? text : [])) ?? [];
  const wider = [meaning.heading, ...footnotes, group ?? '', grid.subtitle, grid.title];
  const testConditions = testConditionsOf([conditions, ...wider]);
  const { min, typ, max } = limits;
  const columns = { section, name, symbol, conditions, min, typ, max, unit: limits.unit, parts, packages };
  const isFilled = ([, value]: [string, unknown]): boolean =>
    typeof value === 'number' || !!(value as string | undefined)?.length;
  const units = lines.filter(({ owner }) => owner.role === 'unit');
  const beside = lines.filter((line) => !units.includes(line));
  const figures = row.figures.map(({ line }) => line);
  const measure = [...figures, ...units.map(({ printed }) => printed)];
  const isInRow = ({ owner }: SideLine): boolean => owner.levels.length === 1 && coversRow(owner, row);
  return {
    columns: Object.fromEntries(Object.entries(columns).filter(isFilled)) as Draft['columns'],
    ...(testConditions.length > 0 && { testConditions }),
    text: [...beside, ...measure].map(({ text }) => text).join(' '),
    page: grid.table.page,
    // With several groups of columns, records share their name, so the box holds only the figures.
    box: enclosing([
      ...(table.groups.length === 1 ? beside.filter(isInRow).map(({ printed }) => printed) : []),
      ...figures,
    ]),
    sources: [...row.figures.map(({ column }) => column), ...units.map(({ owner }) => owner.column)],
    group,
    ocrConfidence: Math.min(...measure.map(ocrConfidenceOf)),
    cues: cuesOf(table, read, meaning, limits, models),
  };
}
