import { badInput, FactloomError } from '../domain/errors.js';
import { recordKey } from '../domain/record.js';
import type { Verdict } from '../domain/review.js';
import { conflict } from './conflict.js';
import { decisionId, decisionsIn, documentOf, type ReviewedDocuments } from './reviewed-documents.js';
import { overrules } from './fact-verdicts.js';

/** Undoes some decisions on one document's facts and records, all or none. What they had overruled applies again. */
export async function undoDecisions(documents: ReviewedDocuments, ids: readonly string[]): Promise<string> {
  const [document, other] = new Set(ids.map((id) => documentOf({ id })));
  if (other !== undefined) throw badInput('These decisions are on several documents. Undo those of each on their own.');
  return documents.decide(document!, (state, review) => {
    const isUndone = (entry: Verdict): boolean => ids.includes(decisionId(state, entry));
    const known = decisionsIn(state, review);
    if (!ids.every((id) => known.has(id))) throw new FactloomError('NOT_FOUND', 'That decision is undone already.');

    function without<V extends Verdict>(verdicts: V[], replaces: (later: V, own: V) => boolean) {
      const isBuiltOn = (own: V, i: number): boolean =>
        isUndone(own) &&
        verdicts.slice(i + 1).some((later) => !isUndone(later) && later.class === own.class && replaces(later, own));
      if (verdicts.some(isBuiltOn)) throw conflict(state, 'A later decision has replaced this one. Undo that first.');
      return verdicts.filter((entry) => !isUndone(entry));
    }
    return {
      ...review,
      rulings: without(review.rulings, overrules),
      recordRulings: without(review.recordRulings, (later, own) => recordKey(later.record) === recordKey(own.record)),
    };
  });
}
