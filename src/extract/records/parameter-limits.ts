import { inBaseUnit } from '../../values/quantity.js';
import { type Unit, unitAsPrinted } from '../../values/unit.js';
import type { PlacedFigure } from './figure-rows.js';
import type { End } from './printed-figure.js';

export const LIMITS = ['min', 'typ', 'max'] as const;
export type Limit = (typeof LIMITS)[number];
export type Limits = Partial<Record<Limit, number | string>> & { unit?: string };

/** Parses a parameter's unit, allowing for datasheets set in capitals: MW means mW there, and nS means ns. */
export const unitOfParameter = (printed: string, name: string): Unit =>
  unitAsPrinted(
    printed
      .replace(/^[.·,:|\s]+|[,:|\s]+$/g, '')
      .replace(/^[([]|[)\]]$/g, (bracket) => (/^[([].*[)\]]$/.test(printed) ? '' : bracket))
      .replace(/^M(?=[WAV](?:DC)?$)/, 'm')
      .replace(/^(?:N[sSF]|PF|U[AFHsSVW])$/, (unit) => unit[0]!.toLowerCase() + unit[1])
      .replace(/^Hrs?$/, 'h')
      .replace(/^K$/, /temp/i.test(name) ? 'K' : 'kΩ')
      .replace(/(?<=^[pnµμum]?)S$/, /conduct|admitt|^[gy]/i.test(name) ? 'S' : 's'),
  );

/** The limit that a figure is taken for if its column is not headed Min, Typ or Max. */
export function defaultLimit(name: string, section: string | undefined): Limit {
  const word = /\b(min|typ|max)(?:imum|ical|\b)/i.exec(name)?.[1]!.toLowerCase() as Limit | undefined;
  return word ?? (section === 'absolute' || section === 'thermal' ? 'max' : 'typ');
}

/** A negative supply's range is often printed from the top, as "+0.3 V to -14 V". */
const rangeOf = (from: number | string, to: number | string): Limits =>
  typeof from === 'number' && typeof to === 'number' && from >= 0 && to < 0
    ? { min: to, max: from }
    : { min: from, max: to };

/** A row's figures by limit, in the base unit. Undefined if their units differ or two have the same limit. */
export function limitsOf(
  figures: readonly PlacedFigure[],
  shared: Unit | undefined,
  fallback: Limit,
): Limits | undefined {
  const limits: Limits = {};
  const ownUnits = figures.flatMap(({ figure }) => figure.ends.flatMap((end) => ('unit' in end && end.unit) || []));
  const usual = ownUnits.at(-1) ?? shared;
  if (ownUnits.some(({ base }) => base !== usual!.base)) return undefined;
  const valueOf = (end: End, sign = 1): number | string =>
    'formula' in end ? end.formula : inBaseUnit(sign * end.number, end.unit ?? usual ?? { base: '', scale: 1 });
  for (const { role, figure } of figures) {
    const [end, high] = figure.ends;
    const limit = role === 'value' ? (figure.limit ?? fallback) : role;
    if (high ? 'min' in limits || 'max' in limits : limit in limits) return undefined;
    if (high) Object.assign(limits, rangeOf(valueOf(end), valueOf(high)));
    else limits[limit] = valueOf(end);
    // A rating of ±20 V allows -20 to 20.
    if (!high && figure.eitherSign && limit === 'max') limits.min ??= valueOf(end, -1);
  }
  if (usual) limits.unit = usual.base;
  return limits;
}
