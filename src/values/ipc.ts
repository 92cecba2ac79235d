import { asDigits, DIGIT_LIKE } from './digits.js';
import { matchesIn, type Span, spanOf, wholeMatch } from './span.js';
import type { ValueType } from './value-type.js';

/** The highest class of each section of the IPC, but for the residual class 99. Section Y is the CPC's alone. */
const LAST_CLASS: Record<string, number> = { A: 63, B: 82, C: 40, D: 21, E: 21, F: 42, G: 21, H: 10, Y: 10 };

const SUBCLASS = String.raw`(?<section>[A-HY]|(?<!\d[,.] ?)8) ?(?<class>${DIGIT_LIKE} ?${DIGIT_LIKE}) ?(?<letter>[A-Za-z]|[018](?= ))`;
const GROUP = String.raw`(?<group>${DIGIT_LIKE}{1,4}) ?/ ?(?<subgroup>\d{2,6}|${DIGIT_LIKE}{2,4}(?![\p{L}\d]))`;
/** The edition's digit or the scheme's name may touch the first symbol: "Int. Cl. 4G06F 13/00", "CPCG06F 3/016". */
const AFTER_EDITION = String.raw`(?<=(?<!\d)\d|CPC)(?=[A-HY]\d\d[A-Z])`;
const SYMBOL = new RegExp(
  String.raw`(?:(?<![\p{L}\d/])|${AFTER_EDITION})(?:${SUBCLASS}[\s-]{0,2})?${GROUP}(?![\d/])`,
  'gu',
);
/** What may stand between two groups of one subclass: punctuation, and an edition such as (2006.01). */
const LIST_GAP = /^(?:[\s,;./:]|\(?\d{4}\.\d\d\)?)*$/;

/** The classes that have a subclass Q. */
const WITH_Q = /^(?:A61|B23|B60|C12|F23|G0[16]|H0[14])$/;
/** OCR errors in a subclass's letter, which was printed in lower case until 1974. There is no subclass I. */
const MISREAD: Record<string, string> = { 0: 'D', 8: 'B', 1: 'L', I: 'L' };

const subclassLetter = (inClass: string, read: string): string =>
  read === 'q' && !WITH_Q.test(inClass) ? 'G' : (MISREAD[read] ?? read.toUpperCase());

/** The IPC and CPC symbols in a text, written out in full. In "B28B 3/20, 17/00" the second group is of the same subclass. */
export function findIpcCodes(text: string): (Span & { code: string })[] {
  const found: (Span & { code: string })[] = [];
  for (const match of matchesIn(text, SYMBOL)) {
    const groups = match.groups!;
    const previous = found.at(-1);
    let subclass: string | undefined;
    if (groups.section) {
      const section = groups.section.replace('8', 'B');
      const digits = asDigits(groups.class!.replace(' ', ''));
      const letter = subclassLetter(section + digits, groups.letter!);
      // "Cole 224/42" is a name and a US class.
      const word = /^\p{Ll}+$/u.test(groups.class! + groups.letter!);
      if (!word && +digits > 0 && (+digits <= LAST_CLASS[section]! || digits === '99'))
        subclass = section + digits + letter;
    } else if (previous && LIST_GAP.test(text.slice(previous.end, match.index))) {
      subclass = previous.code.slice(0, 4);
    }
    const group = Number(asDigits(groups.group!));
    if (subclass && group) found.push({ ...spanOf(match), code: `${subclass} ${group}/${asDigits(groups.subgroup!)}` });
  }
  return found;
}

/** Subclasses that stand without a group, as WIPO prints them for an application that is not yet classified in full. */
export const findIpcSubclasses = (text: string): (Span & { code: string })[] =>
  matchesIn(text, /\b[A-H]\d\d[A-Z]\b(?!\s?\d)/g).map((match) => ({ ...spanOf(match), code: match[0] }));

export const ipc: ValueType = {
  parse(text) {
    const symbol = text.toUpperCase().replace(/\(.*\)/, '');
    const found = wholeMatch(symbol, [...findIpcCodes(symbol), ...findIpcSubclasses(symbol)]);
    return found && { value: found.code };
  },
  same: (extracted, truth) => extracted === (ipc.parse(truth)?.value ?? truth),
};
