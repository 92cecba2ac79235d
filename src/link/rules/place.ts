import { folded } from '../../values/folding.js';
import { legibility } from '../letters.js';
import { type EntityRules, normalizeName } from './rules.js';

/** A place is its name, whatever its case, accents and punctuation. */
export const place: EntityRules = {
  normalize: normalizeName,
  anchor: ({ text }) => folded(text),
  nameScore: legibility,
};
