import type { ParameterKey } from '../domain/document-class.js';
import { groupedBy } from '../domain/grouped-by.js';
import { type Figure, figuresOf, guaranteedFigure, type Limit } from '../search/parameters/figures.js';
import { circumstancesOf, type Row } from '../search/parameters/row.js';
import { folded } from '../values/folding.js';
import { isUnsigned } from '../values/quantity.js';
import { type Bounds, boundsAFigure, bySize, covers, reaches } from './bounds.js';
import { rowsOf } from './figure.js';
import { symbolsOf } from './likeness.js';
import { areModes } from './modes.js';
import type { PartProfile } from './profile.js';
import type { Vocabulary } from './vocabulary.js';

/** What a search asks of one parameter. */
export interface Criterion {
  key: ParameterKey;
  section?: string;
  symbol?: string;
  /** Without it, the figure that a design may rely on. */
  limit?: Limit;
  bounds?: Bounds;
  conditions: { symbol: string; bounds?: Bounds }[];
  minConfidence?: number;
  /** Whether one failing row fails the part. */
  every?: boolean;
}

/** `missing`: the sheet does not give the figure that was asked for. */
export type Verdict = 'met' | 'failed' | 'missing';

export interface Judgement {
  verdict: Verdict;
  passing: Figure[];
  failing: Figure[];
}

/** As the symbol of a condition, any temperature. A row has it too where its temperature is printed without a symbol. */
const ANY_TEMPERATURE = 't';

/** A row that does not give a condition is not known to hold under it. */
function isTestedAt({ testConditions = [] }: Row, wanted: Criterion['conditions'][number], vocabulary: Vocabulary) {
  const subject = vocabulary.subjectOf(wanted.symbol);
  const { bounds } = wanted;
  const own = testConditions.filter(({ symbol, quantity: { unit } }) =>
    subject === ANY_TEMPERATURE ? unit === '°C' : vocabulary.subjectOf(symbol) === subject,
  );
  const passes = own.map(({ quantity }) => {
    if (!bounds) return true;
    const ends = bySize(quantity, quantity.unit);
    return quantity.unit === bounds.unit && reaches(ends, bounds, !isUnsigned(bounds.unit)) && covers(ends, bounds);
  });
  return passes.length > 0 && passes.every(Boolean);
}

const hasSymbol = (row: Row, key: ParameterKey, symbol: string): boolean =>
  [row.columns.symbol ?? '', ...symbolsOf(row, key)].some((own) => folded(own) === folded(symbol));

/** Of a key that declares nothing, a lower bound asks for more. */
export const betterFor = ({ key, bounds }: Criterion): ParameterKey['better'] =>
  key.better ?? ((bounds?.atMost ?? bounds?.below) === undefined && bounds ? 'more' : 'less');

/** Nothing where the row lacks a figure that the bounds need. */
function outcomeOf(row: Row, criterion: Criterion): { figure: Figure; passes: boolean } | [] {
  const { key, limit, bounds } = criterion;
  const figures = figuresOf(row, key);
  const { min, max } = figures;
  if (bounds && (row.columns.unit ?? '') !== bounds.unit) return [];
  if (bounds?.covers && !(min && max)) return [];
  const isCovered = !bounds?.covers || covers({ min: min!.size, max: max!.size }, bounds);
  if (bounds?.covers && !boundsAFigure(bounds)) return { figure: max!, passes: isCovered };
  const figure = limit ? figures[limit] : guaranteedFigure(row, { better: betterFor(criterion) });
  if (!figure) return [];
  const ends = { min: figure.size, max: figure.size };
  return { figure, passes: isCovered && (!bounds || reaches(ends, bounds, figure.isSigned)) };
}

/**
 * One row is enough, since a sheet gives a figure at several loads or temperatures. But rows of the same circumstances
 * must all pass: they differ by something that was not read, such as bold print or a grade, so the worse one counts.
 */
export function judge(profile: PartProfile, criterion: Criterion): Judgement {
  const { key, section, symbol, conditions, minConfidence = 0, every } = criterion;
  const outcomes = rowsOf(profile, key, section)
    .filter((row) => symbol === undefined || hasSymbol(row, key, symbol))
    .filter((row) => conditions.every((condition) => isTestedAt(row, condition, profile.vocabulary)))
    .flatMap((row) => outcomeOf(row, criterion));
  const failing = outcomes.filter(({ passes }) => !passes).map(({ figure }) => figure);
  const failingIn = groupedBy(failing, ({ row }) => circumstancesOf(row));
  const isOverruled = ({ row }: Figure): boolean =>
    failing.length > 0 &&
    (every || (failingIn.get(circumstancesOf(row)) ?? []).some((other) => !areModes(row, other.row, key)));
  const passing = outcomes.filter(({ figure, passes }) => passes && !isOverruled(figure));
  const sure = passing.map(({ figure }) => figure).filter(({ row }) => row.confidence >= minConfidence);
  const verdict = sure.length > 0 ? 'met' : passing.length === 0 && failing.length > 0 ? 'failed' : 'missing';
  return { verdict, passing: sure, failing };
}
