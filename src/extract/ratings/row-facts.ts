import type { Label, ParameterSource } from '../../domain/document-class.js';
import type { Fact, Quantity } from '../../domain/fact.js';
import type { DocumentRecord, ParameterColumns } from '../../domain/record.js';
import { memoizedByObject } from '../../domain/memoize.js';
import { type Figures, quantityValue } from '../../values/quantity.js';
import { AliasIndex } from '../alias-index.js';
import { conditionOf } from '../candidates/datasheet/conditions.js';
import { MIN_ACCEPTED } from '../select.js';

/** A parameter row, converted to a candidate fact of some label. */
export interface RowFact extends Fact {
  quantity: Quantity;
  row: ParameterColumns;
}

/** Whether a range could be an operating range. Volts from or across zero are a pin's limits or a stress rating. */
export const isWorkingRange = ({ min, max, unit }: Quantity): boolean => min !== max && (unit !== 'V' || min * max > 0);

/** Both ends of a split supply have the sign ±, and the voltage across the part is twice theirs. */
const SPLIT_SUPPLY = /± ?[\d.]+ ?V? (?:to |± ?[\d.]+ )?± ?[\d.]+ ?V?$/;

export const numbersOf = ({ min, typ, max }: ParameterColumns): number[] =>
  [min, typ, max].filter((limit) => typeof limit === 'number');

function figuresOf(parameter: ParameterColumns, text: string, limit: ParameterSource['limit']): Figures | undefined {
  const { min, typ, max, unit = '' } = parameter;
  const numbers = numbersOf(parameter);
  const range: Figures | undefined =
    typeof min === 'number' && typeof max === 'number' ? [Math.min(min, max), Math.max(min, max)] : undefined;
  if (limit === 'min') return typeof min === 'number' ? [min, min] : undefined;
  if (limit === 'typ') return typeof typ === 'number' ? [typ, typ] : range;
  if (limit === 'range') {
    if (!range || !isWorkingRange({ min: range[0], max: range[1], unit })) return undefined;
    return SPLIT_SUPPLY.test(text) ? [2 * range[0], 2 * range[1]] : range;
  }
  // In "-0.3 V to VCC + 0.3" the rating is the formula, and not the number.
  if (!numbers.length || typeof max === 'string') return undefined;
  const furthest = numbers.reduce((most, each) => (Math.abs(each) >= Math.abs(most) ? each : most));
  return [furthest, furthest];
}

const aliasesOf = memoizedByObject((label: Label) => new AliasIndex([label]));

/** Keys are broader than labels: a non-repetitive peak is a `reverse_voltage`, but not the headline rating. */
function isLookAlike(label: Label, name: string): boolean {
  const { aliases, unlike } = aliasesOf(label).resemblances(name);
  return unlike[0]?.likeness === 1 && unlike[0].strength >= (aliases[0]?.strength ?? 0);
}

/** The parameters that a source names, as facts of the label, in reading order. */
export function rowFactsOf(label: Label, source: ParameterSource, records: readonly DocumentRecord[]): RowFact[] {
  return records.flatMap((record) => {
    const { text, score, confidence, page, box } = record;
    const parameter: ParameterColumns = record.columns;
    const { section = '', name, symbol, keys, conditions, max, unit, parts, packages } = parameter;
    const isNamed = keys?.some((key) => source.keys.includes(key)) && (source.sections?.includes(section) ?? true);
    if (!isNamed || confidence < MIN_ACCEPTED || !unit || unit !== (label.unit ?? unit)) return [];
    const figures = figuresOf(parameter, text, source.limit);
    if (!figures || figures.some((end) => Math.abs(end) > (label.largest ?? Infinity))) return [];
    const isTypical =
      label.cardinality === 'many' && max === undefined && section === 'characteristics' && 'typ' in parameter;
    const condition = source.condition ?? conditionOf(unit, [name, symbol, conditions], undefined, isTypical);
    const printedName = [name, symbol].filter(Boolean).join(' ');
    if (isLookAlike(label, printedName)) return [];
    return {
      label: label.name,
      ...quantityValue(figures, { base: unit, scale: 1 }),
      text,
      page,
      box,
      ...(parts && { parts }),
      ...(packages && { packages }),
      ...(condition && { qualifiers: { condition } }),
      evidence: { text: printedName, box },
      score,
      confidence,
      rank: 0,
      status: 'accepted' as const,
      row: parameter,
    };
  });
}
