import type { ParameterKey } from '../domain/document-class.js';
import { badInput } from '../domain/errors.js';
import type { Quantity } from '../domain/fact.js';
import { inWords } from '../domain/in-words.js';
import { type Bounds, withoutSign } from '../parametric/bounds.js';
import type { Criterion } from '../parametric/criterion.js';
import type { Vocabulary } from '../parametric/vocabulary.js';
import type { BoundsInput, ParameterCondition } from '../schema/parameter-filters.js';
import { ambiguousCommaMessage, isUnsigned, parseMeasure, quantity } from '../values/quantity.js';
import { checkConfidence, checkCount, checkName, commonUnit } from './conditions.js';

const ONE_FIGURE = ['atLeast', 'above', 'atMost', 'below'] as const;

export const findKey = (vocabulary: Vocabulary, name: string): ParameterKey =>
  vocabulary.key(checkName(name, 'key', [...vocabulary.keys.keys()], (key) => vocabulary.wordsForKey(key))!);

export const checkedKeys = (vocabulary: Vocabulary, names?: string[] | null): string[] | undefined =>
  names?.map((name) => findKey(vocabulary, name).name);

/** A key without units takes a plain number. Without a key, as for an unknown test condition, any unit will do. */
function parseBound(text: string, key: ParameterKey | undefined): Quantity {
  const doubt = ambiguousCommaMessage(text);
  if (doubt) throw badInput(`"${text}" can be read in two ways. ${doubt}.`);
  const plain = parseMeasure(text);
  const measure =
    plain && !plain.unit ? { min: plain.figures[0], max: plain.figures[1], unit: '' } : quantity.parse(text)?.quantity;
  if (!key) {
    if (measure?.unit) return measure;
    throw badInput(`"${text}" is not a measure. Give a number and a known unit, such as "4.5 V".`);
  }
  if (measure && (key.units.length > 0 ? key.units.includes(measure.unit) : !measure.unit)) return measure;
  const wanted =
    key.units.length > 0 ? `a number and a unit of ${key.units.join(' or ')}, with any prefix` : 'a plain number';
  throw badInput(`"${text}" cannot be compared with ${inWords(key.name)}. Give ${wanted}.`);
}

function boundsOf(input: BoundsInput, key: ParameterKey | undefined): Bounds | undefined {
  const given = [...ONE_FIGURE, 'covers' as const].flatMap((name) => {
    const text = input[name];
    return typeof text === 'string' ? { name, measure: parseBound(text, key) } : [];
  });
  const unit = commonUnit(given.map(({ measure }) => measure.unit));
  if (unit === undefined) return undefined;
  const bounds: Bounds = { unit };
  for (const { name, measure } of given) {
    if (name === 'covers') bounds.covers = measure;
    else if (measure.min !== measure.max) throw badInput(`"${name}" takes one figure. Use "covers" for a range.`);
    else bounds[name] = measure.max;
  }
  const [from, to] = [bounds.atLeast ?? bounds.above, bounds.atMost ?? bounds.below];
  const size = (bound: number): number => withoutSign({ min: bound, max: bound }, unit).max;
  if (from !== undefined && to !== undefined && size(from) > size(to)) {
    const sign = isUnsigned(unit) ? ' Volts and amperes count without their sign.' : '';
    throw badInput(`No figure is between ${from} and ${to} ${unit}. Give the smaller one as the lower bound.${sign}`);
  }
  return bounds;
}

function criterionOf(vocabulary: Vocabulary, input: ParameterCondition): Criterion {
  const key = findKey(vocabulary, input.key);
  checkConfidence(input.minConfidence);
  return {
    key,
    section: checkName(input.section, 'section', vocabulary.sections),
    symbol: input.symbol ?? undefined,
    limit: input.limit ?? undefined,
    bounds: boundsOf(input, key),
    conditions: checkCount(input.conditions).map(({ symbol, ...bounds }) => {
      if (!symbol.trim()) throw badInput('A test condition needs its symbol, as in VGS = 4.5 V. Add it.');
      const subject = vocabulary.keyOfSymbol(symbol);
      return { symbol, bounds: boundsOf(bounds, subject && { ...subject, name: symbol }) };
    }),
    minConfidence: input.minConfidence ?? undefined,
    every: input.every,
  };
}

/** Validates the `parameters` argument of a part search and converts it to base units. */
export const criteriaOf = (vocabulary: Vocabulary, inputs?: ParameterCondition[] | null): Criterion[] =>
  checkCount(inputs).map((input) => criterionOf(vocabulary, input));
