import { packageKey, packageName } from '../../values/package.js';
import type { EntityRules } from './rules.js';

/** A package goes by the usual one of its standard names: TO-236AB is SOT-23. */
export const outline: EntityRules = {
  tidy: (value) => (packageKey(value) ? packageName(value) : ''),
  anchor: ({ text }) => packageKey(text).toUpperCase(),
  merit: (text) => text.length + (/\p{Ll}/u.test(text) ? 0.5 : 0),
};
