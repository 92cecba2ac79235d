import type { Page } from '../../domain/page.js';
import type { DateOrder } from '../../values/date.js';
import { officeIn, officeOfBanner } from '../../values/office.js';
import { findPatentNumbers } from '../../values/patent-number.js';
import { type Script, scriptOf } from './east-asian/script.js';
import type { Field } from './fields.js';

/** An office's name and a document's number stand in this top share of the front page. */
const HEAD = 0.22;
/** The INID codes of a document's own number, and of its office. */
export const OWN_NUMBER = ['10', '11'];
const OFFICE = '19';

export const isOwnNumber = ({ codes }: Field): boolean => codes.some((code) => OWN_NUMBER.includes(code));

const cache = new WeakMap<Page, string | undefined>();

function officeOf(front: Page, fields: readonly Field[]): string | undefined {
  const textsOf = (chosen: (field: Field) => boolean): string[] =>
    fields.filter((field) => field.page === front && chosen(field)).map(({ passage }) => passage.text);
  const numbers = textsOf(isOwnNumber).flatMap((text) => findPatentNumbers(text));
  const head = front.lines
    .filter(({ depth }) => depth < HEAD)
    .map(({ text }) => text)
    .join('\n');
  return (
    (numbers[0]?.bare === false ? numbers[0].office : undefined) ??
    officeOfBanner(head) ??
    officeIn(textsOf(({ codes }) => codes.includes(OFFICE)).join(' ')) ??
    // The drawing sheets that open old US patents name no office, but no other office heads its sheets in this way.
    (/Filed [A-Z]\w+\.? ?\d/.test(head) ? 'US' : undefined)
  );
}

/** The patent office that published a document, where its first page shows one. */
export function issuingOffice([front]: readonly Page[], fields: readonly Field[]): string | undefined {
  if (front && !cache.has(front)) cache.set(front, officeOf(front, fields));
  return front && cache.get(front);
}

/** The script of a Chinese, Japanese or Korean office's page. Not WIPO's, which repeat names and titles in Latin. */
export function eastAsianScript(pages: readonly Page[], fields: readonly Field[]): Script | undefined {
  const script = pages[0] && scriptOf(pages[0]);
  return script && /^(?:CN|JP|KR|)$/.test(issuingOffice(pages, fields) ?? '') ? script : undefined;
}

export const dateOrderOf = (office: string | undefined): DateOrder | undefined =>
  office === undefined ? undefined : office === 'US' ? 'month-first' : 'day-first';
