import type { Cell, Line } from '../../../domain/page.js';
import { inOneColumn, onOneRow, rowsBelow } from '../../../domain/placement.js';
import { remembered } from '../../../domain/remembered.js';
import { findPackageNames } from '../../../values/package.js';
import { matchesIn } from '../../../values/span.js';
import type { Unit } from '../../../values/unit.js';
import type { Phrase } from '../../candidate.js';
import { ratingUnit } from './measures.js';
import { findPartNames } from './part-names.js';

export interface CellUnit {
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
/** A row of this name is in degrees, even where their sign is drawn and not printed. */
const TEMPERATURE = /^(?:storage|junction|operating|ambient|channel)\b.{0,30}temperature(?: range)?$/i;
/** A longer text beside a figure is a remark, not a unit. */
const LONGEST_UNIT = 6;

/** Whether a cell holds a figure or a dash, and so names nothing. */
export const isNumeric = ({ text }: Phrase): boolean =>
  !/\p{L}/u.test(text) || (/^[-+−–]?\s?\d/.test(text) && !findPartNames(text).length);

/** "VZ (V)", "Ptot [mW]" and "Weight in g", but not the unit of a test condition. */
const unitNamedIn = remembered((text) =>
  matchesIn(text.replace(/(?:@|\bat\s).*?(?:[)\]]|$)/g, ''), /[([]([^()[\]]{1,7})[)\]]|\sin\s(\S+)$/g)
    .map((match) => ratingUnit(match[1] ?? match[2]!))
    .find(Boolean),
);

const headsValues = remembered(
  (text) =>
    VALUE_HEADER.test(text) ||
    /^\d+[A-Z]*$/.test(text) ||
    findPartNames(text).length + findPackageNames(text).length > 0,
);

const from = (source: CellUnit['source'], unit: Unit | undefined): CellUnit | undefined => unit && { unit, source };

/** The unit of a column in a table that has a row for each part. */
export function unitOfColumn(cell: Cell): CellUnit | undefined {
  const named = cell.above.flatMap((line) => {
    const unit = ratingUnit(line.text) ?? unitNamedIn(line.text);
    return unit ? { line, unit } : [];
  });
  // Crowded headers run together, and then those of the other columns count as being above too.
  const isCrowded = named.some(({ line, unit }) =>
    named.some((other) => other.unit.base !== unit.base && onOneRow(other.line, line)),
  );
  return from('header', named.findLast(({ line }) => !isCrowded || inOneColumn(line, cell))?.unit);
}

/** Whether a cell stands under a header such as Value or Max, or under the name of a part or a package. */
export const inValueColumn = ({ above }: Cell): boolean => above.slice(-3).some(({ text }) => headsValues(text));

/**
 * The unit of a parameter's row: in the unit column, after or before the values, or else in one of its headers. The
 * ticks of a graph have names and units around them too, so a unit that is off the row needs a column of values.
 */
export function unitOfRow(cell: Cell): CellUnit | undefined {
  if (OTHER_HEADER.test(cell.above.at(-1)?.text ?? '') || cell.above.slice(-2).some(({ text }) => LENGTHS.test(text)))
    return undefined;
  const level = (line: Line): boolean => onOneRow(line, cell);
  const distance = (line: Line): number => Math.abs(rowsBelow(line, cell));
  const [first, ...others] = cell.after.filter((line) => !isNumeric(line));
  const stacked = first
    ? [
        first,
        ...others.filter(
          (line) =>
            inOneColumn(line, first) || (!level(first) && level(line) && line.text.length > 1 && ratingUnit(line.text)),
        ),
      ]
    : [];
  const [next] = stacked.sort((a, b) => distance(a) - distance(b));
  const after = next && ratingUnit(next.text.includes('=') ? next.words[0]!.text : next.text);
  if (after && level(next)) return from('column', after);
  // A unit that is not known here, such as mW/°C or %, must not be replaced by one from further away.
  if (next && level(next) && /^\S{0,5}[/%]/.test(next.text)) return undefined;
  const headed = inValueColumn(cell);
  const isTemperature = cell.before.some((line) => level(line) && TEMPERATURE.test(line.text));
  const shared = isTemperature && after && after.base !== CELSIUS.base ? CELSIUS : after;
  const firstFigure = cell.before.findIndex(isNumeric);
  const leading = headed ? cell.before.slice(1, firstFigure < 0 ? undefined : firstFigure) : [];
  const beyondRemark = others[0] && level(others[0]) && first!.text.length > LONGEST_UNIT ? others[0].text : '';
  const names = cell.before.filter(
    (line) => headed && line.text.length > LONGEST_UNIT && /[)\]]$/.test(line.text) && level(line),
  );
  return (
    from('before', leading.map(({ text }) => ratingUnit(text)).findLast(Boolean)) ??
    from('shared', headed || cell.frame ? shared : undefined) ??
    from('column', ratingUnit(beyondRemark)) ??
    from(
      'header',
      [...names, ...cell.above.slice(-2).filter(() => headed || cell.frame)]
        .map(({ text }) => unitNamedIn(text))
        .findLast(Boolean),
    )
  );
}
