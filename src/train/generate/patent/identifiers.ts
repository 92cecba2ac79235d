import type { Random } from '../../../domain/random.js';
import { repeated, variant } from '../wording.js';

export const isoOf = (date: Date): string => date.toISOString().slice(0, 10);

export const daysAfter = (date: Date, days: number): Date => new Date(date.getTime() + days * 86_400_000);

const MONTHS: Record<string, string> = {
  en: 'January February March April May June July August September October November December',
  de: 'Januar Februar März April Mai Juni Juli August September Oktober November Dezember',
  fr: 'janvier février mars avril mai juin juillet août septembre octobre novembre décembre',
  es: 'enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre',
};

/** A date in a pattern made of YYYY, YY, MM, M, DD, D, Month ("January"), Mon ("Jan.") and MMM ("Jan"). */
export function printedDate(date: Date, pattern: string, language = 'en'): string {
  const [YYYY, MM, DD] = date.toISOString().split(/[-T]/) as [string, string, string];
  const Month = (MONTHS[language] ?? MONTHS.en!).split(' ')[+MM - 1]!;
  const MMM = Month.slice(0, 3);
  const Mon = Month.length > 3 ? `${MMM}.` : Month;
  const parts: Record<string, string> = { YYYY, YY: YYYY.slice(2), Month, Mon, MMM, MM, M: `${+MM}`, DD, D: `${+DD}` };
  return pattern.replace(/YYYY|YY|Month|Mon|M{1,3}|DD?/g, (part) => parts[part]!);
}

/** A number in one of an office's patterns, which `Office` explains. */
export function printedNumber(random: Random, patterns: string, date: Date): string {
  const year = String(date.getUTCFullYear());
  return variant(random, patterns).replace(/YYYY|YY|#|N(?=[#,./ -])(?<!CN)/g, (part) =>
    part[0] === 'Y' ? year.slice(-part.length) : String(random.integer(part === 'N' ? 1 : 0, 9)),
  );
}

/** IPC symbols, of which neighbours often share a subclass. */
export function ipcSymbols(random: Random, count: number): { subclass: string; group: string; symbol: string }[] {
  let subclass = '';
  return repeated(count, (i) => {
    if (!i || random.chance(0.5))
      subclass = `${random.pick([...'ABCDEFGH'])}0${random.integer(1, 9)}${random.pick([...'BCDFGHJKLMNP'])}`;
    if (/^[AB]/.test(subclass) && !i)
      subclass = subclass.replace('0', random.pick(['2', '4', '6'])).replace(/A6[4-9]/, 'A61');
    const subgroup =
      String(random.integer(0, 49) * 2).padStart(2, '0') + (random.chance(0.2) ? random.integer(1, 45) : '');
    const group = `${random.integer(1, 60)}/${subgroup}`;
    return { subclass, group, symbol: `${subclass} ${group}` };
  });
}
