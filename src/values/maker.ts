import { folded, unaccented } from './folding.js';
import { LEGAL_FORM } from './legal-forms.js';
import { nearlyEqual, text } from './text.js';
import type { ValueType } from './value-type.js';

/** Industry words, which a maker includes in its name in one place and drops in another. */
export const TRADE = String.raw`semi-?conductors?|electronics?|electric|(?:inter)?technolog(?:y|ies)|products|components`;
const GENERIC = new RegExp(String.raw`\b(?:${LEGAL_FORM}|${TRADE})\b`, 'g');

/** The distinctive part of a maker's name: "fairchild" for Fairchild Semiconductor Corporation. */
export const brandOf = (name: string): string => folded(unaccented(name).replace(GENERIC, ''));

export const maker: ValueType = {
  parse: text.parse,
  same: (extracted, truth) => nearlyEqual(brandOf(extracted), brandOf(truth)),
};
