import type { PatentNumber } from './patent-number.js';

const [FIRST_YEAR, YEARS_APART] = [1840, 5];
/** The first US utility patent of every fifth year, from the USPTO's table of issue years and patent numbers. */
const FIRST_NUMBERS = [
  1465, 3873, 6981, 12_117, 26_642, 45_685, 98_460, 158_350, 223_211, 310_163, 418_665, 531_619, 640_167, 778_834,
  945_010, 1_123_212, 1_326_899, 1_521_590, 1_742_181, 1_985_878, 2_185_170, 2_366_154, 2_492_944, 2_698_434, 2_919_443,
  3_163_865, 3_487_470, 3_858_241, 4_180_167, 4_490_855, 4_890_335, 5_377_359, 6_009_555, 6_836_899, 7_640_598,
  8_925_112, 10_524_402, 12_185_648,
];
/** The error, in years, of interpolating between those numbers. */
const US_TOLERANCE = 1.2;

/** Whether a number can have been published in a year. Undefined where its office's numbers do not tell. */
export function fitsYear({ office, number }: PatentNumber, year: number): boolean | undefined {
  if (office === 'WO' || (office === 'US' && /^\d{11}$/.test(number))) return Number(number.slice(0, 4)) === year;
  if (office !== 'US' || /\D/.test(number)) return undefined;
  const next = FIRST_NUMBERS.findIndex((first) => first > Number(number));
  if (next < 0) return year >= FIRST_YEAR + YEARS_APART * (FIRST_NUMBERS.length - 1);
  const [low, high] = [FIRST_NUMBERS[next - 1] ?? 0, FIRST_NUMBERS[next]!];
  const issued = FIRST_YEAR + YEARS_APART * (next - 1 + (Number(number) - low) / (high - low));
  return Math.abs(issued - (year + 0.5)) <= US_TOLERANCE;
}
