import type { Box } from '../../../domain/box.js';
import { withPlainDashes } from '../../../values/folding.js';
import { signalNames } from '../../../values/pin.js';

/** The packages and parts to which some pins are limited. */
export interface PinScope {
  packages: string[];
  parts: string[];
}

export const NO_SCOPE: PinScope = { packages: [], parts: [] };

export const hasScope = ({ packages, parts }: PinScope): boolean => packages.length + parts.length > 0;

/** One place in a datasheet that names some pins: a table row, a paragraph or a label in a drawing. */
export interface PinListing extends PinScope {
  numbers: string[];
  name: string;
  /** The name with what is printed under a bar as `~{OE}`, where anything is. */
  barred?: string;
  description?: string;
  /** The columns that an extension has added. */
  added?: Record<string, string | number>;
  /** The probability that it is right, assuming correct OCR and no contradiction elsewhere in the datasheet. */
  probability: number;
  /** The OCR confidence of the worst word in its numbers and name. */
  ocrConfidence: number;
  text: string;
  page: number;
  box: Box;
}

/** A name without the spaces that raised and lowered signs leave in it, as in "CAP +" and "Q7 ’". */
export const tidyName = (printed: string): string =>
  withPlainDashes(printed)
    .replace(/\s+/g, ' ')
    .replace(/ (?=[,’'′]|[+-](?:$|,))|(?<=^[+-]|[_/]) | (?=[_/])/g, '')
    .replace(/ ?\(notes? ?\d+\)|[,:;]$/gi, '')
    .trim();

/** Each pin's signal, where that differs from the printed name. A list of names needs exactly one for each pin. */
export function signalsOf({ numbers, name, barred = name }: PinListing): (string | undefined)[] {
  const names = signalNames(barred);
  if (names.length === numbers.length && names.length > 1) return names;
  return numbers.map(() => (barred !== name && (names.length === 1 || numbers.length === 1) ? barred : undefined));
}

/** Names that only a pin has: supplies, and the electrodes of discrete parts. */
export const TYPICAL_PIN_NAME =
  /^(?:[ADP]?GND\d?|[AD]?V ?(?:CC|DD|SS|EE|IN|OUT)[A-Z\d]?|N[./]?C\.?|ground|base|collector|emitter|gate|drain|source|anode|cathode)$/i;
