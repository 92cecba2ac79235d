import { folded, unaccented } from './folding.js';
import { LEGAL_FORM } from './legal-forms.js';
import { nearlyEqual, text } from './text.js';
import type { ValueType } from './value-type.js';

/** The words for a maker's trade, which it prints in one place and drops in another. */
export const TRADE = String.raw`semi-?conductors?|electronics?|electric|(?:inter)?technolog(?:y|ies)|products|components`;
const GENERIC = new RegExp(String.raw`\b(?:${LEGAL_FORM}|${TRADE})\b`, 'g');

/** What sets a maker's name apart: "fairchild" for Fairchild Semiconductor Corporation. */
export const brandOf = (name: string): string => folded(unaccented(name).replace(GENERIC, ''));

export const maker: ValueType = {
  parse: text.parse,
  same: (extracted, truth) => nearlyEqual(brandOf(extracted), brandOf(truth)),
};
