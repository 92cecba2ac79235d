import { patentKey } from '../../values/patent-key.js';
import { readPatentNumber } from '../../values/patent-number.js';
import { memoizedName } from '../memoize-name.js';
import { type EntityRules, normalizeName } from './rules.js';

export const patentNumberIn = memoizedName((value) => readPatentNumber(value));

/** A patent is its office and number, so a citation meets the publication with or without its kind code. */
export const patent: EntityRules = {
  normalize(value) {
    const number = patentNumberIn(value);
    return number ? patentKey(number) : normalizeName(value);
  },
};
