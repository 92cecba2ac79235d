import { centreY, enclosing, right } from '../../../domain/box.js';
import type { Cell, Line, Page } from '../../../domain/page.js';
import { findPackageNames } from '../../../values/package.js';
import type { Figures, Unit } from '../../../values/quantity.js';
import type { Phrase } from '../../candidate.js';
import { excerpt, textAfter, textBefore, together } from './excerpt.js';
import { findMeasures, type Measure, ratingUnit } from './measures.js';
import { findPartNames } from './part-names.js';
import { observed, onOneRow, stacked } from './surroundings.js';

export type Role = 'min' | 'typ' | 'max';

/** A printed measure with its unit, and the words that say what it measures. */
export interface Figure extends Phrase {
  page: Page;
  cell: Cell;
  figures: Figures;
  unit: Unit;
  /** In running text; in a table with a row for each parameter; or in one with a row for each part. */
  form: 'text' | 'table' | 'transposed';
  role?: Role;
  /** The lines that name the parameter. */
  names: Phrase[];
  header?: Phrase;
  after?: Phrase;
  /** The parts that its own row names. */
  rowParts: string[];
  cues: string[];
}

/** What may stand beside a table's figure: footnote marks, and words such as "typ". */
const MARKS =
  /^(?:[\s*†‡<>≤≥~≈:=.,]|\(?\s?(?:notes?\s?)?\d\s?\)|\[\d\]|\(?(?:typ|max|min|approx|ca)\w*\.?\)?|\s\d$|±\s?[\d.]+%?)*$/i;
/** A measure after one of these is a test condition. */
const CONDITION = /(?:[@≤]|\b(?:at|above|below|for|with|to)\s|[([][^)\]]*[=<]|@.*=)\s?$/i;
const ROLES: [Role, RegExp][] = [
  ['min', /^\W*min(?:imum)?\W*$|\bmin\b/i],
  ['typ', /^\W*(?:typical|nominal)\W*$|\b(?:typ|nom)\b/i],
  ['max', /^\W*max(?:imum)?\W*$|\bmax\b/i],
];

const VALUE_HEADER = /\b(?:values?|ratings?|limits?|min|typ|max|spec)|\d/i;
const CELSIUS: Unit = { base: '°C', scale: 1 };

const isNumeric = ({ text }: Phrase): boolean =>
  !/\p{L}/u.test(text) || (/^[-+−–]?\s?\d/.test(text) && !findPartNames(text).length);

function roleOf(headers: readonly Phrase[]): Role | undefined {
  for (const { text } of headers.slice(-3).reverse()) {
    const roles = ROLES.filter(([, pattern]) => pattern.test(text));
    if (roles.length === 1 && text.length < 20) return roles[0]![0];
  }
  return undefined;
}

/** A unit in a header stands alone, in brackets, or after a slash or "in": Volts, VZ (V), Ptot [mW]. */
function unitInHeader(headers: readonly Phrase[]): Unit | undefined {
  for (const { text } of headers.toReversed()) {
    const bracketed = [...text.replace(/@.*|\bat\s.*/, '').matchAll(/[([]([^()[\]]{1,7})[)\]]|\sin\s(\S+)$/g)];
    const unit = [text, ...bracketed.map((match) => match[1] ?? match[2]!)].map(ratingUnit).find(Boolean);
    if (unit) return unit;
  }
  return undefined;
}

/** Where a bare number finds its unit: in the unit column, after or before it, or in one of its headers. */
function unitOf(cell: Cell, transposed: boolean): [Unit | undefined, string] {
  if (transposed) return [unitInHeader(cell.above), 'header'];
  const texts = cell.after.filter((line) => !isNumeric(line));
  const distance = (line: Line): number => Math.abs(centreY(line.box) - centreY(cell.box));
  const [next] = texts
    .filter(
      (line, i) =>
        i === 0 || line.box.x < right(texts[0]!.box) || (!onOneRow(texts[0]!.box, cell.box) && ratingUnit(line.text)),
    )
    .sort((a, b) => distance(a) - distance(b));
  const after =
    next && (ratingUnit(next.text) ?? (next.text.includes('=') ? ratingUnit(next.words[0]!.text) : undefined));
  const before =
    cell.above.some(({ text }) => VALUE_HEADER.test(text)) &&
    cell.before
      .slice(1)
      .map((line) => ratingUnit(line.text))
      .findLast(Boolean);
  if (after && (onOneRow(next.box, cell.box) || !before))
    return [after, onOneRow(next.box, cell.box) ? 'column' : 'shared'];
  if (before) return [before, 'before'];
  // A unit that is not known here, such as mW/°C or %, must not be replaced by one from further away.
  if (next && onOneRow(next.box, cell.box) && /^\S{0,5}[/%]/.test(next.text)) return [undefined, ''];
  const beyondRemark =
    texts[1] && onOneRow(texts[1].box, cell.box) && texts[0]!.text.length > 6 ? ratingUnit(texts[1].text) : undefined;
  return beyondRemark
    ? [beyondRemark, 'column']
    : [
        unitInHeader(cell.above.slice(-2).filter(({ text }) => /[([]/.test(text))) ??
          unitInHeader(cell.before.filter((line) => line.text.length > 6)),
        'header',
      ];
}

/** A row that begins with a part number or a package, and says no more, is about that part. */
const isPartHeader = ({ text }: Phrase): boolean =>
  !/\p{L}{4}\s|\p{Ll}{4}/u.test(text.replace(/series|type/i, '')) &&
  [findPartNames(text)[0]?.start, findPackageNames(text)[0]?.index].some((start) => start !== undefined && start <= 2);

function inTable(page: Page, cell: Cell, measure: Measure, lead: Phrase): Figure | undefined {
  const texts = [...cell.before, { ...lead, box: cell.box }].filter((line) => line.text && !isNumeric(line));
  const headed = cell.above.some((line) => /\p{L}/u.test(line.text) && !isPartHeader(line));
  const [first] = texts;
  const transposed =
    headed && (!first || (isPartHeader(first) && !texts.some((line) => /\p{Ll}{4}.* \p{L}{4}/u.test(line.text))));
  const [unit, source] = measure.unit ? [measure.unit, 'own'] : unitOf(cell, transposed);
  if (!unit || (!first && !transposed) || (!first && !measure.unit && !cell.before.length)) return undefined;
  const own = texts.filter(
    (line) => onOneRow(line.box, cell.box) || (transposed && line.box.x < first!.box.x + first!.box.width),
  );
  return {
    ...excerpt(cell, measure),
    page,
    cell,
    figures: measure.figures,
    unit,
    form: transposed ? 'transposed' : 'table',
    role: roleOf([...cell.above, textAfter(cell, measure)]),
    names: transposed ? cell.above : texts,
    header: transposed ? first : together(cell.above.slice(-3)),
    after: transposed ? undefined : together(cell.after.filter((line) => !isNumeric(line) && !ratingUnit(line.text))),
    rowParts: own
      .filter((line) => !transposed || isPartHeader(line))
      .flatMap((line) => findPartNames(line.text).map(({ name }) => name)),
    cues: [`unit:${source}`, ...observed({ nameless: !first, alone: !cell.before.length && !cell.after.length })],
  };
}

function inText(page: Page, index: number, cell: Cell, measure: Measure, count: number): Figure | undefined {
  const [lead, rest] = [textBefore(cell, measure), textAfter(cell, measure)];
  const equation = /=\s?$/.test(lead.text);
  const amongFigures = [...cell.before, ...cell.after].some(
    (line) => /\d/.test(line.text) && isNumeric(line) && onOneRow(line.box, cell.box),
  );
  if (!measure.unit || CONDITION.test(`${lead.text} `) || (equation && amongFigures && measure.unit.base !== 'K/W'))
    return undefined;
  const bare = !/\p{L}{4}/u.test(lead.text);
  return {
    ...excerpt(cell, measure),
    page,
    cell,
    figures: measure.figures,
    unit: measure.unit,
    form: 'text',
    role: roleOf([{ ...rest, text: rest.text.slice(0, 6) }]),
    // Of "TA = 25 °C, VF = 0.9 V" only the last equation names the figure.
    names: [
      ...(bare ? cell.before.filter((line) => !isNumeric(line)) : []),
      excerpt(cell, { start: equation ? lead.text.search(/\w+\s?(?:\(\w+\))?\s?=$|$/) : 0, end: measure.start }),
    ],
    header: stacked(page, index, -1, 1),
    after: together([rest]) ?? (bare ? stacked(page, index, 1, 1) : undefined),
    rowParts: [],
    cues: observed({
      equation,
      'starts line': !/[\p{L}\d]/u.test(lead.text),
      'ends line': !/[\p{L}\d]/u.test(rest.text),
      several: count > 1,
      'in a row': amongFigures,
      prose: cell.words.length > 9,
    }),
  };
}

/** A narrow column breaks a range after its sign: "-65 to" over "+200". */
function unwrapped(page: Page, index: number): Cell {
  const cell = page.cells[index]!;
  const under = /\d\S*\s?(?:to|~)\s?\+?$/.test(cell.text) ? stacked(page, index, 1, 1) : undefined;
  return under ? { ...cell, text: `${cell.text} ${under.text}`, words: [...cell.words, ...under.words] } : cell;
}

/**
 * Only a temperature runs from well below zero to well above it, whatever became of its unit. Where just the upper end
 * has a sign, the faint minus of the lower one was lost.
 */
function asTemperatures(measure: Measure, cell: Cell, page: Page): Measure {
  const [low, high] = measure.figures;
  const lostMinus = page.source !== 'text' && /^\d\d\D+\+/.test(cell.text.slice(measure.start, measure.end));
  const cold = lostMinus ? -low : low;
  const plausible = cold <= -20 && cold >= -80 && high >= 60 && high <= 300 && high !== -cold;
  return plausible && (measure.unit?.base ?? '°C') === '°C'
    ? { ...measure, figures: [cold, high], unit: CELSIUS }
    : measure;
}

/**
 * A supply may run from a diode drop below ground, "-0.3 to 16 V", and its rating is the upper end. No power or weight
 * is negative, though PNP sheets sometimes print every figure so.
 */
function asRating(figure: Figure): Figure {
  const [low, high] = figure.figures;
  const { base } = figure.unit;
  if (base === 'V' && low >= -1 && low < 0 && high > 1) return { ...figure, figures: [high, high] };
  return high < 0 && ['W', 'g', 'K/W'].includes(base) ? { ...figure, figures: [-high, -low] } : figure;
}

function figuresIn(page: Page, index: number): Figure[] {
  const cell = unwrapped(page, index);
  const measures = findMeasures(cell.text).map((measure) => asTemperatures(measure, cell, page));
  return measures.flatMap((measure) => {
    const lead = textBefore(cell, measure);
    const ends =
      MARKS.test(cell.text.slice(measure.end)) && (measure.unit || !/^\s?\)/.test(cell.text.slice(measure.end)));
    const alone = ends && MARKS.test(lead.text) && !/\d/.test(lead.text.replace(/\(?\d\s?\)/, ''));
    // A symbol that touches its value, as in "Tstg -55 to +150", is still a row of a table.
    const crowded =
      ends &&
      /\d$/.test(cell.text.slice(0, measure.end)) &&
      /[\p{L})=]$/u.test(lead.text) &&
      !/(?:note|fig|figure)$/i.test(lead.text) &&
      cell.after.length > 0;
    const tabled = (alone && cell.before.length + Number(Boolean(measure.unit && cell.after.length)) > 0) || crowded;
    return (
      (tabled ? inTable(page, cell, measure, crowded ? lead : excerpt(cell, { start: 0, end: 0 })) : undefined) ??
      inText(page, index, cell, measure, measures.length) ??
      []
    );
  });
}

const found = new WeakMap<Page, Figure[]>();

/** Every measure on a page that has a unit, from the top. */
export function figuresOn(page: Page): Figure[] {
  if (!found.has(page)) found.set(page, page.cells.flatMap((_, index) => figuresIn(page, index)).map(asRating));
  return found.get(page)!;
}

/** The Min and Max figures of one row as a range. */
export function ranged(low: Figure, high: Figure): Figure {
  const words = [...low.words, ...high.words];
  const ends = [low.figures[0], (high.figures[1] * high.unit.scale) / low.unit.scale];
  const figures = [Math.min(...ends), Math.max(...ends)] as const;
  return {
    ...low,
    text: `${low.text} ${high.text}`,
    words,
    figures,
    role: undefined,
    cell: { ...low.cell, box: enclosing(words), frame: undefined },
    header: together([low.header, high.header]),
    cues: [...low.cues, 'min to max'],
  };
}
