import type { TestCondition } from '../../domain/record.js';
import { memoized } from '../../domain/memoize.js';
import { withPlainDashes } from '../../values/folding.js';
import { inBaseUnit, parseNumber } from '../../values/quantity.js';
import { matchesIn } from '../../values/span.js';
import { parseUnit } from '../../values/unit.js';

const SYMBOL = String.raw`\p{L}[\p{L}\d]{0,7}(?:\(\w{1,6}\))?[+-]?`;
const AMOUNT = String.raw`([-+±]? ?\d*\.?\d+) ?([°º]? ?(?!to\b)\p{L}{1,4}(?:/\p{L}{1,3})?|[%℃])?`;
/** Rejects an amount that is only a term of a formula, as in "VI = 2 V + VO". */
const NOT_IN_FORMULA = String.raw`(?![\p{L}\d]|\.\d| ?[+×*/] ?[\p{L}\d])`;
const EQUATION = new RegExp(
  String.raw`(?<![\p{L}\d])((?:${SYMBOL} ?= ?)+)${AMOUNT}(?: ?(?:to|~|…) ?${AMOUNT})?${NOT_IN_FORMULA}`,
  'gu',
);
const BETWEEN = new RegExp(String.raw`${AMOUNT} ?[≤<] ?(${SYMBOL}) ?[≤<] ?${AMOUNT}${NOT_IN_FORMULA}`, 'gu');

type Amount = [digits: string | undefined, unit: string | undefined];

function conditionOf(symbol: string, amounts: Amount[]): TestCondition | [] {
  const given = amounts.filter(([digits]) => digits !== undefined);
  const units = given.map(([, unit]) => parseUnit(unit ?? given.find(([, other]) => other)?.[1] ?? ''));
  const [unit] = units;
  if (!unit || units.some((other) => other?.base !== unit.base)) return [];
  const ends = given.map(([digits], i) => inBaseUnit(parseNumber(digits!), units[i]!));
  if (given.length === 1 && given[0]![0]!.startsWith('±')) ends.push(-ends[0]!);
  return { symbol, quantity: { min: Math.min(...ends), max: Math.max(...ends), unit: unit.base } };
}

/** The conditions in a text that are measures: "VGS = 4.5 V", "TA = 0 to 70 °C", "1 mA ≤ IO ≤ 40 mA". */
function testConditionsIn(printed: string): TestCondition[] {
  if (!/[=≤<]/.test(printed)) return [];
  const text = withPlainDashes(printed);
  return [
    ...matchesIn(text, EQUATION).flatMap(([, symbols, low, lowUnit, high, highUnit]) =>
      symbols!
        .split('=')
        .slice(0, -1)
        .flatMap((symbol) =>
          conditionOf(symbol.trim(), [
            [low, lowUnit],
            [high, highUnit],
          ]),
        ),
    ),
    ...matchesIn(text, BETWEEN).flatMap(([, low, lowUnit, symbol, high, highUnit]) =>
      conditionOf(symbol!, [
        [low, lowUnit],
        [high, highUnit],
      ]),
    ),
  ];
}

/** All temperatures count as one subject: a row at TJ = 125 °C does not inherit its table's TA = 25 °C. */
const TEMPERATURE = 'temperature';
const NAMES_TEMPERATURE = /\d ?[°º˚] ?C|℃|temp/i;
const BARE_TEMPERATURE = /^[-+−– ]*\d+ ?[°º˚]? ?C?(?: ?(?:to|~) ?[-+ ]*\d+ ?)?(?:[°º˚] ?C|℃)$/;

const subjectOf = ({ symbol, quantity }: TestCondition): string =>
  quantity.unit === '°C' ? TEMPERATURE : symbol.toUpperCase();

/** A text's conditions, and all the subjects that it names. A temperature without a symbol gets the symbol T. */
const parseConditions = memoized((printed) => {
  const text = printed
    .split(', ')
    .map((term) => (BARE_TEMPERATURE.test(term) ? `T = ${term}` : term))
    .join(', ');
  const subjects = matchesIn(text, /[\p{L}\d()]+(?= ?[=≤<≥>])/gu).map(([symbol]) =>
    symbol.replace(/^\(/, '').toUpperCase(),
  );
  if (NAMES_TEMPERATURE.test(text)) subjects.push(TEMPERATURE);
  return { conditions: testConditionsIn(text), subjects };
});

/**
 * The test conditions in `texts`, which run from the row's own to wider ones such as footnotes and the table's title. A
 * wider condition applies only if no nearer text names its symbol, even as "VCC = MAX".
 */
export function testConditionsOf(texts: readonly string[]): TestCondition[] {
  const named = new Set<string>();
  const found: TestCondition[] = [];
  for (const text of texts) {
    const { conditions, subjects } = parseConditions(text);
    for (const condition of conditions) if (!named.has(subjectOf(condition))) found.push(condition);
    for (const subject of subjects) named.add(subject);
  }
  return found;
}
