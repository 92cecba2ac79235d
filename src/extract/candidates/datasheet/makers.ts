import { type Cell, type Page, typeSize } from '../../../domain/page.js';
import { neighbourIn, type Placement } from '../../../domain/placement.js';
import { folded } from '../../../values/folding.js';
import { brandOf, maker } from '../../../values/maker.js';
import type { Candidate, CandidateFinder, Phrase } from '../../candidate.js';
import { bodyTypeSize } from '../../features/placement.js';
import { flagCues, stepCues } from '../../features/cues.js';
import { excerpt, textAround, together } from './excerpt.js';
import { isLogoOf, misreadAs, respelled } from './known-makers.js';
import { canBeMaker, FIRM_ENDING, listedIn, logoIn, type MakerMatch, makerMatchesIn } from './maker-matches.js';
import { titlePages, zoneOf } from './surroundings.js';

/** Words that stand before "Semiconductors" or "Technology" in a product's description. */
const ORDINARY =
  /^(?:discrete|power|small|signal|surface|mount|trench|planar|silicon|consumer|portable|handheld|industrial|automotive|battery|high|low|passive|rohs|preferred|process|chip|plastic|medical|mobile|sensitive|protection|integrated)|(?:devices|systems)$/;
const LOGO_SIZE = 1.3;
/** Below this share of the page's height, a logo may be as small as the body's print. */
const FOOTER = 0.93;
/** What a line in the body of a later page needs, to be about the maker and not about a part in some circuit. */
const LEGAL_LINE = /©|www|copyright|公司|\b(?:inc|corp|ltd|gmbh|reserves|assumes no|makes no)/i;
const DISTRIBUTOR = /^authori[sz]ed distributor$/i;
/** The legal notice and the addresses are on a datasheet's last page, or the one before if a distributor added one. */
const LAST_PAGES = 2;
const MIN_IN_DIRECTORY = 3;

/** A candidate's first two cues, which `candidatesIn` writes: "seen:logo" and "logo in head", for example. */
const how = ({ cues }: Candidate): string => cues[0]!;
const howAndWhere = ({ cues }: Candidate): string => cues[1]!;

/** A letterhead sets a name on several lines: "Central" over "Semiconductor Corp.". */
function letterheads(page: Page): (Phrase & Placement)[] {
  return page.cells.flatMap((cell) => {
    if (cell.words.length > 3 || cell.depth > 1 / 4 || cell.text.search(FIRM_ENDING) !== 0) return [];
    const lines = [cell];
    for (
      let over = neighbourIn(page.cells, cell.over, 1);
      over && lines.length < 3 && logoIn(over.text);
      over = neighbourIn(page.cells, over.over, 1)
    )
      lines.unshift(over);
    const name = (line: Cell): Phrase => (line === cell ? line : excerpt(line, logoIn(line.text)!));
    return lines.slice(0, -1).map(({ depth }, first) => ({ ...together(lines.slice(first).map(name))!, depth }));
  });
}

/** A circuit's list of parts: "L1: MURATA LQH3C100". */
const suppliesAnotherPart = (text: string, { start }: MakerMatch): boolean =>
  /\b[CDJLQRUX]\d{1,2}\s?[:=][^:]{0,24}$/.test(text.slice(0, start));

/** Several addresses in a page's body are those of suppliers, or of a maker's other sites. */
function withoutDirectory(candidates: readonly Candidate[]): Candidate[] {
  const listed = candidates.filter((each) => howAndWhere(each) === 'address in body');
  const brands = new Set(listed.map(({ value }) => brandOf(value.value)));
  const isListed = (each: Candidate): boolean =>
    howAndWhere(each).endsWith('body') && brands.has(brandOf(each.value.value));
  return candidates.filter((candidate) => brands.size < MIN_IN_DIRECTORY || !isListed(candidate));
}

function candidatesIn(
  page: Page,
  line: Phrase,
  matches: readonly MakerMatch[],
  zone: string,
  seen: string[] = [],
): Candidate[] {
  return matches.flatMap((match) => {
    const phrase = excerpt(line, match);
    const value = maker.parse(match.name ?? (page.source === 'text' ? phrase.text : respelled(phrase.text)));
    if (!value || new Set(brandOf(value.value)).size < 2 || !canBeMaker(value.value)) return [];
    if (zone === 'body' && suppliesAnotherPart(line.text, match)) return [];
    // However faint a logo is, OCR does not spell a known name by accident.
    if (match.how === 'known') phrase.words = phrase.words.map((word) => ({ ...word, confidence: 1 }));
    const cues = [
      `seen:${match.how}`,
      `${match.how} in ${zone}`,
      ...stepCues('other words', line.words.length - phrase.words.length, [1, 3, 8]),
      ...seen,
    ];
    return { page, value, cues, neighbours: textAround(line, match), ...phrase };
  });
}

function printedOn(page: Page, onTitlePage: boolean): Candidate[] {
  if (page.lines.some(({ text }) => DISTRIBUTOR.test(text)) && !onTitlePage)
    return page.lines.flatMap((line) => candidatesIn(page, line, listedIn(line.text), 'a list'));
  const body = bodyTypeSize(page);
  return [...page.lines, ...(onTitlePage ? letterheads(page) : [])].flatMap((line) => {
    const zone = zoneOf(line);
    if (!/\p{L}{3}/u.test(line.text) || (zone === 'body' && !onTitlePage && !LEGAL_LINE.test(line.text))) return [];
    const isLogo =
      zone !== 'body' &&
      line.words.length <= 3 &&
      (typeSize(line) > LOGO_SIZE * body || (line.depth > FOOTER && !/\p{Ll}/u.test(line.text)));
    const seen = flagCues({ 'title page': onTitlePage, stacked: !('box' in line) });
    return candidatesIn(page, line, makerMatchesIn(line.text, isLogo ? typeSize(line) / body : 0), zone, seen);
  });
}

/** Makers in the file's links and metadata. Their boxes are empty. An author counts only if it looks like a firm. */
function unprintedOn(page: Page): Candidate[] {
  const box = { x: 0, y: 0, width: 0, height: 0 };
  const candidatesOf = (text: string, zone: string): Candidate[] => {
    const words = text.split(' ').map((word) => ({ text: word, box, confidence: 1 }));
    return candidatesIn(page, { text, words }, makerMatchesIn(text).slice(0, 1), zone);
  };
  return [
    ...(page.linkedHosts ?? []).flatMap((host) => candidatesOf(`https://${host}`, 'a link')),
    ...(page.author ? candidatesOf(page.author, 'the metadata') : []),
  ];
}

/** The cues of names whose spelling is certain. */
const CERTAIN_CUES = ['seen:known', 'seen:listed'];
/** From the least to the most complete form of a name. The most complete one found is the brand's value. */
const FULLNESS = ['seen:address', 'seen:logo', 'seen:copyright', 'seen:trade', 'seen:legal form', ...CERTAIN_CUES];
/** At most this many places of one brand become candidates. */
const MAX_PLACES = 4;
/** A brand is dropped if another has ample evidence, and at least this many times its own. */
const AMPLE_EVIDENCE = 5;
const MAX_EVIDENCE_RATIO = 3;

const initialsOf = (name: string): string => folded(name.replace(/(?<=\p{L})\p{L}+/gu, ''));

/** Groups the candidates by brand. Large type on a later page is a logo only if its brand was already found. */
function byBrand(candidates: readonly Candidate[], front: readonly Page[]): Map<string, Candidate[]> {
  const brands = new Map<string, Candidate[]>();
  const known = [...new Set(candidates.flatMap((each) => (CERTAIN_CUES.includes(how(each)) ? each.value.value : [])))];
  for (const candidate of candidates) {
    const printed = brandOf(candidate.value.value);
    const isFromOcr = candidate.page.source !== 'text' && candidate.words[0]!.box.height > 0;
    const standsFor = (name: string): boolean =>
      initialsOf(name) === printed || (how(candidate) === 'seen:logo' && isLogoOf(brandOf(name), printed));
    const own = brandOf(known.find(standsFor) ?? candidate.value.value);
    const brand = [...brands.keys()].find((other) => isFromOcr && misreadAs(other, own)) ?? own;
    if (how(candidate) === 'seen:logo' && !front.includes(candidate.page) && !brands.has(brand)) continue;
    if (!brands.get(brand)?.push(candidate)) brands.set(brand, [candidate]);
  }
  return brands;
}

/** A brand's evidence: a point for each way and zone in which it is found. Sure ways and margins count double. */
function evidenceOf(places: readonly Candidate[]): number {
  const ways = [...new Set(places.map(howAndWhere))];
  const weightOf = (way: string): number =>
    (/^(?:known|copyright|legal)/.test(way) ? 2 : 1) * (/head|foot/.test(way) ? 2 : 1);
  return ways.reduce((sum, way) => sum + weightOf(way), 0);
}

function findMakers(pages: readonly Page[]): Candidate[] {
  const front = titlePages(pages);
  const printed = pages.flatMap((page) => withoutDirectory(printedOn(page, front.includes(page))));
  const brands = byBrand([...printed, ...pages.flatMap(unprintedOn)], front);
  const domains = [...brands]
    .filter(([, places]) => places.some((place) => how(place) === 'seen:address'))
    .map(([brand]) => brand);
  const anyKnown = printed.some((each) => /^known in (?:head|foot)$/.test(howAndWhere(each)));
  const plainWords = new Set(front.flatMap(({ words }) => words.map(({ text }) => text.replace(/\W+$/, ''))));
  const strongest = Math.max(0, ...[...brands.values()].map(evidenceOf));
  return [...brands].flatMap(([brand, places]) => {
    const evidence = evidenceOf(places);
    const isKnown = places.some((place) => how(place) === 'seen:known');
    if (evidence * MAX_EVIDENCE_RATIO <= strongest && strongest >= AMPLE_EVIDENCE) return [];
    const { value } = places.reduce((a, b) => (FULLNESS.indexOf(how(b)) > FULLNESS.indexOf(how(a)) ? b : a));
    const others = [...brands.keys()].filter((other) => other !== brand && other.length > 2);
    const initials = initialsOf(value.value);
    const isLikeDomain = (domain: string): boolean =>
      brand.includes(domain) ||
      domain.includes(brand) ||
      (initials.length > 2 && domain.startsWith(initials.slice(0, 3)));
    const shared = [
      ...new Set(places.map((place) => `also ${how(place)}`)),
      ...new Set(places.flatMap((place) => /in (?:a \w+|the metadata)$/.exec(howAndWhere(place)) ?? [])),
      `pages:${Math.min(3, new Set(places.map(({ page }) => page)).size)} of ${Math.min(3, pages.length)}`,
      ...stepCues('evidence', evidence, [2, 3, 4, 6, 9]),
      ...flagCues({
        strongest: evidence === strongest,
        'holds the domain': domains.some((domain) => domain !== brand && isLikeDomain(domain)),
        'ordinary words': !isKnown && (ORDINARY.test(brand) || plainWords.has(brand)),
        'the only name': brands.size === 1,
        'another is known': anyKnown && !isKnown,
        'in the body alone': places.every((place) => howAndWhere(place).endsWith('body')),
        'part of another': others.some((other) => other.includes(brand)),
        'holds another': others.some((other) => brand.includes(other)),
      }),
    ];
    return places.slice(0, MAX_PLACES).map((place) => ({ ...place, value, cues: [...place.cues, ...shared] }));
  });
}

/** Finds makers in firm names, copyrights, web addresses, logos, links and metadata. Each brand gives one value. */
export const makerFinder: CandidateFinder = {
  ...maker,
  laterPages: (texts) => [...texts.keys()].slice(-LAST_PAGES),
  find: findMakers,
};
