import { groupedBy } from '../../../domain/grouped-by.js';
import { type Cell, type Page, typeSize } from '../../../domain/page.js';
import { neighbourIn, onOneRow } from '../../../domain/placement.js';
import { familyPattern, partNumber } from '../../../values/part-number.js';
import { matchesIn, spanOf } from '../../../values/span.js';
import type { Candidate, CandidateFinder } from '../../candidate.js';
import { bodyTypeSize } from '../../features/placement.js';
import { flagCues, stepCues } from '../../features/cues.js';
import { excerpt, textAfter, textAround } from './excerpt.js';
import { besidesParts, findPartNames, type PartName, stemOf } from './part-names.js';
import { sectionOf, titlePages, zoneOf } from './surroundings.js';

interface PartHit extends PartName {
  page: Page;
  cell: Cell;
  /** All the part numbers of its cell. */
  cellParts: readonly PartName[];
  size: number;
}

/** A bare number (8086) or a series without digits (SMCJ) is a part only in type this many times the body's. */
const HEADLINE_SIZE = 1.25;
const BARE_NAME =
  /(?<![\w.,-])(?!(?:199|20[0-3])\d\b)\d{4,5}(?:-\d)?(?![\w.,]|\s?(?:V|W|A|m[WA])\b|\s?(?:[Vv]olt|VOLT|[Ww]att|WATT|[Aa]mp|AMP))|(?<=^\W{0,2})\b(?!ALL|THE|THIS|DUAL)[A-Z]{3,6}(?=[ -]S(?:eries|ERIES))/g;
const FAR_SMALLER = 1.45;
/** A part with this many others under the same header is a row of a table. */
const MIN_ROWS = 4;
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

/** On the page after the title, only the header, the footer and the first columns of tables count. */
function hitsOn(page: Page, titlePage: boolean): PartHit[] {
  const body = bodyTypeSize(page);
  return page.cells.flatMap((cell) => {
    if (!/\d|series/i.test(cell.text) || (!titlePage && cell.before.length && zoneOf(cell) === 'body')) return [];
    if (!findPartNames(cell.text).length && !/\d{4}|series/i.test(cell.text)) return [];
    const large = typeSize(cell) > HEADLINE_SIZE * body;
    let cellParts = findPartNames(cell.text);
    if (large && !cellParts.length) {
      cellParts = matchesIn(cell.text, BARE_NAME).map((match) => ({
        name: match[0],
        ...spanOf(match),
        endsRun: false,
      }));
    }
    const all = large || cell.words.length === 2 ? [...cellParts, ...rejoined(cell.text, cellParts)] : cellParts;
    return all.map((name) => ({ page, cell, cellParts, size: typeSize(excerpt(cell, name)), ...name }));
  });
}

/** Whether a name such as "TPS543x" only summarizes the parts that are listed above it. */
function isSummary({ name, cell }: PartHit, all: readonly PartHit[]): boolean {
  const family = familyPattern(name);
  return (
    !!family && all.some((other) => other.cell.depth < cell.depth && other.name !== name && family.test(other.name))
  );
}

/** A footer sets the page's number close to the maker's initials. */
const isPageMark = ({ name, cell, page }: PartHit): boolean =>
  zoneOf(cell) === 'foot' && /^[A-Z]+(\d)$/.exec(name)?.[1] === String(page.number);

/** If the title has its parts in large type, much smaller ones further down are variants, relatives or markings. */
const isFarBelow = (hit: PartHit, largest: PartHit): boolean =>
  zoneOf(largest.cell) === 'head' &&
  zoneOf(hit.cell) !== 'head' &&
  largest.size > FAR_SMALLER * hit.size &&
  hit.name.startsWith(stemOf(largest.name));

/** Part numbers on a title page. The cues tell those of the title from complements, markings and table rows. */
export const partNumberFinder: CandidateFinder = {
  ...partNumber,
  find(pages) {
    const front = titlePages(pages);
    const everywhere = pages.slice(0, front.length + 1).flatMap((page) => hitsOn(page, front.includes(page)));
    const places = groupedBy(everywhere, ({ name }) => name);
    const byHeader = groupedBy(everywhere, ({ cell }) => cell.above.at(-1));
    const isRow = ({ cell: { above, after } }: PartHit): boolean =>
      above.length > 0 && byHeader.get(above.at(-1))!.length >= MIN_ROWS && after.some(({ text }) => /\d/.test(text));

    return front.flatMap((page) => {
      const onPage = everywhere.filter((hit) => hit.page === page);
      const hits = onPage.filter((hit) => !isSummary(hit, onPage) && !isPageMark(hit));
      const largest = hits.reduce<PartHit | undefined>(
        (best, hit) => (!best || hit.size > 1.05 * best.size ? hit : best),
        undefined,
      );
      const titled = hits.some((hit) => !isRow(hit));
      // One place for each part is enough, and the largest print is the likeliest to be the title.
      const best = new Map<string, PartHit>();
      for (const hit of hits) {
        const known = best.get(hit.name);
        if ((!titled || !isRow(hit)) && (!known || hit.size > 1.05 * known.size)) best.set(hit.name, hit);
      }
      return [...best.values()].flatMap((hit): Candidate | [] => {
        const value = partNumber.parse(hit.name);
        if (!value || isFarBelow(hit, largest!)) return [];
        const { cell, cellParts } = hit;
        const phrase = excerpt(cell, hit);
        // Candidates that share a word are rivals, which the two parts of "SN54/74LS00" are not.
        const first = cellParts.find(({ start, end }) => start === hit.start && end === hit.end)?.name;
        if (first && first !== hit.name) phrase.words = phrase.words.map((word) => ({ ...word }));
        const [over, under] = [neighbourIn(page.cells, cell.over, 1.5), neighbourIn(page.cells, cell.under, 1.5)];
        const others = places.get(hit.name)!.filter((other) => other !== hit);
        const shared = [...hit.name].findIndex((letter, i) => letter !== largest!.name[i]);
        const drop = (Math.abs(cell.depth - largest!.cell.depth) * page.height) / largest!.size;
        const cues = [
          `zone:${zoneOf(cell)}`,
          ...stepCues('smaller than the largest', largest!.size / hit.size, [1.07, 1.25, 1.5, 2]),
          ...stepCues('other letters', besidesParts(cell.text, cellParts).length, [1, 4, 12, 30]),
          ...stepCues('company', cellParts.length, [2, 3, 5]),
          ...stepCues('like the largest', shared < 0 ? 9 : shared, [2, 4]),
          ...stepCues('below the largest', drop, [0.5, 3, 6, 15]),
          ...stepCues('elsewhere', others.length, [1, 2, 4]),
          ...flagCues({
            largest: hit === largest,
            'as large as any': largest!.size < 1.07 * hit.size,
            'extends the largest': hit !== largest && hit.name.startsWith(largest!.name),
            'starts the largest': hit !== largest && largest!.name.startsWith(hit.name),
            'much shorter': hit.name.length < largest!.name.length - 1,
            'a package follows': /package|case/i.test(textAfter(cell, hit).text.slice(0, 10) + (under?.text ?? '')),
            'in a run':
              hit.endsRun ||
              cellParts.some((other) => other.endsRun) ||
              [over, under].some((other) => other && RUN_WORD.test(other.text)),
            'stacked with parts': [over, under].some((other) => other && findPartNames(other.text).length),
            'in a table': [...cell.before, ...cell.after].some((line) =>
              /^(?:units?|symbols?|[-+]?[\d.]+ ?\w{0,2})$/i.test(line.text),
            ),
            'running head': others.some((other) => other.page !== page && zoneOf(other.cell) !== 'body'),
            'in the footer too': others.some((other) => zoneOf(other.cell) === 'foot'),
            'in a table too': others.some(isRow),
            abbreviated: hit.name.length > phrase.text.length,
            rejoined: / /.test(phrase.text),
            'rejoined elsewhere':
              cellParts.some((other) => other.start === hit.start) &&
              hits.some((other) => other.cell === cell && other.start === hit.start && other.end !== hit.end),
            'no title': !titled,
            'largest in the foot': zoneOf(largest!.cell) === 'foot',
            'after a caption of numbers': DOCUMENT_CAPTION.test(cell.text.slice(0, hit.start)),
            'in margins alone':
              zoneOf(cell) === 'foot' && hit !== largest && others.every((other) => zoneOf(other.cell) === 'foot'),
            'lesser print than a title':
              zoneOf(largest!.cell) === 'head' &&
              !besidesParts(largest!.cell.text, largest!.cellParts) &&
              largest!.size > 1.25 * hit.size,
            'named in a sentence': [hit, ...others].some((other) =>
              /\b[Tt]he $/.test(other.cell.text.slice(0, other.start)),
            ),
            'in a list with the largest': hit !== largest && cell === largest!.cell,
          }),
        ];
        const around = textAround(cell, hit);
        const caption = around.caption ?? cell.before.findLast((line) => onOneRow(line, cell));
        const neighbours = { caption, header: over, section: sectionOf(page, cell), after: around.after ?? under };
        return { ...phrase, page, value, cues, neighbours };
      });
    });
  },
};
