import { parseUnit } from '../values/unit.js';

/** A figure and the letters after it, which may be a unit. */
const FIGURE = /^[-+±]?(\d+(?:[.,]\d+)?) ?(\p{L}{1,5})$/u;
/** Units typed in lower case, such as "100ma" and "10uf", count too. */
const LOWER_CASE_UNIT = /^(?:[pnuµμm][af]|[uµμm]h)$/;

const unitSpellings = (unit: string): string[] =>
  [unit.replace(/^[µμ]/, 'u'), unit.replace(/^[uµμ]/, 'µ')].flatMap((each) => [
    each.replace(/[\u03a9\u2126]$/, 'ohm'),
    each.replace(/ohms?$/i, 'Ω'),
  ]);

/** The ways to print one figure with its unit: with or without a space, with u or µ, with ohm or Ω. */
export function figureVariants(text: string): string[] {
  const [, figure, unit = ''] = FIGURE.exec(text) ?? [];
  if (!figure || !(parseUnit(unit) ?? LOWER_CASE_UNIT.test(unit))) return [];
  return [...new Set([unit, ...unitSpellings(unit)])].flatMap((each) => [figure + each, `${figure} ${each}`]);
}
