import type { Cell } from '../../../domain/page.js';
import { onOneRow } from '../../../domain/placement.js';
import { withPlainDashes } from '../../../values/folding.js';
import { findPackageNames, isKnownPackage, PINS } from '../../../values/package.js';
import { withoutOverlaps, matchesIn, type Span, spanOf } from '../../../values/span.js';
import { findKnownMakers } from './known-makers.js';
import { groupMatches, type NameMatch } from './name-match.js';
import { zoneOf } from './surroundings.js';

/** A span of a cell that may name a package. */
export interface PackageMatch extends NameMatch {
  /** The pin count, if it is printed beside the name and not in it. */
  pins?: number;
}

/** A maker's own name for a package: capitals and digits, such as KBPM, DB-1 or 0603. */
const CODE = String.raw`(?!(?:[A-Z]{6,}|\d{2,3}(?![-.])|[DT]O(?!-?\d)|JEDEC|JEITA|EIAJ|GLASS|EPOXY|THE|AND|TYPE|CASE|FREE|UL|SM[DT]|THT|BRAND|MARK|TAPE|REEL|TUBE|TRAY|BULK|TEMP|PINS|LEADS|PKG|DWG|ORDER|MODEL|STYLE|NAME|CODE|NPN|PNP|MIN|MAX|DIA|DIM|TYP|NOTE|THRU|ROHS|INCH|LEAD|PIN|PER|FOR|OF|IN|IC|NS|TI|LINE|RANGE|QTY|ALL|EACH|DATA|PART|UNIT|TOP|VIEW|SIZE|LEVEL)\b)[A-Z\d][A-Z\d.]*(?:-[A-Z\d]{1,4})*(?<=[A-Z\d]{2}|-.)(?![\p{L}\d])`;
const CAPTION = String.raw`(?:[Cc]ase|CASE|[Pp]ackage|PACKAGE|[Oo]utline|OUTLINE|Size|Gehäuse|封装(?:形式)?)(?:\s(?:[Ss]tyle|STYLE|[Tt]ype|TYPE|[Nn]ame|NAME|[Cc]ode|CODE))?`;
const CAPTIONED = new RegExp(
  String.raw`(?<![A-Za-z])(?:${CAPTION}|JEDEC|JEITA|EIAJ)\s?:\s?(?:JEDEC\s)?(${CODE})`,
  'dgu',
);
const FOLLOWED = new RegExp(String.raw`(?<![\p{L}\d-])(${CODE})\s(?:[Cc]ase|CASE|[Pp]ackage|PACKAGE)\b`, 'dgu');
/** A maker's drawing number, which is all that some datasheets give. */
const DRAWING =
  /\b(CASE\s\d{1,3}[A-Z]{0,2}(?:-\d\d)?)(?![\p{L}\d])|(?<=\bPackage (?:Numbers? )?(?:\w{4,6} or )?)([A-Z]{1,2}\d\d[A-Z])\b/dgu;
/** A maker's letters for a package, over a pin diagram: "D, N, OR PW PACKAGE". */
const LETTERS = /(?<=^|\. )(?:[A-Z]{1,3}(?:,? (?:OR|AND|or|and) |, |\/)){0,6}[A-Z]{1,3}(?= (?:PACKAGES?|Packages?)\b)/;
/** Older datasheets spell a family out. An abbreviation may follow in brackets, and is then the name. */
const SPELLED_OUT =
  /\b((?:ceramic )?dual[- ]in[- ]?line|single[- ]in[- ]?line|(?<!shrink |thin |very |micro |mini )small[- ]outline(?! (?:no|trans|diode))|metal can|leadless chip carrier)\b/dgi;
/** A round LED goes by its diameter. */
const DIAMETER = /(?<![\d.])([35] ?mm)(?=,? (?:\p{L}+ ){0,3}(?:LED|lamp|package|diode))/dgiu;
const ALONE = new RegExp(String.raw`^\(?(?:[A-Z]{3,8}\s?:\s?)?(${CODE})(?:\)| ?\(\d+\)| ?- ?[A-Z]{1,3})?$`, 'dgu');
/** A maker's name for a package, listed as the standards' are: "ROHM : UMT6" over "EIAJ : SC-88". */
const AFTER_MAKER = new RegExp(String.raw`^[A-Za-z]{3,12}\s?:\s?(${CODE})(?<=\d)$`, 'dgu');
const HEADER = new RegExp(String.raw`^${CAPTION}[Ss]?\s?(?::|(?:\(\d\))+)?$`);
/** The usual shapes of a name that stands alone over a drawing: SMAF, DB-1, BR8, 0805. */
const DRAWING_LABEL = /^(?:[A-Z]{2,6}-?\d{0,3}[A-Z]{0,2}(?:-\d)?|0[2468]0[1235]|1206)$/;

/** Pins and symbols, which stand alone in diagrams and tables as a package's name does. */
const PIN_OR_SYMBOL = /^(?:[VI][A-Z]{1,3}|[AP]?GND|T[AJ]|NC|EN|FB|SW|CLK|SD[AIO]|SCL|OUT|GATE|SHDN)$/;
/** Without a pin count, these also mean a current-sense pin, a way of programming, an amplifier and an oscilloscope. */
const DOUBTFUL = /^(?:[IV]?CSP|PGA|DSO)$/;

const COUNT_AFTER = new RegExp(String.raw`^(?: ?\(|, )(\d{1,3})\)|^[-,:; ]{1,3}(\d{1,3})[- ]?${PINS}\b`);
const COUNT_BEFORE = new RegExp(String.raw`(?<![\d.])(\d{1,3})[- ]?${PINS}\b`, 'g');

export const isUnderHeader = (cell: Cell): boolean =>
  [...cell.above.slice(-2), ...cell.before.slice(-1)].some(({ text }) => HEADER.test(text));

/** "SOIC (8)", or "20-Lead Small Outline Package (SOP)". `from` is the end of the name before it. */
function pinsBeside(text: string, { start, end }: Span, from: number): number | undefined {
  const after = COUNT_AFTER.exec(text.slice(end))?.slice(1).find(Boolean);
  const count = Number(after ?? matchesIn(text.slice(from, start), COUNT_BEFORE).at(-1)?.[1]);
  // Smaller numbers in brackets are footnotes.
  return count > 2 ? count : undefined;
}

function lettersIn(text: string): PackageMatch[] {
  const list = LETTERS.exec(text);
  return matchesIn(list?.[0] ?? '', /\b(?!OR\b|AND\b|THE\b|NS\b|TI\b|IC\b|PER\b|ALL\b)[A-Z]+/g).map((match) => ({
    start: list!.index + match.index,
    end: list!.index + match.index + match[0].length,
    how: 'letters',
  }));
}

/** A quick filter: every pattern but a standard name and a lone label needs one of these. Most cells have none. */
const CONTEXT = /:|package|case|line|metal can|chip carrier|mm/i;

export function packageMatchesIn(cell: Cell, onTitlePage: boolean): PackageMatch[] {
  const text = withPlainDashes(cell.text);
  const standard = findPackageNames(text)
    .filter(([name]) => !DOUBTFUL.test(name) || /package/i.test(text))
    .map((match) => ({ how: 'standard', ...spanOf(match) }));
  const labels = groupMatches(text, ALONE, 'alone').filter(
    ({ start, end }) =>
      ![PIN_OR_SYMBOL, DOUBTFUL].some((pattern) => pattern.test(text.slice(start, end))) &&
      !findKnownMakers(text).length,
  );
  if (!standard.length && !labels.length && !CONTEXT.test(text)) return [];
  const headed = labels.length > 0 && isUnderHeader(cell);
  const isLabel = ({ start, end }: Span): boolean =>
    onTitlePage &&
    zoneOf(cell) !== 'foot' &&
    DRAWING_LABEL.test(text.slice(start, end)) &&
    !/^[A-Z]{5,}$|\d{3}[A-Z]*$/.test(text.slice(start, end)) &&
    ![...cell.before, ...cell.after].some((line) => /^[-+\d.]/.test(line.text) && onOneRow(line, cell));
  const matches = withoutOverlaps([
    ...standard,
    ...groupMatches(text, SPELLED_OUT, 'spelled out').filter(
      ({ end }) => !standard.some(({ start }) => start > end && text[start - 1] === '('),
    ),
    ...groupMatches(text, CAPTIONED, 'after a caption'),
    ...groupMatches(text, AFTER_MAKER, 'standard').filter(({ start, end }) => isKnownPackage(text.slice(start, end))),
    ...lettersIn(text),
    ...groupMatches(text, FOLLOWED, 'before a caption'),
    ...groupMatches(text, DRAWING, 'drawing'),
    ...(onTitlePage ? groupMatches(text, DIAMETER, 'diameter') : []),
    ...(headed ? labels.map((label) => ({ ...label, how: 'under a header' })) : labels.filter(isLabel)),
  ]);
  return matches.map((match, i) => ({ ...match, pins: pinsBeside(text, match, matches[i - 1]?.end ?? 0) }));
}
