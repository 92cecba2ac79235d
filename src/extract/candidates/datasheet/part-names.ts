import type { Page } from '../../../domain/page.js';
import { memoized, memoizedByObject } from '../../../domain/memoize.js';
import { withPlainDashes } from '../../../values/folding.js';
import { findPackageNames } from '../../../values/package.js';
import { matchesIn, type Span } from '../../../values/span.js';
import { isPartName } from './part-shape.js';
import { sharedPrefixesIn, spelledOut } from './short-forms.js';

/**
 * A part number in a text. Where it is abbreviated, as 547 is in "BC546/547", `name` is spelled out. Two may share a
 * span, as those of "SN54/74LS00" do.
 */
export interface PartName extends Span {
  name: string;
  /** It ends a run of parts, as in "1N4001 thru 1N4007". */
  endsRun: boolean;
}

const TOKEN = /[\p{L}\d](?:[\p{L}\d]|[-._](?=[\p{L}\d])(?!S[eE][rR][iI]|series)|\([A-Z]{1,2}\))*/gu;
/** European makers set a space into their part numbers: BC 546 B, 1N 4148, SKB 30. */
const SPACED =
  /(?<![\p{L}\d-]|(?<!\.)\.)(?!(?:[DT]O|SO[DT]?|SC|CASE|UL|ISO|IEC|DIN|MIL|STD|MSL|FIG|NOTE|REV|PIN|PAGE|MIN|MAX|TYP|DIA|AT|OF|FOR|AND|THRU|BOX|FAX|TEL|[AD]C|P[CDT]|[VIT][A-Z]*) )(?<prefix>[A-Z]{1,4}|\d[NS][A-Z]?) \d{1,4}(?:[A-Z]{1,2}| [A-Z](?![\p{L}\d]| \d))?(?:-\d\d)?(?![\p{L}\d]|[.,]\d)/gu;
/** The prefixes of Pro Electron and JEDEC, which mark a part even inside a sentence. */
const REGISTERED_PREFIX = /^(?:B[A-Z]{1,2}|\d[NS][A-Z]?)$/;
const RUN_SIGN = /^\s*(?:\(\w+\)\s*)?(?:thru\.?|through|to|[-~～…]|\.{2,})\s*$/i;
const LIST_SIGN = /^\s?[,/]\s?$/;
const LONGEST_LIST_SIGN = 3;
/** "1N4942-4944". The voltage in MCP1700-1802 begins otherwise than the part's number. */
const NUMBERED_RUN = /^\d?[A-Z]+(\d\d)\d\d-\1\d\d$/;
/** Dots stand for the rest of a family's numbers, and make "TSOP48.." no package. */
const DOTTED = /^[A-Z]{2,5}\d{2,4}\.\.(?!\.)/;

/** "BC546" of "BC546BZL1G": the letters and the number that a family's members share. */
export const stemOf = (name: string): string => /^.*?[A-Za-z]\d+/.exec(name)?.[0] ?? name;

/** Splits "SS32-SS310" where the same letters begin again. The hyphen of "RB521S-30" stays. */
function runEnds(token: string): string[] {
  if (NUMBERED_RUN.test(token)) return token.split('-');
  const prefix = /^\d?[A-Z]+|^[\d.]+[A-Z]/.exec(token)?.[0].slice(0, 2);
  const at = prefix ? token.indexOf(`-${prefix}`, 3) : -1;
  return at > 0 && /\d/.test(token.slice(0, at)) && /\d/.test(token.slice(at))
    ? [token.slice(0, at), ...runEnds(token.slice(at + 1))]
    : [token];
}

/**
 * Whether a word after a slash is the previous part's lead form or packing, as L24 and TR8 are in ITR8307/L24/TR8.
 * After a registered number it is instead the same chip in another package: 1N4007/M7.
 */
const isOrderSuffix = (word: string, part: string): boolean =>
  /^[A-Z]{1,2}\d{1,2}$/.test(word) &&
  /^[A-Z].*\d{3}/.test(part) &&
  word[0] !== part[0] &&
  !findPackageNames(word).length;

/** Replaces the spaces inside each spaced part number by underscores, so that every offset stays valid. */
function joinSpaced(text: string): string {
  if (!/[A-Z] \d/.test(text)) return text;
  const onlyParts = !/[\p{L}\d]/u.test(text.replace(SPACED, '').replace(/thru|to|series/gi, ''));
  return text.replace(SPACED, (name, prefix: string) =>
    onlyParts || (REGISTERED_PREFIX.test(prefix) && /\d\d/.test(name)) ? name.replaceAll(' ', '_') : name,
  );
}

function scanNames(text: string): PartName[] {
  const found: PartName[] = [];
  for (const match of matchesIn(joinSpaced(text), TOKEN)) {
    let start = match.index;
    // A word without a digit can only be a short form, which follows its part after a comma or a slash.
    if (start - (found.at(-1)?.end ?? -Infinity) > LONGEST_LIST_SIGN && !/\d/.test(match[0])) continue;
    for (const piece of runEnds(match[0])) {
      const end = start + piece.length;
      const token = text.slice(start, end).replaceAll(' ', '');
      const last = found.at(-1);
      const between = last ? text.slice(last.end, start) : '';
      const isListed = LIST_SIGN.test(between) || (start > match.index && /^\d+$/.test(token));
      const short =
        last && isListed && !/^\s?[=%°]/.test(text.slice(end, end + 2))
          ? spelledOut(token, last.name, between.trim())
          : undefined;
      if (last && !short && between === '/' && isOrderSuffix(token, last.name)) {
        Object.assign(last, { name: `${last.name}/${token}`, end });
        start = end + 1;
        continue;
      }
      const isWhole =
        (isPartName(token) && (token.length > 5 || !/^\s?=/.test(text.slice(end, end + 2)))) ||
        DOTTED.test(text.slice(start, end + 3));
      const name = short ?? (isWhole ? token : undefined);
      if (name) found.push({ name, start, end, endsRun: RUN_SIGN.test(between) });
      start = end + 1;
    }
  }
  return found;
}

const cachedNames = memoized((printed): readonly PartName[] => {
  // OCR and typists put an I or l for the 1 of JEDEC's 1N, and an l for the I of a suffix.
  const text = withPlainDashes(printed)
    .replace(/(?<![\p{L}\d])[Il](?=N\d{2})/gu, '1')
    .replace(/(?<=[A-Z]\d{3,4})l\b/g, 'I');
  const shared = sharedPrefixesIn(text);
  if (!shared.length) return scanNames(text);
  // Shared prefixes are replaced by a placeholder of the same length, so that the spans stay valid.
  const placeholder = ({ start, end }: Span): string => 'Z'.repeat(end - start);
  const plain = shared.reduce(
    (left, span) => left.slice(0, span.start) + placeholder(span) + left.slice(span.end),
    text,
  );
  return scanNames(plain).flatMap((part) => {
    const own = shared.findLast((span) => span.start <= part.start && part.name.startsWith(placeholder(span)));
    return own?.prefixes.map((prefix) => ({ ...part, name: part.name.replace(placeholder(own), prefix) })) ?? part;
  });
});

/** The part numbers in a text, with lists such as "BC546/547", "TIP29,A,B" and "SN54/74LS00" spelled out. */
export const findPartNames = (printed: string): readonly PartName[] => (/\d/.test(printed) ? cachedNames(printed) : []);

export const partNamesIn = (text: string): string[] => findPartNames(text).map(({ name }) => name);

/** What is left of a text without its part numbers and the words that join them. */
export function besidesParts(text: string, parts: readonly Span[]): string {
  const rest = parts.reduceRight((left, { start, end }) => left.slice(0, start).padEnd(end) + left.slice(end), text);
  return rest.replace(/\b(?:thru|through|to|and|series|family|npn|pnp|type|no)\b|[^\p{L}\p{N}]/giu, '');
}

/** The distinct part numbers of a page, from the top. */
export const partNamesOn = memoizedByObject((page: Page) => [
  ...new Set(page.cells.flatMap(({ text }) => partNamesIn(text))),
]);
