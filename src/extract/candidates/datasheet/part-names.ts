import type { Page } from '../../../domain/page.js';
import { withPlainDashes } from '../../../values/folding.js';
import { findPackageNames } from '../../../values/package.js';
import { parseMeasure } from '../../../values/quantity.js';
import type { Span } from '../../../values/span.js';
import { remembered, rememberedWith } from '../../remembered.js';

/** A part number in a text. Where it is abbreviated, as 547 is in "BC546/547", `name` is spelled out. */
export interface PartName extends Span {
  name: string;
  /** It ends a run of parts, as in "1N4001 thru 1N4007". */
  endsRun: boolean;
}

const TOKEN = /[\p{L}\d](?:[\p{L}\d]|[-._](?=[\p{L}\d])(?!S[eE][rR][iI]|series)|\([A-Z]{1,2}\))*/gu;
/** Capitals and digits, but for a maker's prefix (Si, µA) and the x that stands for any digit. */
const SHAPE = /^(?=.*\d)(?=.*[A-Z])(?:[A-Z][a-z]{1,2}(?=\d{3})|[µμu](?=[A-Z]))?[A-Z\dx().-]{3,24}$|^M\d$/;
const SYMBOL =
  /^(?:B?[VI][A-Z]{1,3}[0-2]|[VIRTCLPQD]\d|I2T|\d+[A-Z]{3,}|\d+V\d.*|[A-Z]{1,3}-\d|R[0O]J[A-Z]|H[A-Z]{2}\d|NOTE\d|FIG.*|REV.*|[A-Z]{3}\.\d\d\.\d+|PIN\d+)$/;
const STANDARD =
  /^(?:MIL|JESD|J-STD|STD|IEC|AEC|UL|EIA|IATF|MSL)-?(?:\d|STD|PRF|Q\d|S-)|^(?:ISO|QS|TS)-?(?:900\d|14001|16949)|^FR-?[45]$|^RS-?(?:232|422|48[15])|^94-?V|^V-0$|^\d+(?:-\d+)+[A-Z]?$|^\d+-[A-Z]{3,}(?:-\d+)?$/;
/** European makers set a space into their part numbers: BC 546 B, 1N 4148, SKB 30. */
const SPACED =
  /(?<![\p{L}\d.-])(?!(?:[DT]O|SO[DT]?|SC|CASE|UL|ISO|IEC|DIN|MIL|STD|MSL|FIG|NOTE|REV|PIN|PAGE|MIN|MAX|TYP|DIA|AT|OF|FOR|AND|THRU|BOX|FAX|TEL|[AD]C|P[CDT]|[VIT][A-Z]*) )(?<prefix>[A-Z]{1,4}|\d[NS][A-Z]?) \d{1,4}(?:[A-Z]{1,2}| [A-Z](?![\p{L}\d]| \d))?(?:-\d\d)?(?![\p{L}\d]|[.,]\d)/gu;
/** The prefixes of Pro Electron and JEDEC, which mark a part even inside a sentence. */
const REGISTERED_PREFIX = /^(?:B[A-Z]{1,2}|\d[NS][A-Z]?)$/;
const RUN_SIGN = /^\s*(?:\(\w+\)\s*)?(?:thru\.?|through|to|[-~～…]|\.{2,})\s*$/i;
const LIST_SIGN = /^\s?[,/]\s?$/;

/** "BC546" of "BC546BZL1G": the letters and the number that a family's members share. */
export const stemOf = (name: string): string => /^.*?[A-Za-z]\d+/.exec(name)?.[0] ?? name;

const isPartName = (token: string): boolean =>
  SHAPE.test(token) &&
  !SYMBOL.test(token) &&
  !STANDARD.test(token) &&
  (!parseMeasure(token)?.unit || /^\d{3,}[1-9]A$/.test(token)) &&
  findPackageNames(token)[0]?.[0] !== token;

/** Splits "SS32-SS310" where the same letters begin again. The hyphen of "RB521S-30" stays. */
function runEnds(token: string): string[] {
  const prefix = /^\d?[A-Z]+|^[\d.]+[A-Z]/.exec(token)?.[0].slice(0, 2);
  const at = prefix ? token.indexOf(`-${prefix}`, 3) : -1;
  return at > 0 && /\d/.test(token.slice(0, at)) && /\d/.test(token.slice(at))
    ? [token.slice(0, at), ...runEnds(token.slice(at + 1))]
    : [token];
}

/** What a short form stands for after a whole name: B after BC546A, 547 after BC546, 25 after BC337-16. */
function spelledOut(short: string, previous: string): string | undefined {
  if (/^[A-Z]$/.test(short)) return previous.replace(/(?<=\d)[A-Z]?$/, short);
  const [, digits, letters] = /^(\d{2,4})([A-Z]{0,2})$/.exec(short) ?? [];
  const [, head, number] = /^(.*?)(\d+)[A-Z]{0,2}$/.exec(previous) ?? [];
  return digits && head && number && number.length >= digits.length
    ? head + number.slice(0, -digits.length) + digits + letters
    : undefined;
}

/** Ties the pieces of each spaced part number together, leaving every character in its place. */
function tied(text: string): string {
  const onlyParts = !/[\p{L}\d]/u.test(text.replace(SPACED, '').replace(/thru|to|series/gi, ''));
  return text.replace(SPACED, (name, prefix: string) =>
    onlyParts || (REGISTERED_PREFIX.test(prefix) && /\d\d/.test(name)) ? name.replaceAll(' ', '_') : name,
  );
}

/** The part numbers in a text, with lists such as "BC546/547" and "TIP29,A,B" spelled out. */
export const findPartNames = remembered((printed): readonly PartName[] => {
  if (!/\d/.test(printed)) return [];
  // OCR and typists put an I or l for the 1 of JEDEC's 1N.
  const text = withPlainDashes(printed).replace(/(?<![\p{L}\d])[Il](?=N\d{2})/gu, '1');
  const found: PartName[] = [];
  for (const match of tied(text).matchAll(TOKEN)) {
    let start = match.index;
    for (const piece of runEnds(match[0])) {
      const end = start + piece.length;
      const token = text.slice(start, end).replaceAll(' ', '');
      const last = found.at(-1);
      const between = last ? text.slice(last.end, start) : '';
      const short =
        last && LIST_SIGN.test(between) && !/^\s?[=%°]/.test(text.slice(end))
          ? spelledOut(token, last.name)
          : undefined;
      const name =
        short ?? (isPartName(token) && (token.length > 5 || !/^\s?=/.test(text.slice(end))) ? token : undefined);
      if (name) found.push({ name, start, end, endsRun: RUN_SIGN.test(between) });
      start = end + 1;
    }
  }
  return found;
});

/** What is left of a text without its part numbers and the words that join them. */
export function besidesParts(text: string, parts: readonly PartName[]): string {
  const rest = parts.reduceRight((left, { start, end }) => `${left.slice(0, start)} ${left.slice(end)}`, text);
  return rest.replace(/\b(?:thru|through|to|and|series|family|npn|pnp|type|no)\b|[^\p{L}\p{N}]/giu, '');
}

/** The distinct part numbers of a page, from the top. */
export const partNamesOn = rememberedWith((page: Page) => [
  ...new Set(page.cells.flatMap(({ text }) => findPartNames(text).map(({ name }) => name))),
]);
