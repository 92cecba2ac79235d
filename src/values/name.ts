import { folded, unaccented } from './folding.js';
import { isLegalForm } from './name-words.js';
import { nearlyEqual, text } from './text.js';
import type { ValueType } from './value-type.js';

function withoutLegalForm(name: string): string {
  const words = name.split(/[\s,]+/).filter((word) => !isLegalForm(word));
  return folded(words.join(''));
}
const inAnyOrder = (name: string): string => (unaccented(name).match(/[\p{L}\p{N}]+/gu) ?? []).sort().join('');

/** A person's or organization's name, as printed. Comparison ignores either the legal form or the order of words. */
export const name: ValueType = {
  parse: text.parse,
  same: (extracted, truth) => [withoutLegalForm, inAnyOrder].some((key) => nearlyEqual(key(extracted), key(truth))),
};
