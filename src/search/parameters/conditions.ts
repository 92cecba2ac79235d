import type { TestCondition } from '../../domain/record.js';
import { folded } from '../../values/folding.js';
import { quantity } from '../../values/quantity.js';
import type { ParameterRow } from './row.js';

/** In °C. A figure holds at this temperature unless its datasheet says otherwise. */
export const ROOM_TEMPERATURE = 25;

/**
 * `measures` are a row's test conditions, plus those parsed from text such as "10 mA" or "TA ≤ 25 °C". `others` are the
 * remaining conditions that contain a digit or an equals sign.
 */
export function conditionsOf({ columns, testConditions = [] }: ParameterRow): {
  measures: TestCondition[];
  others: string[];
} {
  const [measures, others] = [[...testConditions], [] as string[]];
  for (const term of columns.conditions?.split(/[,;]\s/) ?? []) {
    if (!/[\d=]/.test(term) || testConditions.some(({ symbol }) => symbol !== 'T' && term.includes(symbol))) continue;
    const [, symbol = '', amount = ''] = /^(?:at |@ ?)?(?:(\S{1,12}) ?[=≤<] ?)?(.*)$/s.exec(term.trim())!;
    const measure = quantity.parse(amount)?.quantity;
    if (measure) measures.push({ symbol, quantity: measure });
    else others.push(folded(term));
  }
  return { measures, others };
}

export const isTemperature = ({ quantity: { unit } }: TestCondition): boolean => unit === '°C';

export const holdsAtRoomTemperature = (row: ParameterRow): boolean =>
  conditionsOf(row)
    .measures.filter(isTemperature)
    .every(({ quantity: { min, max } }) => min <= ROOM_TEMPERATURE && max >= ROOM_TEMPERATURE);
