import { CAPITAL_MU, partKey } from '../../values/part-number.js';
import type { EntityRules } from './rules.js';

/** The block of the parts that a number orders, by that number's key. */
export const orderBlock = (key: string): string => `order ${key}`;

/** Parts are never matched by similarity: 2N3904 is not 2N3906. Only case, spaces and hyphens are set aside. */
export const part: EntityRules = {
  normalize: (value) => (partKey(value) ? value.replace(/\s/g, '').toUpperCase() : ''),
  anchor: ({ text }) => partKey(text),
  lookupBlocks: ({ context = [] }) => context.map(orderBlock),
  nameScore: (text) => (text.includes(CAPITAL_MU) ? 0 : text.length),
};
