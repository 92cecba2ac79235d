import { officeIn } from '../../values/office.js';
import { matchesIn, type Span } from '../../values/span.js';
import type { Field } from './fields.js';
import { isOwnNumber } from './issuing-office.js';

/** The INID code of the references cited. */
const REFERENCES = '56';
/** The office is looked for within this many characters of the number. */
const REACH = 80;
/** A US list of references gives a foreign patent's country after its date: "2345678  3/1975  Germany". */
const DATED_COUNTRY = /^[^\n]{0,4}[ \t](?:\d\d? ?\/ ?|of )?\d{4}\b(?:[ \t]+(\(?\p{L}[^\n\d]*))?/u;
/** "Japanese Patent Laid-Open No.", of which the group is the words before "Patent". */
const NAMED_IN_PROSE =
  /((?:\p{Lu}[\p{L}.-]*\s){1,4}?)(?:Pat(?:ents?|s?\.)|pat(?:ents?|s?\.)|Utility Model)(?:\s\p{L}[\p{L}-]*\.?){0,4}[\s:#]*$/u;
/** Two letters that start a row where an office's code would be, but that are no known code. */
const UNKNOWN_CODE = /(?:^|\n)[A-Z]{2}[ \t-]+(?:[A-Z]{1,3}[ \t-]*)?$/;
const HEADING = /(FOREIGN) PATENT|(?:U\. ?S\.|UNITED STATES) PATENT/gi;
/** Digits grouped by commas, or a year and seven digits: the forms of the USPTO. OCR may read a comma as a point. */
const US_FORM = /\d[,.] ?\d{3}|^20\d\d ?\/ ?\d{7}/;

/** Which of a US page's two lists of patents a place is in, by the last heading before it. */
function listAt(text: string, place: number): 'foreign' | 'home' | undefined {
  const heading = matchesIn(text.slice(0, place), HEADING).at(-1);
  return heading && (heading[1] ? 'foreign' : 'home');
}

/**
 * The office of a patent number that is printed without an office code, or '' if the page does not tell. `home` is the
 * document's own office, and `listed` that of the previous number in a running list. Returns undefined for a number
 * among the references that is probably not a patent's, such as a journal's pages or its ISSN.
 */
export function officeOfBareNumber(
  field: Field,
  { start, end }: Span,
  home?: string,
  listed?: string,
): string | undefined {
  const { text } = field.passage;
  const [before, printed] = [text.slice(Math.max(0, start - REACH), start), text.slice(start, end)];
  if (isOwnNumber(field)) return home ?? (printed.includes(',') ? 'US' : '');

  const list = listAt(text, start);
  const [dated, country] = DATED_COUNTRY.exec(text.slice(end, end + REACH)) ?? [];
  // The inventors of US patents may be called France or Israel.
  const beside = country && (list ? list === 'foreign' : !printed.includes(',')) ? officeIn(country) : undefined;
  const named = beside ?? officeIn(NAMED_IN_PROSE.exec(before)?.[1] ?? '');
  if (named) return named;
  if (listed !== undefined && !/[\t\n]$/.test(before)) return listed;

  const isCited = [field.codes, ...field.named.map(({ codes }) => codes)].some((codes) => codes.includes(REFERENCES));
  const hasCode = UNKNOWN_CODE.test(before);
  if (list !== 'foreign' && !hasCode) {
    if (home && !isCited) return home;
    if (list === 'home' || (home ? home === 'US' && US_FORM.test(printed) : printed.includes(','))) return 'US';
  }
  const isEntry = dated || hasCode || /\p{L}/u.test(printed);
  return isCited && !isEntry ? undefined : '';
}
