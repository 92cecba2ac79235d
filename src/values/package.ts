import type { Fact } from '../domain/fact.js';
import { memoized } from '../domain/memoize.js';
import { folded, withPlainDashes } from './folding.js';
import { FAMILY_SYNONYMS, SYNONYMS } from './package-synonyms.js';
import { matchesIn } from './span.js';
import type { ValueType } from './value-type.js';

const byAnyName = (synonyms: string[][]): Map<string, string> =>
  new Map(synonyms.flatMap((names) => names.map((name) => [folded(name), names[0]!] as const)));
const [USUAL_NAMES, USUAL_FAMILIES] = [byAnyName(SYNONYMS), byAnyName(FAMILY_SYNONYMS)];

/** What pins are called where they are counted. */
export const PINS = String.raw`(?:[Pp]ins?|PINS?|[Ll]eads?|LEADS?|L[Dd]|[Bb]all|BALL|[Bb]ump|[Pp]ad|PAD|[Tt]erminal)`;
/** Words between a pin count and a family that do not change which package is meant. */
const PLAIN = String.raw`(?:[Pp]lastic|PLASTIC|[Mm]olded|MOLDED|JEDEC|[Nn]arrow|[13][05]0[- ]?(?:[Mm]il|MIL))`;
/** 8-Lead Plastic, 8L-, 8-, and the 80 of 80 QFP. */
const PINS_BEFORE = String.raw`(\d{1,3})(?:[- ]?(?:${PINS}|L)[- ](?:${PLAIN} ){0,2}|-|(?<=\d[02468]) (?=[LTP]?QFP))`;

/** Registered outlines: a family's letters, a number, and letters or a pin count for the variant. */
const REGISTERED = String.raw`(?:PG-|I|T(?=SOT)|Thin )?(?:SOT|SOD|TO(?![- ]*[\d.]+ ?[VWA°](?![A-Z]))(?! \d(?!2\b|20|47))|DO|SC(?!\d{4}|-?[0-2]\d?(?!\d))|(?:LL|MO|MS)(?=-|\d\d\b))[- ]{0,3}\d{1,4}(?:-?[A-Z]{1,3}\d?|\(\d?[A-Z]\))?(?:-\d{1,2}L?){0,2}`;
/** Families of integrated circuits and leadless outlines. One or two letters before a family's own tell its height or its pad. */
const FAMILY = String.raw`(?:[UVWX]\d?-(?=[DQ]FN))?(?:[A-Z]\d|[A-Z]{1,2}|[µμude]|[Mm]ini-?)?(?:(?:CER|Cer)?DIP|Cerdip|DIL|SOIC(?:_[NW])?|S?SOP|TSSOP|QF[PNJ]|DFNW?|BGA|LCCC?|LGA|L?CSP|MLPD?|MLF)|(?:X\d|[HPTUVWX]{1,2})?SON|SI[PL]|(?:[UV]FQFP|DHVQF)N|(?:TD|TSD)SON|T?S?DSO|WLP|WL-CSP|SOJ|C?PGA|CERPAC?K|(?:HV|W)SOF|(?:Mini|Power)S?SO|LFPAK|TSOT|ThinSOT|LLP|Micro-?(?:SiP|8|10)|[µμu](?:MAX|SiL)`;
/** A pin count or a size after a family: SOIC8E, SOP-8L, DFN2020-6, QFN3x3-16. TSOP382 and TSOP48.. are parts. */
const AFTER_FAMILY = String.raw`-?\d(?:\.\d)?[xX×]\d(?:\.\d)?(?:-\d{1,2}L?)?|-?(?:(?<=(?:FNW?|SON|GA|CSP|FP)-?)\d{3,4}|[1-9]\d?)(?:EP|[A-Z])?(?!\.\.)(?:-\d{1,2}L?)?|(?<=SOP)-[A-CJ]\d{1,2}|\(II?\)`;
const TRADE_NAMES = String.raw`SO-?(?:[4-8]|\d\d)[EW]?|SM[ABC](?:FL?|J)?|(?:Mini|MINI|Micro|MICRO|Quadro)?[- ]?MELF|(?:D|D ?[2²] ?|DD|I|I[2²])-?(?:PAK|Pak)|(?:KBP|KBU|KBL|KBJ|GBU|GBJ|GBP)[CM]?|MB[SF]|R-[16]|P-600|A-405|Power(?:DI|PAK) ?\d+|(?:Multi|Penta|Hepta)watt(?: ?1[15])?|SuperSOT-[368]|(?:USP|SNT)-\d{1,2}[A-Z]?|T-1(?: ?¾| 3\/4)?`;
const PACKAGE_NAME = new RegExp(
  String.raw`(?<![\p{L}\d]|\d\.)(?:(?:${PINS_BEFORE})?(?:${REGISTERED}|(?:(?:[Cc]eramic|CERAMIC|Cavity|EIAJ) )?(?:${FAMILY})(?:${AFTER_FAMILY})?)|${PINS_BEFORE}SO(?![-\d])|${TRADE_NAMES})(?![\p{Lu}\d]|(?<=[A-Z]{3})\p{Ll}|\p{Ll}(?!\p{Ll}{3})|\.\d)`,
  'gu',
);

const namesIn = memoized((text) => matchesIn(withPlainDashes(text), PACKAGE_NAME));

/** Finds standard package names, which all have a capital. A maker's own name can only be found by its caption. */
export const findPackageNames = (text: string): readonly RegExpExecArray[] => (/[A-Z]/.test(text) ? namesIn(text) : []);

const normalizeSpelling = (text: string): string =>
  withPlainDashes(text)
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/^(?<kind>[DI]) ?[2²] ?-?PAK$/i, '$<kind>2PAK')
    .replace(/^(T?SOT|SOD|TO|DO|SC(?!\d{4})|LL)[- ]*(\d.*)$/i, (_, family, rest) => `${family}-${rest}`.toUpperCase());

export const packageType: ValueType = {
  /** Keeps the printed name, and only normalizes its spelling: SOT23 is SOT-23. */
  parse: (text) => (folded(text) ? { value: normalizeSpelling(text) } : undefined),
  same: (extracted, truth) => folded(extracted) !== '' && folded(extracted) === folded(truth),
};

/** Infineon's prefix for the material. */
const GREEN_PLASTIC = /^PG-(?=[A-Z]{2})/;
const COUNT_FIRST = new RegExp(`^(?:${PINS_BEFORE})?(?:${PLAIN} ){0,2}(.*)$`, 'iu');
const COUNT_LAST = new RegExp(
  String.raw`^(${FAMILY}|SO)[- (]{0,2}(\d{1,3})(?:L|[- ]?${PINS})?\)?$|^(.*[A-Z][- ]?\d+[A-Z]*)-([3-9]|[1-9]\d)L?$`,
  'iu',
);

/** A package's family under its usual name, and its pins where the name counts them: SOIC and 8 for "8-Lead Plastic SO". */
export const splitPackage = memoized((text): Readonly<{ family: string; pins?: number }> => {
  const [, before, rest] = COUNT_FIRST.exec(normalizeSpelling(text.replace(GREEN_PLASTIC, '')))!;
  const [, name = rest!, count = before] = COUNT_LAST.exec(normalizeSpelling(rest!))?.filter(Boolean) ?? [];
  // The 1420 of "80 QFP-1420C" is its body's size.
  const family =
    USUAL_FAMILIES.get(folded(name)) ?? normalizeSpelling(count ? name.replace(/(?<=QFP)-\d{4}[A-Z]?$/, '') : name);
  return count ? { family, pins: Number(count) } : { family };
});

/** The usual name of a package, whichever of its names is given: TO-236AB and SOT23 are SOT-23, and 8-Pin PDIP is DIP-8. */
export function packageName(text: string): string {
  const usual = USUAL_NAMES.get(folded(text));
  if (usual || !folded(text)) return usual ?? text;
  const { family, pins } = splitPackage(text);
  // A transistor outline has three pins unless it says otherwise.
  const name = !pins || (pins === 3 && family.startsWith('TO-')) ? family : `${family}-${pins}`;
  return USUAL_NAMES.get(folded(name)) ?? name;
}

/** Whether a name is in the synonym table. Some makers' package names, such as UMT3, look like part numbers. */
export const isKnownPackage = (text: string): boolean => USUAL_NAMES.has(folded(text));

/** The key that all names and spellings of one package share. */
export const packageKey = (text: string): string => folded(packageName(text));

/** A package fact's name with its pin count. A count printed separately, as in "SOIC (8)", is the fact's condition. */
export function nameWithPins({ value, qualifiers }: Pick<Fact, 'value' | 'qualifiers'>): string {
  const [, pins] = /^(\d+) pins$/.exec(qualifiers?.condition ?? '') ?? [];
  return pins && !splitPackage(value).pins ? `${value}-${pins}` : value;
}
