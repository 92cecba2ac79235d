import { CONFIDENT } from '../../components/marks.tsx';
import { conditionOn, type Filter } from '../tables/filtered-table.tsx';
import type { Category, Key, Vocabulary } from './vocabulary.ts';

/* What the address of /parts means. docs/explorer.md lists its keys. */

type Given = (key: string) => string | undefined;

export const VARIABLES = `$part: String, $maker: String, $packages: [String!], $category: String, $kinds: [String!],
  $ratings: [FactCondition!], $parameters: [ParameterCondition!]`;
export const FILTER = `part: $part, maker: $maker, packages: $packages, category: $category, kinds: $kinds,
  ratings: $ratings, parameters: $parameters`;

export const NAME_FILTERS: Filter[] = [
  { key: 'part', name: 'Part', example: '1N4148', entities: ['Part'] },
  { key: 'maker', name: 'Maker', entities: ['Organization'] },
  { key: 'package', name: 'Package', example: 'SMA, SMB', entities: ['Package'], several: true },
];

/** These hold for parts of any category. */
export const RATING_FILTERS: Filter[] = [
  { key: 'minVoltage', name: 'Voltage from', example: '50 V' },
  { key: 'maxVoltage', name: 'Voltage up to', example: '1 kV' },
  { key: 'current', name: 'Current from', example: '200 mA' },
  { key: 'power', name: 'Dissipation from', example: '0.3 W' },
  { key: 'storage', name: 'Storable at', example: '175 °C' },
];

const TESTS = ['from', 'to', 'covers', 'at', 'limit'] as const;
export const fieldOf = (key: Key, test: (typeof TESTS)[number]): string => `${key.name}.${test}`;
export const fieldsOf = (key: Key): string[] => TESTS.map((test) => fieldOf(key, test));

/** The prefix of a parameter's sort key, which distinguishes it from a label of the same name (power_dissipation). */
export const PARAMETER_ORDER = 'parameter.';

/** Splits a list at the commas that are outside quotation marks. */
export const itemsIn = (list?: string | null): string[] =>
  (list?.match(/(?:"[^"]*"|[^,])+/g) ?? []).map((item) => item.trim()).filter(Boolean);

export const toggled = (items: string[], item: string): string =>
  (items.includes(item) ? items.filter((other) => other !== item) : [...items, item]).join(',');

/** The keys that have a column and a filter: the category's or its chosen kinds', those added, and those filtered by. */
export function keysShown(address: URLSearchParams, vocabulary: Vocabulary, category: Category | undefined): Key[] {
  const kinds = category?.kinds.filter(({ name }) => itemsIn(address.get('kind')).includes(name)) ?? [];
  const special = kinds.filter(({ respect }) => kinds.some((other) => other.main && other.respect === respect));
  const main = special.length > 0 ? special.flatMap((kind) => kind.main ?? category!.main) : (category?.main ?? []);
  const tested = vocabulary.keys.filter((key) => fieldsOf(key).some((field) => address.has(field)));
  const sorted = vocabulary.keys.filter(({ name }) => address.get('sort') === PARAMETER_ORDER + name);
  const names = new Set([
    ...main,
    ...itemsIn(address.get('columns')),
    ...[...tested, ...sorted].map(({ name }) => name),
  ]);
  return [...names].flatMap((name) => vocabulary.keys.find((key) => key.name === name) ?? []);
}

/** "30" and "50m" are in the unit that the field shows. */
const withUnit = (text: string | undefined, { units: [unit] }: Key): string | undefined =>
  text && unit && /\d\s?[pnuµμmkMG]?$/.test(text) && !text.endsWith(unit) ? text + unit : text;

const OPERATORS: Record<string, string> = {
  ...{ '=': 'covers', '<': 'below', '>': 'above' },
  ...{ '<=': 'atMost', '≤': 'atMost', '>=': 'atLeast', '≥': 'atLeast' },
};

/** "VGS <= 4.5 V, T = 25 °C". A measure alone is a temperature, or else the condition that matters most to the key. */
function conditionsIn(text: string | undefined, { dependsOn }: Key): object[] {
  const terms = text?.split(/;|,(?!\d)/).map((term) => term.trim()) ?? [];
  return terms.filter(Boolean).map((term) => {
    const [, symbol, operator, measure] = /^(.*?)\s*(<=|>=|[=<>≤≥])\s*(.*)$/.exec(term) ?? [];
    if (!operator && /^\p{L}\S*$/u.test(term)) return { symbol: term };
    const implied = /°|℃|\d ?C$/.test(term) ? 'T' : (dependsOn?.[0] ?? '');
    return { symbol: symbol || implied, [OPERATORS[operator ?? '=']!]: measure ?? term };
  });
}

function parameterCondition(key: Key, given: Given): object[] {
  const [from, to, covers, at, limit] = fieldsOf(key).map(given);
  if (!(from ?? to ?? covers ?? at ?? limit)) return [];
  return [
    {
      ...{ key: key.name, atLeast: withUnit(from, key), atMost: withUnit(to, key), covers: withUnit(covers, key) },
      ...{ conditions: conditionsIn(at, key), limit: limit?.toUpperCase() },
      ...{ every: Boolean(given('worst')), minConfidence: given('sure') && CONFIDENT },
    },
  ];
}

export const variablesOf = (given: Given, keys: Key[]) => ({
  part: given('part'),
  maker: given('maker'),
  packages: itemsIn(given('package')),
  category: given('category'),
  kinds: itemsIn(given('kind')),
  ratings: [
    ...conditionOn('voltage', { atLeast: given('minVoltage'), atMost: given('maxVoltage') }),
    ...conditionOn('current', { atLeast: given('current') }),
    ...conditionOn('power_dissipation', { atLeast: given('power') }),
    ...conditionOn('storage_temperature', { covers: given('storage') }),
  ],
  parameters: keys.flatMap((key) => parameterCondition(key, given)),
});
