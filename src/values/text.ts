import { folded, similarity } from './folding.js';
import type { ValueType } from './value-type.js';

/** Two readings of one text may differ in a tenth of their letters. */
const SAME_TEXT = 0.9;

export const nearlyEqual = (a: string, b: string): boolean =>
  a !== '' &&
  Math.min(a.length, b.length) >= SAME_TEXT * Math.max(a.length, b.length) - 1e-9 &&
  similarity(a, b) >= SAME_TEXT;

const IDEOGRAPH = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}、。，]/u;

/** Joins printed lines, including words that were hyphenated at a line's end. */
export function joinLines(lines: readonly string[]): string {
  let text = lines[0] ?? '';
  for (const line of lines.slice(1)) {
    const tail = text.slice(-2);
    const broken = /^(\p{Ll}[-\u00ad]\p{Ll}|\p{Lu}[-\u00ad]\p{Lu}\p{Lu})/u.test(tail + line);
    // In "Dreh- und Schwenkarm" the hyphen stands for a word.
    if (tail.endsWith('-') && /^(?:and|or|und|oder|bzw)\b/.test(line)) text += ` ${line}`;
    else if (broken) text = text.slice(0, -1) + line;
    else if (!text || /\S-$/.test(tail) || IDEOGRAPH.test(tail.slice(-1))) text += line;
    else text += ` ${line}`;
  }
  return text;
}

export const text: ValueType = {
  parse: (printed) => (folded(printed) ? { value: printed.trim().replace(/\s+/g, ' ') } : undefined),
  same: (extracted, truth) => nearlyEqual(folded(extracted), folded(truth)),
};
