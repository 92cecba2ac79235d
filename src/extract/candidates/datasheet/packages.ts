import { groupsOf } from '../../../domain/grouped-by.js';
import { type Cell, type Line, type Page, pageText } from '../../../domain/page.js';
import { neighbourIn, onOneRow } from '../../../domain/placement.js';
import { folded } from '../../../values/folding.js';
import { findPackageNames, packageKey, packageType, splitPackage } from '../../../values/package.js';
import type { Candidate, CandidateKind } from '../../candidate.js';
import { observed, reached, upTo } from '../../features/steps.js';
import { excerpt, textAfter, textBefore, together } from './excerpt.js';
import { isUnderHeader, type Sighting, sightingsIn } from './package-sightings.js';
import { findPartNames, partNamesOn, stemOf } from './part-names.js';
import { sectionOf, zoneOf } from './surroundings.js';
import { titlePages } from './title-pages.js';

/** The first part numbers of a page are, as a rule, those of its title. */
const PARTS_IN_TITLE = 3;
/** The heading of an ordering table or of an outline drawing. */
const PACKAGE_HEADING =
  /^[\d. ]*(?:order(?:ing)? (?:information|guide|codes?|details)|packag(?:e|ing) (?:outlines?|dimensions?|information|description|drawings?|mechanical|option|diagrams?)|(?:outline|physical|mechanical) (?:dimensions?|drawings?)|封装|订购|外形|\w+: plastic )/im;
/** The later pages that are looked at, and the places of one package that are offered. More would say nothing new. */
const [MOST_LATER_PAGES, MOST_PLACES] = [8, 6];
/** A drawing's or a standard's number, which says nothing to an engineer where the package has a name too. */
const OUTLINE_NUMBER = /^(?:CASE |M[OS]-|SOT-\d+-[12]$|TO-\d+-1$)/;

/** Analog Devices' letters and pins for a package, which look like a part: the N-14 of "N-14 DIP". */
const DRAWING_CODE = /^[A-Z]{1,2}-\d\d[A-Z]?$/;

/** The heading of a closing list of the maker's other parts, with their packages. */
const OTHER_PARTS = /^related (?:parts|products|devices)$/i;
/** A page that names the methods of soldering this often is a general note, with packages that the part never comes in. */
const [SOLDERING, FEWEST_IN_NOTE] = [/\b(?:wave|reflow) soldering/gi, 4];
/** A longer text is a sentence. */
const MOST_WORDS_IN_CAPTION = 8;

/** "8-Lead PDIP" has three, and "8-Lead JEDEC PDIP" more. */
const WORDS_OF_A_PLAIN_NAME = 3;

/** The pages before a sheet's characteristics, on which it introduces its packages. */
const EARLY_PAGES = 3;

/** A package's name at one place. */
interface Mention extends Sighting {
  page: Page;
  cell: Cell;
  name: string;
  family: string;
}

const rowOf = (cell: Cell): Line[] => [cell, ...cell.before, ...cell.after].filter((line) => onOneRow(line, cell));

const isNumber = ({ how, name }: Mention): boolean => how === 'drawing' || OUTLINE_NUMBER.test(name);

function mentionsOn(page: Page, onTitlePage: boolean): Mention[] {
  const others = page.cells.find(({ text }) => OTHER_PARTS.test(text));
  const cells = others && !onTitlePage ? page.cells.filter(({ depth }) => depth < others.depth) : page.cells;
  const all = cells.flatMap((cell) =>
    /[A-Z][- ]?[A-Z\d]|\b[01]\d0\d\b|line\b|mm\b|Can\b/i.test(cell.text)
      ? sightingsIn(cell, onTitlePage).map((sighting) => {
          const name = packageType.parse(cell.text.slice(sighting.start, sighting.end))!.value;
          // A drawing's number ends in its issue, and not in a count of pins.
          const { family, pins = /\d/.test(name) ? undefined : sighting.pins } = splitPackage(
            sighting.how === 'drawing' ? name.replace(/-\d+$/, '') : name,
          );
          // A power outline is one package with its middle lead and without.
          const counted = pins && pins <= 3 && family.startsWith('TO-') ? undefined : pins;
          return { ...sighting, page, cell, name, family: folded(family), pins: counted };
        })
      : [],
  );
  const named = all.filter((mention) => mention.how === 'standard' && !isNumber(mention));
  // A drawing's caption has the number a line or two under the name.
  const isBeside = ({ cell: { box } }: Mention, { cell }: Mention): boolean =>
    Math.abs(box.y - cell.box.y) < (Math.abs(box.x - cell.box.x) < cell.box.width ? 3 : 0.5) * box.height;
  // "A thin SOT package" is the page's SOT-23-5.
  const isCutShort = ({ how, name }: Mention): boolean =>
    how === 'before a caption' && named.some((other) => other.name.startsWith(`${name}-`));
  // Some makers' initials spell a package.
  const domains = new Set(
    pageText(page)
      .toUpperCase()
      .match(/(?<=WWW\.)[A-Z]+/g),
  );
  return all.filter(
    (mention) =>
      !isCutShort(mention) &&
      !domains.has(mention.name) &&
      !(isNumber(mention) && named.some((other) => isBeside(mention, other))),
  );
}

/** A maker's letters add nothing to the standard name that a row gives for them, as "SOIC (D)" does, if that is used early on. */
function withoutExplainedLetters(mentions: readonly Mention[]): Mention[] {
  const standard = mentions.filter(({ how }) => how === 'standard');
  const early = new Set(standard.filter(({ page }) => page.number <= EARLY_PAGES).map(({ family }) => family));
  const explained = new Set(
    standard
      .filter(({ family }) => early.has(family))
      .flatMap(({ cell }) => rowOf(cell).flatMap(({ text }) => text.match(/\b[A-Z]{1,3}\b/g) ?? [])),
  );
  return mentions.filter(({ how, name }) => how === 'standard' || !explained.has(name));
}

const keyOf = ({ name, pins }: Mention): string =>
  packageKey(pins && !splitPackage(name).pins ? `${pins}-pin ${name}` : name);

/** The mentions of each package. One without pins is of the package that the sheet counts them for, and is left out if several. */
function byPackage(mentions: readonly Mention[]): Mention[][] {
  return groupsOf(
    groupsOf(mentions, ({ family }) => family).flatMap((family) => {
      const counted = groupsOf(
        family.filter(({ pins }) => pins),
        keyOf,
      );
      const bare = family.filter(({ pins }) => !pins);
      // SOT-23 is short for SOT-23-5, unless the two are listed together.
      const isListed = ({ cell, name }: Mention): boolean =>
        /\d/.test(name) &&
        counted.flat().some((other) => other.cell === cell || (isUnderHeader(cell) && isUnderHeader(other.cell)));
      const isApart = !counted.length || (bare.some(isListed) && !counted.some(([first]) => first!.pins === 3));
      const packages = isApart ? [...counted, bare] : counted.length === 1 ? [[...counted[0]!, ...bare]] : counted;
      return packages.flatMap((own) => own.map((mention) => ({ mention, key: keyOf(own[0]!) })));
    }),
    ({ key }) => key,
  )
    .map((own) => own.map(({ mention }) => mention).sort((a, b) => mentions.indexOf(a) - mentions.indexOf(b)))
    .sort(([a], [b]) => mentions.indexOf(a!) - mentions.indexOf(b!));
}

/** A package goes by its first name that has the pins attached, as SOP16 does, else by its first plain abbreviation. */
function readingOf(own: readonly Mention[], isOneOfSeveral: boolean): Pick<Candidate, 'value' | 'qualifiers'> {
  const standard = own.filter(
    ({ how, name }) => how === 'standard' && !OUTLINE_NUMBER.test(name) && findPackageNames(name).length,
  );
  const counting = standard.filter(({ name }) => splitPackage(name).pins);
  const usable = isOneOfSeveral && counting.length ? counting : standard;
  const { name } =
    counting.find((mention) => /^\D/.test(mention.name)) ??
    usable.find((mention) => mention.name.split(/[ -](?=\D)/).length <= WORDS_OF_A_PLAIN_NAME) ??
    usable[0] ??
    own[0]!;
  const pins = /\d/.test(name) ? undefined : own.find((mention) => mention.pins)?.pins;
  if (!pins) return { value: { value: name } };
  return isOneOfSeveral
    ? { value: { value: `${name}-${pins}` } }
    : { value: { value: name }, qualifiers: { condition: `${pins} pins` } };
}

function candidateAt(mention: Mention, title: readonly string[], shared: string[]): Omit<Candidate, 'value'> {
  const { page, cell, how } = mention;
  const phrase = excerpt(cell, mention);
  const [lead, rest] = [textBefore(cell, mention), textAfter(cell, mention)];
  const row = rowOf(cell);
  const beside = row
    .flatMap(({ text }) => findPartNames(text).map(({ name }) => name))
    .filter((name) => name !== phrase.text && !DRAWING_CODE.test(name));
  const isOwn = (name: string): boolean => title.some((part) => name.startsWith(stemOf(part)));
  const cues = [
    ...shared,
    `seen:${how}`,
    `zone:${zoneOf(cell)}`,
    ...reached('other words', cell.words.length - phrase.words.length, [1, 3, 7]),
    ...observed({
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
 * Once a sheet has introduced its packages by name, its later pages add none by a drawing's number, which is another
 * name for one of them, nor by a sentence or a general note on soldering.
 */
function withoutAsides(packages: readonly Mention[][]): Mention[][] {
  const isEarly = ({ page }: Mention): boolean => page.number <= EARLY_PAGES;
  const isIntroduced = packages
    .flat()
    .some((each) => isEarly(each) && /^(?:standard|spelled)/.test(each.how) && !isNumber(each));
  const isAside = (mention: Mention): boolean =>
    !isEarly(mention) &&
    (isNumber(mention) ||
      (mention.start > 0 && mention.cell.words.length > MOST_WORDS_IN_CAPTION) ||
      (pageText(mention.page).match(SOLDERING)?.length ?? 0) >= FEWEST_IN_NOTE);
  return packages.filter((own) => !isIntroduced || !own.every(isAside));
}

function findPackages(pages: readonly Page[]): Candidate[] {
  const front = titlePages(pages);
  const title = front.flatMap((page) => partNamesOn(page).slice(0, PARTS_IN_TITLE));
  // A lone name that is listed with the title's first part is a part too.
  const listed = front[0]?.cells
    .map(({ text }) => findPartNames(text).map(({ name }) => name))
    .find((names) => names.length);
  const mentions = pages
    .flatMap((page) => mentionsOn(page, front.includes(page)))
    .filter(({ how, name }) => !/^(?:alone|under a header)$/.test(how) || !listed?.includes(name));
  const packages = withoutAsides(byPackage(withoutExplainedLetters(mentions)));
  const isStandard = (own: readonly Mention[]): boolean => own.some(({ how }) => how === 'standard');
  const isInFront = ([first]: readonly Mention[]): boolean => front.includes(first!.page);
  const standardInFront = packages.filter((own) => isStandard(own) && isInFront(own));
  return packages.flatMap((own, order) => {
    const kin = packages.filter(([other]) => other!.family === own[0]!.family);
    const reading = readingOf(own, kin.length > 1);
    const rivals = standardInFront.filter((other) => other !== own).length;
    const shared = [
      `standard:${isStandard(own)} in front:${isInFront(own)} rivals:${upTo(rivals, 2)}`,
      `pages:${upTo(new Set(own.map(({ page }) => page)).size, 3)} of ${upTo(pages.length, 3)}`,
      ...observed({ 'first named': order === 0, counted: own.some(({ pins }) => pins) }),
      ...(isStandard(own) ? reached('standard places', own.length, [2, 3, 5]) : []),
    ];
    return own
      .slice(0, MOST_PLACES)
      .map((mention) =>
        Object.assign(
          candidateAt(mention, title, [...shared, ...observed({ 'title page': front.includes(mention.page) })]),
          reading,
        ),
      );
  });
}

/** Package names, on the first pages and in later ordering tables and outline drawings. All names of one are one value. */
export const packageKind: CandidateKind = {
  ...packageType,
  laterPages: (texts) => [...texts.keys()].filter((i) => PACKAGE_HEADING.test(texts[i]!)).slice(0, MOST_LATER_PAGES),
  find: findPackages,
};
