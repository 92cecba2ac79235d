import type { Label } from '../../../domain/document-class.js';
import type { Quantity } from '../../../domain/fact.js';
import { groupsOf } from '../../../domain/grouped-by.js';
import type { Page } from '../../../domain/page.js';
import { onOneRow, startsBefore } from '../../../domain/placement.js';
import { unaccented } from '../../../values/folding.js';
import { quantity, quantityValue } from '../../../values/quantity.js';
import { converted } from '../../../values/unit.js';
import type { Candidate, CandidateFinder, Phrase, PrintedValue } from '../../candidate.js';
import { flagCues, stepCues } from '../../features/cues.js';
import { conditionOf } from './conditions.js';
import { together } from './excerpt.js';
import { type FigureGroup, groupFigures, type Member, withVariants } from './figure-groups.js';
import { type Figure, figuresOn, asRange, type MinTypMax } from './figures.js';
import { partNamesOn } from './part-names.js';
import { sectionOf, zoneOf } from './surroundings.js';

/** How far the ends of a table may differ from the range in the headline, as a share. It allows for tolerances. */
const SAME_END = 0.15;

const MIN_IN_ROW = 3;
const MAX_TERMS = 10;

const sameRow = (a: Figure, b: Figure): boolean => a.page === b.page && a.form === b.form && onOneRow(a.cell, b.cell);

/** The figures beside `figures[index]` that state the same parameter under Min, Typ and Max. */
function limitsBeside(figures: readonly Figure[], index: number): Map<MinTypMax | undefined, Figure> {
  const figure = figures[index]!;
  const near = figures.slice(Math.max(0, index - 2), index + 3).filter((other) => sameRow(figure, other));
  const distance = (other: Figure): number => Math.abs(figures.indexOf(other, Math.max(0, index - 2)) - index);
  return new Map(near.sort((a, b) => distance(b) - distance(a)).map((other) => [other.role, other]));
}

/** Adds each row's Min and Max as one range, which competes with both. */
function withRanges(figures: readonly Figure[]): Figure[] {
  return figures.flatMap((figure, index) => {
    if (figure.form === 'text') return [figure];
    const limits = limitsBeside(figures, index);
    const next = figures[index + 1];
    const belowZero =
      figure.unit.base === '°C' && figure.range[1] < 0 && next && sameRow(figure, next) && next.range[0] > 0;
    const high = belowZero ? next : figure.role === 'min' ? limits.get('max') : undefined;
    const beside = [...limits.keys()].filter((role) => role && role !== figure.role);
    const own = { ...figure, cues: [...figure.cues, ...beside.map((role) => `${figure.role} beside ${role}`)] };
    return high && startsBefore(figure.cell, high.cell) ? [own, asRange(own, high)] : [own];
  });
}

/** A row of figures whose parts could not be read still gives the family's range. */
function unnamedRows(groups: readonly FigureGroup[]): FigureGroup[] {
  const rows: Figure[][] = [];
  for (const { figure } of groups.flatMap(({ members, shape }) => (shape === 'single' ? members : []))) {
    if (figure.form !== 'table' || figure.role) continue;
    if (rows.at(-1) && sameRow(rows.at(-1)![0]!, figure)) rows.at(-1)!.push(figure);
    else rows.push([figure]);
  }
  return rows
    .filter((row) => row.length >= MIN_IN_ROW)
    .map((row) => row.sort((a, b) => a.range[0] - b.range[0]))
    .map((row) => ({
      shape: 'single',
      members: [{ figure: { ...asRange(row[0]!, row.at(-1)!), cues: [...row[0]!.cues, 'unnamed row'] }, parts: [] }],
    }));
}

/** The texts that may hold a figure's conditions. Conditions on its own row override those on neighbouring rows. */
function conditionsOf({ names, after, cell, form }: Figure): (Phrase | undefined)[] {
  const isOwn = ({ words }: Phrase): boolean => words.some((word) => onOneRow(word, cell));
  const displaced = form === 'table' && names.some((name) => name.text.includes('=') && isOwn(name));
  return [...names.filter((name) => !displaced || isOwn(name) || !/^[(@]|^.{1,8}=/.test(name.text)), after];
}

function printedValueOf({ figure, parts }: Member, others: readonly string[]): PrintedValue {
  const { text, words, page, cell, form, unit } = figure;
  const own = parts.length ? withVariants(parts, others) : undefined;
  const printed: PrintedValue = { text, words, page, value: quantityValue(figure.range, unit), parts: own };
  const heading = form === 'text' ? undefined : sectionOf(page, cell)?.text;
  const row = conditionsOf(figure).map((phrase) => phrase?.text);
  const condition = conditionOf(unit.base, row, heading, figure.role === 'typ' && form !== 'transposed');
  if (condition) printed.qualifiers = { condition };
  return printed;
}

function overallRange(values: readonly PrintedValue[]): PrintedValue['value'] {
  const quantities = values.map(({ value }) => value.quantity!);
  const ends = [Math.min(...quantities.map(({ min }) => min)), Math.max(...quantities.map(({ max }) => max))] as const;
  return quantityValue(ends, { base: quantities[0]!.unit, scale: 1 });
}

/** The terms and symbols of a parameter's name are the same from maker to maker, so each is a cue of its own. */
function termCues(caption: Phrase | undefined): string[] {
  const terms = unaccented(caption?.text ?? '')
    .replace(/\(note[^)]*\)|\S+\s?=\s?\S+/g, '')
    .replace(/\bv\s?\(br\)\s?|\bbv(?=[a-z]{3})/g, 'breakdown v')
    .match(/\p{L}{2,}/gu);
  return [...new Set(terms)].slice(0, MAX_TERMS).map((term) => `term:${term}`);
}

/** The names of a parameter that has a sub-row for each part, each listed once. */
function distinctNames(members: readonly Member[]): Phrase[] {
  const names = members.flatMap(({ figure }) => figure.names);
  return groupsOf(names, ({ words }) => words[0]).flatMap(([name]) => (/\p{L}{3}/u.test(name!.text) ? name! : []));
}

function candidateOf({ members, shape }: FigureGroup, pages: readonly Page[]): Candidate {
  const { figure } = members[0]!;
  const { page, cell } = figure;
  const listed = new Set(members.flatMap(({ parts }) => parts));
  const others = listed.size ? pages.flatMap(partNamesOn).filter((name) => !listed.has(name)) : [];
  const values = members.map((member) => printedValueOf(member, others));
  const varies = values.some(({ value }) => value.value !== values[0]!.value.value);
  const first = values[0]!;
  // A figure that is the same for every part applies to the whole datasheet.
  const printed = varies
    ? {
        ...first,
        ...together(values.filter((other) => other.page === page)),
        value: overallRange(values),
        parts: undefined,
        members: values,
      }
    : { ...first, parts: values.length > 1 ? undefined : first.parts };
  const caption = together(shape === 'subrows' ? distinctNames(members) : figure.names);
  return {
    neighbours: { caption, header: figure.header, section: sectionOf(page, cell), after: figure.after },
    cues: [
      `form:${figure.form}`,
      `shape:${shape}`,
      `role:${figure.role}`,
      `${figure.form} in ${zoneOf(cell)}`,
      ...stepCues('ticks around', cell.looseNumbers, [4, 8, 14]),
      ...figure.cues,
      ...termCues(caption),
    ],
    ...printed,
  };
}

const magnitudes = ({ min, max }: Quantity): [number, number] =>
  [Math.abs(min), Math.abs(max)].sort((a, b) => a - b) as [number, number];

/** If a range in a headline summarizes a table, gives the candidate that table's figure for each part too. */
function withTable(headline: Candidate, tables: readonly Candidate[]): Candidate {
  const [low, high] = magnitudes(headline.value.quantity!);
  if (headline.members || low === high || headline.cues.some((cue) => cue === 'min to max' || cue === 'unnamed row'))
    return headline;
  const misfit = ({ value }: Candidate): number[] =>
    magnitudes(value.quantity!).map((end, i) => Math.abs(Math.log(end / [low, high][i]!)));
  const fits = (other: Candidate): boolean => {
    const [least, most] = magnitudes(other.value.quantity!);
    return Math.min(...misfit(other)) < SAME_END && least > low * (1 - SAME_END) && most < high * (1 + SAME_END);
  };
  const isOneLimit = ({ cues }: Candidate): boolean =>
    cues.some((cue) => /^m(?:in|ax) beside m/.test(cue)) && !cues.includes('min to max');
  const [table] = tables
    .filter((other) => other.words[0] !== headline.words[0] && !isOneLimit(other) && fits(other))
    .sort((a, b) => Math.min(...misfit(a)) - Math.min(...misfit(b)) || Math.max(...misfit(a)) - Math.max(...misfit(b)));
  if (!table || quantity.same(table.value.value, headline.value.value)) return headline;
  const { text, words, page, value } = headline;
  const members = [{ text, words, page, value }, ...table.members!];
  return { ...headline, members, cues: [...headline.cues, 'sums up a table'] };
}

function fitsLabel({ range, unit }: Figure, { unit: base = unit.base, largest = Infinity }: Label): boolean {
  return unit.base === base && range.every((end) => Math.abs(converted(end, unit, { base, scale: 1 })) <= largest);
}

/** Finds figures in tables and in running text that have the label's unit. */
export const ratingFinder: CandidateFinder = {
  ...quantity,
  find(pages, label) {
    const figures = pages.flatMap((page) => withRanges(figuresOn(page).filter((figure) => fitsLabel(figure, label))));
    const groups = groupFigures(figures);
    const candidates = [...groups, ...unnamedRows(groups)].map((group) => candidateOf(group, pages));
    const tables = candidates.filter((candidate) => candidate.members);
    let tabled = 0;
    const cued = candidates.map((candidate) => {
      const inTable = !candidate.cues.includes('form:text');
      const order = inTable ? stepCues('tabled before', tabled++, [1, 2, 4, 8]) : [];
      const elsewhere = flagCues({ 'a family elsewhere': tables.length > 0 && !candidate.members });
      const cues = [...candidate.cues, ...order, ...elsewhere];
      return inTable && candidate.parts ? { ...candidate, cues } : withTable({ ...candidate, cues }, tables);
    });
    const summedUp = new Set(
      cued.flatMap(({ cues, members }) => (cues.includes('sums up a table') ? members![1] : [])),
    );
    for (const { cues, members } of cued) if (summedUp.has(members?.[0])) cues.push('a range elsewhere differs');
    return cued;
  },
};
