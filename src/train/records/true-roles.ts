import type { RecordKind } from '../../domain/document-class.js';
import { AliasIndex } from '../../extract/alias-index.js';
import { namingStrength } from '../../extract/features/alias-features.js';
import { cellsOf, type Grid, printedText } from '../../extract/records/grid.js';
import { LIMITS } from '../../extract/records/parameter-limits.js';
import { wordingOf } from '../../extract/records/parameter-wording.js';
import { isPlaceholder, printedFigure } from '../../extract/records/printed-figure.js';
import { folded } from '../../values/folding.js';
import { pinNumbers } from '../../values/pin.js';
import { unitAsPrinted } from '../../values/unit.js';
import { numbersIn, type DatasheetTruth } from './datasheet-truth.js';

/** Per column its role; null where it has none, and undefined where the truth cannot tell. */
export type TrueRoles = (string | null | undefined)[];

/**
 * A column has a role if at least the first share of its lines match that role's true texts, and none if every role
 * stays below the second.
 */
const [ENOUGH, TOO_FEW] = [0.5, 0.2];

type Test = (line: string) => boolean;

const linesOf = (grid: Grid, column: number): string[] =>
  cellsOf(grid, column).flatMap(({ lines }) => lines.map(printedText).filter((text) => !isPlaceholder(text)));

/** Of two roles that fit a column equally, the earlier wins, unless its header names the other. */
function rolesBy(grid: Grid, tests: Record<string, Test>, named: readonly (string | undefined)[]): TrueRoles {
  return grid.headers.map((_, column) => {
    const lines = linesOf(grid, column);
    if (!lines.length) return undefined;
    const shares = Object.entries(tests).map(([role, test]) => ({
      role,
      share: lines.filter(test).length / lines.length,
    }));
    const best = shares.reduce((a, b) => (b.share > a.share ? b : a));
    const headed = shares.find(({ role, share }) => role === named[column] && share >= TOO_FEW);
    return headed?.role ?? (best.share >= ENOUGH ? best.role : best.share < TOO_FEW ? null : undefined);
  });
}

function namedRoles(grid: Grid, { columns }: RecordKind): (string | undefined)[] {
  const index = new AliasIndex(columns.map(({ aliases }) => ({ aliases, unlike: [] })));
  const named = (header: string): string | undefined => {
    const strengths = columns.map((_, role) => namingStrength(index.resemblances(header), role));
    return Math.max(...strengths) > 0 ? columns[strengths.lastIndexOf(Math.max(...strengths))]!.name : undefined;
  };
  return grid.headers.map((headers) => headers.map(named).findLast(Boolean));
}

const among = (texts: readonly (string | undefined)[]): Test => {
  const known = new Set(texts.map((text) => folded(text ?? '') || text));
  return (line) => known.has(folded(line) || line);
};

/** Truth files list parameters and not columns, so a column's role is inferred from the true texts that it prints. */
export function trueParameterRoles(grid: Grid, kind: RecordKind, truth: DatasheetTruth): TrueRoles {
  const rows = (truth.parameters ?? []).filter(({ page }) => page === grid.table.page);
  const figures = new Set(
    rows.flatMap((row) => [...LIMITS, 'value' as const].map((limit) => Math.abs(Number(row[limit])))),
  );
  const isFigure: Test = (line) =>
    printedFigure(line)?.ends.some((end) => 'number' in end && figures.has(Math.abs(end.number))) ?? false;
  const conditions = new Set(rows.flatMap((row) => numbersIn(row.conditions)));
  const names = rows.map(({ name }) => folded(name));
  const named = namedRoles(grid, kind);
  const roles = rolesBy(
    grid,
    {
      unit: (line) => rows.some(({ unit }) => unit && unitAsPrinted(unit).base === unitAsPrinted(line).base),
      symbol: among(rows.flatMap(({ symbol }) => [symbol, ...(symbol?.split(',') ?? [])])),
      part: (line) =>
        rows.some(({ parts }) => parts?.some((part) => /\d/.test(part) && folded(line).startsWith(folded(part)))),
      name(line) {
        const name = folded(wordingOf(line).name);
        return (
          /\p{L}{4}|\p{Lo}/u.test(name) &&
          names.some((each) => each.includes(name) || (each.length > 3 && name.includes(each)))
        );
      },
      ...Object.fromEntries(['value', ...LIMITS].map((role) => [role, isFigure])),
      // A truth file counts a colour or a grade among a row's parts.
      conditions: (line) =>
        numbersIn(line).some((number) => conditions.has(number)) || rows.some(({ parts }) => parts?.includes(line)),
    },
    named,
  );
  // The parameters' words and numbers also occur in tables that list no parameters.
  const hasFigures = roles.some((role) => role === 'value' || LIMITS.includes(role as 'min'));
  if (!hasFigures || truePinRoles(grid, { ...kind, columns: [] }, truth).includes('number'))
    return roles.map(() => null);
  const isNamed = roles.some((role) => role && ['name', 'symbol', 'part'].includes(role));
  return roles.map((role, column) => {
    if (!isNamed) return roles.includes('unit') ? undefined : null;
    // A column headed by a symbol that the true conditions set, such as "VCC (V)", holds conditions.
    const last = /(\S+)(?: \(?[mµ]?[AV](?:dc|olts)?\)?)?$/.exec(grid.headers[column]!.join(' '))?.[1];
    const isSet = rows.some((row) => last && row.conditions?.includes(`${last} =`));
    const isMeasuredAt =
      /\S ?@/.test(grid.headers[column]!.join(' ')) &&
      !grid.headers[column - 1]?.includes(grid.headers[column]!.at(-2)!);
    if (isSet && !isMeasuredAt && !named[column] && !rows.some(({ symbol }) => symbol === last)) return 'conditions';
    if (named[column] === 'conditions' && role !== 'name') return 'conditions';
    // Without a header, it is not known which limit a column holds.
    return role === 'value' && !grid.headers[column]!.length && roles.filter((each) => each === role).length > 1
      ? undefined
      : role;
  });
}

export function truePinRoles(grid: Grid, kind: RecordKind, truth: DatasheetTruth): TrueRoles {
  const pins = (truth.pins ?? []).filter(({ page }) => page === grid.table.page);
  const isNumber: Test = (line) =>
    pinNumbers(line)?.every((number) => pins.some((pin) => pin.number === number)) ?? false;
  const named = namedRoles(grid, kind);
  const roles = rolesBy(grid, { number: isNumber, name: among(pins.map(({ name }) => name)) }, named);
  if (!roles.includes('number') || !roles.includes('name')) return roles.map(() => null);
  return roles.map(
    (role, column) => role ?? (named[column] === 'description' ? 'description' : named[column] ? undefined : role),
  );
}
