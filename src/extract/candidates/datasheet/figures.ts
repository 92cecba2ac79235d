import { type Cell, type Line, lineOf, type Page } from '../../../domain/page.js';
import { inOneColumn, neighbourIn, onOneRow, startsBefore } from '../../../domain/placement.js';
import { memoized, memoizedByObject } from '../../../domain/memoize.js';
import { findPackageNames } from '../../../values/package.js';
import type { Figures } from '../../../values/quantity.js';
import { spanOf } from '../../../values/span.js';
import { converted, type Unit } from '../../../values/unit.js';
import type { Phrase } from '../../candidate.js';
import { flagCues } from '../../features/cues.js';
import { CELSIUS, inValueColumn, isNumeric, unitOfColumn, unitOfRow } from './cell-unit.js';
import { excerpt, textAfter, textBefore, together } from './excerpt.js';
import { findMeasures, type Measure, ratingUnit } from './measures.js';
import { findPartNames, partNamesIn } from './part-names.js';

export type MinTypMax = 'min' | 'typ' | 'max';

/** A printed number or range with its unit, and the words that say what it measures. */
export interface Figure extends Phrase {
  page: Page;
  cell: Cell;
  range: Figures;
  unit: Unit;
  /** In running text; in a table with a row for each parameter; or in one with a row for each part. */
  form: 'text' | 'table' | 'transposed';
  role?: MinTypMax;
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
  /\(?\s?(?:notes?\s?)?\d\s?\)|\[\d\]|\(?(?:typ|max|min|approx|ca)\w*\.?\)?|\s\d$|±\s?[\d.]+%?|[\s*†‡<>≤≥~≈:=.,]/gi;
/** A measure after one of these is a test condition. The one in "Power dissipation: ≤ 40 W" is not. */
const CONDITION = /(?:@|(?<!: ?)≤|\b(?:at|above|below|for|with|to)\s|[([][^)\]]*[=<]|@.*=)\s?$/i;
/** After these words, a range of temperatures is the rating itself and not a test condition. */
const KEPT_AT = /\b(?:kept|keep|stored?|storage) at$/i;
const ROLES: [MinTypMax, RegExp][] = [
  ['min', /^\W*min(?:imum)?\W*$|\bmin\b/i],
  ['typ', /^\W*(?:typical|nominal)\W*$|\b(?:typ|nom)\b/i],
  ['max', /^\W*max(?:imum)?\W*$|\bmax\b/i],
];

/** A symbol that touches its value, as in "Tstg -55 to +150", still heads a row of a table. */
const TOUCHING_SYMBOL = /[\p{L})=]$(?<!note|fig|figure)/iu;
const DIMENSIONS = /^dim(?:\.|ensions?)?$/i;
const LONGEST_CONDITION = 60;
const VOLTS: Unit = { base: 'V', scale: 1 };
/** In "VF = 1.2 max" the symbol gives the unit. A larger figure would be in millivolts. */
const MAX_FORWARD_VOLTS = 10;
const IN_VOLTS = /\bV ?F ?=$/;

const onlyMarks = (text: string): boolean => !text.replace(MARKS, '');

const roleIn = memoized((text): MinTypMax | undefined => {
  const roles = text.length < 20 ? ROLES.filter(([, pattern]) => pattern.test(text)) : [];
  return roles.length === 1 ? roles[0]![0] : undefined;
});

/** A row that begins with a part number or a package, and says no more, is about that part. */
const isPartHeader = memoized(
  (text) =>
    !/\p{L}{4}\s|\p{Ll}{4}/u.test(text.replace(/series|type/i, '')) &&
    [findPartNames(text)[0]?.start, findPackageNames(text)[0]?.index].some(
      (start) => start !== undefined && start <= 2,
    ),
);

function located(page: Page, cell: Cell, measure: Measure): Pick<Figure, keyof Phrase | 'page' | 'cell' | 'range'> {
  const { text, words } = excerpt(cell, measure);
  return { text, words, page, cell, range: measure.range };
}

/** Whether a cell's header follows "Dim". The A before such figures letters a length, and is no unit. */
function isDimension(page: Page, cell: Cell, name: Line): boolean {
  const heads = (head: Line): boolean =>
    DIMENSIONS.test(head.text) &&
    startsBefore(name, head) &&
    startsBefore(head, cell) &&
    cell.above.some((line) => onOneRow(line, head));
  return page.cells.some(heads);
}

/** `lead` is the end of a row header that touches the figure. */
function inTable(page: Page, cell: Cell, measure: Measure, lead?: Phrase): Figure | undefined {
  const texts = [...cell.before, ...(lead ? [{ ...cell, text: lead.text, words: [...lead.words] }] : [])].filter(
    (line) => !isNumeric(line),
  );
  const headed = cell.above.some(({ text }) => /\p{L}/u.test(text) && !isPartHeader(text));
  const [first] = texts;
  const transposed =
    headed && (!first || (isPartHeader(first.text) && !texts.some(({ text }) => /\p{Ll}{4}.* \p{L}{4}/u.test(text))));
  if (!first && !(transposed && cell.before.length && (measure.unit || cell.frame))) return undefined;
  const unitOfCell = transposed ? unitOfColumn : unitOfRow;
  const found = measure.unit ? { unit: measure.unit, source: 'own' } : unitOfCell(cell);
  if (!found || (found.source === 'before' && isDimension(page, cell, first!))) return undefined;
  const own = texts.filter((line) =>
    transposed ? inOneColumn(line, first!) && isPartHeader(line.text) : onOneRow(line, cell),
  );
  const headers = cell.above.slice(-3);
  return {
    unit: found.unit,
    form: transposed ? 'transposed' : 'table',
    role: roleIn(cell.text.slice(measure.end)) ?? headers.map((line) => roleIn(line.text)).findLast(Boolean),
    names: transposed ? cell.above : texts,
    header: transposed ? first : together(headers),
    after: transposed ? undefined : together(cell.after.filter((line) => !isNumeric(line) && !ratingUnit(line.text))),
    rowParts: own.flatMap((line) => partNamesIn(line.text)),
    cues: [`unit:${found.source}`, ...flagCues({ nameless: !first, 'in a value column': inValueColumn(cell) })],
    ...located(page, cell, measure),
  };
}

/** Finds "output voltages" on the line above, for a line that goes on with "Additional voltages from…". */
function outputsIn(over: Cell | undefined, lead: string): Phrase[] {
  const named =
    over && /^voltages\b|\b(?:additional|other) voltages\b/i.test(lead) && /\boutput(?: voltages?|$)/i.exec(over.text);
  return named ? [excerpt(over, spanOf(named))] : [];
}

function inText(page: Page, cell: Cell, measure: Measure, count: number): Figure | undefined {
  const [lead, rest] = [cell.text.slice(0, measure.start).trim(), cell.text.slice(measure.end)];
  const unit =
    measure.unit ??
    (IN_VOLTS.test(lead) && /^ ?max/i.test(rest) && measure.range[1] < MAX_FORWARD_VOLTS ? VOLTS : undefined);
  if (!unit) return undefined;
  const isStorage = unit.base === '°C' && measure.range[0] < measure.range[1] && KEPT_AT.test(lead);
  if (!isStorage && CONDITION.test(`${lead.slice(-LONGEST_CONDITION)} `)) return undefined;
  const equation = lead.endsWith('=');
  const amongFigures = [...cell.before, ...cell.after].some(
    (line) => /\d/.test(line.text) && isNumeric(line) && onOneRow(line, cell),
  );
  if (equation && amongFigures && unit.base !== 'K/W') return undefined;
  const bare = !/\p{L}{4}/u.test(lead);
  const over = neighbourIn(page.cells, cell.over, 1);
  return {
    unit,
    form: 'text',
    role: roleIn(rest.slice(0, 6)),
    // Of "TA = 25 °C, VF = 0.9 V" only the last equation names the figure.
    names: [
      ...(bare ? cell.before.filter((line) => !isNumeric(line)) : []),
      ...(unit.base === 'V' ? outputsIn(over, lead) : []),
      excerpt(cell, { start: equation ? lead.search(/\b\w+\s?(?:\(\w+\))?\s?=$|$/) : 0, end: measure.start }),
    ],
    header: over,
    after: together([textAfter(cell, measure)]) ?? (bare ? neighbourIn(page.cells, cell.under, 1) : undefined),
    rowParts: [],
    cues: flagCues({
      equation,
      'starts line': !/[\p{L}\d]/u.test(lead),
      'ends line': !/[\p{L}\d]/u.test(rest),
      several: count > 1,
      'in a row': amongFigures,
      prose: cell.words.length > 9,
    }),
    ...located(page, cell, measure),
  };
}

/** A narrow column breaks a range at its sign: "-65 to" over "+200", or "+2.7V" over "to +5.5V". */
function unwrapped(page: Page, cell: Cell): Cell {
  const under = neighbourIn(page.cells, cell.under, 1.5);
  const isBroken =
    under &&
    (/\d\S*\s?(?:to|~)\s?\+?$/.test(cell.text) || (/\d ?\S{0,2}$/.test(cell.text) && /^to \+?\d/.test(under.text)));
  return isBroken ? { ...cell, text: `${cell.text} ${under.text}`, words: [...cell.words, ...under.words] } : cell;
}

/**
 * A range from well below zero to well above it is a temperature, even if its unit is lost. On a scan, a plus on the
 * upper end alone means that OCR missed the lower end's minus.
 */
function asTemperatures(measure: Measure, cell: Cell, page: Page): Measure {
  const [low, high] = measure.range;
  const lostMinus = page.source !== 'text' && /^\d\d\D+\+/.test(cell.text.slice(measure.start, measure.end));
  const cold = lostMinus ? -low : low;
  const plausible = cold <= -20 && cold >= -80 && high >= 60 && high <= 300 && high !== -cold;
  if (!plausible || (measure.unit?.base ?? '°C') !== '°C') return measure;
  const otherScale = [unitOfRow(cell), unitOfColumn(cell)].find((found) => found?.unit.offset)?.unit;
  return { ...measure, range: [cold, high], unit: measure.unit ?? otherScale ?? CELSIUS };
}

/**
 * A supply may be rated from a diode drop below ground, as in "-0.3 to 16 V", and then the upper end is the rating. A
 * power or a weight is never negative, though some PNP datasheets print every figure with a minus.
 */
function asRating(figure: Figure): Figure {
  const [low, high] = figure.range;
  const { base } = figure.unit;
  if (base === 'V' && low >= -1 && low < 0 && high > 1) return { ...figure, range: [high, high] };
  return high < 0 && ['W', 'g', 'K/W'].includes(base) ? { ...figure, range: [-high, -low] } : figure;
}

function figuresIn(page: Page, printed: Cell): Figure[] {
  if (!/\d/.test(printed.text)) return [];
  const cell = unwrapped(page, printed);
  const measures = findMeasures(cell.text).map((measure) => asTemperatures(measure, cell, page));
  return measures.flatMap((measure) => {
    const [lead, rest] = [cell.text.slice(0, measure.start).trim(), cell.text.slice(measure.end)];
    let figure: Figure | undefined;
    if (onlyMarks(rest) && onlyMarks(lead)) {
      if (cell.before.length || (measure.unit && cell.after.length)) figure = inTable(page, cell, measure);
    } else if (
      onlyMarks(rest) &&
      cell.after.length &&
      /\d/.test(cell.text[measure.end - 1]!) &&
      TOUCHING_SYMBOL.test(lead)
    ) {
      figure = inTable(page, cell, measure, textBefore(cell, measure));
    }
    return figure ?? inText(page, cell, measure, measures.length) ?? [];
  });
}

/** Every measure on a page that has a unit, from the top. */
export const figuresOn = memoizedByObject((page: Page) =>
  page.cells.flatMap((cell) => figuresIn(page, cell)).map(asRating),
);

/** The Min and Max figures of one row as a range. */
export function asRange(low: Figure, high: Figure): Figure {
  const words = [...low.words, ...high.words];
  const ends = [low.range[0], converted(high.range[1], high.unit, low.unit)];
  const range = [Math.min(...ends), Math.max(...ends)] as const;
  return {
    ...low,
    text: `${low.text} ${high.text}`,
    words,
    range,
    role: undefined,
    cell: { ...low.cell, ...lineOf(words), frame: undefined },
    header: together([low.header, high.header]),
    cues: [...low.cues, 'min to max'],
  };
}
