import { createHash } from 'node:crypto';
import type { DocumentState } from '../domain/document-graph.js';
import type { Fact } from '../domain/fact.js';
import { type DocumentRecord, recordKey } from '../domain/record.js';
import type { RecordVerdict, Review, DocumentUpdate, FactVerdict, Verdict } from '../domain/review.js';
import { isTextMention } from '../domain/text-mentions.js';
import { recordVerdictsInForce, applyRecordVerdicts, withRecordIds } from './record-verdicts.js';
import { respelling } from './respelling.js';
import { applyFactVerdicts, isMention, verdictsFor, verdictsInForce, sameFact, withFactIds } from './fact-verdicts.js';
import { numbered, serialOf } from './serials.js';

/** A review being edited. It has all the model's records, whereas a stored review has only those with a verdict. */
export interface OpenReview extends Review {
  recordRulings: RecordVerdict[];
  extractedRecords: DocumentRecord[];
}

/** Format 1 did not mark corrections. Their two verdicts were written at most this far apart; two calls took longer. */
const SAME_CALL_MILLISECONDS = 2;

const completesCorrection = (entry: FactVerdict, before: FactVerdict | undefined): before is FactVerdict =>
  entry.verdict === 'confirmed' &&
  before?.verdict === 'rejected' &&
  before.fact.label === entry.fact.label &&
  Date.parse(entry.decidedAt) - Date.parse(before.decidedAt) <= SAME_CALL_MILLISECONDS;

/** Gives verdicts stored in format 1 a decision id, and gives their facts their current ids. */
function upgraded(verdicts: readonly FactVerdict[], { class: className, facts }: DocumentState): FactVerdict[] {
  const applying = new Set(verdictsFor(verdicts, className));
  return verdicts.map((entry, i) => {
    if (entry.decision) return entry;
    const shown = applying.has(entry) ? facts.find((fact) => sameFact(entry.fact, fact)) : undefined;
    const fact = shown ? numbered(entry.fact, serialOf(shown)) : entry.fact;
    const before = verdicts[i - 1];
    return completesCorrection(entry, before)
      ? { ...entry, fact: { ...fact, replaces: before.fact.value }, decision: `${i - 1} ${before.decidedAt}` }
      : { ...entry, fact, decision: `${i} ${entry.decidedAt}` };
  });
}

export function openReview(state: DocumentState): OpenReview {
  const { facts, records = [], review = { rulings: [], extracted: facts } } = state;
  const originals = new Map(review.extractedRecords?.map((record) => [recordKey(record), record]));
  return {
    ...review,
    rulings: upgraded(review.rulings, state),
    recordRulings: review.recordRulings ?? [],
    extractedRecords: records.flatMap((record) =>
      record.status === 'accepted' ? record : (originals.get(recordKey(record)) ?? []),
    ),
  };
}

/** Applies a review to a document of the given class. A review with no decisions is dropped. */
export function applyReview(
  className: string | null,
  { recordRulings, extractedRecords, ...rest }: OpenReview,
): DocumentUpdate {
  const onRecords = recordVerdictsInForce(recordRulings, className);
  const decidedRecords = extractedRecords.filter((record) => onRecords.has(recordKey(record)));
  const review = { ...rest, ...(recordRulings.length > 0 && { recordRulings, extractedRecords: decidedRecords }) };
  const records = applyRecordVerdicts(extractedRecords, onRecords);
  return {
    class: className,
    facts: applyFactVerdicts(rest.extracted, verdictsInForce(rest.rulings, className)),
    records: records.length > 0 ? records : undefined,
    review: rest.rulings.length + recordRulings.length > 0 || rest.class !== undefined ? review : undefined,
  };
}

/**
 * Replaces the model's facts and records in a review. Those that were there before keep their ids. Handwritten mentions
 * change only if the pages were `readAgain`.
 */
export function withExtraction(
  review: OpenReview,
  found: { class: string | null; facts: readonly Fact[]; records?: readonly DocumentRecord[] },
  readAgain = false,
): OpenReview {
  const isNew = (fact: Fact): boolean => readAgain || !isMention(fact) || isTextMention(fact);
  const facts = found.facts.filter(isNew);
  const respelled = respelling(review.extracted, facts);
  const verdicts = review.rulings.map((entry) =>
    entry.class === found.class ? { ...entry, fact: respelled(entry.fact) } : entry,
  );
  const earlier = [...review.extracted.map(respelled), ...verdictsFor(verdicts, found.class).map(({ fact }) => fact)];
  const decidedRecords = review.recordRulings.flatMap((entry) => (entry.class === found.class ? entry.record : []));
  return {
    ...review,
    rulings: verdicts,
    extracted: [...withFactIds(earlier, facts), ...review.extracted.filter((fact) => !isNew(fact))],
    extractedRecords: withRecordIds(review.extractedRecords, decidedRecords, found.records ?? []),
  };
}

/** Identifies a verdict by its decision id, or in format 1 by its time, so that `upgraded` keeps the review version. */
const versionKeyOf = ({ decidedAt, decision = decidedAt }: Verdict): string =>
  decision.endsWith(decidedAt) ? decidedAt : decision;

/** Changes with every decision on a document and every undo, and with nothing else. */
export function reviewVersionOf({ review }: Pick<DocumentState, 'review'>): string {
  const verdicts = [...(review?.rulings ?? []), ...(review?.recordRulings ?? [])];
  const decided = [review?.class === undefined ? [] : [review.class], verdicts.map(versionKeyOf)];
  return createHash('sha256').update(JSON.stringify(decided)).digest('hex').slice(0, 16);
}
