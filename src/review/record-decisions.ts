import { isDeepStrictEqual } from 'node:util';
import type { DocumentState } from '../domain/document-graph.js';
import { badInput, FactloomError } from '../domain/errors.js';
import { type DocumentRecord, keysOf, recordKey } from '../domain/record.js';
import type { Verdict } from '../domain/review.js';
import { correctedRecord, type GivenColumn } from '../extract/records/corrected-record.js';
import { checkSeen, checkUnchanged } from './conflict.js';
import { recordVerdictsInForce } from './record-verdicts.js';
import { documentOf, newDecision, type Reference, type ReviewedDocuments } from './reviewed-documents.js';

function recordIn(state: DocumentState, { id }: Reference): DocumentRecord {
  const record = state.records?.find((each) => `${state.id}:${recordKey(each)}` === id);
  if (record) return record;
  throw new FactloomError('NOT_FOUND', `There is no record "${id}". List its document's records again.`);
}

function keyChanges(before: DocumentRecord, after: DocumentRecord): Record<string, boolean> {
  const [had, has] = [keysOf(before), keysOf(after)];
  const changed = [...had, ...has].filter((key) => had.includes(key) !== has.includes(key));
  return Object.fromEntries(changed.map((key) => [key, has.includes(key)]));
}

/** Applies decisions on records. Each method returns the id of the document. */
export class RecordDecisions {
  constructor(private readonly documents: ReviewedDocuments) {}

  setVerdict(reference: Reference, verdict: Verdict['verdict']): Promise<string> {
    return this.decide(reference, verdict, (record) => record);
  }

  /** Confirms a record with other values in some of its columns. It keeps its id. */
  correct(reference: Reference, columns: readonly GivenColumn[]): Promise<string> {
    return this.decide(reference, 'confirmed', (record, state) => {
      const documentClass = this.documents.classOf(state);
      const kind = documentClass?.records?.find(({ name }) => name === record.kind);
      if (!kind) throw badInput(`The class ${state.class} no longer has ${record.kind}. Run "factloom reextract".`);
      return correctedRecord(record, columns, kind, documentClass!.dates);
    });
  }

  /** Undoes the latest decision on a record. The one before it holds again. */
  reset(reference: Reference): Promise<string> {
    return this.documents.decide(documentOf(reference), (state, review) => {
      const record = recordIn(state, reference);
      checkUnchanged(state, reference.reviewVersion, { record });
      const latest = recordVerdictsInForce(review.recordRulings, state.class).get(recordKey(record));
      return { ...review, recordRulings: review.recordRulings.filter((entry) => entry !== latest) };
    });
  }

  private decide(
    reference: Reference,
    verdict: Verdict['verdict'],
    changed: (record: DocumentRecord, state: DocumentState) => DocumentRecord,
  ): Promise<string> {
    return this.documents.decide(documentOf(reference), (state, review) => {
      const before = recordIn(state, reference);
      const record = changed(before, state);
      const isSame = isDeepStrictEqual(record.columns, before.columns);
      const original = review.extractedRecords.find((each) => recordKey(each) === recordKey(before));
      // A caller with an outdated view means to confirm the model's columns, not someone else's correction.
      const isCorrected = !!original && !isDeepStrictEqual({ ...original.columns }, { ...before.columns });
      const isRepeated = before.status === verdict && isSame;
      const meansOriginal = verdict === 'confirmed' && isCorrected && record === before;
      if (before.status !== 'accepted' && (!isRepeated || meansOriginal)) {
        const decided = `Someone has already ${before.status === 'confirmed' && isCorrected ? 'corrected' : before.status} that record.`;
        checkSeen(state, reference.reviewVersion, decided, { record: before });
      }
      if (isRepeated) return review;
      const earlier = recordVerdictsInForce(review.recordRulings, state.class).get(recordKey(before));
      const correctedKeys = { ...earlier?.correctedKeys, ...keyChanges(before, record) };
      const entry = {
        ...newDecision(state),
        verdict,
        record,
        ...(Object.keys(correctedKeys).length > 0 && { correctedKeys }),
      };
      return { ...review, recordRulings: [...review.recordRulings, entry] };
    });
  }
}
