import { setTimeout as sleep } from 'node:timers/promises';
import type { LinkTransaction } from '../domain/link-transaction.js';
import { RULE_VERSIONS } from '../domain/rule-versions.js';
import { relinkByCurrentRules } from '../link/linker.js';
import type { KnowledgeGraph } from './knowledge-graph.js';

/** A batch holds the write lock for about a second, and is the most work that a kill can lose. */
const DOCUMENTS_PER_BATCH = 200;
/** Long enough for a writer in another process, which polls for the lock, to get its turn. */
const PAUSE_MS = 10;

/**
 * `done` holds the spellings that earlier batches linked, so that a common company is not linked again in every batch.
 */
async function relinkBatch(graph: KnowledgeGraph, transaction: LinkTransaction, done: Set<string>): Promise<void> {
  // Read under the lock, since another process may be doing the same work.
  const states = await transaction.documentStates(await transaction.outdatedDocuments('linking', DOCUMENTS_PER_BATCH));
  const [unchanged, spellings]: [string[], string[]] = [[], []];
  for (const state of states) {
    const versions = { ...state.versions!, linking: RULE_VERSIONS.linking };
    const isUnchanged = graph.isLinkedAsDeclared(state);
    if (isUnchanged) unchanged.push(state.id);
    const { mentions } = isUnchanged ? state : await graph.relink(transaction, { ...state, versions });
    spellings.push(...mentions.map(({ spelling }) => spelling).filter((id) => !done.has(id)));
  }
  await transaction.markLinked(unchanged);
  // The same spellings may now make other entities.
  const stored = await transaction.spellings(spellings);
  await relinkByCurrentRules(transaction, graph.aliases, stored);
  for (const { id, documents } of stored) if (documents > 1) done.add(id);
}

/**
 * Relinks the documents that older rules linked. Each batch is one transaction that also raises their versions, so the
 * next process to open the graph continues where a killed one stopped.
 */
export async function relinkOutdatedDocuments(graph: KnowledgeGraph): Promise<void> {
  const { store } = graph;
  const done = new Set<string>();
  while ((await store.outdatedDocuments('linking', 1)).length > 0) {
    await store.write((transaction) => relinkBatch(graph, transaction, done));
    await sleep(PAUSE_MS);
  }
}
