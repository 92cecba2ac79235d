import { centreY, right } from '../../../domain/box.js';
import type { Cell, Line } from '../../../domain/page.js';
import type { Unit } from '../../../values/quantity.js';
import type { Phrase } from '../../candidate.js';
import { ratingUnit } from './measures.js';
import { findPartNames } from './part-names.js';
import { remembered } from './remembered.js';
import { onOneRow } from './surroundings.js';

export interface CellUnit {
  unit: Unit;
  /** Where it is printed. */
  source: 'own' | 'column' | 'shared' | 'before' | 'header';
}

/** The header of a column of values, or a part's or a package's name. */
const VALUE_HEADER = /\b(?:values?|ratings?|limits?|min|typ|max|spec)|\d/i;
/** A longer text beside a figure is a remark, not a unit. */
const LONGEST_UNIT = 6;

const numeric = remembered(
  (text) => !/\p{L}/u.test(text) || (/^[-+−–]?\s?\d/.test(text) && !findPartNames(text).length),
);

/** Whether a cell holds a figure or a dash, and so names nothing. */
export const isNumeric = ({ text }: Phrase): boolean => numeric(text);

/** "VZ (V)", "Ptot [mW]" and "Weight in g", but not the unit of a test condition. */
const unitNamedIn = remembered((text) =>
  [...text.replace(/(?:@|\bat\s).*?(?:[)\]]|$)/g, '').matchAll(/[([]([^()[\]]{1,7})[)\]]|\sin\s(\S+)$/g)]
    .map((match) => ratingUnit(match[1] ?? match[2]!))
    .find(Boolean),
);

const from = (source: CellUnit['source'], unit: Unit | undefined): CellUnit | undefined => unit && { unit, source };

/** The unit of a column in a table that has a row for each part. */
export const unitOfColumn = ({ above }: Cell): CellUnit | undefined =>
  from('header', above.map(({ text }) => ratingUnit(text) ?? unitNamedIn(text)).findLast(Boolean));

/** The unit of a parameter's row: in the unit column, after or before the values, or else in one of its headers. */
export function unitOfRow(cell: Cell): CellUnit | undefined {
  const level = (line: Line): boolean => onOneRow(line.box, cell.box);
  const distance = (line: Line): number => Math.abs(centreY(line.box) - centreY(cell.box));
  const [first, ...others] = cell.after.filter((line) => !isNumeric(line));
  const stacked = first
    ? [first, ...others.filter((line) => line.box.x < right(first.box) || (!level(first) && ratingUnit(line.text)))]
    : [];
  const [next] = stacked.sort((a, b) => distance(a) - distance(b));
  const after = next && ratingUnit(next.text.includes('=') ? next.words[0]!.text : next.text);
  if (after && level(next)) return from('column', after);
  const headed = cell.above.some(({ text }) => VALUE_HEADER.test(text));
  const before = headed
    ? cell.before
        .slice(1)
        .map(({ text }) => ratingUnit(text))
        .findLast(Boolean)
    : undefined;
  if (before || after) return from('before', before) ?? from('shared', after);
  // A unit that is not known here, such as mW/°C or %, must not be replaced by one from further away.
  if (next && level(next) && /^\S{0,5}[/%]/.test(next.text)) return undefined;
  const beyondRemark =
    others[0] && level(others[0]) && first!.text.length > LONGEST_UNIT ? ratingUnit(others[0].text) : undefined;
  const headers = [...cell.before.filter(({ text }) => text.length > LONGEST_UNIT), ...cell.above.slice(-2)];
  return from('column', beyondRemark) ?? from('header', headers.map(({ text }) => unitNamedIn(text)).findLast(Boolean));
}
