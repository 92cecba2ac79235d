import { useGraphql } from '../../graphql.ts';
import { labelName } from '../../wording.ts';

export interface Key {
  name: string;
  units: string[];
  better: string | null;
  operating: boolean | null;
  dependsOn: string[] | null;
}

export interface Kind {
  name: string;
  respect: string;
  main: string[] | null;
}

export interface Category {
  name: string;
  main: string[];
  kinds: Kind[];
}

export interface Vocabulary {
  categories: Category[];
  keys: Key[];
}

const VOCABULARY = `{ partVocabulary {
  categories { name main kinds { name respect main } } keys { name units better operating dependsOn } } }`;

export const useVocabulary = () => useGraphql<{ partVocabulary: Vocabulary }>(VOCABULARY);

/** Whether a key's figure is an operating range, such as that of a supply voltage. */
export const isRange = (key: Key | undefined): boolean => key?.better === 'wider';

const CAPITALS = /^(?:bjt|mosfet|led|igbt|jfet|scr|adc|dac|usb|can|rs-\d+|n?and|x?n?or|NPN|PNP|[NP]-channel)$/;

/** A category or a kind as engineers write it. */
export function categoryName(name: string): string {
  if (!CAPITALS.test(name)) return labelName(name.replace(/-(?=regulator|register|management|converter|pump)/, ' '));
  return name.includes('channel') ? name : name.toUpperCase();
}
