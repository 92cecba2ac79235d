import type { Slot } from '../../domain/block.js';
import { enclosing } from '../../domain/box.js';
import type { Line, Page } from '../../domain/page.js';
import { comesAfter } from '../../domain/placement.js';
import { fixOcrDigits } from '../../values/digits.js';
import { isOffice, officeIn } from '../../values/office.js';
import { findPatentNumbers, type PatentNumber } from '../../values/patent-number.js';
import { fitsYear } from '../../values/publication-year.js';
import { matchesIn } from '../../values/span.js';
import { type Citation, type CitationList, inListOrder, rowAround, textOf } from './citation.js';

const YEAR = String.raw`(?:1[789]|20)\d\d(?!\d)`;
/** "3/1975" since 1964, "Oct. 18, 1921" before, and "of 1905" for an early British patent. */
const DATE = new RegExp(
  String.raw`(?:(?<![\d/,.-])(?:1[012]|0?\d) ?/ ?|(?<named>\b(?:[JFMASOND]\p{Ll}{2,4}[.,]? ?\d\d? ?[,.] ?|of )))(?<year>${YEAR})(?![/-]\d)`,
  'gu',
);
/** A star marks what the examiner cited, and a dagger what a third party did. */
const MARKS = /[\s*†‡#+"'°•.,_-]*$/;
/** In the older form the inventor or the country stands between number and date. */
const NAME = /[ \t]+\p{Lu}[\p{L}' .,&-]{2,45}$/u;
/** Only a line number from the gutter may stand before such a number. In a sentence, a date follows by chance. */
const OPENS_ENTRY = /(?:^|\t|\b\d{0,2}[05]\W? )$/;
const FOREIGN_HEADING = /^FOREIGN ?PATENT/;
/** Digits grouped by commas, a year and seven digits, or the letters of a series. */
const US_FORM = /^(?:\d{1,3}(?:[,.] ?\d{3}){1,2}|20\d\d ?\/ ?\d{7}|20\d\d0\d{6}|H\d{1,4} H|T\d{3},\d{3})(?!\d)/;
const STRAY_CODE = /^(?!RE|PP)[A-Z]{2} (?=\d{1,2},\d{3},\d{3}|20\d\d\/0\d{6})/;
/** An office's code, the number, its kind and a star may each be a slot. */
const SLOTS_BEFORE_DATE = 4;

/** The number with which a text ends. Its office's code may stand apart, and again before it: "WO  WO-2008/057457". */
function lastNumberIn(text: string): (PatentNumber & { start: number; bare: boolean }) | undefined {
  const last = findPatentNumbers(text).at(-1);
  // Its kind may be misread.
  return last && text.length - last.end <= 3 && !/\d\d/.test(text.slice(last.end)) ? last : undefined;
}

interface Entry extends Omit<Citation, 'patent'> {
  office?: string;
}

function entriesOf(slot: Slot, page: Page, foreignHeading?: Line): Entry[] {
  const { passage, own } = rowAround(page, slot, SLOTS_BEFORE_DATE, 1);
  const text = fixOcrDigits(passage.text).replace(/(?<=WO)\/(?=\d)/g, ' ');
  return matchesIn(text, DATE).flatMap(({ 0: date, index, groups }) => {
    const dateEnd = index + date.length;
    if (dateEnd <= own.start || dateEnd > own.end) return [];
    const before = text.slice(0, index).replace(MARKS, '');
    const name = groups!.named ? NAME.exec(before) : undefined;
    const end = name?.index ?? before.length;
    const number = name === null ? undefined : lastNumberIn(before.slice(0, end));
    if (!number || (name && !OPENS_ENTRY.test(before.slice(0, number.start)))) return [];
    const [phrase, year] = [passage.phrase({ start: number.start, end }), Number(groups!.year)];
    const isForeign =
      foreignHeading !== undefined &&
      comesAfter({ box: enclosing(phrase.words.slice(-1)) }, foreignHeading, page.width);
    // The column to the left may end in "San Francisco, CA".
    const strayCode = isForeign ? null : STRAY_CODE.exec(phrase.text);
    if (strayCode)
      return { ...passage.phrase({ start: number.start + strayCode[0].length, end }), page, year, office: 'US' };
    if (!number.bare) return { ...phrase, page, year, office: number.office };
    // The inventors of US patents may be called France or Israel.
    const hasUsForm = US_FORM.test(fixOcrDigits(phrase.text));
    const isHome = hasUsForm && (!isForeign || fitsYear({ ...number, office: 'US' }, year));
    const country = officeIn(name?.[0] ?? /^[\s.]*([^\t\d]*)/.exec(text.slice(dateEnd))![1]!);
    const code = /(?:^|[ \t])([A-Z]{2})[ \t]\W*$/.exec(before.slice(0, number.start))?.[1];
    const named = isForeign || !hasUsForm ? (code && isOffice(code) ? code : country) : undefined;
    return { ...phrase, page, year, office: named ?? (isHome ? 'US' : undefined) };
  });
}

/** "References Cited" of a US patent: on its front page and those that continue it, or before 1971 on its last. */
export const US_REFERENCES: CitationList = {
  heading:
    /^(?:(?:U\. ?S\.|FOREIGN) ?PATENT ?DOCUMENTS|(?:UNITED ?STATES|FOREIGN) ?PATENTS)|^\W*(?:56\W+)?References ?Cited/m,
  end: /^OTHER ?(?:PUBLICATIONS|REFERENCES)|Primary ?Examiner|cited ?by ?examiner/m,
  sorted: true,
  read(page) {
    const foreign = page.lines.find(({ text }) => FOREIGN_HEADING.test(text));
    const entries = inListOrder(
      page.slots.flatMap((slot) => (/\d{3}|\d\d[Ol]\d/.test(textOf(slot)) ? entriesOf(slot, page, foreign) : [])),
    );
    return entries.flatMap(({ office: printed, ...entry }, i) => {
      // The list is sorted by office, so one that OCR has lost is that of both neighbours.
      const around = entries[i - 1]?.office;
      const office = printed ?? (around === entries[i + 1]?.office ? around : undefined);
      const [patent] = office ? findPatentNumbers(entry.text.replace('WO/', 'WO '), office) : [];
      return patent ? { ...entry, patent, guessed: !printed } : [];
    });
  },
};
