import { withPlainDashes } from '../../values/folding.js';
import { findPatentNumbers, formatPatentNumber, type PatentNumber } from '../../values/patent-number.js';
import { matchesIn, type Span } from '../../values/span.js';
import { type FoundNumber, isListGap } from './found-number.js';

/** Probabilities: for a number printed with its office's code, and for one whose office comes from its context. */
const [WITH_OFFICE, OFFICE_IMPLIED] = [0.98, 0.95];
/** How far before a number the word "patent" may stand, in characters. */
const REACH = 80;

/** With digits in these forms, the office's code cannot be the start of a postcode or a part number. */
const FORMS: Record<string, RegExp> = {
  US: /^(?:\d{7}|1[0-3]\d{6}|20[0-3]\d{8}|D\d{6,7}|RE\d{5}|PP\d{4,5})$/,
  EP: /^[0-4]\d{6}$/,
  WO: /^(?:19[789]|20[0-3])\d{7}$/,
};
/**
 * For these often-cited offices, a kind letter is enough to mark a patent: "CN 101033114 A". Japanese numbers also need
 * their year, since the EPO's list of references puts an A after a grant's number too.
 */
const OFTEN_CITED = /^(?:CN|KR|TW|DE|FR|GB|JP\D*(?:\d+-|20\d{8})).*[ABCU]$/;
const MIN_DIGITS = 6;
/** Forms that only publications have, even where the text calls them applications. */
const ONLY_PUBLISHED = /^(?:W[O0]\D*\d+ ?\/|(?:US\D*)?20\d\d\/0\d{6})/;
/** "US 2,500,000" and "and 1,000,000" are an amount and a count, unless "patent" or a kind says otherwise. */
const ROUND = /0,000$/;
/** At least five printed digits. Fewer may be a year, which padding would turn into a patent number. */
const ENOUGH_DIGITS = /(?:\d\D{0,2}){5}/;
const PATENT_WORD = /patent|\bpats?\.|brevet|schrift\b|laid[- ]open/i;
/** An application's number is of another series than a publication's, and can look the same. */
const APPLICATION =
  /(?:\bapplications?|\bappl?n?\.|\bser(?:ial|\.)|anmeldung|demande),? ?(?:n(?:os?|r|umbers?)\.?)?:? ?$/i;

const OFFICES: Record<string, string> = {
  'U. S.': 'US',
  'United States': 'US',
  US: 'US',
  European: 'EP',
  International: 'WO',
  PCT: 'WO',
  Japanese: 'JP',
  German: 'DE',
  British: 'GB',
  'U. K.': 'GB',
  French: 'FR',
  Chinese: 'CN',
  Korean: 'KR',
  Canadian: 'CA',
  Swiss: 'CH',
};
const squeezed = (text: string): string => text.replace(/[ .]/g, '');
const OFFICE_NAMED = new Map(Object.entries(OFFICES).map(([name, code]) => [squeezed(name), code]));
const OFFICE_NAMES = Object.keys(OFFICES).map((name) => name.replaceAll('. ', '.? ?').replaceAll('.', '\\.'));
/** "Japanese Laid-open Patent Publication No.", "U. S. Pat. Nos.". Utility models are numbered apart, and left out. */
const OFFICE_IN_WORDS = new RegExp(
  String.raw`\b(${OFFICE_NAMES.join('|')}) ?((?:(?:[Uu]nexamined|[Pp]ublished|[Ll]aid[- ][Oo]pen|Letters|[Pp]at(?:ents?|s?\.)|[Aa]pplication|[Pp]ublications?|Publ?\.|Specification|\(A\)|\(KOKAI\)) ?){1,5})(?:(?:Nos?|[Nn]umbers?)\.?)?:? ?`,
  'g',
);
const PUBLISHED = /pub|laid|unexamined|kokai/i;

type Found = PatentNumber & Span & { bare: boolean };

const isWellFormed = ({ office, number }: PatentNumber): boolean =>
  FORMS[office]?.test(number) ?? number.replace(/\D/g, '').length >= MIN_DIGITS;

/** The USPTO reached a million in 1911. With no word for a patent, a shorter number is as likely anything else. */
const isEarlyUsPatent = (text: string, { office, start, end }: Found): boolean =>
  office === 'US' && /pat.{0,12}(?<![\d,/])\d{3},\d{3}$/i.test(text.slice(Math.max(0, start - REACH), end));

/** Reads the number at `start` as one of `office`. The office's code is prepended, since some forms need it. */
function numberAt(text: string, start: number, office: string, kind = ''): Found | undefined {
  const code = `${office}${kind && `-${kind}`} `;
  const [found] = findPatentNumbers(code + text.slice(start, start + REACH));
  return found?.start === 0 && ENOUGH_DIGITS.test(text.slice(start, start + found.end - code.length))
    ? { ...found, start, end: start + found.end - code.length, bare: true }
    : undefined;
}

function namedInWords(text: string): Found[] {
  return matchesIn(text, OFFICE_IN_WORDS).flatMap(({ 0: all, 1: name, 2: words, index }) => {
    const [office, isPublished] = [OFFICE_NAMED.get(squeezed(name!))!, PUBLISHED.test(words!)];
    const isPublication = isPublished || (office === 'US' && ONLY_PUBLISHED.test(text.slice(index + all.length)));
    if (/application/i.test(words!) && !isPublication) return [];
    // Japan's examined and unexamined publications share their numbers, so the words must say which is meant.
    if (office === 'JP' && isPublished && !/laid|unexamined|kokai|\(A\)/i.test(words!)) return [];
    return numberAt(text, index + all.length, office, office === 'JP' ? (isPublished ? 'A' : 'B') : '') ?? [];
  });
}

function namedByCode(text: string): Found[] {
  return findPatentNumbers(text).filter((found) => {
    const before = text.slice(Math.max(0, found.start - REACH), found.start);
    const printed = text.slice(found.start, found.end);
    const isPatent =
      (found.office in FORMS && !ROUND.test(printed)) ||
      PATENT_WORD.test(before + printed) ||
      /^[A-Z]\d$/.test(found.kind) ||
      /-[AB]\b/.test(printed) ||
      OFTEN_CITED.test(printed);
    // Eight digits without a kind are a US application's series and serial, unless commas group them as a patent's.
    // The EPO's lists put a W after an international application, and a P after a provisional one.
    const isApplication =
      /\d ?[PW]\b/.test(text.slice(found.start, found.end + 2)) ||
      (found.office === 'US' && /\d{8}$/.test(printed) && found.number.length === 8);
    // A search report puts an ampersand before each relative of what it cites.
    const isMember = /^& ?$/.test(before);
    return (
      !found.bare &&
      isPatent &&
      !isApplication &&
      !isMember &&
      ENOUGH_DIGITS.test(printed) &&
      !(APPLICATION.test(before) && !PUBLISHED.test(before) && !found.kind && !ONLY_PUBLISHED.test(printed))
    );
  });
}

/**
 * "Nos. 4,123,456; 4,234,567 and 4,345,678": each takes the office of the first, if it is printed in the same way.
 * What follows after a mere space, or in brackets, is a date.
 */
function listedAfter(text: string, first: Found): Found[] {
  const listed: Found[] = [];
  const shapeOf = ({ start, end }: Span): string =>
    /\d([,/-]) ?\d+(?: ?[A-Z]\d?)?$/.exec(text.slice(start, end))?.[1] ?? '';
  for (let last = first; ;) {
    const gap = /^(?: ?\([^()]{1,40}\))?(\D{1,12})(?=\d)/.exec(text.slice(last.end, last.end + REACH));
    const next =
      gap &&
      /^[^(]*[,;&a-z][^(]*$/.test(gap[1]!) &&
      isListGap(gap[1]!) &&
      numberAt(text, last.end + gap[0].length, first.office, first.office === 'JP' ? first.kind.charAt(0) : '');
    if (!next || !isWellFormed(next) || shapeOf(next) !== shapeOf(first)) return listed;
    if (ROUND.test(text.slice(next.start, next.end))) return listed;
    listed.push((last = next));
  }
}

/** The publications that a paragraph names. A number without an office is never taken for one. */
export function findMentionedPatents(paragraph: string): FoundNumber[] {
  if (!/\d{3}/.test(paragraph) || !ENOUGH_DIGITS.test(paragraph)) return [];
  const text = withPlainDashes(paragraph);
  const byEnd = new Map(
    [...namedInWords(text), ...namedByCode(text)]
      .filter((found) => isWellFormed(found) || isEarlyUsPatent(text, found))
      .map((found) => [found.end, found]),
  );
  return [...byEnd.values()]
    .flatMap((first) => [first, ...listedAfter(text, first)])
    .sort((a, b) => a.start - b.start)
    .map((found) => ({
      start: found.start,
      end: found.end,
      value: formatPatentNumber(found),
      probability: found.bare ? OFFICE_IMPLIED : WITH_OFFICE,
    }));
}
