import type { Slot } from '../../domain/block.js';
import type { Page } from '../../domain/page.js';
import { neighbourIn } from '../../domain/placement.js';
import { readPatentNumber } from '../../values/patent-number.js';
import { type Citation, type CitationList, rowAround, textOf } from './citation.js';

/** The categories of WIPO ST.14, such as "X,D". */
const CATEGORY = String.raw`[AXYPELODTI](?: ?[,./]? ?[AXYPELOD]){0,2}`;
/** "EP 0 680 812 A1", and in older reports "EP-A-0 680 812" and "US, A, 4,123,456". */
const NUMBER = String.raw`(?<office>[A-Z][A-Z0])[ \t,.-]{0,3}(?:(?<early>[ABCUY][\dl]?)[ \t]?[,.-][ \t]?)?(?<digits>(?:[A-Z]{1,2} ?)?\d[\dOl \t,./-]{2,18}\d)(?:[ \t]?(?<kind>[A-Z] ?[\dlI]?)(?![\p{L}\d]))?`;
/** Its applicant or its date follows it. A family member has an & before it. */
const ENTRY = new RegExp(
  String.raw`^(?:(?<category>${CATEGORY})[ \t]+)?(?<number>${NUMBER})(?=, \p{Lu}\p{L}{2}| to \p{Lu}|[ \t,.]*(?:[({[]|\d\d?\.? \p{Lu}\p{Ll}{2}|(?:19|20)\d\d[.-]))`,
  'du',
);
const ONLY_CATEGORY = new RegExp(`^${CATEGORY}$`);
const DATED = /\p{Ll}\.?,? ?((?:18|19|20)\d\d)\b/u;

function entryIn(slot: Slot, page: Page): Citation | [] {
  const { passage } = rowAround(page, slot, 0, 2);
  const match = ENTRY.exec(passage.text);
  const left = neighbourIn(page.slots, slot.left);
  if (!match || (left && textOf(left).endsWith('&'))) return [];
  const {
    office,
    early = '',
    digits,
    kind = early,
    category = left && ONLY_CATEGORY.exec(textOf(left))?.[0],
  } = match.groups!;
  const patent = readPatentNumber(`${office} ${digits!.replaceAll('\t', ' ')} ${kind.replace(' ', '')}`.trim());
  const [start, end] = match.indices!.groups!.number!;
  const under = neighbourIn(page.slots, slot.under, 1);
  const dated = DATED.exec(`${passage.text.slice(end)} ${under && !ENTRY.test(textOf(under)) ? textOf(under) : ''}`);
  const source = category ? `search report: ${category.match(/[A-Z]/g)!.join()}` : 'search report';
  return patent?.office
    ? { ...passage.phrase({ start, end }), patent, page, source, ...(dated && { year: Number(dated[1]) }) }
    : [];
}

/** The documents that an examiner found. Every page of the report has the heading; the annex of families does not. */
export const SEARCH_REPORTS: CitationList = {
  heading:
    /DOCUMENTS ?CONSIDERED ?TO ?BE ?RELEVANT|EINSCHL.{1,2}GIGE ?DOKUMENTE|WESENTLICH ?ANGESEHENE ?UNTERLAGEN|DOCUMENTS ?CONSID.R.S ?COMME ?PERTINENTS|Citation of document,? with [iIl]ndication|関連すると認められる文献|C\. ?相关文件/,
  end: /^/,
  read: (page) =>
    page.slots.flatMap((slot) => (/[A-Z][A-Z0]\b|[A-Z]{2}\d/.test(textOf(slot)) ? entryIn(slot, page) : [])),
};
