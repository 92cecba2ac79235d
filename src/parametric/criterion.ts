import type { ParameterKey } from '../domain/document-class.js';
import { groupedBy } from '../domain/grouped-by.js';
import { type Figure, figuresOf, guaranteedFigure, type Limit } from '../search/parameters/figures.js';
import { circumstancesOf, type ParameterRow } from '../search/parameters/row.js';
import { folded } from '../values/folding.js';
import { isUnsigned } from '../values/quantity.js';
import { type Bounds, covers, hasSimpleBound, overlaps, withoutSign } from './bounds.js';
import { rowsOf } from './figure.js';
import { areModes } from './modes.js';
import type { PartProfile } from './profile.js';
import { symbolsOf } from './signatures.js';
import type { Vocabulary } from './vocabulary.js';

/** What a search asks of one parameter. */
export interface Criterion {
  key: ParameterKey;
  section?: string;
  symbol?: string;
  /** By default, the guaranteed figure. */
  limit?: Limit;
  bounds?: Bounds;
  conditions: { symbol: string; bounds?: Bounds }[];
  minConfidence?: number;
  /** Whether one failing row fails the part. */
  every?: boolean;
}

/** `missing`: the datasheet does not give the figure that was asked for. */
export type Outcome = 'met' | 'failed' | 'missing';

export interface CriterionResult {
  outcome: Outcome;
  passing: Figure[];
  failing: Figure[];
}

/** The condition symbol that matches any temperature. Temperatures printed without a symbol are stored under it. */
const ANY_TEMPERATURE = 't';

/** Whether a row was measured under a wanted condition. A row that does not state the condition fails. */
function isTestedAt(
  { testConditions = [] }: ParameterRow,
  wanted: Criterion['conditions'][number],
  vocabulary: Vocabulary,
) {
  const subject = vocabulary.subjectOf(wanted.symbol);
  const { bounds } = wanted;
  const own = testConditions.filter(({ symbol, quantity: { unit } }) =>
    subject === ANY_TEMPERATURE ? unit === '°C' : vocabulary.subjectOf(symbol) === subject,
  );
  const passes = own.map(({ quantity }) => {
    if (!bounds) return true;
    const ends = withoutSign(quantity, quantity.unit);
    return quantity.unit === bounds.unit && overlaps(ends, bounds, !isUnsigned(bounds.unit)) && covers(ends, bounds);
  });
  return passes.length > 0 && passes.every(Boolean);
}

const hasSymbol = (row: ParameterRow, key: ParameterKey, symbol: string): boolean =>
  [row.columns.symbol ?? '', ...symbolsOf(row, key)].some((own) => folded(own) === folded(symbol));

/** The key's better direction. If it declares none, a criterion with only a lower bound implies "more". */
export const betterFor = ({ key, bounds }: Criterion): ParameterKey['better'] =>
  key.better ?? ((bounds?.atMost ?? bounds?.below) === undefined && bounds ? 'more' : 'less');

/** Tests one row. Returns [] if it lacks the figure that the bounds need. */
function testRow(row: ParameterRow, criterion: Criterion): { figure: Figure; passes: boolean } | [] {
  const { key, limit, bounds } = criterion;
  const figures = figuresOf(row, key);
  const { min, max } = figures;
  if (bounds && (row.columns.unit ?? '') !== bounds.unit) return [];
  if (bounds?.covers && !(min && max)) return [];
  const isCovered = !bounds?.covers || covers({ min: min!.size, max: max!.size }, bounds);
  if (bounds?.covers && !hasSimpleBound(bounds)) return { figure: max!, passes: isCovered };
  const figure = limit ? figures[limit] : guaranteedFigure(row, { better: betterFor(criterion) });
  if (!figure) return [];
  const ends = { min: figure.size, max: figure.size };
  return { figure, passes: isCovered && (!bounds || overlaps(ends, bounds, figure.isSigned)) };
}

/**
 * Tests a part against a criterion. One passing row is enough, since datasheets give a figure at several loads or
 * temperatures. But rows with the same conditions must all pass: they differ in something that was not read, such as
 * bold print or a grade, so the worse one counts.
 */
export function testCriterion(profile: PartProfile, criterion: Criterion): CriterionResult {
  const { key, section, symbol, conditions, minConfidence = 0, every } = criterion;
  const tested = rowsOf(profile, key, section)
    .filter((row) => symbol === undefined || hasSymbol(row, key, symbol))
    .filter((row) => conditions.every((condition) => isTestedAt(row, condition, profile.vocabulary)))
    .flatMap((row) => testRow(row, criterion));
  const failing = tested.filter(({ passes }) => !passes).map(({ figure }) => figure);
  const failingIn = groupedBy(failing, ({ row }) => circumstancesOf(row));
  const isOverruled = ({ row }: Figure): boolean =>
    failing.length > 0 &&
    (every || (failingIn.get(circumstancesOf(row)) ?? []).some((other) => !areModes(row, other.row, key)));
  const passing = tested.filter(({ figure, passes }) => passes && !isOverruled(figure));
  const sure = passing.map(({ figure }) => figure).filter(({ row }) => row.confidence >= minConfidence);
  const outcome = sure.length > 0 ? 'met' : passing.length === 0 && failing.length > 0 ? 'failed' : 'missing';
  return { outcome, passing: sure, failing };
}
