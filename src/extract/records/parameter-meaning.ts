import { memoized, memoizedByObject } from '../../domain/memoize.js';
import { partKey } from '../../values/part-number.js';
import { joinLines } from '../../values/text.js';
import { parseUnit } from '../../values/unit.js';
import type { FigureRow } from './figure-rows.js';
import type { Grid } from './grid.js';
import { coversRow, type SideLine } from './side-columns.js';
import { contentOf, endsOpen, PARTS, symbolSetBy, termsOf } from './line-content.js';
import type { ParameterTable } from './parameter-table.js';
import {
  partsInLogicFamilies,
  type Scope,
  scopeIn,
  variantsIn,
  withoutNotes,
  withSymbolApart,
  withUnitApart,
  wordingOf,
} from './parameter-wording.js';

/** What a row's texts say about its figures. */
export interface RowMeaning {
  name: string;
  symbol?: string;
  unit?: string;
  conditions: string;
  parts: string[];
  packages: string[];
  /** The footnotes that it refers to. */
  notes: string[];
  /** The rest of its columns' headers once parts and limits are removed, such as "25 °C". */
  heading: string;
}

/** Lines that are one text, because it wraps. */
interface WrappedText {
  text: string;
  line: SideLine;
}

const listed = (texts: readonly string[]): string =>
  [...new Set(texts.map((text) => text.replace(/[,;]$/, '')).filter((text) => /[\p{L}\d]/u.test(text)))].join(', ');

function runsOf(lines: readonly SideLine[]): WrappedText[] {
  const runs: WrappedText[] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    const continues =
      last &&
      (endsOpen(last.text) || (line.owner.role === 'conditions' && /^\p{Ll}{3}(?!\S* ?[=≤≥])/u.test(line.text)));
    if (continues && last.line.owner.column === line.owner.column) last.text = joinLines([last.text, line.text]);
    else runs.push({ text: line.text, line });
  }
  return runs;
}

const PREFIX_HEADER = /^[A-Z\d]{2,}-$/;

/** Completes a cell from its header: 5 under "VCC (V)" becomes "VCC = 5 V", and 4231 under "LTL-" becomes LTL-4231. */
function withHeader(text: string, headers: readonly string[]): string {
  if (PREFIX_HEADER.test(headers.at(-1) ?? '')) return headers.at(-1) + text;
  if (!/^[-+−–±]?[\d.]/.test(text) || /[=≤<]/.test(text)) return text;
  const { text: heading, unit } = withUnitApart(withoutNotes(headers.join(' ')).text, true);
  const symbol = /(?:^|[\s@])([VITRCf]\S{0,5})$/.exec(heading)?.[1];
  return symbol ? `${symbol} = ${text}${unit && /\d$/.test(text) ? ` ${unit}` : ''}` : text;
}

type Use = 'name' | 'symbol' | 'unit' | 'conditions' | 'part' | 'nothing';

/** A heading such as "SENSOR INPUT". With conditions beside it, it sits in the column of names but is not a name. */
const GROUP_HEADING = /^(?!.*\p{Ll}{2})(?=.* ).*\p{Lu}{6}/u;

/** What a line is used for. That is its column's role, unless its content clearly says otherwise. */
function useOf(
  { owner: { role, column, cell, last, levels }, kind, text }: SideLine,
  { grid, roles, isTransposed }: ParameterTable,
  row: FigureRow,
): Use {
  const isWordy = (kind === 'quantity' || kind === 'words') && /\S \S|\p{L}{10}|\p{Lo}/u.test(text);
  const isNamed = /\p{Ll}{4}/u.test(grid.rows[row.first]!.cells[column]?.text ?? '');
  if (PREFIX_HEADER.test(grid.headers[column]!.at(-1) ?? '')) return 'part';
  if (role === 'unit' || role === 'part' || role === 'conditions') return role;
  if (role === 'name' && last < row.first && levels.length === 0 && GROUP_HEADING.test(text) && isNamed)
    return 'nothing';
  if (kind === 'part' || kind === 'equation') return role === 'symbol' && kind === 'part' ? 'symbol' : 'conditions';
  if (isTransposed) return kind === 'package' ? 'conditions' : 'nothing';
  if (role === 'name' && kind === 'symbol' && column === 0 && roles[1] === 'name' && cell.columnSpan === 1)
    return 'symbol';
  if (role === 'symbol') return isWordy || kind === 'package' ? 'name' : 'symbol';
  if (role) return 'name';
  if (kind === 'symbol' && column < roles.indexOf('name')) return 'symbol';
  return kind === 'number' || kind === 'note' ? 'nothing' : column < row.groups[0]!.columns[0]! ? 'name' : 'conditions';
}

/** The symbols of an inherited text that a line nearer to the row sets again. The nearer line wins. */
function overriddenSymbols(run: WrappedText, runs: readonly WrappedText[], row: FigureRow): Set<string> {
  const distance = ({ line }: WrappedText): number => Math.abs(line.printed.level - row.level);
  const { owner, hasFigures } = run.line;
  const isOwn = owner.levels.length === 1 && coversRow(owner, row);
  const nearer = isOwn ? [] : runs.filter((other) => distance(other) < distance(run) - 0.5);
  const symbols = nearer.flatMap(({ line }) => line.sets);
  return new Set(hasFigures ? symbols : symbols.filter((symbol) => symbol !== PARTS));
}

interface SideTexts {
  names: string[];
  conditions: string[];
  scopes: Scope[];
  variants: string[];
  notes: string[];
}

function readSideTexts(
  table: ParameterTable,
  row: FigureRow,
  lines: readonly SideLine[],
  models: readonly string[],
): SideTexts {
  const side: SideTexts = { names: [], conditions: [], scopes: [], variants: [], notes: [] };
  const runs = runsOf(lines);
  for (const run of runs) {
    const use = useOf(run.line, table, row);
    const text = use === 'name' ? run.text : withHeader(run.text, table.grid.headers[run.line.owner.column]!);
    const overridden = overriddenSymbols(run, runs, row);
    const scope = scopeIn(text, use === 'part' || contentOf(text).kind === 'part' ? undefined : models);
    if (!scope.parts.length && use === 'part' && /^\w[\w.-]{0,11}$/.test(text)) scope.parts = [text];
    side.scopes.push(overridden.has(PARTS) ? { ...scope, parts: [] } : scope);
    side.variants.push(...(overridden.has(PARTS) ? [] : variantsIn(scope.rest)));
    if (use === 'part') continue;
    const stated = withoutNotes(scope.rest);
    const { name, conditions } = use === 'name' ? wordingOf(scope.rest) : { name: '', conditions: stated.text };
    const terms = termsOf(conditions);
    const kept = terms.filter((term) => !overridden.has(symbolSetBy(term) ?? ''));
    side.names.push(name);
    side.conditions.push(...(kept.length < terms.length ? kept : [conditions]));
    side.notes.push(...stated.notes);
  }
  return side;
}

/** A longer subtitle is prose. It may name parts to give them other conditions, and not to limit the table to them. */
const LONGEST_SUBTITLE = 120;

/** The parts that a table's headings limit it to. Empty if they name all the datasheet's parts. */
function partsOfTable(grid: Grid, group: string, models: readonly string[]): string[] {
  const other = grid.above.findIndex((text) => contentOf(text).kind !== 'part');
  const above = grid.above.slice(0, other < 0 ? undefined : other).join(', ');
  const subtitle = grid.subtitle.length < LONGEST_SUBTITLE ? grid.subtitle : '';
  const texts = [group, grid.title, subtitle, above];
  const named =
    texts.map((text) => scopeIn(text, models).parts).find((parts) => parts.length) ??
    partsInLogicFamilies(grid.title, models);
  return coversAll(named, models) || !named.length ? variantsIn(scopeIn(grid.title, models).rest) : named;
}

/** Cached, since every row under a heading asks for the same. */
const partsUnder = memoizedByObject((models: readonly string[]) =>
  memoizedByObject((grid: Grid) => memoized((group) => partsOfTable(grid, group, models))),
);

function coversAll(parts: readonly string[], models: readonly string[]): boolean {
  const keys = parts.map(partKey);
  return keys.length === models.length && models.every((model) => keys.includes(partKey(model)));
}

/** Rejoins a unit that a narrow column has broken, as in "moh" and "m". One half alone may look like another unit. */
function unitIn(lines: readonly SideLine[]): string {
  const pieces = lines[0]?.owner.lines.map(({ text }) => text) ?? [];
  const isBroken = pieces.length === 2 && !parseUnit(pieces[0]!) && parseUnit(pieces.join(''));
  return isBroken ? pieces.join('') : joinLines(lines.map(({ text }) => text));
}

/** Interprets the `lines` that describe a row, which are sorted by column and then from the top. */
export function meaningOf(
  table: ParameterTable,
  row: FigureRow,
  lines: readonly SideLine[],
  models: readonly string[],
): RowMeaning {
  const { groups, isTransposed } = table;
  const uses = lines.map((line) => useOf(line, table, row));
  const used = (...wanted: Use[]): SideLine[] => lines.filter((_, i) => wanted.includes(uses[i]!));
  const side = readSideTexts(table, row, used('name', 'conditions', 'part'), models);
  // A figure that is merged across all the groups holds whatever their headings say.
  const isForAll = row.groups.length > 1 && row.groups.length === groups.length;
  const header = withoutNotes(isForAll ? '' : listed(row.groups.map((group) => group.heading)));
  const heading = withUnitApart(header.text, true);
  const inHeading = scopeIn(heading.text, isTransposed ? models : undefined);
  const headed = isTransposed ? wordingOf(inHeading.rest) : undefined;
  const otherHeading = headed ? '' : inHeading.rest;
  const named = withUnitApart(headed?.name ?? joinLines([...new Set(side.names.filter(Boolean))]), false);
  const symbolTexts = runsOf(used('symbol')).map(({ text }) => text);
  const symbolic = withUnitApart(withoutNotes(symbolTexts.join(' ')).text, false);
  const symbol = symbolic.text.replace(/(?<!,) (?!\(?(?:min|max|typ))/gi, '');

  const numbered = side.scopes.flatMap((scope) => scope.parts);
  const ofRow = side.variants.length && (!numbered.length || coversAll(numbered, models)) ? side.variants : numbered;
  const ofColumn = inHeading.parts.length ? inHeading.parts : variantsIn(otherHeading);
  const shared = ofColumn.length ? ofColumn : partsUnder(models)(table.grid)(table.grid.rows[row.first]!.group ?? '');
  const isShared = groups.length === 1 || !ofColumn.length;
  const own = symbol ? { name: named.text, symbol } : withSymbolApart(named.text);
  const printed = [...lines.map((line) => line.printed), ...row.figures.map(({ line }) => line)];
  return {
    name: own.name,
    symbol: own.symbol,
    unit: withoutNotes(unitIn(used('unit'))).text || heading.unit || named.unit || symbolic.unit,
    conditions: listed([
      ...side.conditions,
      ...row.figures.map(({ figure }) => figure.conditions ?? ''),
      headed?.conditions ?? (groups.length > 1 || otherHeading.includes('=') ? otherHeading : ''),
    ]),
    parts: [...new Set(ofRow.length ? ofRow : isShared && coversAll(shared, models) ? [] : shared)],
    packages: [...new Set([...side.scopes, inHeading].flatMap((scope) => scope.packages))],
    notes: [...side.notes, ...header.notes, ...printed.flatMap(({ marks = [] }) => marks)],
    heading: otherHeading,
  };
}
