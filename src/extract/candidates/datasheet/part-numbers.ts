import { groupedBy } from '../../../domain/grouped-by.js';
import { type Cell, type Page, typeSize } from '../../../domain/page.js';
import { neighbourIn, onOneRow } from '../../../domain/placement.js';
import { familyPattern, partNumber } from '../../../values/part-number.js';
import { matchesIn } from '../../../values/span.js';
import type { Candidate, CandidateKind } from '../../candidate.js';
import { bodyTypeSize } from '../../features/placement.js';
import { observed, reached } from '../../features/steps.js';
import { excerpt, textAfter, textBefore, together } from './excerpt.js';
import { besidesParts, findPartNames, type PartName, stemOf } from './part-names.js';
import { sectionOf, zoneOf } from './surroundings.js';
import { titlePages } from './title-pages.js';

interface Mention extends PartName {
  page: Page;
  cell: Cell;
  /** All the part numbers of its cell. */
  company: readonly PartName[];
  size: number;
}

/** A number without letters (8086), or a series without digits (SMCJ), can be a part only in print this much larger than the body's. */
const HEADLINE_SIZE = 1.25;
const BARE_NAME =
  /(?<![\w.,-])(?!(?:199|20[0-3])\d\b)\d{4,5}(?:-\d)?(?![\w.,]|\s?(?:V|W|A|m[WA])\b|\s?(?:[Vv]olt|VOLT|[Ww]att|WATT|[Aa]mp|AMP))|(?<=^\W{0,2})\b(?!ALL|THE|THIS|DUAL)[A-Z]{3,6}(?=[ -]S(?:eries|ERIES))/g;
const FAR_SMALLER = 1.45;
/** A part with this many others under the same header is a row of a table. */
const FEWEST_ROWS = 4;
const DOCUMENT_CAPTION =
  /(?:^|\b(?:doc|document|spec|drawing|file|publication|order(?:ing)?|device)\.? ?)(?:no|number)\b[.: ]*$/i;
const RUN_WORD = /^(?:thru|through|to|[-~…])\.?$/i;

/** A title in large print is sometimes broken by a space, as in "BZX55C 200PT" and "RB521S- 30". */
function rejoined(text: string, names: readonly PartName[]): PartName[] {
  return names.flatMap((name) => {
    const tail = /^(?:- | -| )(?:[\dA-Z]{1,6})(?=$|[/,])/.exec(text.slice(name.end))?.[0];
    return tail && /\d|^ [A-Z]$/.test(tail)
      ? [{ ...name, name: name.name + tail.replace(' ', ''), end: name.end + tail.length }]
      : [];
  });
}

/** Of the page after the title, only the running heads and the tables' first columns count. */
function mentionsOn(page: Page, titlePage: boolean): Mention[] {
  const body = bodyTypeSize(page);
  return page.cells.flatMap((cell) => {
    if (!/\d|series/i.test(cell.text) || (!titlePage && cell.before.length && zoneOf(cell) === 'body')) return [];
    if (!findPartNames(cell.text).length && !/\d{4}|series/i.test(cell.text)) return [];
    const large = typeSize(cell) > HEADLINE_SIZE * body;
    let company = findPartNames(cell.text);
    if (large && !company.length) {
      company = matchesIn(cell.text, BARE_NAME).map(({ 0: name, index: start }) => ({
        name,
        start,
        end: start + name.length,
        endsRun: false,
      }));
    }
    const all = large || cell.words.length === 2 ? [...company, ...rejoined(cell.text, company)] : company;
    return all.map((name) => ({ page, cell, company, size: typeSize(excerpt(cell, name)), ...name }));
  });
}

/** "TPS543x" in a headline only sums up the parts that are listed over it. */
function sumsUp({ name, cell }: Mention, all: readonly Mention[]): boolean {
  const family = familyPattern(name);
  return (
    !!family && all.some((other) => other.cell.depth < cell.depth && other.name !== name && family.test(other.name))
  );
}

/** A footer sets the page's number close to the maker's initials. */
const isPageMark = ({ name, cell, page }: Mention): boolean =>
  zoneOf(cell) === 'foot' && /^[A-Z]+(\d)$/.exec(name)?.[1] === String(page.number);

/** Where the title has its parts in large print, far smaller ones down the page are variants, fellows and markings. */
const isFarBelow = (mention: Mention, leader: Mention): boolean =>
  zoneOf(leader.cell) === 'head' &&
  zoneOf(mention.cell) !== 'head' &&
  leader.size > FAR_SMALLER * mention.size &&
  mention.name.startsWith(stemOf(leader.name));

/** Part numbers on a title page. The cues tell those of the title from complements, markings and table rows. */
export const partNumberKind: CandidateKind = {
  ...partNumber,
  find(pages) {
    const front = titlePages(pages);
    const everywhere = pages.slice(0, front.length + 1).flatMap((page) => mentionsOn(page, front.includes(page)));
    const places = groupedBy(everywhere, ({ name }) => name);
    const rows = new Map<unknown, number>();
    for (const { cell } of everywhere)
      if (cell.above.length) rows.set(cell.above.at(-1), (rows.get(cell.above.at(-1)) ?? 0) + 1);

    return front.flatMap((page) => {
      const onPage = everywhere.filter((mention) => mention.page === page);
      const mentions = onPage.filter((mention) => !sumsUp(mention, onPage) && !isPageMark(mention));
      const isRow = ({ cell }: Mention): boolean =>
        (rows.get(cell.above.at(-1)) ?? 0) >= FEWEST_ROWS && cell.after.some(({ text }) => /\d/.test(text));
      const leader = mentions.reduce<Mention | undefined>(
        (best, mention) => (!best || mention.size > 1.05 * best.size ? mention : best),
        undefined,
      );
      const titled = mentions.some((mention) => !isRow(mention));
      // One place for each part is enough, and the largest print is the likeliest to be the title.
      const best = new Map<string, Mention>();
      for (const mention of mentions) {
        const known = best.get(mention.name);
        if ((!titled || !isRow(mention)) && (!known || mention.size > 1.05 * known.size))
          best.set(mention.name, mention);
      }
      return [...best.values()].flatMap((mention): Candidate | [] => {
        const value = partNumber.parse(mention.name);
        if (!value || isFarBelow(mention, leader!)) return [];
        const { cell, company } = mention;
        const phrase = excerpt(cell, mention);
        // Candidates that share a word are rivals, which the two parts of "SN54/74LS00" are not.
        const first = company.find(({ start, end }) => start === mention.start && end === mention.end)?.name;
        if (first && first !== mention.name) phrase.words = phrase.words.map((word) => ({ ...word }));
        const [over, under] = [neighbourIn(page.cells, cell.over, 1.5), neighbourIn(page.cells, cell.under, 1.5)];
        const others = places.get(mention.name)!.filter((other) => other !== mention);
        const shared = [...mention.name].findIndex((letter, i) => letter !== leader!.name[i]);
        const cues = [
          `zone:${zoneOf(cell)}`,
          ...reached('smaller than the largest', leader!.size / mention.size, [1.07, 1.25, 1.5, 2]),
          ...reached('other letters', besidesParts(cell.text, company).length, [1, 4, 12, 30]),
          ...reached('company', company.length, [2, 3, 5]),
          ...reached('like the largest', shared < 0 ? 9 : shared, [2, 4]),
          ...reached(
            'below the largest',
            (Math.abs(cell.depth - leader!.cell.depth) * page.height) / leader!.size,
            [0.5, 3, 6, 15],
          ),
          ...reached('elsewhere', others.length, [1, 2, 4]),
          ...observed({
            largest: mention === leader,
            'as large as any': leader!.size < 1.07 * mention.size,
            'extends the largest': mention !== leader && mention.name.startsWith(leader!.name),
            'starts the largest': mention !== leader && leader!.name.startsWith(mention.name),
            'much shorter': mention.name.length < leader!.name.length - 1,
            'a package follows': /package|case/i.test(textAfter(cell, mention).text.slice(0, 10) + (under?.text ?? '')),
            'in a run':
              mention.endsRun ||
              company.some((other) => other.endsRun) ||
              [over, under].some((other) => other && RUN_WORD.test(other.text)),
            'stacked with parts': [over, under].some((other) => other && findPartNames(other.text).length),
            'in a table': [...cell.before, ...cell.after].some((line) =>
              /^(?:units?|symbols?|[-+]?[\d.]+ ?\w{0,2})$/i.test(line.text),
            ),
            'running head': others.some((other) => other.page !== page && zoneOf(other.cell) !== 'body'),
            'in the footer too': others.some((other) => zoneOf(other.cell) === 'foot'),
            'in a table too': others.some(isRow),
            abbreviated: mention.name.length > phrase.text.length,
            rejoined: / /.test(phrase.text),
            'rejoined elsewhere':
              company.some((other) => other.start === mention.start) &&
              mentions.some(
                (other) => other.cell === cell && other.start === mention.start && other.end !== mention.end,
              ),
            'no title': !titled,
            'largest in the foot': zoneOf(leader!.cell) === 'foot',
            'after a caption of numbers': DOCUMENT_CAPTION.test(cell.text.slice(0, mention.start)),
            'in margins alone':
              zoneOf(cell) === 'foot' && mention !== leader && others.every((other) => zoneOf(other.cell) === 'foot'),
            'lesser print than a title':
              zoneOf(leader!.cell) === 'head' &&
              !besidesParts(leader!.cell.text, leader!.company) &&
              leader!.size > 1.25 * mention.size,
            'named in a sentence': [mention, ...others].some((other) =>
              /\b[Tt]he $/.test(other.cell.text.slice(0, other.start)),
            ),
            'in a list with the largest': mention !== leader && cell === leader!.cell,
          }),
        ];
        const caption = together([textBefore(cell, mention)]) ?? cell.before.findLast((line) => onOneRow(line, cell));
        const after = together([textAfter(cell, mention)]) ?? under;
        return {
          ...phrase,
          page,
          value,
          cues,
          neighbours: { caption, header: over, section: sectionOf(page, cell), after },
        };
      });
    });
  },
};
