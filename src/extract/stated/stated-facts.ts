import type { DocumentClass, Label } from '../../domain/document-class.js';
import type { Fact, Value } from '../../domain/fact.js';
import { groupedBy } from '../../domain/grouped-by.js';
import { rowsOf } from '../../domain/typeset.js';
import { applicationKey } from '../../values/application-number.js';
import { roleOf } from '../../values/name-words.js';
import { patentKey } from '../../values/patent-key.js';
import { findPatentNumbers, formatPatentNumber, readPatentNumber } from '../../values/patent-number.js';
import { fixedScores } from '../calibration.js';
import { isApplication } from '../citations/description-lists.js';
import type { WholeParagraph } from './whole-paragraphs.js';

/** The confidence of a value that the office marks up, of one inferred from its place, and of an unusual number. */
export const [STATED, INFERRED, UNKNOWN_FORM] = [0.9999, 0.8, 0.5];

/** A value, with a key that all its spellings share. */
type KeyedValue = Value & { key: string; confidence?: number };

/** An international application, or a European one with its check digit. Applicants cite both among the patents. */
const APPLICATION = /PCT ?\/|^EP\D*\d{8}\.\d|^US \d\d\/\d{3},?\d{3}\b/;
/** The number that a text starts with. Words may follow it, but more digits mean that it was only partly parsed. */
const openingNumber = (text: string) =>
  findPatentNumbers(text).find(({ start, end }) => start === 0 && !/^\W*\d/.test(text.slice(end)));

function patentIn(text: string, { name }: Label): KeyedValue | undefined {
  const compact = text.replace(/[^\p{L}\d]/gu, '').toUpperCase();
  const known = readPatentNumber(text) ?? openingNumber(text);
  const patent = known ?? readPatentNumber(compact);
  const isNoPatent = APPLICATION.test(text) || (patent && /^(?:US|EP)/.test(text) && isApplication(patent, text));
  if (name === 'cited_patent' && isNoPatent) return undefined;
  if (!patent?.office)
    return /\d/.test(compact) ? { value: compact, key: compact, confidence: UNKNOWN_FORM } : undefined;
  return { value: formatPatentNumber(patent), key: patentKey(patent), ...(!known && { confidence: INFERRED }) };
}

/** Drops the titles of "Bibelhausen, Volker, Dipl.-Ing." or "Dr. Ann Lee", but not of "Dr. Ing. h.c. F. Porsche AG". */
function withoutTitles(printed: string, { role }: Label): string {
  const name = printed.replace(/,? et al\.?$/, '');
  const words = name.split(' ');
  const roles = words.map((word) => roleOf(word.replace(/,$/, '')));
  if (role !== 'inventor' && roles.some((each) => each === 'form' || each === 'trade')) return name;
  // Without its full stop, "Mag" or "Nat" may be a name. A holder "Dr. Pepper" need not be a person.
  const isTitle = (word: string, i: number): boolean =>
    roles[i] === 'academic' && /[.(]|^(?:Dr|Esq|PhD),?$/.test(word) && (role !== 'applicant' || i > 1);
  const kept = words.filter((word, i) => !isTitle(word, i)).join(' ');
  return kept.replace(/,$/, '') || name;
}

function parseField(text: string, label: Label, office?: string): KeyedValue | undefined {
  switch (label.type) {
    case 'patent-number':
      return patentIn(text, label);
    case 'application-number':
      return { value: text, key: applicationKey(office, text) };
    case 'date':
      return { value: text, date: text, key: text };
    case 'name': {
      const value = withoutTitles(text, label);
      return { value, key: value.toLowerCase().replace(/[., ]/g, '') };
    }
    default:
      return { value: text, key: text };
  }
}

/** Adds the abstract's first line as a field of its own. */
function withFirstLine(paragraph: WholeParagraph): WholeParagraph[] {
  if (paragraph.field?.label !== 'abstract') return [paragraph];
  return [paragraph, { ...paragraph, field: { label: 'abstract_first_line', ...rowsOf(paragraph.text)[0]! } }];
}

/** The facts that a file marks up, normalized in the same way as values that are read from print. */
export function statedFacts({ labels }: DocumentClass, paragraphs: readonly WholeParagraph[]): Fact[] {
  const fields = groupedBy(paragraphs.flatMap(withFirstLine), ({ field }) => field?.label);
  return labels.flatMap((label) => {
    const facts = new Map<string, Fact>();
    for (const { field, text: row, page, box } of fields.get(label.name) ?? []) {
      if (label.cardinality === 'one' && facts.size > 0) break;
      const { start, end, qualifiers, inferred } = field!;
      const text = row.slice(start, end).replace(/[\n\t]+/g, ' ');
      const parsed = parseField(text, label, qualifiers?.office);
      if (!parsed || facts.has(parsed.key)) continue;
      const { key, confidence = inferred ? INFERRED : STATED, ...value } = parsed;
      const captionEnd = start - ': '.length;
      facts.set(key, {
        label: label.name,
        ...value,
        text,
        ...fixedScores(confidence),
        rank: facts.size + 1,
        status: 'accepted',
        page,
        box: box(start, end),
        ...(label.entity && { entityType: label.entity }),
        ...(qualifiers && { qualifiers }),
        ...(start > 0 && { evidence: { text: row.slice(0, captionEnd), box: box(0, captionEnd) } }),
      });
    }
    return [...facts.values()];
  });
}
