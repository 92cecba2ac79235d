import type { ParameterKey } from '../domain/document-class.js';
import type { TestCondition } from '../domain/record.js';
import { conditionsOf, isTemperature, ROOM_TEMPERATURE } from '../search/parameters/conditions.js';
import type { Row } from '../search/parameters/row.js';
import { folded } from '../values/folding.js';
import { bySize } from './bounds.js';
import type { Vocabulary } from './vocabulary.js';

/** A rating with the case, the mounting base or a lead held at 25 °C is another than one in air at 25 °C. */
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

export const symbolsOf = ({ columns: { symbol = '', name = '' } }: Row, key: ParameterKey): string[] =>
  symbolsIn(`${symbol} ${name}`, key);

/** The ratings that a row gives, where its key has several. A row without a known symbol is like those of its name only. */
export function ratingsOf(row: Row, key: ParameterKey): string[] {
  if (!key.distinct_symbols) return [''];
  const symbols = symbolsOf(row, key);
  return symbols.length > 0 ? [...new Set(symbols)] : [folded(row.columns.symbol ?? row.columns.name ?? '')];
}

/** Makers name one condition differently, so it goes by its size and its unit. */
function sizeOf(condition: TestCondition): string {
  const { min, max } = bySize(condition.quantity, condition.quantity.unit);
  const size = `${min} ${max} ${condition.quantity.unit}`;
  if (!isTemperature(condition)) return size;
  if (HEAT_SINK.test(folded(condition.symbol))) return `${size} sunk`;
  return min === ROOM_TEMPERATURE && max === ROOM_TEMPERATURE ? '' : size;
}

const joined = (terms: string[]): string => [...new Set(terms)].filter(Boolean).sort().join();

/** The same for two rows that hold under all the same conditions. */
export function allConditionsOf(row: Row): string {
  const { measures, others } = conditionsOf(row);
  return joined([...measures.map(sizeOf), ...others]);
}

/** The same for two rows that share their temperature and the conditions on which their key depends. */
export function mainConditionsOf(row: Row, { depends_on = [] }: ParameterKey, vocabulary: Vocabulary): string {
  const matters = ({ symbol, quantity: { unit } }: TestCondition): boolean =>
    depends_on.some((main) =>
      symbol
        ? vocabulary.subjectOf(symbol) === vocabulary.subjectOf(main)
        : vocabulary.keyOfSymbol(main)?.units.includes(unit),
    );
  const { measures } = conditionsOf(row);
  return joined(measures.filter((condition) => isTemperature(condition) || matters(condition)).map(sizeOf));
}
