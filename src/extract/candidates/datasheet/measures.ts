import { withLeadersAs } from '../../../domain/leaders.js';
import { memoized } from '../../../domain/memoize.js';
import { withPlainDashes } from '../../../values/folding.js';
import { type Figures, parseMeasure } from '../../../values/quantity.js';
import { converted, parseUnit, type Unit } from '../../../values/unit.js';
import { matchesIn, type Span } from '../../../values/span.js';

/** A number or a range in a text, with its unit where that follows it. */
export interface Measure extends Span {
  range: Figures;
  unit?: Unit;
}

/** A space may group thousands, but that is only clear where "000" follows it. */
const DIGITS = String.raw`(?:\d{1,3} 000(?!\d)|\d+(?:[.,]\d+)?|(?<!\.)\.\d+)`;
const DEGREE = String.raw`(?:[°º˚⁰*'"’”]\s?)`;
const UNIT = String.raw`(?:\s?-?(?!(?:to|thru|through|lo|max|min|typ)\b)(?:${DEGREE}?\p{L}+(?:\s?/\s?${DEGREE}?\p{L}+)?|[°%\uFFFD]))`;
const RANGE_SIGN = String.raw`(?:\s?(?:to|thru|through|lo|[~～∼…÷]|\.{2,4}|-+)\s?|\s?[/,]?\s?(?=\+))`;
const MEASURE = new RegExp(
  String.raw`(?<![\p{L}\d/]|\d[.,]|[\p{L}\d]-(?=\d+(?![\d.]|\s?[°\p{L}]|\s?~)))(?<sign>[-+±]\s?)?(?<first>${DIGITS})(?:(?<firstUnit>${UNIT})?${RANGE_SIGN}(?<last>(?:[-+]\s?)?${DIGITS})(?!\d))?(?<unit>${UNIT})?(?![\p{L}\d])`,
  'giu',
);
/** The figure in FA-238V or LM2596-5V belongs to a part number. That in VR-50V follows a symbol. */
const PART_PREFIX = /(?<![\p{L}\d])(?:(?![VIPT])[A-Z]{1,4}|[A-Z]+\d{2,}[A-Z]*)-$/u;
const LONGEST_LEAD = 16;
/** What follows the figure of a feature such as "- 5 V supply". A table's "- 40 V max" has no such word. */
const FEATURE_WORDS = /\p{L}{4}/u;

/** A table's cell whose figure has a gap after its point: "1. 0 V". */
const SPLIT_DECIMAL = /^(\d)\. (?=\d+ ?\p{L}{0,2}$)/u;

/**
 * Parses a datasheet's unit. No component is rated in megawatts: MW and MA are mW and mA set in capitals. A bare K is
 * not kelvin, but kilohms, a cathode or a row in a table of dimensions.
 */
export const ratingUnit = memoized((text): Unit | undefined =>
  parseUnit(
    text
      .replace(/^[\s([-]+|[\s)\].,;*]+$|\s?\/\s?(?:unit|pcs?|piece|leg)$/gi, '')
      .replace(/^M(?=[WAV](?:DC)?$)/, 'm')
      .replace(/^K$/, '')
      .replace('Α', 'A'),
  ),
);

/** Every number and range in a text. One that is followed by something other than a known unit is left out. */
export const findMeasures = memoized((printed): readonly Measure[] => {
  if (!/\d/.test(printed)) return [];
  // UL 94V-0 is a flammability class.
  const text = withPlainDashes(withLeadersAs(printed, ' '))
    .replace(SPLIT_DECIMAL, '0$1.')
    .replace(/94\s?V\s?-?\s?[0O]/g, (rating) => '#'.repeat(rating.length));
  const found: Measure[] = [];
  for (const match of matchesIn(text, MEASURE)) {
    const { sign = '', first, firstUnit = '', last, unit: symbol = '' } = match.groups!;
    const unit = ratingUnit(symbol || firstUnit);
    if (!unit && !/^\s?[°\uFFFD]?$/.test(symbol || firstUnit)) continue;
    const end = match.index + match[0].length;
    const lead = text.slice(Math.max(0, match.index - LONGEST_LEAD), match.index);
    // "±3 g" is an acceleration.
    if (PART_PREFIX.test(lead) || (sign.startsWith('±') && unit?.base === 'g')) continue;
    // "Reverse Voltage - 40 Volts" has a dash, and "Storage Temperature - 65 to +150 °C" a minus sign.
    const separates = sign === '- ' && /[\p{L})]\s?$/u.test(lead) && !/\b(?:at|to|of|from|and|or) $/.test(lead);
    const isBullet = !match.index && /^(?:[-–] |—)/.test(printed) && FEATURE_WORDS.test(text.slice(end));
    const dash = sign.startsWith('-') && (separates || isBullet) && unit?.base !== '°C';
    const ends = [`${dash ? '' : sign}${first}`, last ?? ''].flatMap(
      (end) => parseMeasure(end.replaceAll(' ', ''))?.figures[0] ?? [],
    );
    const leading = firstUnit && symbol ? ratingUnit(firstUnit) : undefined;
    if (!ends.length || (leading && leading.base !== unit?.base)) continue;
    if (leading && unit) ends[0] = converted(ends[0]!, leading, unit);
    const start = match.index + (dash ? sign.length : 0);
    found.push({ start, end, range: [Math.min(...ends), Math.max(...ends)], unit });
  }
  return found;
});
