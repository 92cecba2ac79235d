import type { ParameterKey } from '../domain/document-class.js';
import type { TestCondition } from '../domain/record.js';
import { conditionsOf, isTemperature, ROOM_TEMPERATURE } from '../search/parameters/conditions.js';
import type { ParameterRow } from '../search/parameters/row.js';
import { folded } from '../values/folding.js';
import { withoutSign } from './bounds.js';
import type { Vocabulary } from './vocabulary.js';

/** Temperatures of the case, mounting base or a lead. A rating at 25 °C there is not one in air at 25 °C. */
const HEAT_SINK = /^t(?:c|case|mb|sp|l|lead)$/;

/** The symbols of a key that a text holds, also where a cell runs several together, as in VRRMVRWMVR. */
export function symbolsIn(text: string, { symbols }: Pick<ParameterKey, 'symbols'>): string[] {
  const longestFirst = symbols.map(folded).sort((a, b) => b.length - a.length);
  return text.split(/[\s,;/]+(?!\()/).flatMap((word) => {
    const found: string[] = [];
    for (let rest = folded(word); rest; rest = rest.slice(found.at(-1)!.length)) {
      const next = longestFirst.find((symbol) => symbol && rest.startsWith(symbol));
      if (!next) return [];
      found.push(next);
    }
    return found;
  });
}

export const symbolsOf = ({ columns: { symbol = '', name = '' } }: ParameterRow, key: ParameterKey): string[] =>
  symbolsIn(`${symbol} ${name}`, key);

/** For a key that covers several ratings, such as VRRM and VR, the row's symbols, or else its printed name. */
export function ratingsOf(row: ParameterRow, key: ParameterKey): string[] {
  if (!key.distinct_symbols) return [''];
  const symbols = symbolsOf(row, key);
  return symbols.length > 0 ? [...new Set(symbols)] : [folded(row.columns.symbol ?? row.columns.name ?? '')];
}

/** Makers use different symbols for one condition, so it is identified by its value and unit. */
function sizeOf(condition: TestCondition): string {
  const { min, max } = withoutSign(condition.quantity, condition.quantity.unit);
  const size = `${min} ${max} ${condition.quantity.unit}`;
  if (!isTemperature(condition)) return size;
  if (HEAT_SINK.test(folded(condition.symbol))) return `${size} sunk`;
  return min === ROOM_TEMPERATURE && max === ROOM_TEMPERATURE ? '' : size;
}

const joined = (terms: string[]): string => [...new Set(terms)].filter(Boolean).sort().join();

/** A signature of all of a row's conditions. */
export function conditionSignature(row: ParameterRow): string {
  const { measures, others } = conditionsOf(row);
  return joined([...measures.map(sizeOf), ...others]);
}

/** A signature of a row's temperature and of the conditions on which its key depends. */
export function mainConditionSignature(
  row: ParameterRow,
  { depends_on = [] }: ParameterKey,
  vocabulary: Vocabulary,
): string {
  const matters = ({ symbol, quantity: { unit } }: TestCondition): boolean =>
    depends_on.some((main) =>
      symbol
        ? vocabulary.subjectOf(symbol) === vocabulary.subjectOf(main)
        : vocabulary.keyOfSymbol(main)?.units.includes(unit),
    );
  const { measures } = conditionsOf(row);
  return joined(measures.filter((condition) => isTemperature(condition) || matters(condition)).map(sizeOf));
}
