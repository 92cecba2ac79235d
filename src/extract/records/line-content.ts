import { memoized } from '../../domain/memoize.js';
import { findPackageNames } from '../../values/package.js';
import { parseUnit } from '../../values/unit.js';
import { besidesParts, findPartNames } from '../candidates/datasheet/part-names.js';
import { variantsIn, wordingOf } from './parameter-wording.js';
import { withLimitApart } from './printed-figure.js';

/** What a line mainly holds. A `quantity` is a name with a word such as "voltage", and `words` is any other name. */
export type LineKind = 'quantity' | 'words' | 'equation' | 'part' | 'package' | 'symbol' | 'unit' | 'number' | 'note';

export interface LineContent {
  kind: LineKind;
  /** The symbols that its conditions set, in capitals. A line that names parts sets PARTS. */
  sets: string[];
}

export const PARTS = 'parts';

export const QUANTITY_WORD =
  /volt|curr|temp|time|delay|power|dissip|resist|imped|capac|induct|charge|energy|freq|gain|ratio|rate|width|range|regul|reject|noise|error|accura|intens|wave|angle|cycle|thresh|leak|hyster|linear|distor|effici|conduct|resolut|swing|drift|\bESD|\p{Lo}/iu;
const WORD = /\p{L}\p{Ll}{3}|\p{Lu}{5}|\p{Lo}{2}/u;
/** Symbols that could be taken for words, such as "Tstg", "RthJA" or "Regline". */
const LONG_SYMBOL = /^(?:[VITPRCftθ∆Δ](?:stg|tot|amb|opr?|sol|th|osc|ref|out|in|on|off|sat|clk)\S{0,6}|Regl\w+)$/;
const LONGEST_SYMBOL = 14;

/** The conditions in a text, one by one. */
export const termsOf = (conditions: string): string[] =>
  conditions.split(/\s*;\s*|,\s+|,(?=\D)/).filter((term) => /[\p{L}\d]/u.test(term));

/** The symbol that a condition is about: VO in "VO = 5 V" and in "1 V ≤ VO ≤ 5 V". */
export const symbolSetBy = memoized((term): string | undefined => {
  // Some fonts set the bars of |IO| as letters.
  const match =
    /^l (\p{Lu}.*?)l ?[=≤≥<>]/u.exec(term) ??
    /[≤<≥>] ?(\p{L}[^=≤≥<>]{0,12}?) ?[≤<≥>]/u.exec(term) ??
    /(\p{L}[^\s=≤≥<>]*)[ |]*[=≤≥<>]/u.exec(term);
  return match?.[1]!.replace(/[ |]/g, '').toUpperCase();
});

function kindOf(text: string, name: string, conditions: string): LineKind {
  if (parseUnit(withLimitApart(text).text) && !/^[A-Z]{2}/.test(text)) return 'unit';
  const parts = findPartNames(name);
  if (parts.length ? !besidesParts(name.replace(/\bonly\b/i, ''), parts) : variantsIn(name).length) return 'part';
  if (LONG_SYMBOL.test(name)) return 'symbol';
  if (QUANTITY_WORD.test(name)) return 'quantity';
  if (findPackageNames(name).length) return 'package';
  if (conditions && !WORD.test(name)) return 'equation';
  if (WORD.test(name) || name.length > LONGEST_SYMBOL) return 'words';
  if (/^\(?[-+−–±]?[\d.]/.test(name)) return 'number';
  return /\p{L}/u.test(name) ? 'symbol' : 'note';
}

export const contentOf = memoized((text): LineContent => {
  const { name, conditions } = wordingOf(text);
  const kind = kindOf(text, name, conditions);
  const symbols = termsOf(conditions).flatMap((term) => symbolSetBy(term) ?? []);
  return { kind, sets: kind === 'part' ? [...symbols, PARTS] : symbols };
});

/** Whether a line must continue on the next: it ends in an operator or a preposition, or has an open bracket. */
export const endsOpen = (text: string): boolean =>
  /(?:[=≤≥<>+&/-]|\b(?:to|of|and|or|for|with|at|in|per|from|on|the))$/.test(text) ||
  text.lastIndexOf('(') > text.lastIndexOf(')');
