import type { Qualifiers } from '../../domain/fact.js';
import { findApplicationNumbers } from '../../values/application-number.js';
import { type DateOrder, findDates } from '../../values/date.js';
import { folded } from '../../values/folding.js';
import { isCommonOffice } from '../../values/office.js';
import { blanked, intersects, type Span } from '../../values/span.js';
import type { Field } from './fields.js';

/** The INID codes of the applications that a document derives from, each with the relationship that it implies. */
const RELATIONSHIP_BY_CODE: Record<string, string | undefined> = {
  60: undefined,
  61: 'addition',
  62: 'division',
  63: 'continuation',
  64: 'reissue',
  66: 'substitute',
};
/** Matched in folded text, so a word may be broken over two lines. A wording must come before any prefix of it. */
const RELATIONSHIP_BY_WORDING: Record<string, string> = {
  continuationinpart: 'continuation-in-part',
  continuation: 'continuation',
  division: 'division',
  originalapplication: 'division',
  provisional: 'provisional',
  reissue: 'reissue',
  substitute: 'substitute',
  filedas: 'international',
};
const WORDING = new RegExp(Object.keys(RELATIONSHIP_BY_WORDING).join('|'), 'g');
/** WIPO prints the relationship after the number. */
const ABBREVIATED = /^\s*\((CON|CIP)\)/;
/** Old US patents name their own application last: "Divided and this application May 3, 1950, Serial No. 159,801". */
const OWN_APPLICATION = /this\s+appli/i;
/** What introduces the number of a patent, as against an application's. */
const PATENT_NO = /\b(?:Pat(?:ent|\.|,)?|PAT\.)\s*(?:Nos?[.,]?:?\s*)(?:Des\.\s*|Re\.\s*|D|RE)?$/;
const LONGEST_INTRODUCTION = 24;
/** A number with a kind code is a publication's, such as the patent's own at the top of its second page. */
const KIND_CODE = /^ [AB]\d\b/;
/** In characters, more than a page of parent applications. */
const LONGEST_LIST = 16_000;

/** An earlier application that a field names, with its filing date. `condition` is its relationship. */
type Parent = Span & { number: string } & Qualifiers;

export const isIntroducedAsPatent = (text: string, { start }: Span): boolean =>
  PATENT_NO.test(text.slice(Math.max(0, start - LONGEST_INTRODUCTION), start));

const codesOver = ({ codes, cues }: Field): string[] => [
  ...codes,
  ...cues.flatMap((cue) => /^below:(\d+)$/.exec(cue)?.[1] ?? []),
];

/** Whether a field's code or caption is one of those for earlier applications. */
export const namesParents = (field: Field): boolean =>
  [...codesOver(field), ...field.named.flatMap(({ codes }) => codes)].some((code) => code in RELATIONSHIP_BY_CODE);

/** Whether a field, whatever its heading, speaks of a continuation, a division or the like. */
export const speaksOfParents = ({ passage }: Field): boolean =>
  /\b(?:continuation|division|original)(?:[- ]in[- ]part)?\s+(?:of\s+)?(?:app|ser)/i.test(passage.text);

/**
 * The applications in "Division of Ser. No. 498,457, Mar. 21, 1990, Pat. No. 5,142,621, which is a continuation of …".
 * Each takes the last relationship that is named before it, and the date between it and the next number.
 */
export function parentsIn(field: Field, order?: DateOrder): Parent[] {
  // A number may be broken after its slash or its comma.
  const text = field.passage.text.slice(0, LONGEST_LIST).replace(/\s/g, ' ');
  const dates = findDates(text, order).filter(({ start, end }) => /\D/.test(text.slice(start, end)));
  const numbers = findApplicationNumbers(blanked(text, dates)).filter(
    (number) =>
      number.start >= field.body && !isIntroducedAsPatent(text, number) && !KIND_CODE.test(text.slice(number.end)),
  );
  let condition = codesOver(field)
    .map((code) => RELATIONSHIP_BY_CODE[code])
    .find(Boolean);
  return numbers.map((number, i) => {
    const before = { start: numbers[i - 1]?.end ?? 0, end: number.start };
    const after = { start: number.end, end: numbers[i + 1]?.start ?? text.length };
    const [leading, trailing] = [text.slice(before.start, before.end), text.slice(after.start, after.end)];
    const abbreviated = ABBREVIATED.exec(trailing)?.[1];
    const worded = RELATIONSHIP_BY_WORDING[folded(leading).match(WORDING)?.at(-1) ?? ''];
    if (abbreviated) condition = abbreviated === 'CIP' ? 'continuation-in-part' : 'continuation';
    else condition = OWN_APPLICATION.test(leading) ? undefined : (worded ?? condition);

    const own = trailing.search(OWN_APPLICATION);
    const reach = own < 0 ? after : { ...after, end: after.start + own };
    const introducing = dates.findLast((date) => intersects(date, before));
    const isDatedFirst = introducing && /^,? Ser/.test(text.slice(introducing.end, number.start));
    const date = isDatedFirst ? introducing : dates.find((each) => intersects(each, reach));
    const code = /\b([A-Z]{2}) $/.exec(leading)?.[1] ?? '';
    const office = number.office ?? (isCommonOffice(code) ? code : undefined);
    return { ...number, office, date: date?.date, condition };
  });
}
