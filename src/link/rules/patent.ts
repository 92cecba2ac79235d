import { patentKey } from '../../values/patent-key.js';
import { readPatentNumber } from '../../values/patent-number.js';
import { rememberedName } from '../remembered-name.js';
import { type EntityRules, tidyName } from './rules.js';

export const patentNumberIn = rememberedName((value) => readPatentNumber(value));

/** A patent is its office and number, so a citation meets the publication with or without its kind code. */
export const patent: EntityRules = {
  tidy(value) {
    const number = patentNumberIn(value);
    return number ? patentKey(number) : tidyName(value);
  },
};
