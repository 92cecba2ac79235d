import { memoized } from '../../domain/memoize.js';
import { findPackageNames } from '../../values/package.js';
import { partKey } from '../../values/part-number.js';
import { matchesIn } from '../../values/span.js';
import { parseUnit } from '../../values/unit.js';
import { findPartNames } from '../candidates/datasheet/part-names.js';
import { oneLine } from './grid.js';

/** A name, a heading or a cell of conditions, taken apart. */
export interface Wording {
  name: string;
  conditions: string;
  /** The footnotes that it refers to. */
  notes: readonly string[];
}

const NOTE =
  /[([]\s*(?:see\s+)?notes?\s*([\d, and&]+)[)\]]|;?\s*\b(?:see\s+)?notes?\s+(\d\d?)\b|[([](\d)[)\]]|[([]?(?:see\s+)?fig(?:ure|\.)?s?\s*\d[\d.-]*[a-z]?\b(?:\s*(?:,|&|and)\s*\d+\b(?! ?[.\p{L}]))*[)\]]?|\bsee(?:\s+notes?(?: [a-z]\b)?)?$|\bsee note [a-z]\b|※ ?\d?|\*\d\)|\(notes?\)|[†‡§]/giu;
const BRACKETED_CONDITIONS = /\((?:[^()]|\([^()]*\))*[=≤≥<>](?:[^()]|\([^()]*\))*\)?/gu;
const LOOSE_CONDITIONS =
  /(?:@|\bat\s(?=[-+]?\d|\S+ ?=|[IV][A-Z]{1,2}\b)|(?:[-+−–]? ?[\d.]+ ?\S{0,4} ?[≤<≥>] ?)?(?:l \p{Lu} ?|[^\s,]+ (?=\|))?[^\s,]+ ?[=≤≥<>]).*$/u;

const trimmed = (text: string): string =>
  oneLine(text)
    .replace(/(?<=\bto)(?=[-+]?\d)/g, ' ')
    .replace(/,(?:\s*,)+/g, ',')
    .replace(/\(\s*\)|\.{3,}|(?: \.){3,}/g, '')
    .replace(/^[\s,;:]+|^\p{Pd}+\s*(?=\p{L})|(?<!^V)[\s,;:@\p{Pd}]+$/gu, '');

/** The footnotes that a text refers to, and the text without those references. */
export const withoutNotes = memoized((printed): Readonly<{ text: string; notes: readonly string[] }> => {
  const found = matchesIn(printed, NOTE);
  const notes = found.flatMap((match) => (match[1] ?? match[2] ?? match[3])?.match(/\d+/g) ?? []);
  return { text: trimmed(found.length ? printed.replace(NOTE, ' ') : printed), notes };
});

/** Separates a parameter's name from the conditions that are printed with it. */
export const wordingOf = memoized((printed): Wording => {
  const { text, notes } = withoutNotes(printed);
  const conditions = (text.match(BRACKETED_CONDITIONS) ?? []).map((each) => each.replace(/^\(|\)$/g, ''));
  const rest = text.replace(BRACKETED_CONDITIONS, ' ');
  const loose = LOOSE_CONDITIONS.exec(rest);
  if (loose) conditions.push(loose[0].replace(/^(?:@|at)\s*(?:\p{L}+$)?/u, ''));
  return { name: trimmed(rest.slice(0, loose?.index)), conditions: conditions.map(trimmed).join(', '), notes };
});

/** A symbol at the end of a name, as in "Supply voltage, VCC" and "Drain current (ID)". */
const LAST_SYMBOL =
  /(?:,\s*|(?<!\b(?:to|of|on|from|and|or|at|for)|-)\s+)\(?((?:[VITPRCZQftθλ]|BV|h)(?:[A-Zθ]{1,5}\d?|stg|tot|amb|opr|(?<=t)[a-z]{1,2}(?<!to))(?:\(\w+\))?)\)?$/u;
/** A symbol at the start of a name, as in "V(ESD) Electrostatic discharge". */
const FIRST_SYMBOL = /^([VITR]\(\w+\)|R?[θψ]\S+) (?=\p{Lu}\p{Ll}{3})/u;

export function withSymbolApart(name: string): { name: string; symbol?: string } {
  if (/^(?:[VITPRCZQEftθλ∆Δ]|BV|h)\S{1,9}$/u.test(name) && !/\p{Ll}{4}/u.test(name)) return { name, symbol: name };
  const first = FIRST_SYMBOL.exec(name);
  if (first) return { name: name.slice(first[0].length), symbol: first[1] };
  const match = /\p{Ll}{3}/u.test(name) ? LAST_SYMBOL.exec(name) : null;
  const rest = name.slice(0, match?.index);
  if (!match || rest.lastIndexOf('(') > rest.lastIndexOf(')')) return { name };
  const more = withSymbolApart(rest);
  return more.symbol && match[0].startsWith(',')
    ? { name: more.name, symbol: `${more.symbol}, ${match[1]}` }
    : { name: rest, symbol: match[1] };
}

/** In brackets, or a word that no number precedes and only notes or conditions follow: "VZ @ IZT Volts (Note 3)". */
const UNIT_IN_HEADER =
  /[([]\s*([^()[\]]{1,8}?)\s*[)\]]|(?:^|(?<![\d=])\s)([^\s()[\]]{1,6})(?=$| \((?:[Nn]otes? ?)?\d| @| at )/gu;

/** The unit that a header or a name ends in or has in brackets, and the text without it. */
export function withUnitApart(text: string, bare: boolean): { text: string; unit?: string } {
  if (!text) return { text };
  const pattern = bare ? UNIT_IN_HEADER : /\s[([]([^()[\]]{1,8})[)\]]$/gu;
  const match = matchesIn(text, pattern).find(([, bracketed, last]) => parseUnit(bracketed ?? last!) && last !== 'K');
  return match ? { text: trimmed(text.replace(match[0], ' ')), unit: match[1] ?? match[2] } : { text };
}

/** A part is in a datasheet's family if it shares this many leading characters with one of the title's parts. */
const SHARED_CHARACTERS = 4;

function isOfFamily(name: string, models: readonly string[]): boolean {
  const key = partKey(name);
  const isRelated = (model: string): boolean =>
    model.slice(0, SHARED_CHARACTERS) === key.slice(0, SHARED_CHARACTERS) ||
    (key.length >= SHARED_CHARACTERS && model.includes(key));
  return models.map(partKey).some(isRelated);
}

const COLOUR = '(?:(?:super|pure|bright|high efficiency|yellowish) )?(?:red|orange|amber|yellow|green|blue|white)';
const COLOURS = new RegExp(`^${COLOUR}(?:(?: ?[/,&] ?| and )${COLOUR})*$`, 'i');
const GRADE =
  /(?:^|\()((?:[A-Z](?:, | and |\/))*[A-Z]) (?:grade|suffix|device|version)s?(?:\)|$)|^(?:grade|rank|group|suffix) ([A-Z])$/i;

/** The colours or grades that a text consists of. Some datasheets tell their parts apart by these. */
export function variantsIn(text: string): string[] {
  if (COLOURS.test(text)) return text.split(/ ?[/,&] ?| and /);
  const grade = GRADE.exec(text);
  return grade ? (grade[1] ?? grade[2]!).split(/, | and |\//) : [];
}

/** The parts in the logic families that a title names: "Characteristics for AC" selects 74AC14, but not 74ACT14. */
export function partsInLogicFamilies(title: string, models: readonly string[]): string[] {
  const families = matchesIn(title, /\b(?:[57]4)?([A-Z]{2,4})\b/g).map(([, letters]) => letters);
  return models.filter((model) => families.includes(/[57]4([A-Z]{2,4})\d/.exec(model)?.[1] ?? ''));
}

/** The parts and packages that a text names, and what else it says. */
export interface Scope {
  parts: string[];
  packages: string[];
  rest: string;
}

const EXCEPTION = /\b(?:except|excl(?:uding|\.)|other than|not (?:for|on|applicable))/i;

/** With `models`, only parts of their family count, and "except" some of them names the others. */
export function scopeIn(text: string, models?: readonly string[]): Scope {
  const found = findPartNames(text).filter(({ name }) => !models || isOfFamily(name, models));
  const exception = text.search(EXCEPTION);
  const parts = found.filter(({ start }) => exception < 0 || start < exception);
  const excepted = found.slice(parts.length).map(({ name }) => partKey(name));
  const others = excepted.length ? (models ?? []).filter((model) => !excepted.includes(partKey(model))) : [];
  const rest = parts.reduceRight((left, { start, end }) => `${left.slice(0, start)} ${left.slice(end)}`, text);
  return {
    parts: parts.length ? parts.map(({ name }) => name) : others,
    packages: findPackageNames(text).map(([name]) => name),
    rest: parts.length ? trimmed(rest.replace(/(?:\s[,/~])+|\bonly\b/gi, ' ')) : text,
  };
}
