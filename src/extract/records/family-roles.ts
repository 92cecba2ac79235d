import { parseUnit } from '../../values/unit.js';
import { findPartNames } from '../candidates/datasheet/part-names.js';
import type { FigureRole, Roles } from './figure-rows.js';
import { cellsOf, type Grid, printedText } from './grid.js';
import { QUANTITY_WORD } from './line-content.js';
import { variantsIn, withoutNotes, withUnitApart } from './parameter-wording.js';
import { isPlaceholder, printedFigure } from './printed-figure.js';

const MIN_PARTS = 2;
/** The share of a column's cells that must fit. OCR spoils some in any column. */
const MIN_FITTING_SHARE = 0.7;

const PART_HEADER = /type|part|device|model|型号/i;
const MARKING_HEADER = /mark|code|package|case/i;
/** The column gives the current or the voltage at which its neighbour is measured. */
const TEST_HEADER = /^(?:@|at )|\btest\b/i;
const LIMIT_HEADERS: [FigureRole, RegExp][] = [
  ['min', /\bmin(?:imum)?\b/i],
  ['typ', /\b(?:typ(?:ical)?|nom(?:inal)?)\b/i],
  ['max', /\bmax(?:imum)?\b/i],
];
/** The units of the parameters that these words name. */
const NAMED_UNITS: [RegExp, string][] = [
  [/imped|resist/i, 'Ω'],
  [/curr|leak/i, 'A'],
  [/volt/i, 'V'],
];

function mostlyHolds(grid: Grid, column: number, fits: (text: string) => unknown, fewest = 1): boolean {
  const lines = cellsOf(grid, column).flatMap((cell) =>
    cell.lines.map(printedText).filter((text) => !isPlaceholder(text)),
  );
  return lines.length >= fewest && lines.filter(fits).length >= MIN_FITTING_SHARE * lines.length;
}

function isPartColumn(grid: Grid, column: number): boolean {
  const header = grid.headers[column]?.join(' ') ?? '';
  return (
    PART_HEADER.test(header) &&
    !MARKING_HEADER.test(header) &&
    mostlyHolds(grid, column, (text) => findPartNames(text)[0]?.start === 0, MIN_PARTS)
  );
}

/** The lowest header that names just one limit decides: "Maximum zener impedance" may stand over Typ and Max. */
function limitOf(headers: readonly string[]): FigureRole | undefined {
  const named = headers.map((text) => LIMIT_HEADERS.filter(([, word]) => word.test(text)));
  return named.findLast((limits) => limits.length === 1)?.[0]![0];
}

const unitOf = (headers: readonly string[]): string | undefined =>
  headers
    .map((text) => withUnitApart(withoutNotes(text.replace(/ (?:min|typ|max)\.?$/i, '')).text, true).unit)
    .map((unit) => unit && parseUnit(unit)?.base)
    .findLast(Boolean);

/** Whether a column is a test condition: volts or amperes under the header of a parameter that has another unit. */
function isTestCondition({ headers }: Grid, column: number, unit: string): boolean {
  const own = headers[column]!;
  if (own.some((text) => TEST_HEADER.test(text))) return true;
  const siblings = [headers[column - 1], headers[column + 1]].filter((other) => other?.[0] === own[0]);
  if (
    own.length < 2 ||
    !siblings.length ||
    !['V', 'A'].includes(unit) ||
    QUANTITY_WORD.test(own.at(-1)!.replace(/volts/i, ''))
  )
    return false;
  const named = NAMED_UNITS.find(([word]) => word.test(own[0]!))?.[1];
  if (named) return named !== unit;
  return headers[column - 1]?.[0] === own[0] && unitOf(headers[column - 1]!) !== unit;
}

/**
 * Sets the roles of a family's table, which has a row for each part and names parameters, limits and units in its
 * headers. The headers are a better guide here than the network, which learned from tables with a row per parameter.
 */
export function withFamilyRoles(grid: Grid, roles: Roles): Roles {
  const hasUnits = grid.headers.some((headers) => /^units?$/i.test(headers.at(-1) ?? ''));
  if (hasUnits || !(isPartColumn(grid, 0) || isPartColumn(grid, 1))) return roles;
  return roles.map((role, column) => {
    const headers = grid.headers[column]!;
    if (isPartColumn(grid, column)) return 'part';
    if (MARKING_HEADER.test(headers.at(-1) ?? '')) return undefined;
    if (mostlyHolds(grid, column, (text) => variantsIn(text).length)) return 'conditions';
    const unit = unitOf(headers);
    if (!unit || !mostlyHolds(grid, column, printedFigure))
      return role === 'symbol' || role === 'name' || role === 'unit' ? undefined : role;
    return isTestCondition(grid, column, unit) ? 'conditions' : (limitOf(headers) ?? 'value');
  });
}
