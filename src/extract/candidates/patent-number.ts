import { findDates } from '../../values/date.js';
import { isCommonOffice } from '../../values/office.js';
import { findPatentNumbers, formatPatentNumber, type PatentNumber, patentNumber } from '../../values/patent-number.js';
import { intersects, matchesIn, type Span, spanOf } from '../../values/span.js';
import type { Candidate, CandidateFinder } from '../candidate.js';
import { upTo } from '../features/cues.js';
import { officeOfBareNumber } from './bare-patent-number.js';
import { candidateIn, isFieldOf, labelsOfType } from './field-candidate.js';
import { usesCodes } from './field-opening.js';
import { type Field, fieldsOf } from './fields.js';
import { dateOrderOf, isOwnNumber, issuingOffice, OWN_NUMBER } from './issuing-office.js';
import { isIntroducedAsPatent, namesParents, parentsIn } from './parent-applications.js';

/** A document's own number stands in this top share of a page, where it needs no office to be a candidate. */
const HEAD = 0.2;
/** "U.S. Patents 4,000,001, 4,000,002 and 4,000,003": the later numbers have the first one's office. */
const LIST_GAP = /^[\s,;&]*(?:(?:and|or|and\/or)\s+)?$/;
/** "7/1972" is the month of a cited patent, and "307/279" its US class. */
const MONTH_OR_CLASS = /^(?:\d\d? ?\/ ?(?:1[89]|20)\d\d|\d{1,3} ?\/ ?\d{1,4})$/;
const MIN_BARE_DIGITS = 5;
const PATENT_WORD = /\bpat(?:ent|s?\b)|\bbrevet|\b(?:US|EP|WO) ?\d[\d,/ ]{6}/i;
/** The INID code of the document's kind, where that is printed apart from its number. */
const KIND_CODE = '13';
/** The INID code of an earlier publication, which in China has the grant's own number. */
const EARLIER_PUBLICATION = '65';

/** The INID code under which Japan and Korea print the gazette's name, followed by the kind in brackets. */
const GAZETTE = '12';

function kindIn({ codes, passage, body }: Field): string | undefined {
  if (codes.includes(KIND_CODE)) return /^[A-Z]\d?\b/.exec(passage.text.slice(body))?.[0];
  return codes.includes(GAZETTE) ? /[報보] ?\(([ABUY]\d?)\)/.exec(passage.text)?.[1] : undefined;
}

/** A document's own number keeps Korea's prefix for the type of right (10, 20 or 30), which most citations omit. */
function ownNumber(patent: PatentNumber, printed: string, { series = '' }: Field, separateKind = ''): PatentNumber {
  const isKorean = patent.office === 'KR' && /^[123]0-\d{4}-\d{7}$/.test(printed);
  const kind = separateKind.startsWith(patent.kind) ? separateKind : patent.kind;
  return { ...patent, kind, number: isKorean ? printed.replaceAll('-', '') : patent.number.replace(/^(?=\d)/, series) };
}

/** The first US patents, designs and reissues have numbers too short to be known by their form. */
const FIRST_NUMBERS = /(?<=(?:Letters Patent|Design) No\. ?)(?:\d,\d{3}|\d{1,3})(?![\d]|,\d)/g;

function numbersIn(field: Field): ReturnType<typeof findPatentNumbers> {
  const { text } = field.passage;
  const short = isOwnNumber(field) ? matchesIn(text, FIRST_NUMBERS) : [];
  if (!short.length) return findPatentNumbers(text);
  return short.map((hit) => ({ ...spanOf(hit), office: 'US', number: hit[0].replace(',', ''), kind: '', bare: false }));
}

/** A document's own number is repeated under its barcode and at the head of each page, where it is no citation. */
function withoutRepeatsOfOwn(candidates: readonly Candidate[]): Candidate[] {
  const marked = ({ code }: Candidate): boolean => OWN_NUMBER.includes(code ?? '');
  const own = candidates.find(marked) ?? candidates[0];
  return candidates.flatMap((candidate) => {
    const repeats = patentNumber.same(candidate.value.value, own!.value.value);
    if (repeats && marked(own!) && !marked(candidate) && candidate.code !== EARLIER_PUBLICATION) return [];
    return [{ ...candidate, cues: [...candidate.cues, `as the first number:${repeats}`] }];
  });
}

export const patentNumberFinder: CandidateFinder = {
  ...patentNumber,
  find(pages, label, documentClass) {
    // Finding fields is slow, and outside patents most pages mention no patent.
    const coded = usesCodes(documentClass);
    const searched = coded ? pages : pages.filter(({ lines }) => lines.some(({ text }) => PATENT_WORD.test(text)));
    const fields = fieldsOf(searched, documentClass);
    const labels = labelsOfType(documentClass, label.type);
    const home = coded ? issuingOffice(pages, fields) : undefined;
    const separateKind = fields.map(kindIn).find(Boolean);
    const candidates: Candidate[] = [];
    for (const field of fields) {
      const { passage } = field;
      const expected = isFieldOf(field, labels);
      const found = numbersIn(field);
      const dates = found.length ? findDates(passage.text) : [];
      const parents = found.length && namesParents(field) ? parentsIn(field, dateOrderOf(home)) : [];
      let previous: (Span & { office: string }) | undefined;
      let nth = 0;
      for (const { bare, ...span } of found) {
        const printed = passage.text.slice(span.start, span.end);
        const row = passage.rows[passage.rowAt(span.start)]!;
        const listed =
          previous && LIST_GAP.test(passage.text.slice(previous.end, span.start)) ? previous.office : undefined;
        if (bare) {
          const grouped = /\d[,.] ?\d{3}[,.] ?\d{3}/.test(printed);
          const placed = expected || listed || grouped || (home && row.depth < HEAD);
          const short = span.number.length < MIN_BARE_DIGITS && !span.kind;
          if (!placed || short || MONTH_OR_CLASS.test(printed) || dates.some((date) => intersects(date, span)))
            continue;
        } else if (!isCommonOffice(span.office) && !expected && !listed && !/\d/.test(span.kind)) {
          // Anywhere else, TN 38118 is an address and SN7400 a part.
          continue;
        }
        const office = bare ? officeOfBareNumber(field, span, home, listed) : span.office;
        if (office === undefined) continue;
        const patent = bare ? (findPatentNumbers(printed, office)[0] ?? span) : span;
        previous = bare && !listed ? undefined : { ...span, office };
        const cues = [
          `bare:${bare} kind:${Boolean(patent.kind)}`,
          `home office:${home ? office === home : 'unknown'}`,
          `digits:${upTo(patent.number.length, 11)}`,
          `nth:${upTo(nth++, 3)}`,
          `opens row:${span.start === row.start} closes row:${span.end >= row.end - 1}`,
          `listed:${Boolean(listed)}`,
          `introduced as patent:${isIntroducedAsPatent(passage.text, span)}`,
        ];
        const filed = parents.findLast(({ end }) => end <= span.start)?.date;
        const value = formatPatentNumber(isOwnNumber(field) ? ownNumber(patent, printed, field, separateKind) : patent);
        const candidate = candidateIn(field, span, { value }, labels, cues);
        candidates.push({ ...(filed && { qualifiers: { date: filed } }), ...candidate });
      }
    }
    return coded ? withoutRepeatsOfOwn(candidates) : candidates;
  },
};
