import type { Cell, Line } from '../../../domain/page.js';
import { inOneColumn, onOneRow, rowsBelow } from '../../../domain/placement.js';
import { memoized } from '../../../domain/memoize.js';
import { takeUntil } from '../../../domain/take-until.js';
import { findPackageNames } from '../../../values/package.js';
import { matchesIn } from '../../../values/span.js';
import type { Unit } from '../../../values/unit.js';
import type { Phrase } from '../../candidate.js';
import { ratingUnit } from './measures.js';
import { findPartNames } from './part-names.js';

interface CellUnit {
  unit: Unit;
  /** Where it is printed. */
  source: 'own' | 'column' | 'shared' | 'before' | 'header';
}

export const CELSIUS: Unit = { base: '°C', scale: 1 };

const VALUE_HEADER = /\b(?:values?|ratings?|limits?|min|typ|max|spec|nom)/i;
/** A number under one of these is a footnote mark or a condition. */
const OTHER_HEADER = /^(?:symbol|notes?|(?:test )?conditions?)$/i;
/** A table of dimensions often stands beside the ratings, and letters its rows A, C and W. */
const LENGTHS = /^\W*(?:mm|inch(?:es)?|millimet(?:er|re)s?)\W*$/i;
/** A row with this name is in degrees, even if the degree sign is a graphic and so missing from the text. */
const TEMPERATURE = /^(?:storage|junction|operating|ambient|channel)\b.{0,30}temperature(?: range)?$/i;
/** A longer text beside a figure is a remark, not a unit. */
const LONGEST_UNIT = 6;

/** Whether a cell holds a figure or a dash, and so names nothing. */
export const isNumeric = ({ text }: Phrase): boolean =>
  !/\p{L}/u.test(text) || (/^[-+−–]?\s?\d/.test(text) && !findPartNames(text).length);

/** "VZ (V)", "Ptot [mW]" and "Weight in g", but not the unit of a test condition. */
const unitNamedIn = memoized((text) =>
  matchesIn(text.replace(/(?:@|\bat\s).*?(?:[)\]]|$)/g, ''), /[([]([^()[\]]{1,7})[)\]]|\sin\s(\S+)$/g)
    .map((match) => ratingUnit(match[1] ?? match[2]!))
    .find(Boolean),
);

const headsValues = memoized(
  (text) =>
    VALUE_HEADER.test(text) ||
    /^\d+[A-Z]*$/.test(text) ||
    findPartNames(text).length + findPackageNames(text).length > 0,
);

const withSource = (source: CellUnit['source'], unit: Unit | undefined): CellUnit | undefined =>
  unit && { unit, source };

/** The unit of a column in a table that has a row for each part. */
export function unitOfColumn(cell: Cell): CellUnit | undefined {
  const named = cell.above.flatMap((line) => {
    const unit = ratingUnit(line.text) ?? unitNamedIn(line.text);
    return unit ? { line, unit } : [];
  });
  // Crowded headers run together, so `above` has those of other columns too. Only one in line with the cell counts.
  const isCrowded = named.some(({ line, unit }) =>
    named.some((other) => other.unit.base !== unit.base && onOneRow(other.line, line)),
  );
  return withSource('header', named.findLast(({ line }) => !isCrowded || inOneColumn(line, cell))?.unit);
}

/** Whether a cell stands under a header such as Value or Max, or under the name of a part or a package. */
export const inValueColumn = ({ above }: Cell): boolean => above.slice(-3).some(({ text }) => headsValues(text));

/**
 * The unit of a parameter's row: from the unit column before or after the values, or else from a header. A graph's tick
 * labels also have names and units around them, so a unit from another row needs a column of values.
 */
export function unitOfRow(cell: Cell): CellUnit | undefined {
  if (OTHER_HEADER.test(cell.above.at(-1)?.text ?? '') || cell.above.slice(-2).some(({ text }) => LENGTHS.test(text)))
    return undefined;
  const isOnRow = (line: Line): boolean => onOneRow(line, cell);
  const distance = (line: Line): number => Math.abs(rowsBelow(line, cell));
  const [first, ...others] = cell.after.filter((line) => !isNumeric(line));
  const isAlternative = (line: Line): unknown =>
    inOneColumn(line, first!) || (!isOnRow(first!) && isOnRow(line) && line.text.length > 1 && ratingUnit(line.text));
  const stacked = first ? [first, ...others.filter(isAlternative)] : [];
  const [next] = stacked.sort((a, b) => distance(a) - distance(b));
  const after = next && ratingUnit(next.text.includes('=') ? next.words[0]!.text : next.text);
  if (after && isOnRow(next)) return withSource('column', after);
  // A unit that is not known here, such as mW/°C or %, must not be replaced by one from further away.
  if (next && isOnRow(next) && /^\S{0,5}[/%]/.test(next.text)) return undefined;
  const headed = inValueColumn(cell);
  const isTemperature = cell.before.some((line) => isOnRow(line) && TEMPERATURE.test(line.text));
  const shared = isTemperature && after && after.base !== CELSIUS.base ? CELSIUS : after;
  const leading = headed ? takeUntil(cell.before, isNumeric).slice(1) : [];
  const beyondRemark = others[0] && isOnRow(others[0]) && first!.text.length > LONGEST_UNIT ? others[0].text : '';
  const names = cell.before.filter(
    (line) => headed && line.text.length > LONGEST_UNIT && /[)\]]$/.test(line.text) && isOnRow(line),
  );
  const headers = [...names, ...(headed || cell.frame ? cell.above.slice(-2) : [])];
  return (
    withSource('before', leading.map(({ text }) => ratingUnit(text)).findLast(Boolean)) ??
    withSource('shared', headed || cell.frame ? shared : undefined) ??
    withSource('column', ratingUnit(beyondRemark)) ??
    withSource('header', headers.map(({ text }) => unitNamedIn(text)).findLast(Boolean))
  );
}
