import type { Label } from '../../../domain/document-class.js';
import type { Quantity } from '../../../domain/fact.js';
import type { Page } from '../../../domain/page.js';
import { onOneRow, startsBefore } from '../../../domain/placement.js';
import { unaccented } from '../../../values/folding.js';
import { quantity, quantityValue } from '../../../values/quantity.js';
import { converted } from '../../../values/unit.js';
import type { Candidate, CandidateKind, Phrase, Reading } from '../../candidate.js';
import { observed, reached } from '../../features/steps.js';
import { conditionOf } from './conditions.js';
import { together } from './excerpt.js';
import { type Family, familiesOf, type Member, withVariants } from './families.js';
import { type Figure, figuresOn, ranged, type Role } from './figures.js';
import { partNamesOn } from './part-names.js';
import { sectionOf, zoneOf } from './surroundings.js';

/** The ends of a family's table lie this close to the range in its headline, tolerance included. */
const SAME_END = 0.15;

const FEWEST_IN_ROW = 3;
const MOST_TERMS = 10;

const sameRow = (a: Figure, b: Figure): boolean => a.page === b.page && a.form === b.form && onOneRow(a.cell, b.cell);

/** The figures beside `figures[index]` that state the same parameter under Min, Typ and Max. */
function limitsBeside(figures: readonly Figure[], index: number): Map<Role | undefined, Figure> {
  const figure = figures[index]!;
  const near = figures.slice(Math.max(0, index - 2), index + 3).filter((other) => sameRow(figure, other));
  const distance = (other: Figure): number => Math.abs(figures.indexOf(other, Math.max(0, index - 2)) - index);
  return new Map(near.sort((a, b) => distance(b) - distance(a)).map((other) => [other.role, other]));
}

/** Adds each row's Min and Max as one range, which is a rival of both. */
function withRanges(figures: readonly Figure[]): Figure[] {
  return figures.flatMap((figure, index) => {
    if (figure.form === 'text') return [figure];
    const limits = limitsBeside(figures, index);
    const next = figures[index + 1];
    const belowZero =
      figure.unit.base === '°C' && figure.figures[1] < 0 && next && sameRow(figure, next) && next.figures[0] > 0;
    const high = belowZero ? next : figure.role === 'min' ? limits.get('max') : undefined;
    const own = {
      ...figure,
      cues: [
        ...figure.cues,
        ...[...limits.keys()].flatMap((role) => (role && role !== figure.role ? `${figure.role} beside ${role}` : [])),
      ],
    };
    return high && startsBefore(figure.cell, high.cell) ? [own, ranged(own, high)] : [own];
  });
}

/** A row of figures whose parts could not be read still gives the family's range. */
function unnamedRows(families: readonly Family[]): Family[] {
  const rows: Figure[][] = [];
  for (const { figure } of families.flatMap(({ members, shape }) => (shape === 'single' ? members : []))) {
    if (figure.form !== 'table' || figure.role) continue;
    if (rows.at(-1) && sameRow(rows.at(-1)![0]!, figure)) rows.at(-1)!.push(figure);
    else rows.push([figure]);
  }
  return rows
    .filter((row) => row.length >= FEWEST_IN_ROW)
    .map((row) => row.sort((a, b) => a.figures[0] - b.figures[0]))
    .map((row) => ({
      shape: 'single',
      members: [{ figure: { ...ranged(row[0]!, row.at(-1)!), cues: [...row[0]!.cues, 'unnamed row'] }, parts: [] }],
    }));
}

/** The texts that can hold a figure's conditions. Those of its own row displace those of the rows that share its name. */
function conditionsOf({ names, after, cell, form }: Figure): (Phrase | undefined)[] {
  const isOwn = ({ words }: Phrase): boolean => words.some((word) => onOneRow(word, cell));
  const displaced = form === 'table' && names.some((name) => name.text.includes('=') && isOwn(name));
  return [...names.filter((name) => !displaced || isOwn(name) || !/^[(@]|^.{1,8}=/.test(name.text)), after];
}

function readingOf({ figure, parts }: Member, others: readonly string[]): Reading {
  const { text, words, page, cell, form, unit } = figure;
  const own = parts.length ? withVariants(parts, others) : undefined;
  const reading: Reading = { text, words, page, value: quantityValue(figure.figures, unit), parts: own };
  const heading = form === 'text' ? undefined : sectionOf(page, cell)?.text;
  const row = conditionsOf(figure).map((phrase) => phrase?.text);
  const condition = conditionOf(unit.base, row, heading, figure.role === 'typ' && form !== 'transposed');
  if (condition) reading.qualifiers = { condition };
  return reading;
}

function spanOf(readings: readonly Reading[]): Reading['value'] {
  const quantities = readings.map(({ value }) => value.quantity!);
  const ends = [Math.min(...quantities.map(({ min }) => min)), Math.max(...quantities.map(({ max }) => max))] as const;
  return quantityValue(ends, { base: quantities[0]!.unit, scale: 1 });
}

/** The terms and symbols of a parameter's name are the same from maker to maker, so each is a cue of its own. */
const termsOf = (caption: Phrase | undefined): string[] =>
  [
    ...new Set(
      unaccented(caption?.text ?? '')
        .replace(/\(note[^)]*\)|\S+\s?=\s?\S+/g, '')
        .replace(/\bv\s?\(br\)\s?|\bbv(?=[a-z]{3})/g, 'breakdown v')
        .match(/\p{L}{2,}/gu),
    ),
  ]
    .slice(0, MOST_TERMS)
    .map((term) => `term:${term}`);

function candidateOf({ members, shape }: Family, pages: readonly Page[]): Candidate {
  const { figure } = members[0]!;
  const { page, cell } = figure;
  const listed = new Set(members.flatMap(({ parts }) => parts));
  const others = listed.size ? pages.flatMap(partNamesOn).filter((name) => !listed.has(name)) : [];
  const readings = members.map((member) => readingOf(member, others));
  const varies = readings.some(({ value }) => value.value !== readings[0]!.value.value);
  const first = readings[0]!;
  // A figure that is the same for every part is the sheet's own.
  const reading = varies
    ? {
        ...first,
        ...together(readings.filter((other) => other.page === page)),
        value: spanOf(readings),
        parts: undefined,
        members: readings,
      }
    : { ...first, parts: readings.length > 1 ? undefined : first.parts };
  const names =
    shape === 'subrows'
      ? new Set(members.flatMap((member) => member.figure.names.map((name) => name.words[0])))
      : undefined;
  const caption = names
    ? members.flatMap((member) =>
        member.figure.names.filter((name) => names.delete(name.words[0]) && /\p{L}{3}/u.test(name.text)),
      )
    : figure.names;
  return {
    neighbours: {
      caption: together(caption),
      header: figure.header,
      section: sectionOf(page, cell),
      after: figure.after,
    },
    cues: [
      `form:${figure.form}`,
      `shape:${shape}`,
      `role:${figure.role}`,
      `${figure.form} in ${zoneOf(cell)}`,
      ...reached('ticks around', cell.looseNumbers, [4, 8, 14]),
      ...figure.cues,
      ...termsOf(together(caption)),
    ],
    ...reading,
  };
}

const sizes = ({ min, max }: Quantity): [number, number] =>
  [Math.abs(min), Math.abs(max)].sort((a, b) => a - b) as [number, number];

/** A range in a headline sums up the family's table. Its parts then get their own figures from that table. */
function withTable(headline: Candidate, tables: readonly Candidate[]): Candidate {
  const [low, high] = sizes(headline.value.quantity!);
  if (headline.members || low === high || headline.cues.some((cue) => cue === 'min to max' || cue === 'unnamed row'))
    return headline;
  const misfit = ({ value }: Candidate): number[] =>
    sizes(value.quantity!).map((end, i) => Math.abs(Math.log(end / [low, high][i]!)));
  const [table] = tables
    .filter(
      (other) =>
        other.words[0] !== headline.words[0] &&
        !other.cues.some((cue) => /^m(?:in|ax) beside m/.test(cue) && !other.cues.includes('min to max')),
    )
    .filter(
      (other) =>
        Math.min(...misfit(other)) < SAME_END &&
        sizes(other.value.quantity!)[0] > low * (1 - SAME_END) &&
        sizes(other.value.quantity!)[1] < high * (1 + SAME_END),
    )
    .sort((a, b) => Math.min(...misfit(a)) - Math.min(...misfit(b)) || Math.max(...misfit(a)) - Math.max(...misfit(b)));
  if (!table || quantity.same(table.value.value, headline.value.value)) return headline;
  const { text, words, page, value } = headline;
  return {
    ...headline,
    members: [{ text, words, page, value }, ...table.members!],
    cues: [...headline.cues, 'sums up a table'],
  };
}

function suits({ figures, unit }: Figure, { unit: base = unit.base, largest = Infinity }: Label): boolean {
  return unit.base === base && figures.every((end) => Math.abs(converted(end, unit, { base, scale: 1 })) <= largest);
}

/** Measures in tables and in running text, in the label's unit. */
export const ratingKind: CandidateKind = {
  ...quantity,
  find(pages, label) {
    const figures = pages.flatMap((page) => withRanges(figuresOn(page).filter((figure) => suits(figure, label))));
    const families = familiesOf(figures);
    const candidates = [...families, ...unnamedRows(families)].map((family) => candidateOf(family, pages));
    const tables = candidates.filter((candidate) => candidate.members);
    let tabled = 0;
    const cued = candidates.map((candidate) => {
      const inTable = !candidate.cues.includes('form:text');
      const order = inTable ? reached('tabled before', tabled++, [1, 2, 4, 8]) : [];
      const cues = [
        ...candidate.cues,
        ...order,
        ...observed({ 'a family elsewhere': tables.length > 0 && !candidate.members }),
      ];
      return inTable && candidate.parts ? { ...candidate, cues } : withTable({ ...candidate, cues }, tables);
    });
    const summedUp = new Set(
      cued.flatMap(({ cues, members }) => (cues.includes('sums up a table') ? members![1] : [])),
    );
    for (const { cues, members } of cued) if (summedUp.has(members?.[0])) cues.push('a range elsewhere differs');
    return cued;
  },
};
