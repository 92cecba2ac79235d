import { enclosing } from '../../../domain/box.js';
import { displayBox } from '../../../domain/page.js';
import type { SourcePage } from '../../documents/source-page.js';
import { lowestConfidence } from '../record-fields.js';
import type { PinWords } from './headers.js';
import { narrowest, type ScopeReader } from './scope.js';
import { type PinListing, tidyName, TYPICAL_PIN_NAME } from './pin-listing.js';

/** The datasheet may have another drawing, for another part or package, that could not be read. */
const PROBABILITY = 0.8;

/** The pins of a page's drawings of packages. */
export function pinsInDrawings(source: SourcePage, words: PinWords, scopes: ScopeReader): PinListing[] {
  if (!/top view|connection diagram/i.test(source.text) && !words.isTitle(source.text)) return [];
  const page = source.laidOut();
  return page.pinDrawings().flatMap(({ captions, pins }) => {
    const scope = narrowest(...captions.map((caption) => scopes.of(caption)));
    const found = pins.map(({ number, label, barred, words: own }) => ({
      ...scope,
      numbers: [number],
      name: tidyName(label),
      barred: tidyName(barred),
      probability: PROBABILITY,
      ocrConfidence: lowestConfidence(own),
      text: `${number} ${label}`,
      page: page.number,
      box: displayBox(page, enclosing(own)),
    }));
    return found.some(({ name }) => TYPICAL_PIN_NAME.test(name) || /^V[+-]$/.test(name)) ? found : [];
  });
}
