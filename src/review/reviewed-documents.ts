import { randomUUID } from 'node:crypto';
import type { DocumentClass } from '../domain/document-class.js';
import type { DocumentState } from '../domain/document-graph.js';
import { FactloomError } from '../domain/errors.js';
import type { DocumentUpdate, Verdict } from '../domain/review.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { type OpenReview, openReview, applyReview } from './open-review.js';

/** A fact or a record by its id, and what the person saw. */
export interface Reference {
  id: string;
  /** The fact's value as the person saw it. */
  seen?: string;
  /** The document's review version as the person saw it. It permits overruling the decisions made up to then. */
  reviewVersion?: string;
}

export const documentOf = ({ id }: Reference): string => id.split(':')[0]!;

/** The fields that all verdicts of one new decision share. */
export const newDecision = (state: DocumentState): Omit<Verdict, 'verdict'> => ({
  class: state.class,
  decision: randomUUID(),
  decidedAt: new Date().toISOString(),
});

/** The public id of a verdict's decision. */
export const decisionId = ({ id }: DocumentState, { decision }: Verdict): string => `${id}:decision:${decision}`;
export const isDocumentDecision = (id: string): boolean => id.split(':')[1] === 'decision';

export const decisionsIn = (state: DocumentState, { rulings, recordRulings }: OpenReview): Set<string> =>
  new Set([...rulings, ...recordRulings].map((entry) => decisionId(state, entry)));

const missing = (id: string): FactloomError =>
  new FactloomError('NOT_FOUND', `There is no document "${id}". List the ids with the query "documents".`);

/** Reads and updates stored documents on behalf of decisions. Each update returns the document's id. */
export class ReviewedDocuments {
  constructor(
    readonly graph: KnowledgeGraph,
    readonly classes: readonly DocumentClass[],
    /** Collects the id of each decision that is stored. */
    private readonly decisionIds: string[] = [],
  ) {}

  classOf(state: DocumentState): DocumentClass | undefined {
    return this.classes.find(({ name }) => name === state.class);
  }

  async state(id: string): Promise<DocumentState> {
    const [state] = await this.graph.store.documentStates([id]);
    if (!state) throw missing(id);
    return state;
  }

  /** `decided` gets the document as it stands under the write lock. */
  async decide(id: string, decided: (state: DocumentState, review: OpenReview) => OpenReview): Promise<string> {
    let added: string[] = [];
    await this.revise(id, (state) => {
      const before = openReview(state);
      const [earlier, after] = [decisionsIn(state, before), decided(state, before)];
      added = [...decisionsIn(state, after)].filter((decision) => !earlier.has(decision));
      return applyReview(state.class, after);
    });
    this.decisionIds.push(...added);
    return id;
  }

  async revise(id: string, revised: (state: DocumentState) => DocumentUpdate): Promise<string> {
    if (!(await this.graph.reviseDocuments([id], revised)).length) throw missing(id);
    return id;
  }
}
