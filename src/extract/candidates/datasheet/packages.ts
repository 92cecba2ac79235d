import { groupsOf } from '../../../domain/grouped-by.js';
import { type Cell, type Line, type Page, pageText } from '../../../domain/page.js';
import { neighbourIn, onOneRow } from '../../../domain/placement.js';
import { folded } from '../../../values/folding.js';
import { findPackageNames, packageKey, packageType, splitPackage } from '../../../values/package.js';
import type { Candidate, CandidateFinder } from '../../candidate.js';
import { flagCues, stepCues, upTo } from '../../features/cues.js';
import { excerpt, textAfter, textBefore, together } from './excerpt.js';
import { isUnderHeader, type PackageMatch, packageMatchesIn } from './package-matches.js';
import { partNamesIn, partNamesOn, stemOf } from './part-names.js';
import { sectionOf, titlePages, zoneOf } from './surroundings.js';

/** The first part numbers of a page are, as a rule, those of its title. */
const PARTS_IN_TITLE = 3;
/** The heading of an ordering table or of an outline drawing. */
const PACKAGE_HEADING =
  /^[\d. ]*(?:order(?:ing)? (?:information|guide|codes?|details)|packag(?:e|ing) (?:outlines?|dimensions?|information|description|drawings?|mechanical|option|diagrams?)|(?:outline|physical|mechanical) (?:dimensions?|drawings?)|封装|订购|外形|\w+: plastic )/im;
/** How many later pages are searched, and how many places of one package become candidates. */
const [MAX_LATER_PAGES, MAX_PLACES] = [8, 6];
/** A drawing's or a standard's number, which says nothing to an engineer where the package has a name too. */
const OUTLINE_NUMBER = /^(?:CASE |M[OS]-|SOT-\d+-[12]$|TO-\d+-1$)/;

/** Analog Devices' letters and pins for a package, which look like a part: the N-14 of "N-14 DIP". */
const DRAWING_CODE = /^[A-Z]{1,2}-\d\d[A-Z]?$/;

/** The heading of a closing list of the maker's other parts, with their packages. */
const OTHER_PARTS = /^related (?:parts|products|devices)$/i;
/** A page that names soldering methods this often is a general note, whose packages need not be the part's. */
const [SOLDERING, MIN_IN_NOTE] = [/\b(?:wave|reflow) soldering/gi, 4];
/** A longer text is a sentence. */
const MAX_WORDS_IN_CAPTION = 8;

/** "8-Lead PDIP" has three, and "8-Lead JEDEC PDIP" more. */
const WORDS_OF_A_PLAIN_NAME = 3;

/** The pages before a datasheet's characteristics, on which it introduces its packages. */
const EARLY_PAGES = 3;

/** A package's name at one place. */
interface PackageHit extends PackageMatch {
  page: Page;
  cell: Cell;
  name: string;
  family: string;
}

const rowOf = (cell: Cell): Line[] => [cell, ...cell.before, ...cell.after].filter((line) => onOneRow(line, cell));

const isOutlineNumber = ({ how, name }: PackageHit): boolean => how === 'drawing' || OUTLINE_NUMBER.test(name);

function hitOf(match: PackageMatch, page: Page, cell: Cell): PackageHit {
  const name = packageType.parse(cell.text.slice(match.start, match.end))!.value;
  // A drawing's number ends in its issue, and not in a pin count.
  const withoutIssue = match.how === 'drawing' ? name.replace(/-\d+$/, '') : name;
  const { family, pins = /\d/.test(name) ? undefined : match.pins } = splitPackage(withoutIssue);
  // A TO package is the same one with or without its middle lead.
  const counted = pins && pins <= 3 && family.startsWith('TO-') ? undefined : pins;
  return { ...match, page, cell, name, family: folded(family), pins: counted };
}

function hitsOn(page: Page, onTitlePage: boolean): PackageHit[] {
  const others = page.cells.find(({ text }) => OTHER_PARTS.test(text));
  const cells = others && !onTitlePage ? page.cells.filter(({ depth }) => depth < others.depth) : page.cells;
  const all = cells
    .filter(({ text }) => /[A-Z][- ]?[A-Z\d]|\b[01]\d0\d\b|line\b|mm\b|Can\b/i.test(text))
    .flatMap((cell) => packageMatchesIn(cell, onTitlePage).map((match) => hitOf(match, page, cell)));
  const named = all.filter((hit) => hit.how === 'standard' && !isOutlineNumber(hit));
  // A drawing's caption has the number a line or two under the name.
  const isBeside = ({ cell: { box } }: PackageHit, { cell }: PackageHit): boolean =>
    Math.abs(box.y - cell.box.y) < (Math.abs(box.x - cell.box.x) < cell.box.width ? 3 : 0.5) * box.height;
  // "A thin SOT package" is the page's SOT-23-5.
  const isCutShort = ({ how, name }: PackageHit): boolean =>
    how === 'before a caption' && named.some((other) => other.name.startsWith(`${name}-`));
  // Some makers' initials spell a package.
  const capitals = pageText(page).toUpperCase();
  const domains = new Set(capitals.match(/(?<=WWW\.)[A-Z]+/g));
  const isAlias = (hit: PackageHit): boolean => isOutlineNumber(hit) && named.some((other) => isBeside(hit, other));
  return all.filter((hit) => !isCutShort(hit) && !domains.has(hit.name) && !isAlias(hit));
}

/** Drops a maker's letters, such as the D of "SOIC (D)", if their row has a standard name from the early pages. */
function withoutExplainedLetters(hits: readonly PackageHit[]): PackageHit[] {
  const standard = hits.filter(({ how }) => how === 'standard');
  const early = new Set(standard.filter(({ page }) => page.number <= EARLY_PAGES).map(({ family }) => family));
  const rows = standard.filter(({ family }) => early.has(family)).flatMap(({ cell }) => rowOf(cell));
  const explained = new Set<string>(rows.flatMap(({ text }) => text.match(/\b[A-Z]{1,3}\b/g) ?? []));
  return hits.filter(({ how, name }) => how === 'standard' || !explained.has(name));
}

const keyOf = ({ name, pins }: PackageHit): string =>
  packageKey(pins && !splitPackage(name).pins ? `${pins}-pin ${name}` : name);

/** Splits a family's hits by pin count. A hit without one joins the only counted package, and is dropped if several. */
function packagesInFamily(family: readonly PackageHit[]): PackageHit[][] {
  const withPins = family.filter(({ pins }) => pins);
  const bare = family.filter(({ pins }) => !pins);
  const counted = groupsOf(withPins, keyOf);
  // SOT-23 is short for SOT-23-5, unless the two are listed together.
  const isListed = ({ cell, name }: PackageHit): boolean =>
    /\d/.test(name) && withPins.some((other) => other.cell === cell || [cell, other.cell].every(isUnderHeader));
  const isApart = !counted.length || (bare.some(isListed) && !counted.some(([first]) => first!.pins === 3));
  if (isApart) return [...counted, bare];
  return counted.length === 1 ? [[...withPins, ...bare]] : counted;
}

/** Groups hits by package, in reading order. */
function byPackage(hits: readonly PackageHit[]): PackageHit[][] {
  const packages = groupsOf(hits, ({ family }) => family).flatMap(packagesInFamily);
  const keys = new Map(packages.flatMap((own) => own.map((hit) => [hit, keyOf(own[0]!)] as const)));
  const kept = hits.filter((hit) => keys.has(hit));
  return groupsOf(kept, (hit) => keys.get(hit));
}

/** A package's value: its first name with the pins attached, such as SOP16, or else its first plain abbreviation. */
function packageValue(own: readonly PackageHit[], isOneOfSeveral: boolean): Pick<Candidate, 'value' | 'qualifiers'> {
  const standard = own.filter(
    ({ how, name }) => how === 'standard' && !OUTLINE_NUMBER.test(name) && findPackageNames(name).length,
  );
  const counting = standard.filter(({ name }) => splitPackage(name).pins);
  const usable = isOneOfSeveral && counting.length ? counting : standard;
  const { name } =
    counting.find((hit) => /^\D/.test(hit.name)) ??
    usable.find((hit) => hit.name.split(/[ -](?=\D)/).length <= WORDS_OF_A_PLAIN_NAME) ??
    usable[0] ??
    own[0]!;
  const pins = /\d/.test(name) ? undefined : own.find((hit) => hit.pins)?.pins;
  if (!pins) return { value: { value: name } };
  return isOneOfSeveral
    ? { value: { value: `${name}-${pins}` } }
    : { value: { value: name }, qualifiers: { condition: `${pins} pins` } };
}

function candidateAt(hit: PackageHit, title: readonly string[], shared: string[]): Omit<Candidate, 'value'> {
  const { page, cell, how } = hit;
  const phrase = excerpt(cell, hit);
  const [lead, rest] = [textBefore(cell, hit), textAfter(cell, hit)];
  const row = rowOf(cell);
  const beside = row
    .flatMap(({ text }) => partNamesIn(text))
    .filter((name) => name !== phrase.text && !DRAWING_CODE.test(name));
  const isOwn = (name: string): boolean => title.some((part) => name.startsWith(stemOf(part)));
  const cues = [
    ...shared,
    `seen:${how}`,
    `zone:${zoneOf(cell)}`,
    ...stepCues('other words', cell.words.length - phrase.words.length, [1, 3, 7]),
    ...flagCues({
      'beside a part of the title': beside.some(isOwn),
      'beside another part': !beside.every(isOwn),
      'beside a standard name': how !== 'standard' && row.some(({ text }) => findPackageNames(text).length),
      'starts a part': title.some((part) => part.startsWith(phrase.text)),
      'under a header': isUnderHeader(cell),
      bracketed: lead.text.endsWith('('),
    }),
  ];
  const neighbours = {
    caption: together([lead]) ?? cell.before.at(-1),
    header: together(cell.above.slice(-2)) ?? neighbourIn(page.cells, cell.over, 2),
    section: sectionOf(page, cell),
    after: together([rest]) ?? neighbourIn(page.cells, cell.under, 1),
  };
  return { page, neighbours, cues, ...phrase };
}

/**
 * If the early pages name any package, drops those that later pages give only as a drawing's number (another name for
 * the same package), in a sentence, or in a general note on soldering.
 */
function withoutIncidental(packages: readonly PackageHit[][]): PackageHit[][] {
  const isEarly = ({ page }: PackageHit): boolean => page.number <= EARLY_PAGES;
  const isIntroduced = packages
    .flat()
    .some((each) => isEarly(each) && /^(?:standard|spelled)/.test(each.how) && !isOutlineNumber(each));
  const isIncidental = (hit: PackageHit): boolean =>
    !isEarly(hit) &&
    (isOutlineNumber(hit) ||
      (hit.start > 0 && hit.cell.words.length > MAX_WORDS_IN_CAPTION) ||
      (pageText(hit.page).match(SOLDERING)?.length ?? 0) >= MIN_IN_NOTE);
  return packages.filter((own) => !isIntroduced || !own.every(isIncidental));
}

function findPackages(pages: readonly Page[]): Candidate[] {
  const front = titlePages(pages);
  const title = front.flatMap((page) => partNamesOn(page).slice(0, PARTS_IN_TITLE));
  // A lone name that is listed with the title's first part is a part too.
  const listed = front[0]?.cells.map(({ text }) => partNamesIn(text)).find((names) => names.length);
  const hits = pages
    .flatMap((page) => hitsOn(page, front.includes(page)))
    .filter(({ how, name }) => !/^(?:alone|under a header)$/.test(how) || !listed?.includes(name));
  const packages = withoutIncidental(byPackage(withoutExplainedLetters(hits)));
  const isStandard = (own: readonly PackageHit[]): boolean => own.some(({ how }) => how === 'standard');
  const isInFront = ([first]: readonly PackageHit[]): boolean => front.includes(first!.page);
  const standardInFront = packages.filter((own) => isStandard(own) && isInFront(own));
  return packages.flatMap((own, order) => {
    const sameFamily = packages.filter(([other]) => other!.family === own[0]!.family);
    const value = packageValue(own, sameFamily.length > 1);
    const rivals = standardInFront.filter((other) => other !== own).length;
    const shared = [
      `standard:${isStandard(own)} in front:${isInFront(own)} rivals:${upTo(rivals, 2)}`,
      `pages:${upTo(new Set(own.map(({ page }) => page)).size, 3)} of ${upTo(pages.length, 3)}`,
      ...flagCues({ 'first named': order === 0, counted: own.some(({ pins }) => pins) }),
      ...(isStandard(own) ? stepCues('standard places', own.length, [2, 3, 5]) : []),
    ];
    return own.slice(0, MAX_PLACES).map((hit) => {
      const cues = [...shared, ...flagCues({ 'title page': front.includes(hit.page) })];
      return Object.assign(candidateAt(hit, title, cues), value);
    });
  });
}

/** Finds packages on the first pages, and in later ordering tables and drawings. A package's names give one value. */
export const packageFinder: CandidateFinder = {
  ...packageType,
  laterPages: (texts) => [...texts.keys()].filter((i) => PACKAGE_HEADING.test(texts[i]!)).slice(0, MAX_LATER_PAGES),
  find: findPackages,
};
