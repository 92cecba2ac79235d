import { memoized } from '../domain/memoize.js';

/** A printed unit: a figure in it, times `scale`, plus `offset`, is that figure in `base`. */
export interface Unit {
  base: string;
  scale: number;
  offset?: number;
}

/** The SI prefixes that datasheets use, as they spell them. */
export const PREFIXES: Record<string, number> = {
  f: 1e-15,
  p: 1e-12,
  n: 1e-9,
  µ: 1e-6,
  μ: 1e-6,
  u: 1e-6,
  m: 1e-3,
  milli: 1e-3,
  Milli: 1e-3,
  k: 1e3,
  K: 1e3,
  M: 1e6,
  G: 1e9,
};
const ANY_PREFIX = Object.keys(PREFIXES).join('|');
const [SMALL, LARGE] = ['f|p|n|µ|μ|u|m', 'k|K|M|G'];

/** OCR and old fonts turn a degree sign into any of these. */
const DEGREES = String.raw`(?:[°º˚⁰oO0*'"’”]|deg(?:rees?)?\.?)`;
/** What kind of voltage or current it is, which does not change its size. */
const WAVEFORM = String.raw`(?:\(?(?:dc|DC|ac|AC|pk|PK|peak|rms|RMS|p-?p|P-?P)\)?)?`;

/** Each base unit, its spellings and its prefixes. With `needsPrefix`, the bare symbol means another unit. */
const UNITS: { base: string; spelling: string; prefixes?: string; needsPrefix?: boolean }[] = [
  { base: '°C', spelling: `${DEGREES}[Cc]|C` },
  { base: 'V', spelling: `[Vv](?:olts?|OLTS?)?${WAVEFORM}`, prefixes: ANY_PREFIX },
  { base: 'A', spelling: `A${WAVEFORM}|[Aa]mp(?:ere)?s?|AMP(?:ERE)?S?`, prefixes: ANY_PREFIX },
  { base: 'W', spelling: '[Ww](?:atts?|ATTS?)?', prefixes: ANY_PREFIX },
  { base: 'g', spelling: 'g[rm]?s?|[Gg]ram(?:me)?s?|GRAMS?', prefixes: 'µ|μ|u|m|milli|Milli|k|K' },
  { base: 'Hz', spelling: 'H[zZ]|hz', prefixes: ANY_PREFIX },
  { base: 'F', spelling: 'F', prefixes: ANY_PREFIX },
  { base: 'Ω', spelling: '[\u03a9\u2126]|[Oo]hms?|OHMS?', prefixes: ANY_PREFIX },
  { base: 's', spelling: 's(?:ec(?:onds?)?)?|Sec', prefixes: `${SMALL}|milli` },
  { base: 'm', spelling: 'm', prefixes: `${SMALL}|c|k` },
  { base: 'H', spelling: 'H', prefixes: SMALL },
  { base: 'C', spelling: 'C', prefixes: SMALL, needsPrefix: true },
  { base: 'S', spelling: 'S|[Mm]hos?', prefixes: SMALL },
  { base: 'J', spelling: 'J', prefixes: ANY_PREFIX },
  { base: 'T', spelling: 'T', prefixes: SMALL },
  { base: 'N', spelling: 'N', prefixes: 'm|k' },
  { base: 'Pa', spelling: 'Pa', prefixes: `m|${LARGE}` },
  { base: 'bar', spelling: 'bar', prefixes: 'm' },
  { base: 'cd', spelling: 'cd', prefixes: SMALL },
  { base: 'lm', spelling: 'lm', prefixes: 'm' },
  { base: 'lx', spelling: 'lx|[Ll]ux', prefixes: 'm|k' },
  { base: 'VA', spelling: 'VA', prefixes: 'm|k' },
  { base: 'Ah', spelling: 'Ah', prefixes: SMALL },
  { base: 'Wh', spelling: 'Wh', prefixes: ANY_PREFIX },
  { base: 'bps', spelling: 'bps|bit/s|b/s', prefixes: LARGE },
  { base: 'SPS', spelling: 'SPS|sps', prefixes: LARGE },
  { base: 'L', spelling: 'L', prefixes: SMALL },
  ...['%', 'ppm', 'dB', 'dBm', 'dBc', 'dBV', 'dBFS', 'sr', 'rad', 'rpm', 'psi', 'LSB'].map((base) => ({
    base,
    spelling: base,
  })),
  { base: 'h', spelling: 'h(?:rs?|ours?)?' },
  { base: '°', spelling: '[Dd]eg(?:rees?)?' },
];
const PATTERNS = UNITS.map(({ base, spelling, prefixes, needsPrefix }) => ({
  base,
  pattern: new RegExp(`^${prefixes ? `(${prefixes})${needsPrefix ? '' : '?'}` : ''}(?:${spelling})\\.?$`),
}));
const CENTI = 1e-2;

export const BASE_UNITS = UNITS.map(({ base }) => base);

/** Whether a unit can be written with a prefix such as m or µ. Of a quotient, the first factor takes it. */
export function takesPrefix(base: string, prefix: string): boolean {
  const { prefixes = '' } = UNITS.find((unit) => unit.base === base.split(/[/·]/)[0]) ?? {};
  return prefixes.split('|').includes(prefix);
}

/** Scales of temperature whose zero is not that of Celsius. */
const TEMPERATURES: { pattern: RegExp; unit: Unit }[] = [
  {
    pattern: /^(?:[°º˚]|deg(?:rees?)?\.?)F\.?$|^℉$|^(?:degrees?)?[Ff]ahrenheit$/,
    unit: { base: '°C', scale: 5 / 9, offset: -160 / 9 },
  },
  { pattern: /^°?[K\u212a]$|^[Kk]elvins?$/, unit: { base: '°C', scale: 1, offset: -273.15 } },
];

const ANY_UNIT = new RegExp(PATTERNS.map(({ pattern }) => pattern.source).join('|'));

function simpleUnit(text: string): Unit | undefined {
  for (const { base, pattern } of ANY_UNIT.test(text) ? PATTERNS : []) {
    const match = pattern.exec(text);
    if (match) return { base, scale: match[1] === 'c' ? CENTI : (PREFIXES[match[1] ?? ''] ?? 1) };
  }
  return TEMPERATURES.find(({ pattern }) => pattern.test(text))?.unit;
}

/** In a product or a quotient a temperature is a difference, which is in kelvins and has no zero. */
function factorOf(text: string): Unit | undefined {
  const [, root = '', symbol = '', power = ''] = /^(√?)(.*?)([²³]?)$/.exec(text)!;
  const unit = simpleUnit(symbol);
  const exponent = root ? 0.5 : power ? '²³'.indexOf(power) + 2 : 1;
  return unit && { base: root + unit.base.replace('°C', 'K') + power, scale: unit.scale ** exponent };
}

function productOf(text: string): Unit | undefined {
  const factors = text.split(/[·⋅•∙]|(?<=²)(?=.)/).map(factorOf);
  if (!factors.every((factor) => factor !== undefined)) return undefined;
  const scale = factors.reduce((product, factor) => product * factor.scale, 1);
  return { base: factors.map(({ base }) => base).join('·'), scale };
}

/** No unit is longer, so a cell of prose is rejected at once. */
const LONGEST_UNIT = 24;

const readUnit = memoized((text): Unit | undefined => {
  const compact = text
    .replace(/\s/g, '')
    .replace('℃', '°C')
    // A scan loses the thin stroke or the last letter of a thermal resistance, and a text layer its ℃.
    .replace(/^°[CK][W/]$|^c?\/[Ww]$/, 'K/W');
  const simple = simpleUnit(compact);
  if (simple || !/[/·⋅•∙²³]|.per./.test(compact)) return simple;
  const [first, ...divisors] = compact.split(/\/|(?<!am)per/i).map(productOf);
  if (!first || !divisors.every((divisor) => divisor !== undefined)) return undefined;
  const scale = divisors.reduce((quotient, divisor) => quotient / divisor.scale, first.scale);
  return { base: [first, ...divisors].map(({ base }) => base).join('/'), scale };
});

/** Reads a unit as datasheets spell it: mW, Vdc, Volts, ℃, °F, °C/W, V/µs, nV/√Hz, A²s. */
export const parseUnit = (text: string): Readonly<Unit> | undefined =>
  text.length > LONGEST_UNIT ? undefined : readUnit(text);

/** Like `parseUnit`, but an unknown unit becomes its own base unit. */
export const unitAsPrinted = (text: string): Unit => parseUnit(text) ?? { base: text.trim(), scale: 1 };

/** On a page, a bare degree sign is mostly a temperature that has lost its C. In what a person types it is an angle. */
export const withAngleSpelled = (typed: string): string => typed.replace(/°(?=\s*(?:$|\/))/, 'deg');

/** A figure in another unit of the same base. */
export const converted = (figure: number, from: Unit, to: Unit): number =>
  (figure * from.scale + ((from.offset ?? 0) - (to.offset ?? 0))) / to.scale;
