import { withPlainDashes } from '../../../values/folding.js';
import { extendsPart } from '../../../values/part-number.js';
import { matchesIn, type Span } from '../../../values/span.js';
import { isBoard } from '../../candidates/datasheet/part-family.js';
import { isPartName } from '../../candidates/datasheet/part-shape.js';

export interface PrintedNumber extends Span {
  number: string;
}

/** Order numbers have extra signs: LM75AIM/NOPB, MAX232CPE+T, LT1763CS8#PBF, 74HC595D,118, TLP181(GB,F). */
const WORD = /[A-Za-zµμ\d](?:[A-Za-z\d+]|[-./#_](?=[A-Za-z\d])|,(?=\d{3}(?![A-Za-z\d]))|\([A-Z][A-Z\d,-]{0,15}\))*/g;
const LONGEST_NUMBER = 40;
/** Shorter words are the codes of packages and grades, unless they are a part. */
const SHORTEST_NUMBER = 4;
/** A datasheet's own number and file name, as NCP1402/D and BZX384_SER, and the pattern "BZX55-series-TR". */
const NO_NUMBER = /\/D$|_SER|series/i;
/** A slash separates two numbers if this many leading characters repeat after it, as in "NV201A/NV201B". */
const REPEATED_START = 3;

function isNumber(word: string, models: readonly string[]): boolean {
  if (word.length > LONGEST_NUMBER || isBoard(word) || NO_NUMBER.test(word)) return false;
  const [base] = word.split(/[/#+,(_]/) as [string];
  // Lower-case letters after a part make a word of it, as in "NV201-based".
  const isOwn = !/[a-wyz]{3}/.test(word.replace(/^\D+/, '')) && models.some((model) => extendsPart(word, model));
  return isOwn || (word.length >= SHORTEST_NUMBER && [base, base.split('-')[0]!].some(isPartName));
}

/** The words of a text that can be order numbers. `marks` are the footnote marks that are raised in it. */
export function numbersIn(printed: string, models: readonly string[], marks: readonly string[] = []): PrintedNumber[] {
  const text = withPlainDashes(printed);
  const words = text.split(/[\s,()]+/);
  const glued = marks.filter((mark) => !words.includes(mark));
  return matchesIn(text, WORD).flatMap(({ 0: word, index }) => {
    const mark = glued.find((each) => word.endsWith(each)) ?? '';
    const whole = word.slice(0, word.length - mark.length);
    const [first, ...others] = whole.split('/') as [string, ...string[]];
    const isList = others.every((other) => other.startsWith(first.slice(0, REPEATED_START)));
    return (isList ? [first, ...others] : [whole])
      .filter((number) => isNumber(number, models))
      .map((number) => ({ number, start: index, end: index + word.length }));
  });
}
