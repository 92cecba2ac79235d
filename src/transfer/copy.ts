import type { DocumentGraph } from '../domain/document-graph.js';
import { FactloomError } from '../domain/errors.js';
import type { GraphStore, GraphView } from '../graph/graph-store.js';

export interface CopySummary {
  documents: number;
  entities: number;
}

export type OnDocuments = (documents: readonly DocumentGraph[]) => void;

const otherGraphError = (): FactloomError =>
  new FactloomError(
    'BAD_INPUT',
    'The store to copy to holds another graph, and was left untouched. Copy to an empty one, or ingest the documents into it.',
  );

/** Throws unless every spelling and decision in the target is also in the source, as after an interrupted copy. */
async function checkTargetIsSubset(source: GraphView, target: GraphView): Promise<void> {
  for await (const clusters of target.allClusters()) {
    const entityBySpelling = new Map(
      clusters.flatMap(({ entity, spellings }) => spellings.map(({ id }) => [id, entity.id] as const)),
    );
    const same = (await source.spellings([...entityBySpelling.keys()])).filter(
      ({ id, entity }) => entityBySpelling.get(id) === entity,
    );
    if (same.length < entityBySpelling.size) throw otherGraphError();
  }
  // Copying only adds, so a decision that the source has undone, or never had, would survive in the target.
  for await (const decisions of target.allDecisions()) {
    if ((await source.decisions(decisions.map(({ id }) => id))).length < decisions.length) throw otherGraphError();
  }
}

async function copyBatches(source: GraphView, target: GraphStore, onDocuments?: OnDocuments): Promise<CopySummary> {
  await checkTargetIsSubset(source, target);
  const copied = { documents: 0, entities: 0 };
  for await (const clusters of source.allClusters()) {
    await target.write((transaction) => transaction.regroup(clusters));
    copied.entities += clusters.length;
  }
  for await (const batch of source.allDecisions()) await target.write((transaction) => transaction.putDecisions(batch));
  const successions = await source.successionLinks();
  await target.write((transaction) => transaction.putSuccessionLinks(successions));
  for await (const batch of source.allSuggestions())
    await target.write((transaction) => transaction.putSuggestions(batch));
  for await (const batch of source.allRedirects()) await target.write((transaction) => transaction.putRedirects(batch));
  for await (const documents of source.allDocuments()) {
    await target.write((transaction) => transaction.addDocuments(documents));
    copied.documents += documents.length;
    onDocuments?.(documents);
  }
  return copied;
}

/**
 * Copies a snapshot of a graph with its ids and decisions. Nothing is extracted or linked again. The target must be
 * empty or hold part of the same graph, so an interrupted copy is finished by running it again.
 */
export async function copyGraph(
  source: GraphStore,
  target: GraphStore,
  onDocuments?: OnDocuments,
): Promise<CopySummary> {
  const snapshot = await source.snapshot();
  return copyBatches(snapshot, target, onDocuments).finally(() => snapshot.release());
}
