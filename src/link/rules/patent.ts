import { remembered } from '../../domain/remembered.js';
import { patentKey } from '../../values/patent-key.js';
import { readPatentNumber } from '../../values/patent-number.js';
import { type EntityRules, tidyName } from './rules.js';

export const patentNumberIn = remembered((value) => readPatentNumber(value));

/** A patent is its office and number, so a citation meets the publication with or without its kind code. */
export const patent: EntityRules = {
  tidy(value) {
    const number = patentNumberIn(value);
    return number ? patentKey(number) : tidyName(value);
  },
};
