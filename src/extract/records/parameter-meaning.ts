import { remembered, rememberedWith } from '../../domain/remembered.js';
import { partKey } from '../../values/part-number.js';
import { joinLines } from '../../values/text.js';
import { parseUnit } from '../../values/unit.js';
import type { FigureRow } from './figure-rows.js';
import type { Grid } from './grid.js';
import type { SideLine } from './lanes.js';
import { contentOf, endsOpen, PARTS, symbolSetBy, termsOf } from './line-content.js';
import type { ParameterTable } from './parameter-table.js';
import {
  ofLogicFamilies,
  type Scope,
  scopeIn,
  variantsIn,
  withoutNotes,
  withSymbolApart,
  withUnitApart,
  wordingOf,
} from './parameter-wording.js';

/** What the texts of a row say. */
export interface Meaning {
  name: string;
  symbol?: string;
  unit?: string;
  conditions: string;
  parts: string[];
  packages: string[];
  /** The footnotes that it refers to. */
  notes: string[];
  /** What its columns' headers say beside a part or a limit, such as "25 °C". */
  heading: string;
}

/** Lines that are one text, because it wraps. */
interface Run {
  text: string;
  line: SideLine;
}

const listed = (texts: readonly string[]): string =>
  [...new Set(texts.map((text) => text.replace(/[,;]$/, '')).filter((text) => /[\p{L}\d]/u.test(text)))].join(', ');

function runsOf(lines: readonly SideLine[]): Run[] {
  const runs: Run[] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    const goesOn =
      last &&
      (endsOpen(last.text) || (line.owner.role === 'conditions' && /^\p{Ll}{3}(?!\S* ?[=≤≥])/u.test(line.text)));
    if (goesOn && last.line.owner.column === line.owner.column) last.text = joinLines([last.text, line.text]);
    else runs.push({ text: line.text, line });
  }
  return runs;
}

const PREFIX_HEADER = /^[A-Z\d]{2,}-$/;

/** A column headed "VCC (V)" or "IZ mA" gives its conditions as bare numbers, and one headed "LTL-" the ends of part numbers. */
function withHeader(text: string, headers: readonly string[]): string {
  if (PREFIX_HEADER.test(headers.at(-1) ?? '')) return headers.at(-1) + text;
  if (!/^[-+−–±]?[\d.]/.test(text) || /[=≤<]/.test(text)) return text;
  const { text: heading, unit } = withUnitApart(withoutNotes(headers.join(' ')).text, true);
  const symbol = /(?:^|[\s@])([VITRCf]\S{0,5})$/.exec(heading)?.[1];
  return symbol ? `${symbol} = ${text}${unit && /\d$/.test(text) ? ` ${unit}` : ''}` : text;
}

type Use = 'name' | 'symbol' | 'unit' | 'conditions' | 'part' | 'nothing';

/** Such as "SENSOR INPUT". With conditions beside it, it does not run across the table, but is still no part of a name. */
const GROUP_HEADING = /^(?!.*\p{Ll}{2})(?=.* ).*\p{Lu}{6}/u;

/** A line is what its column holds, unless it plainly is something else. */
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

/** A condition or a part that is printed for other figures gives way to one of its kind nearer to these. */
function overruled(run: Run, runs: readonly Run[], row: FigureRow): Set<string> {
  const distance = ({ line }: Run): number => Math.abs(line.printed.level - row.level);
  const { owner, hasFigures } = run.line;
  const isRows = owner.levels.length === 1 && owner.first <= row.last && owner.last >= row.first;
  const nearer = isRows ? [] : runs.filter((other) => distance(other) < distance(run) - 0.5);
  const symbols = nearer.flatMap(({ line }) => line.sets);
  return new Set(hasFigures ? symbols : symbols.filter((symbol) => symbol !== PARTS));
}

interface Said {
  names: string[];
  conditions: string[];
  scopes: Scope[];
  variants: string[];
  notes: string[];
}

function saidBy(table: ParameterTable, row: FigureRow, lines: readonly SideLine[], models: readonly string[]): Said {
  const said: Said = { names: [], conditions: [], scopes: [], variants: [], notes: [] };
  const runs = runsOf(lines);
  for (const run of runs) {
    const use = useOf(run.line, table, row);
    const text = use === 'name' ? run.text : withHeader(run.text, table.grid.headers[run.line.owner.column]!);
    const gone = overruled(run, runs, row);
    const scope = scopeIn(text, use === 'part' || contentOf(text).kind === 'part' ? undefined : models);
    if (!scope.parts.length && use === 'part' && /^\w[\w.-]{0,11}$/.test(text)) scope.parts = [text];
    said.scopes.push(gone.has(PARTS) ? { ...scope, parts: [] } : scope);
    said.variants.push(...(gone.has(PARTS) ? [] : variantsIn(scope.rest)));
    if (use === 'part') continue;
    const stated = withoutNotes(scope.rest);
    const { name, conditions } = use === 'name' ? wordingOf(scope.rest) : { name: '', conditions: stated.text };
    const terms = termsOf(conditions);
    const kept = terms.filter((term) => !gone.has(symbolSetBy(term) ?? ''));
    said.names.push(name);
    said.conditions.push(...(kept.length < terms.length ? kept : [conditions]));
    said.notes.push(...stated.notes);
  }
  return said;
}

/** The parts that a table is about, from its headings. None where those are all the sheet's. */
function partsOfTable(grid: Grid, group: string, models: readonly string[]): string[] {
  const other = grid.above.findIndex((text) => contentOf(text).kind !== 'part');
  const above = grid.above.slice(0, other < 0 ? undefined : other).join(', ');
  const subtitle = grid.subtitle.length < LONGEST_SUBTITLE ? grid.subtitle : '';
  const texts = [group, grid.title, subtitle, above];
  const named =
    texts.map((text) => scopeIn(text, models).parts).find((parts) => parts.length) ??
    ofLogicFamilies(grid.title, models);
  return coversAll(named, models) || !named.length ? variantsIn(scopeIn(grid.title, models).rest) : named;
}
/** A longer one is prose, whose part numbers may have other conditions than the rest rather than a table of their own. */
const LONGEST_SUBTITLE = 120;

/** All the rows under a heading ask the same. */
const partsUnder = rememberedWith((models: readonly string[]) =>
  rememberedWith((grid: Grid) => remembered((group) => partsOfTable(grid, group, models))),
);

function coversAll(parts: readonly string[], models: readonly string[]): boolean {
  const keys = parts.map(partKey);
  return keys.length === models.length && models.every((model) => keys.includes(partKey(model)));
}

/** A narrow column breaks a unit anywhere, as in "moh" and "m", and the piece beside the figure may be another unit. */
function unitIn(lines: readonly SideLine[]): string {
  const pieces = lines[0]?.owner.lines.map(({ text }) => text) ?? [];
  const isBroken = pieces.length === 2 && !parseUnit(pieces[0]!) && parseUnit(pieces.join(''));
  return isBroken ? pieces.join('') : joinLines(lines.map(({ text }) => text));
}

/** `lines` are those that are about the row, by column and then from the top. */
export function meaningOf(
  table: ParameterTable,
  row: FigureRow,
  lines: readonly SideLine[],
  models: readonly string[],
): Meaning {
  const { groups, isTransposed } = table;
  const uses = lines.map((line) => useOf(line, table, row));
  const used = (...wanted: Use[]): SideLine[] => lines.filter((_, i) => wanted.includes(uses[i]!));
  const said = saidBy(table, row, used('name', 'conditions', 'part'), models);
  // A figure that is merged across all the groups holds whatever their headings say.
  const isForAll = row.groups.length > 1 && row.groups.length === groups.length;
  const header = withoutNotes(isForAll ? '' : listed(row.groups.map((group) => group.heading)));
  const heading = withUnitApart(header.text, true);
  const inHeading = scopeIn(heading.text, isTransposed ? models : undefined);
  const headed = isTransposed ? wordingOf(inHeading.rest) : undefined;
  const otherHeading = headed ? '' : inHeading.rest;
  const named = withUnitApart(headed?.name ?? joinLines([...new Set(said.names.filter(Boolean))]), false);
  const symbolic = withUnitApart(
    withoutNotes(
      runsOf(used('symbol'))
        .map(({ text }) => text)
        .join(' '),
    ).text,
    false,
  );
  const symbol = symbolic.text.replace(/(?<!,) (?!\(?(?:min|max|typ))/gi, '');

  const numbered = said.scopes.flatMap((scope) => scope.parts);
  const ofRow = said.variants.length && (!numbered.length || coversAll(numbered, models)) ? said.variants : numbered;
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
      ...said.conditions,
      ...row.figures.map(({ figure }) => figure.conditions ?? ''),
      headed?.conditions ?? (groups.length > 1 || otherHeading.includes('=') ? otherHeading : ''),
    ]),
    parts: [...new Set(ofRow.length ? ofRow : isShared && coversAll(shared, models) ? [] : shared)],
    packages: [...new Set([...said.scopes, inHeading].flatMap((scope) => scope.packages))],
    notes: [...said.notes, ...header.notes, ...printed.flatMap(({ marks = [] }) => marks)],
    heading: otherHeading,
  };
}
