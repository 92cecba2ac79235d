import type { DocumentClass, Label } from '../../domain/document-class.js';
import type { Fact, Value } from '../../domain/fact.js';
import { groupedBy } from '../../domain/grouped-by.js';
import { rowsOf } from '../../domain/typeset.js';
import { applicationKey } from '../../values/application-number.js';
import { roleOf } from '../../values/name-words.js';
import { patentKey } from '../../values/patent-key.js';
import { findPatentNumbers, formatPatentNumber, readPatentNumber } from '../../values/patent-number.js';
import { ruledScores } from '../calibration.js';
import { isApplication } from '../citations/description-lists.js';
import type { WholeParagraph } from './whole-paragraphs.js';

/** The chances of a value that the office states, of one that its place suggests, and of a number in no known form. */
export const [STATED, INFERRED, UNKNOWN_FORM] = [0.9999, 0.8, 0.5];

/** A value, with what all its spellings share. */
type Reading = Value & { key: string; chance?: number };

/** An international application, or a European one with its check digit. Applicants cite both among the patents. */
const APPLICATION = /PCT ?\/|^EP\D*\d{8}\.\d|^US \d\d\/\d{3},?\d{3}\b/;
/** Words may follow a number, but more digits show that only a part of it was understood. */
const openingNumber = (text: string) =>
  findPatentNumbers(text).find(({ start, end }) => start === 0 && !/^\W*\d/.test(text.slice(end)));

function patentIn(text: string, { name }: Label): Reading | undefined {
  const compact = text.replace(/[^\p{L}\d]/gu, '').toUpperCase();
  const known = readPatentNumber(text) ?? openingNumber(text);
  const patent = known ?? readPatentNumber(compact);
  const isNoPatent = APPLICATION.test(text) || (patent && /^(?:US|EP)/.test(text) && isApplication(patent, text));
  if (name === 'cited_patent' && isNoPatent) return undefined;
  if (!patent?.office) return /\d/.test(compact) ? { value: compact, key: compact, chance: UNKNOWN_FORM } : undefined;
  return { value: formatPatentNumber(patent), key: patentKey(patent), ...(!known && { chance: INFERRED }) };
}

/** "Bibelhausen, Volker, Dipl.-Ing." and "Dr. Ann Lee, Esq." have titles. "Dr. Ing. h.c. F. Porsche AG" is a company. */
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

function readingOf(text: string, label: Label, office?: string): Reading | undefined {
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

/** The abstract as it is typeset has a first line too. */
function withFirstLine(paragraph: WholeParagraph): WholeParagraph[] {
  if (paragraph.field?.label !== 'abstract') return [paragraph];
  return [paragraph, { ...paragraph, field: { label: 'abstract_first_line', ...rowsOf(paragraph.text)[0]! } }];
}

/** The facts that a file states, in the forms that the same values have when they are read from print. */
export function statedFacts({ labels }: DocumentClass, paragraphs: readonly WholeParagraph[]): Fact[] {
  const fields = groupedBy(paragraphs.flatMap(withFirstLine), ({ field }) => field?.label);
  return labels.flatMap((label) => {
    const facts = new Map<string, Fact>();
    for (const { field, text: row, page, box } of fields.get(label.name) ?? []) {
      if (label.cardinality === 'one' && facts.size > 0) break;
      const { start, end, qualifiers, inferred } = field!;
      const text = row.slice(start, end).replace(/[\n\t]+/g, ' ');
      const reading = readingOf(text, label, qualifiers?.office);
      if (!reading || facts.has(reading.key)) continue;
      const { key, chance = inferred ? INFERRED : STATED, ...value } = reading;
      const captionEnd = start - ': '.length;
      facts.set(key, {
        label: label.name,
        ...value,
        text,
        ...ruledScores(chance),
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
