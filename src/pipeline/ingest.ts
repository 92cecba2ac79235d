import { basename } from 'node:path';
import type { RawPage } from '../domain/page.js';
import { identify } from './files.js';
import type { KnowledgeGraph } from './knowledge-graph.js';
import { removeOriginal, storeOriginal } from './originals.js';
import { inOrder, type Outcome } from './outcomes.js';
import type { Pipeline } from './pipeline.js';

export interface Ingested {
  id: string;
  /** False where the graph held these bytes already, under whatever name. */
  added: boolean;
  /** The pages that were stored with an error in place of their text. */
  unreadable: Pick<RawPage, 'number' | 'error'>[];
}

export interface Ingestion {
  pipeline: Pipeline;
  graph: KnowledgeGraph;
  /** The data folder, which takes the originals. */
  data: string;
}

/** Reads one file into the graph. The original is safe on disk before the graph names it; a failure leaves neither. */
export async function ingestFile(
  { pipeline, graph, data }: Ingestion,
  path: string,
  name = basename(path),
): Promise<Ingested> {
  const file = await identify(path, name);
  const isStored = async (): Promise<boolean> => Boolean((await graph.store.documents([file.id]))[0]);
  const document = (await isStored()) ? undefined : await pipeline.extractIdentified(file);
  // Also for a stored document: a shared Neo4j may have got it from another machine.
  await storeOriginal(data, file);
  if (!document) return { id: file.id, added: false, unreadable: [] };

  try {
    const added = await graph.addDocument({ ...document, name });
    const unreadable = document.pages.filter((page) => page.error).map(({ number, error }) => ({ number, error }));
    return { id: file.id, added, unreadable };
  } catch (error) {
    // Where the store cannot say, the write may have gone through, and the original stays.
    if (!(await isStored().catch(() => true))) await removeOriginal(data, file.id);
    throw error;
  }
}

export const ingestAll = (ingestion: Ingestion, files: Iterable<string>): AsyncGenerator<Outcome<Ingested>> =>
  inOrder(files, ingestion.pipeline.capacity, (file) => ingestFile(ingestion, file));
