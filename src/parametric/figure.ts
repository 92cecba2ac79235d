import type { ParameterKey } from '../domain/document-class.js';
import { LEAST_SURE } from '../domain/record.js';
import type { Figure, Limit } from '../search/parameters/figures.js';
import type { Row } from '../search/parameters/row.js';
import { quantityValue, tidy } from '../values/quantity.js';
import { parseUnit } from '../values/unit.js';
import { areModes, hasModes } from './modes.js';
import type { PartProfile } from './profile.js';

/** The canonical form has no large prefixes. These are the units in which large figures are read, the largest first. */
const LARGE_UNITS = ['GHz', 'MHz', 'kHz', 'MΩ', 'kΩ', 'V/µs'].map((name) => ({ name, ...parseUnit(name)! }));

export function textOf({ value, unit }: Pick<Figure, 'value' | 'unit'>): string {
  const large = LARGE_UNITS.find(({ base, scale }) => base === unit && (Math.abs(value) >= scale || unit === 'V/s'));
  if (large) return `${tidy(value / large.scale)} ${large.name}`;
  return unit ? quantityValue([value, value], { base: unit, scale: 1 }).value : String(value);
}

/** A "minimum input voltage" of at most 1.2 V is no upper end. */
const LOWER_END = /^(?!.*maximum).*\b(?:minimum|start-?\s?up)\b/i;

/** A range that the sheet recommends overrules others, which are those of a test or of a design example. */
function operatingRanges(rows: readonly Row[]): Row[] {
  const ranges = rows.filter(({ columns: { name = '', max } }) => max === undefined || !LOWER_END.test(name));
  const recommended = ranges.filter(({ columns }) => columns.section === 'recommended');
  return recommended.some(({ columns }) => typeof columns.max === 'number') ? recommended : ranges;
}

/** A measured minimum that repeats a recommended one is the least that may be asked of the part, and not what it can give. */
function withoutLeastLoads(rows: Row[]): Row[] {
  const least = rows.flatMap(({ columns: { section, min } }) => (section === 'recommended' ? (min ?? []) : []));
  return rows.filter(
    ({ columns: { section, min = '', typ, max } }) =>
      section !== 'characteristics' || !least.includes(min) || (typ ?? max) !== undefined,
  );
}

/** The part's rows of a key, in a section. Without one, an operating key's stress limits are left out. */
export function rowsOf({ vocabulary, category, parameters }: PartProfile, key: ParameterKey, section?: string): Row[] {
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
  if (key.better === 'more') return withoutLeastLoads(rows);
  return key.better === 'wider' && !section ? operatingRanges(rows) : rows;
}

/** Whether a larger figure is the better one. */
export const isMoreBetter = ({ better }: Pick<ParameterKey, 'better'>, limit: Limit): boolean =>
  better === 'more' || (better === 'wider' && limit !== 'min');

/**
 * Among figures in the first one's unit. A misread figure is often the most extreme, so unsure ones count only where
 * there are no others. Of the ways to run a supply, the one that reaches furthest counts.
 */
export function worstOf(figures: readonly Figure[], key: ParameterKey): Figure | undefined {
  const sure = figures.filter(({ row }) => row.confidence >= LEAST_SURE);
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
