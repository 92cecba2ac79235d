import type { DocumentClass } from '../domain/document-class.js';
import type { RawPage } from '../domain/page.js';
import { factPages } from '../extract/documents/later-pages.js';
import type { Example } from './example-encoder.js';
import { decidedRows } from './key-examples.js';
import { recordVerdictsInForce } from '../review/record-verdicts.js';
import { truthWithDecisions } from './reviewed-truth.js';
import type { GraphReader } from '../graph/graph-store.js';
import { upgradedPages } from '../pipeline/upgrade-pages.js';
import type { Position } from '../graph/queries.js';

export interface TrainingData {
  /** The given examples, and the other documents of the class on which a person has decided something. */
  examples: Example[];
  /** How many of them carry decisions. */
  reviewed: number;
  /** The first pages of documents that a person has put in another class, or in none. */
  counterexamples: RawPage[];
}

const DOCUMENTS_A_BATCH = 50;

/** Adds people's decisions to a class's examples. Where a truth file and a decision differ, the decision holds. */
export async function withDecisions(
  store: GraphReader,
  documentClass: DocumentClass,
  given: readonly Example[],
): Promise<TrainingData> {
  const examples = new Map(given.map((example) => [example.id, example]));
  const counterexamples: RawPage[] = [];
  let reviewed = 0;
  for (let after: Position | undefined, more = true; more;) {
    const { items, hasMore } = await store.findDocuments({ reviewed: true }, { first: DOCUMENTS_A_BATCH, after });
    [after, more] = [items.at(-1)?.position, hasMore];
    for (const state of await store.documentStates(items.map(({ item }) => item.id))) {
      const { id, name, class: className, review } = state;
      const isMember = className === documentClass.name;
      // A decision on a handwritten mention does not confirm the class that the model guessed.
      const hasDecision =
        isMember && review?.rulings.some(({ fact }) => documentClass.labels.some((label) => label.name === fact.label));
      // Only an extension learns keys.
      const rows =
        isMember && documentClass.base
          ? decidedRows(recordVerdictsInForce(review?.recordRulings ?? [], className).values())
          : [];
      if (!review || (!hasDecision && !rows.length && review.class === undefined)) continue;
      const pages = factPages(documentClass, upgradedPages(state, (await store.pagesOf([id]))[0]!));
      if (!isMember) {
        examples.delete(id);
        counterexamples.push(...pages.slice(0, 1));
        continue;
      }
      const known = examples.get(id);
      // Two stored documents may share a name.
      examples.set(id, {
        ...known,
        id,
        name: known?.name ?? `${name} (${id.slice(0, 8)})`,
        pages,
        truth: truthWithDecisions(review, documentClass, known?.truth),
        decidedRows: rows,
      });
      reviewed++;
    }
  }
  return { examples: [...examples.values()], reviewed, counterexamples };
}
