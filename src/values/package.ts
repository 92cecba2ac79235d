import { folded, withPlainDashes } from './folding.js';
import { matchesIn } from './span.js';
import type { ValueType } from './value-type.js';

/** The names that JEDEC, JEITA and the trade give to one outline, the most usual first. */
const SYNONYMS = [
  ['SOT-23', 'TO-236AB', 'TO-236', 'SOT-23-3'],
  ['SOT-323', 'SC-70', 'SC-70-3'],
  ['SOT-353', 'SC-88A', 'SC-70-5'],
  ['SOT-363', 'SC-88', 'SC-70-6'],
  ['SOT-346', 'SC-59'],
  ['SOT-416', 'SC-75'],
  ['SOT-89', 'TO-243AA', 'SC-62', 'SOT-89-3'],
  ['SOT-223', 'TO-261AA', 'SC-73'],
  ['SOD-323', 'SC-76'],
  ['SOD-523', 'SC-79'],
  ['SOD-80', 'MiniMELF', 'DO-213AA', 'LL-34'],
  ['MELF', 'DO-213AB', 'LL-41'],
  ['TO-92', 'SOT-54', 'TO-226AA', 'TO-226', 'SC-43A'],
  ['TO-3', 'TO-204AA'],
  ['TO-18', 'TO-206AA'],
  ['TO-39', 'TO-205AD'],
  ['TO-126', 'SOT-32', 'TO-225AA'],
  ['DO-41', 'DO-204AL', 'SOD-66'],
  ['DO-35', 'DO-204AH', 'SOD-27'],
  ['DO-15', 'DO-204AC'],
  ['DO-7', 'DO-204AA'],
  ['SMA', 'DO-214AC'],
  ['SMB', 'DO-214AA'],
  ['SMC', 'DO-214AB'],
  ['DPAK', 'TO-252', 'TO-252AA', 'SOT-428'],
  ['D2PAK', 'TO-263', 'TO-263AB', 'DDPAK', 'SOT-404'],
  ['IPAK', 'TO-251', 'TO-251AA'],
  ['I2PAK', 'TO-262', 'TO-262AA'],
  ['SO-8', 'SOIC-8'],
];
const USUAL_NAMES = new Map(SYNONYMS.flatMap((names) => names.map((name) => [folded(name), names[0]!] as const)));

/** Registered outlines: a family's letters, a number, and letters or a pin count for the variant. */
const REGISTERED = String.raw`(?:PG-|I)?(?:SOT|SOD|TO(?! \d+ ?[VWA])(?! \d(?!2\b|20|47))|DO|SC(?!\d{4})|(?:LL|MO|MS)(?=-|\d\d\b))[- ]{0,3}\d{1,4}(?:-?[A-Z]{1,3}\d?|\(\d?[A-Z]\))?(?:-\d{1,2}L?){0,2}`;
/** Families of integrated circuits and leadless outlines, with a pin count or a size before or after. */
const FAMILY = String.raw`(?:\d{1,3}-)?(?:[A-Z]\d?)?(?:[CPS]?DIP|CERDIP|SOIC|(?:HT|T|V|Q|M)?S?SOP|[LTP]?QF[PN]|DFNW?|SON|(?:DS|F|T)?BGA|PLCC|LGA|WLCSP|SIP)(?:-?\d{1,4}[A-Z]?(?:-\d{1,2}L?)?|\(II?\))?`;
const TRADE = String.raw`SO-?\d{1,2}|SM[ABC](?:FL?|J)?|(?:Mini|MINI|Micro|MICRO|Quadro)?[- ]?MELF|(?:D|D ?[2²] ?|DD|I|I[2²])-?(?:PAK|Pak)|(?:KBP|KBU|KBL|KBJ|GBU|GBJ|GBP)[CM]?|MB[SF]|R-[16]|P-600|A-405|Power(?:DI|PAK) ?\d+`;
const PACKAGE_NAME = new RegExp(
  `(?<![\\p{L}\\d])(?:${REGISTERED}|${FAMILY}|${TRADE})(?![\\p{Lu}\\d]|(?<=[A-Z]{3})\\p{Ll}|\\p{Ll}(?!\\p{Ll}{3})|\\.\\d)`,
  'gu',
);

/** The standard package names in a text. A maker's own name for a package is known only by its caption. */
export const findPackageNames = (text: string): RegExpExecArray[] => matchesIn(withPlainDashes(text), PACKAGE_NAME);

export const packageType: ValueType = {
  /** A package keeps the name under which it is printed, spelled evenly: SOT23 is SOT-23. */
  parse(text) {
    const value = withPlainDashes(text)
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/^(?<kind>[DI]) ?[2²] ?-?PAK$/i, '$<kind>2PAK')
      .replace(/^(SOT|SOD|TO|DO|SC(?!\d{4})|LL)[- ]*(\d.*)$/i, (_, family, rest) => `${family}-${rest}`.toUpperCase());
    return folded(value) ? { value } : undefined;
  },
  same: (extracted, truth) => folded(extracted) !== '' && folded(extracted) === folded(truth),
};

/** The usual name of a package, whichever of its names is given: TO-236AB and SOT23 are both SOT-23. */
export const packageName = (text: string): string =>
  USUAL_NAMES.get(folded(text)) ?? packageType.parse(text)?.value ?? text;

/** What all the names and spellings of one package share. */
export const packageKey = (text: string): string => folded(packageName(text));
