import type { Label } from '../domain/document-class.js';
import { BUILT_IN_RELATIONS, isBuiltIn, type RelationType } from '../domain/document-graph.js';
import { badInput } from '../domain/errors.js';
import type { Quantity } from '../domain/fact.js';
import { MENTION_LABELS } from '../domain/handwriting.js';
import { inWords } from '../domain/in-words.js';
import { TEXT_MENTION_LABELS } from '../domain/text-mentions.js';
import type { DocumentOrder, FactCondition, Range } from '../graph/queries.js';
import type { RelationKind } from '../schema/enums.js';
import type { FactCondition as ConditionInput } from '../schema/filters.js';
import { folded } from '../values/folding.js';
import { money } from '../values/money.js';
import { isUnsigned, quantity } from '../values/quantity.js';
import { symbolPrefix } from './class-symbols.js';
import type { Context } from './context.js';
import { filterIds } from './predecessors.js';

/** Limited because each condition adds a join to the store's query. */
const MAX_CONDITIONS = 10;

export const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);

function unknownName(what: string, name: string, known: readonly string[], similar: readonly string[] = []): Error {
  const hint = similar.length > 0 ? ` Did you mean ${[...new Set(similar)].join(' or ')}?` : '';
  return badInput(`There is no ${what} "${name}".${hint} Use one of ${[...new Set(known)].join(', ')}.`);
}

/** Refuses an unknown name, which would otherwise give an empty list that looks like a real answer. */
export function checkName(
  name: string | null | undefined,
  what: string,
  names: readonly string[],
  aliasesOf: (name: string) => readonly string[] = () => [],
): string | undefined {
  if (typeof name !== 'string' || names.includes(name)) return name ?? undefined;
  const similar = names.filter((each) => [each, ...aliasesOf(each)].some((alias) => folded(alias) === folded(name)));
  throw unknownName(what, name, names, similar);
}

export function checkConfidence(bound: number | null | undefined): void {
  if (bound && (bound < 0 || bound > 1)) throw badInput('A confidence is from 0 to 1. Give 90% as 0.9.');
}

export function checkCount<T>(conditions: T[] | null | undefined): T[] {
  if (!conditions || conditions.length <= MAX_CONDITIONS) return conditions ?? [];
  throw badInput(`A filter takes at most ${MAX_CONDITIONS} conditions. Leave some out.`);
}

export function findLabel({ classes }: Context, name: string): Label {
  const labels = [
    ...classes.flatMap((each) => each.labels),
    ...Object.values({ ...MENTION_LABELS, ...TEXT_MENTION_LABELS }),
  ];
  const label = labels.find((each) => each.name === name);
  if (!label) throw unknownName('label', name, namesOf(labels));
  return label;
}

/** Quantities and amounts of money sort by magnitude, and everything else by canonical value. */
export function orderOf(context: Context, name: string, descending: boolean): DocumentOrder {
  const { unit, type } = findLabel(context, name);
  return { label: name, by: unit || type === 'money' ? 'magnitude' : 'value', descending };
}

export function checkClassName({ classes }: Context, name: string): string {
  if (!namesOf(classes).includes(name)) throw unknownName('class', name, namesOf(classes));
  return name;
}

export const checkedLabels = (context: Context, labels?: string[] | null): string[] | undefined =>
  labels?.map((label) => findLabel(context, label).name);

/** Expands OTHER into the relations that class files declare. Without `kinds`, returns every relation. */
export function expandRelationKinds({ classes }: Context, kinds?: RelationKind[] | null): RelationType[] {
  const declared = classes.flatMap(({ relations = [] }) => relations.map(({ type }) => type));
  const own = declared.filter((type) => !isBuiltIn(type));
  const wanted = kinds ?? [...BUILT_IN_RELATIONS, 'OTHER'];
  return wanted.flatMap((kind) => (kind === 'OTHER' && own.length > 0 ? own : kind));
}

export function rangeOf<T>(from?: T | null, to?: T | null): Range<T> | undefined {
  const range = { from: from ?? undefined, to: to ?? undefined };
  if (range.from !== undefined && range.to !== undefined && range.from > range.to) {
    throw badInput(`The range from ${from} to ${to} is empty. Give the lower end first.`);
  }
  return range.from === undefined && range.to === undefined ? undefined : range;
}

function parseQuantity(text: string, label?: Label): Quantity {
  if (label?.type === 'money') {
    const amount = money.parse(text)?.quantity;
    if (!amount) throw badInput(`"${text}" is not an amount. Give one such as "250" or "250 EUR".`);
    return amount;
  }
  const measure = quantity.parse(text)?.quantity;
  if (!measure)
    throw badInput(`"${text}" is not a measure. Give a number and a known unit, such as "0.3 W" or "175 °C".`);
  if (label && label.unit !== measure.unit) {
    throw badInput(
      `"${text}" cannot be compared with ${inWords(label.name)}, which is ${label.unit ? `measured in ${label.unit}` : 'no measure'}. Change the unit or the label.`,
    );
  }
  return measure;
}

/** The unit that all the bounds of one condition must share. */
export function commonUnit(units: readonly string[]): string | undefined {
  const [unit, other] = new Set(units);
  if (other !== undefined) throw badInput(`One condition mixes ${unit} and ${other}. Give each its own condition.`);
  return unit;
}

function measureTests({ atLeast, atMost, covers }: ConditionInput, label?: Label): FactCondition {
  const measures = [atLeast, atMost, covers].map((text) =>
    typeof text === 'string' ? parseQuantity(text, label) : undefined,
  );
  if (!measures.some(Boolean)) return {};
  // An amount without a currency is compared with those of any.
  const unit = commonUnit(measures.flatMap((measure) => measure?.unit || []));
  const [least, most, covered] = measures;
  if ([least, most].some((bound) => bound && bound.min !== bound.max))
    throw badInput('"atLeast" and "atMost" take one figure. Use "covers" for a range.');

  const min = covered && { to: covered.min };
  if (isUnsigned(unit)) {
    const magnitude = rangeOf(least && Math.abs(least.max), most && Math.abs(most.max));
    return { unit, min, max: covered && { from: covered.max }, magnitude };
  }
  const floors = [least, covered].flatMap((bound) => bound?.max ?? []);
  return { unit, min, max: rangeOf(floors.length > 0 ? Math.max(...floors) : undefined, most?.max) };
}

function prefixOf({ startsWith, within }: ConditionInput, label?: Label): string | undefined {
  if (typeof within !== 'string') return startsWith ?? undefined;
  if (typeof startsWith === 'string') throw badInput('Give either "within" or "startsWith".');
  if (label?.type !== 'ipc')
    throw badInput('"within" needs a label of class symbols, such as classification or cpc_classification.');
  return symbolPrefix(within);
}

/** Converts a GraphQL condition for the store: quantities to base units, and entities to their current ids. */
export async function conditionOf(context: Context, input: ConditionInput): Promise<FactCondition> {
  const label = typeof input.label === 'string' ? findLabel(context, input.label) : undefined;
  const confidence = rangeOf(input.minConfidence, input.maxConfidence);
  Object.values(confidence ?? {}).forEach(checkConfidence);
  const date = rangeOf(input.from, input.to);
  if (date && label && label.type !== 'date')
    throw badInput(`${label.name} is not a date. Use "from" and "to" with a label such as filing_date.`);
  const value = input.value ?? undefined;
  const condition = {
    label: label?.name,
    value: value !== undefined && label?.unit && parseQuantity(value, label) ? quantity.parse(value)!.value : value,
    startsWith: prefixOf(input, label),
    date,
    confidence,
    ...measureTests(input, label),
    refersTo: await filterIds(context, input.refersTo, input),
  };
  return Object.fromEntries(Object.entries(condition).filter(([, test]) => test !== undefined));
}

export function conditionsOf(context: Context, inputs?: ConditionInput[] | null): Promise<FactCondition[]> {
  return Promise.all(checkCount(inputs).map((input) => conditionOf(context, input)));
}
