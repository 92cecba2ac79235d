import type { DocumentClass, Label } from '../../domain/document-class.js';
import type { Value } from '../../domain/fact.js';
import { memoizedByObject } from '../../domain/memoize.js';
import type { Span } from '../../values/span.js';
import type { Candidate, Phrase } from '../candidate.js';
import { upTo } from '../features/cues.js';
import { hasCode } from './field-opening.js';
import type { Field } from './fields.js';
import { OLD_HEADING } from './old-heading/heading-fields.js';

/** How many characters of each neighbour are kept. Only the words nearest to the value matter. */
const [CAPTION_REACH, HEADER_REACH, AFTER_REACH] = [48, 60, 24];
/** The white space, in type heights, that separates two paragraphs, and two regions of a page. */
export const [PARAGRAPH_GAP, REGION_GAP] = [0.8, 2.6];

export const gapName = (gap: number): string => (gap > REGION_GAP ? 'wide' : gap > PARAGRAPH_GAP ? 'blank' : 'none');

export const labelsOfType = ({ labels }: DocumentClass, type: string): Label[] =>
  labels.filter((label) => label.type === type);

/** Whether a field's code or caption belongs to one of these labels. */
export const isFieldOf = ({ codes, named }: Field, labels: readonly Label[]): boolean =>
  labels.some((label) => named.includes(label) || hasCode(label, codes));

/** A stray numeral or two may pass for a code on a page that has none. */
const MIN_CODES = 3;

/** Whether a document marks its fields by codes, legible or not. Where it does not, any text may be a value. */
export const isCoded = (fields: readonly Field[]): boolean =>
  fields.some(({ cues }) => cues.includes(OLD_HEADING)) ||
  fields.filter(
    ({ codes, named, cues }) =>
      (codes.length && cues.includes('mark:bracketed')) || (named.length && !cues.includes('mark:none')),
  ).length >= MIN_CODES;

/** For each row, the widest white space between it and the first row of the field's value. */
const widestGapsOf = memoizedByObject(({ passage, body }: Field) => {
  const first = passage.rowAt(body);
  let widest = 0;
  return passage.rows.map(({ gap }, i) => (widest = i > first ? Math.max(widest, gap) : 0));
});

/** Makes a candidate of a span of a field, with its neighbours and position cues. It may serve any of `labels`. */
export function candidateIn(
  field: Field,
  span: Span,
  value: Value,
  labels: readonly Label[],
  cues: string[],
): Candidate {
  const { passage, page, body, heading, codes } = field;
  const row = passage.rowAt(span.start);
  const [above, { start }, last] = [passage.rows[row - 1], passage.rows[row]!, passage.rows[passage.rowAt(span.end)]!];
  const phrase = (from: number, to: number): Phrase | undefined =>
    from < to ? passage.phrase({ start: from, end: to }) : undefined;
  const leads = span.start <= body;
  return {
    ...passage.phrase(span),
    value,
    page,
    neighbours: {
      caption: leads ? heading : phrase(Math.max(start, span.start - CAPTION_REACH), span.start),
      header: above && phrase(above.start, Math.min(above.end, above.start + HEADER_REACH)),
      section: heading,
      after: phrase(span.end, Math.min(last.end, span.end + AFTER_REACH)),
    },
    code: labels.flatMap((label) => label.codes).find((code) => codes.includes(code)) ?? codes[0],
    cues: [
      ...field.cues,
      ...codes.map((code) => `code:${code}`),
      `leads:${leads}`,
      `row:${upTo(Math.max(0, row - passage.rowAt(body)), 4)}`,
      `gap:${gapName(widestGapsOf(field)[row]!)}`,
      ...cues,
    ],
  };
}
