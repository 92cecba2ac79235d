import type { ParameterKey } from '../domain/document-class.js';
import { MIN_RECORD_CONFIDENCE } from '../domain/record.js';
import type { Figure, Limit } from '../search/parameters/figures.js';
import type { ParameterRow } from '../search/parameters/row.js';
import { quantityValue, roundOffNoise } from '../values/quantity.js';
import { parseUnit } from '../values/unit.js';
import { areModes, hasModes } from './modes.js';
import type { PartProfile } from './profile.js';

/** Canonical values have no large prefixes. These units are used to display large figures, the largest first. */
const LARGE_UNITS = ['GHz', 'MHz', 'kHz', 'MΩ', 'kΩ', 'V/µs'].map((name) => ({ name, ...parseUnit(name)! }));

export function textOf({ value, unit }: Pick<Figure, 'value' | 'unit'>): string {
  const large = LARGE_UNITS.find(({ base, scale }) => base === unit && (Math.abs(value) >= scale || unit === 'V/s'));
  if (large) return `${roundOffNoise(value / large.scale)} ${large.name}`;
  return unit ? quantityValue([value, value], { base: unit, scale: 1 }).value : String(value);
}

export const rangeText = (min: number, max: number, unit: string): string =>
  [...new Set([min, max])].map((value) => textOf({ value, unit })).join(' to ');

/** Names such as "minimum input voltage", whose max column is not the upper end of the operating range. */
const LOWER_END = /^(?!.*maximum).*\b(?:minimum|start-?\s?up)\b/i;

/** A recommended range overrides others, which come from tests or design examples. */
function operatingRanges(rows: readonly ParameterRow[]): ParameterRow[] {
  const ranges = rows.filter(({ columns: { name = '', max } }) => max === undefined || !LOWER_END.test(name));
  const recommended = ranges.filter(({ columns }) => columns.section === 'recommended');
  return recommended.some(({ columns }) => typeof columns.max === 'number') ? recommended : ranges;
}

/** Drops a measured minimum that repeats a recommended one: it is a minimum load, not what the part can deliver. */
function withoutMinimumLoads(rows: ParameterRow[]): ParameterRow[] {
  const least = rows.flatMap(({ columns: { section, min } }) => (section === 'recommended' ? (min ?? []) : []));
  return rows.filter(
    ({ columns: { section, min = '', typ, max } }) =>
      section !== 'characteristics' || !least.includes(min) || (typ ?? max) !== undefined,
  );
}

/** The part's rows for a key. Unless `section` asks for them, an operating key's absolute maxima are left out. */
export function rowsOf(
  { vocabulary, category, parameters }: PartProfile,
  key: ParameterKey,
  section?: string,
): ParameterRow[] {
  const keys = vocabulary.synonyms(key.name, [category]);
  // A row of no known section may be a stress limit too.
  const counts = (own?: string): boolean =>
    section ? own === section : !key.operating || (own !== undefined && own !== 'absolute');
  const rows = parameters.filter(
    ({ columns }) =>
      columns.keys?.some((own) => keys.includes(own)) &&
      counts(columns.section) &&
      (key.units.length === 0 ? !columns.unit : key.units.includes(columns.unit ?? '')),
  );
  if (key.better === 'more') return withoutMinimumLoads(rows);
  return key.better === 'wider' && !section ? operatingRanges(rows) : rows;
}

/** Whether a larger figure is the better one. */
export const isMoreBetter = ({ better }: Pick<ParameterKey, 'better'>, limit: Limit): boolean =>
  better === 'more' || (better === 'wider' && limit !== 'min');

/**
 * The worst of the figures that have the first one's unit. A misread figure is often the most extreme, so those of low
 * confidence count only if there are no others. Among a supply's modes, the one that reaches furthest counts.
 */
export function worstOf(figures: readonly Figure[], key: ParameterKey): Figure | undefined {
  const sure = figures.filter(({ row }) => row.confidence >= MIN_RECORD_CONFIDENCE);
  const alike = (sure.length > 0 ? sure : figures).filter(({ unit }, _, [first]) => unit === first!.unit);
  if (key.better === 'equal' || alike.length === 0) return alike[0];
  const isWorse = (a: Figure, b: Figure): boolean => (isMoreBetter(key, a.limit) ? a.size < b.size : a.size > b.size);
  const isOutdone = (figure: Figure): boolean =>
    alike.some(
      (other) => other.limit === figure.limit && isWorse(figure, other) && areModes(figure.row, other.row, key),
    );
  return (hasModes(key) ? alike.filter((figure) => !isOutdone(figure)) : alike).reduce((worst, figure) =>
    isWorse(figure, worst) ? figure : worst,
  );
}
