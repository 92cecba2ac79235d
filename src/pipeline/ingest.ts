import { setTimeout as sleep } from 'node:timers/promises';
import { siblingIds } from '../domain/origin.js';
import { nameOf } from '../ingest/file-names.js';
import type { GraphReader } from '../graph/graph-store.js';
import { isOfficeFile } from '../ingest/formats/office/signatures.js';
import { identify } from './files.js';
import { ingestOfficeFile } from './ingest-office-file.js';
import type { KnowledgeGraph } from './knowledge-graph.js';
import { originalKey, storeOriginal } from './originals.js';
import { type Ingested, unreadablePages } from './outcomes.js';
import type { Retry } from './retry.js';
import type { FileOptions, Pipeline } from './pipeline.js';
import type { FileStore } from './file-store.js';

export interface Ingestion {
  pipeline: Pipeline;
  graph: KnowledgeGraph;
  files: FileStore;
}

export interface IngestOptions extends FileOptions {
  /** Runs each step that an outage can interrupt. Without it, an outage fails the file. */
  retry?: Retry;
  /** Called before anything is stored, which it can prevent by throwing. `count` is given for an office's file. */
  beforeWriting?(unreadable: Ingested['unreadable'], count?: number): Promise<void>;
}

/** What the graph holds of a file whose first document it has. The others may have been deleted. */
export async function storedFile(
  store: GraphReader,
  hash: string,
): Promise<{ ids: string[]; isWhole: boolean } | undefined> {
  const [first] = await store.documents([hash]);
  if (!first) return undefined;
  const ids = siblingIds(first);
  return { ids, isWhole: ids.length === 1 || (await store.documents(ids)).every(Boolean) };
}

/** A graph that is down can take many seconds to say so, and an upload must not wait for it. */
const LOOKUP_MS = 250;

/** Whether `ingestFile` would have nothing to do: the file's documents and its original are stored. False if in doubt. */
export async function isIngested({ store, files, sharing }: KnowledgeGraph, hash: string): Promise<boolean> {
  async function lookUp(): Promise<boolean> {
    if (!files || !(await storedFile(store, hash))?.isWhole) return false;
    await sharing?.hold(hash);
    return files.has(originalKey(hash));
  }
  return Promise.race([lookUp().catch(() => false), sleep(LOOKUP_MS, false, { ref: false })]);
}

export const ingested = (ids: string[], added: boolean, unreadable: Ingested['unreadable'] = []): Ingested => ({
  id: ids[0]!,
  ...(ids.length > 1 && { documents: ids }),
  added,
  unreadable,
});

/** Reads one file into the graph. The original is durable before the graph names it; a failure leaves neither. */
export async function ingestFile(
  { pipeline, graph, files }: Ingestion,
  path: string,
  { name = nameOf(path), retry = (step) => step(), beforeWriting, ...options }: IngestOptions = {},
): Promise<Ingested> {
  const file = await identify(path, name);
  const { id } = file;
  const keepOriginal = () => retry(() => Promise.all([graph.sharing?.hold(id), storeOriginal(files, file)]));
  const stored = await retry(() => storedFile(graph.store, id));
  if (stored?.isWhole) {
    // A shared Neo4j may have got the document from a machine with another data folder.
    await keepOriginal();
    return ingested(stored.ids, false);
  }

  if (isOfficeFile(file))
    return ingestOfficeFile({ pipeline, graph, files }, file, {
      ...options,
      name,
      retry,
      beforeWriting,
      keepOriginal,
    });

  const documents = await pipeline.extractIdentified(file, { name, ...options });
  // With other classes a file may divide otherwise, and its documents would then overlap those that are stored.
  if (stored && stored.ids.length !== documents.length) return ingested(stored.ids, false);
  const unreadable = unreadablePages(documents);
  await beforeWriting?.(unreadable);
  await keepOriginal();
  let tries = 0;
  const add = async (): Promise<boolean> =>
    documents.length > 1 ? (await graph.addDocuments(documents)).includes(true) : graph.addDocument(documents[0]!);
  const isNew = await retry(() => (tries++, add())).catch(async (error) => {
    // Where the store cannot say, the write may have gone through, and the original stays.
    await graph.dropOriginal(id, documents[0]!.origin).catch(() => undefined);
    throw error;
  });
  // A deletion or a failure of the same bytes may have taken the original before the graph named it.
  await keepOriginal();
  // A write whose answer was lost may have gone through, and the next try then finds the document there.
  return ingested(siblingIds(documents[0]!), isNew || tries > 1, unreadable);
}
