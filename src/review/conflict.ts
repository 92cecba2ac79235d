import { type DocumentState, factKey } from '../domain/document-graph.js';
import { FactloomError } from '../domain/errors.js';
import { type DocumentRecord, recordKey } from '../domain/record.js';
import { reviewVersionOf } from './open-review.js';

/** What a conflict is about: the facts of a label, a record, or only the document's class. */
export interface Subject {
  label?: string;
  record?: DocumentRecord;
}

/** The error for a decision made on an outdated view. It carries the current state. */
export function conflict(state: DocumentState, message: string, { label, record }: Subject = {}): FactloomError {
  const facts = state.facts
    .filter((fact) => fact.label === label)
    .map((fact) => ({
      id: `${state.id}:${factKey(fact)}`,
      label,
      value: fact.value,
      status: fact.status.toUpperCase(),
    }));
  const present = {
    reviewVersion: reviewVersionOf(state),
    class: state.class,
    ...(label !== undefined && { facts }),
    ...(record && {
      record: { id: `${state.id}:${recordKey(record)}`, status: record.status.toUpperCase(), columns: record.columns },
    }),
  };
  return new FactloomError('CONFLICT', message, { present });
}

/** Throws unless `reviewVersion` shows that the caller has seen the decision that they are about to overrule. */
export function checkSeen(
  state: DocumentState,
  reviewVersion: string | undefined,
  decided: string,
  subject: Subject,
): void {
  if (reviewVersion === reviewVersionOf(state)) return;
  const remedy =
    reviewVersion === undefined
      ? 'To change that, undo it first, or pass the document’s present "reviewVersion".'
      : 'Look at the document again.';
  throw conflict(state, `${decided} ${remedy}`, subject);
}

/** For an undo or a change of class: `reviewVersion` is optional, but must be current if given. */
export function checkUnchanged(state: DocumentState, reviewVersion: string | undefined, subject: Subject = {}): void {
  if (reviewVersion !== undefined)
    checkSeen(state, reviewVersion, 'Someone has just decided on this document.', subject);
}
