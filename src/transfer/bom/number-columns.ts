import { FactloomError } from '../../domain/errors.js';
import { folded } from '../../values/folding.js';

/** These match headings without spaces or punctuation, but not a distributor's number or a second source ("MPN 2"). */
const MAKER = '(?:manufacturers?|manuf|manf|mfr|mfgr?|mf|maker|hersteller|fabricant)';
const PART_NUMBER = '(?:part(?:number|num|nr|no)|pn|ordercode|ordernumber|(?:teile|artikel|bestell)(?:nummer|nr))';
/** The headings of a column of part numbers, from the most reliable to the last resort. */
const TIERS = [
  `${MAKER}(?:${PART_NUMBER}|part|number|no|nr|nummer)1?|mpn1?|mfn|mfp|manfhash|${MAKER}(?:part)?hash|(?:制造商|厂家|厂商)(?:编号|型号|料号|零件编号)`,
  `${PART_NUMBER}|parthash|型号|规格型号|型番`,
  // KiCad's board editor calls the value "Designation", and Altium and JLCPCB call it "Comment".
  'value|val|wert|valeur|designation|comment|值',
].map((headings) => new RegExp(`^(?:${headings})$`));
const OTHER_HEADING = new RegExp(
  `^(?:ref(?:erence|des)?s?|designators?|qty|qnty|quantity.*|footprint|package|description|datasheet|item|id|${MAKER}|menge|anzahl|位号|数量|封装)$`,
);

/** "Mfr #" is a number, where "Mfr" is a name. */
const keyOf = (heading: string): string => folded(heading.replace('#', 'hash'));
const tierOf = (heading: string): number => TIERS.findIndex((tier) => tier.test(keyOf(heading)));

/** How many of a row's cells are headings of a bill of materials. The column that the user names counts most. */
export const headingScore = (cells: readonly string[], chosen?: string): number =>
  cells.reduce(
    (count, cell) =>
      count +
      (chosen && keyOf(cell) === keyOf(chosen) ? 2 : Number(tierOf(cell) >= 0 || OTHER_HEADING.test(keyOf(cell)))),
    0,
  );

/** Placeholders for an empty field. KiCad writes a tilde. */
const EMPTY_VALUE = /^(?:[-~?.–—]*|n\/?a|dn[pfi]|tbd|none)$/i;
export const cellValue = (cell = ''): string => (EMPTY_VALUE.test(cell) ? '' : cell);

/** The user must say which column holds the numbers. The explorer offers `header` as choices. */
export class UnclearColumn extends FactloomError {
  constructor(
    readonly fault: string,
    readonly header: readonly string[],
    columns = [...header.keys()],
  ) {
    const listed = columns.map((column) => `${column + 1} "${header[column]}"`).join(', ');
    super('BAD_INPUT', `${fault}. Give --column with the name or the number of one of ${listed}.`);
  }
}

/** The columns to try in order for a row's number. `chosen` is a heading, or a column's number from 1. */
export function numberColumns(header: readonly string[], rows: readonly string[][], chosen?: string): number[] {
  const all = [...header.keys()];
  if (chosen !== undefined) {
    const named = all.filter((column) => keyOf(header[column]!) === keyOf(chosen));
    const [column, other] = named.length ? named : all.filter((each) => String(each + 1) === chosen);
    if (other !== undefined) throw new UnclearColumn(`Several columns are called "${chosen}"`, header, named);
    if (column === undefined) throw new UnclearColumn(`There is no column "${chosen}"`, header);
    return [column];
  }
  const filled = all.filter((column) => !rows.length || rows.some((cells) => cellValue(cells[column])));
  const tiers = TIERS.map((_, tier) => filled.filter((column) => tierOf(header[column]!) === tier));
  const best = tiers.find(({ length }) => length > 0);
  if (!best) throw new UnclearColumn('No column is headed as one of part numbers', header);
  // Symbols from different libraries name the same field differently. Such columns fill each other's gaps.
  const disagree = (cells: string[]): boolean =>
    new Set(best.map((column) => folded(cellValue(cells[column]))).filter(Boolean)).size > 1;
  if (rows.some(disagree)) throw new UnclearColumn('Several columns can hold the part numbers', header, best);
  // Lower tiers are no fallback, except the value: beside an MPN, "Part Number" is the company's own number.
  return [...new Set([...best, ...tiers.at(-1)!.slice(0, 1)])];
}

const MAKER_HEADING = new RegExp(`^(?:${MAKER}(?:name)?1?|制造商|厂家|厂商|品牌)$`);

/** The column that names each part's maker, or -1. */
export const makerColumn = (header: readonly string[]): number =>
  header.findIndex((heading) => MAKER_HEADING.test(keyOf(heading)));
