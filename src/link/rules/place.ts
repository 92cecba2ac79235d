import { folded } from '../../values/folding.js';
import { legibility } from '../letters.js';
import { type EntityRules, tidyName } from './rules.js';

/** A place is its name, whatever its case, accents and punctuation. */
export const place: EntityRules = {
  tidy: tidyName,
  anchor: ({ text }) => folded(text),
  merit: legibility,
};
