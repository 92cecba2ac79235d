import { memoized } from '../../../domain/memoize.js';
import { LEGAL_FORM } from '../../../values/legal-forms.js';
import { TRADE } from '../../../values/maker.js';
import { intersects, matchesIn, type Span, spanOf } from '../../../values/span.js';
import { findKnownMakers } from './known-makers.js';
import { groupMatches, type NameMatch } from './name-match.js';

/** A span of text that may name a maker. */
export interface MakerMatch extends NameMatch {
  /** The name, where it is not the printed text. */
  name?: string;
}

const FIRM_WORD = `${TRADE}|${LEGAL_FORM}|micro-?electronics?|opto-?electronics?|electro-\\w+|semi|devices|instruments|industr(?:y|ies|ial)|systems|solutions|enterprises?|international|group|laboratories|tech`;
export const FIRM_ENDING = new RegExp(String.raw`(?<![\p{L}-])(?:(?:${FIRM_WORD})(?![\p{L}\d-])\.?[ ,]{0,3})+`, 'giu');
const LEGAL_ENDING = new RegExp(String.raw`\b(?:${LEGAL_FORM})\W*$`, 'i');
/** Words that have a capital because they open a sentence, or stand in a notice that is all capitals. */
const NO_NAME = (
  'The By Of For To And Or In At If As With From While When Although Though However Unless Because Since But Before ' +
  'Therefore Neither Nor Please Contact Visit See Use Any All Each This These That No Not Copyright Note Notice Disclaimer'
)
  .split(' ')
  .flatMap((word) => [word, word.toUpperCase()])
  .join('|');
/** Up to four words with capitals, back to punctuation, a year or a word of the sentence around them. */
const NAME = String.raw`(?:(?!(?:\w+(?:ly|LY)|${NO_NAME})\b)(?<![\p{L}\d])(?:\p{Lu}[\p{L}'-]*|&|\(\p{L}+\)),?\s){1,4}`;
const NAME_BEFORE = new RegExp(`${NAME}$`, 'u');
/** These words make "Longhua Science and Technology" or "Park View Industrial" an address, not a firm. */
const DISTRICT = /^(?:park|estate|zone|area|district|road|building|cent(?:er|re)|plaza)\b/i;
const DISCLAIMS = /reserves the right|assumes no|makes no (?:warr|repr)|does not (?:assume|warrant|recommend)/;
/** The subject of a disclaimer. */
const DISCLAIMER = new RegExp(`(${NAME})(?=${DISCLAIMS.source})`, 'dgu');
/** "The Novarex NV2816 is …" */
const BEFORE_PART = /\bThe (\p{Lu}[\p{L}-]{2,})(?:['’]s)? (?=[A-Z]{1,5}\d{2})/dgu;
const COPYRIGHT =
  /(?:©|\([Cc]\)|[Cc]opyright|COPYRIGHT)(?:\s|©|\([Cc]\)|\d{4}|[-–,]|by\b|Copyright|COPYRIGHT){0,16}((?!All\b|ALL\b)(?:\p{Lu}|(?<=(?:©|\d{4})\s)\p{L})[\p{L}&'-]*(?:\s(?!All\b|ALL\b)[\p{Lu}&][\p{L}'-]*){0,4})/dgu;
/** A firm in lower case counts only on a line of its own. In a sans-serif font, OCR reads "Inc" as "lnc". */
const LOWER_CASE_FIRM = new RegExp(String.raw`^((?:\p{Ll}{3,} ){1,2}(?:${TRADE})),? (?:${LEGAL_FORM}|lnc)\.?$`, 'dgiu');
/** A Chinese or Japanese firm, without its city and its legal form. */
const ASIAN_FIRM = /(?<!\p{Lo})(?:\p{Lo}{2,3}市)?(\p{Lo}{2,12}?)(?:股份)?(?:有限(?:责任)?公司|株式会社)/dgu;
/** The name in a web or mail address: the label before the top-level domain, or before a country's com or co. */
const ADDRESS =
  /(?:www\s?\.\s?|:\/\/|\w@)(?:[a-z\d-]+\.(?!com?\b|net\b|org\b)(?=[a-z\d-]+\.[a-z]{2})){0,3}([a-z][a-z\d-]+)\s?\.\s?[a-z]{2}|\b([a-z][a-z\d-]{2,})\.com\b/dgi;
/** What a maker adds to its name to get a free domain. */
const DOMAIN_PADDING =
  /-?(?:semi(?:con(?:ductors?)?)?|diodes?|elec(?:tronics?)?|ele|tech|micro|inc|corp|group|china|cn|ic|mos|global)$/;
const LOGO = /^\W*(\p{L}[\p{L}&.'-]+(?:\s\p{L}[\p{L}&.'-]*){0,2})(?<!\sTM)(?:\s?TM)?\W*$/du;
const NO_LOGO =
  /feature|descript|applicat|rating|charact|data|sheet|specific|series|thru|diode|rectif|transist|rohs|free|page|notes?\b|^\W*(?:rev|min|max|typ|nom|dia)\b/i;
/** Type this many times the body's size is a logo, whatever it says. */
const LARGE_LOGO_SIZE = 2.8;

/** Distributors, datasheet archives, mail hosts, standards bodies, and the tools that write PDFs. */
const THIRD_PARTY =
  /data ?sheet|^(?:arrow|avnet|future|rs|tme|qq|sina|pdf\w*)(?: electronics| components)?$|dig[ic]-?(?:key|hip)|mouser|farnell|element ?14|newark|lcsc|jameco|reichelt|conrad|octopart|elcodis|chipfind|dzsc|icpdf|ic-?on-?line|alibaba|taobao|gmail|hotmail|yahoo|google|jedec|adobe|acrobat|microsoft|foxit|ghostscript|nitro|framemaker|quark|pdffactory|fineprint/i;
/** A datasheet's status, a pin, or the kind of part that a title names. */
const NO_MAKER =
  /^(?:preliminary|tentative|advanced?|draft|obsolete|discontinued|confidential|new|green|top view|V(?:CC|DD|SS|EE|IN|OUT|REF|BAT)|[AD]?GND|CMOS|TTL)(?: \w+)?$|(?:connector|regulator|amplifier|converter|capacitor|resistor|mosfet|controller)s?$/i;

export const canBeMaker = (name: string): boolean => !THIRD_PARTY.test(name) && !NO_MAKER.test(name);

/** The words of a line that is nothing but a short name. */
export function logoIn(text: string): Span | undefined {
  const span = LOGO.exec(text)?.indices![1];
  return span && { start: span[0], end: span[1] };
}

function firmsIn(text: string): MakerMatch[] {
  return matchesIn(text, FIRM_ENDING).flatMap((match) => {
    const name = NAME_BEFORE.exec(text.slice(Math.max(0, match.index - 60), match.index))?.[0];
    if (!name || (!/^\p{Lu}/u.test(match[0]) && !/:\s?$/.test(text.slice(0, match.index - name.length)))) return [];
    if (DISTRICT.test(text.slice(match.index + match[0].length))) return [];
    const ending = match[0].replace(/[ ,]+$/, '');
    const how = LEGAL_ENDING.test(ending) ? 'legal form' : 'trade';
    return { start: match.index - name.length, end: match.index + ending.length, how };
  });
}

function addressesIn(text: string): MakerMatch[] {
  return groupMatches(text, ADDRESS, 'address').flatMap((span) => {
    const domain = text.slice(span.start, span.end).toLowerCase();
    const name = domain.replace(DOMAIN_PADDING, '').length >= 3 ? domain.replace(DOMAIN_PADDING, '') : domain;
    const spelled = name.length <= 4 ? name.toUpperCase() : name[0]!.toUpperCase() + name.slice(1);
    return canBeMaker(domain) ? { ...span, name: spelled } : [];
  });
}

/** Cached, because headers and footers repeat on every page. */
const namesIn = memoized((text): readonly MakerMatch[] => {
  const known = findKnownMakers(text);
  const firms = firmsIn(text);
  const printed: MakerMatch[] = [
    ...firms,
    ...(/^\p{Ll}/u.test(text) ? groupMatches(text, LOWER_CASE_FIRM, 'legal form') : []),
    ...addressesIn(text),
    // OCR reads many a bullet as ©.
    ...(/\d{4}|copyright|rights/i.test(text) ? groupMatches(text, COPYRIGHT, 'copyright') : []),
    ...(/公司|株式会社/.test(text) ? groupMatches(text, ASIAN_FIRM, 'ideographs') : []),
    ...groupMatches(text, BEFORE_PART, 'before a part'),
    ...(DISCLAIMS.test(text) ? groupMatches(text, DISCLAIMER, 'disclaimer') : []).filter(
      (match) => !firms.some((firm) => intersects(firm, match)),
    ),
  ];
  // A division, such as Vishay General Semiconductor, goes by the name that it begins with.
  return [
    ...known
      .filter(({ start }) => !known.some(({ end }) => end + 1 === start))
      .map((span) => ({ ...span, how: 'known' })),
    ...printed.map((match) => ({
      ...match,
      name: known.find(({ start }) => start === match.start)?.name ?? match.name,
    })),
  ];
});

/** The possible makers in a line. If it could be a logo, `logo` is its size relative to the body's type. */
export function makerMatchesIn(text: string, logo = 0): readonly MakerMatch[] {
  const found = namesIn(text);
  const drawn = logo && !found.length && (!NO_LOGO.test(text) || logo > LARGE_LOGO_SIZE) && logoIn(text);
  return drawn ? [{ ...drawn, how: 'logo' }] : found;
}

/** A distributor's page at the end of a datasheet lists the parts under the maker's name and a colon. */
export const listedIn = (text: string): MakerMatch[] =>
  matchesIn(text, /^\p{L}[\p{L}& .,-]{1,40}(?=:$)/gu).map((match) => ({ ...spanOf(match), how: 'listed' }));
