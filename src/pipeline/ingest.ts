import { setTimeout as sleep } from 'node:timers/promises';
import { siblingIds } from '../domain/origin.js';
import { displayNameOf } from '../ingest/file-names.js';
import type { GraphReader } from '../graph/graph-store.js';
import { isOfficeFile } from '../ingest/formats/office/signatures.js';
import { identify } from './files.js';
import { ingestOfficeFile } from './ingest-office-file.js';
import type { KnowledgeGraph } from './knowledge-graph.js';
import { originalKey, storeOriginal } from './originals.js';
import { countWithoutClass, type Ingested, unreadablePages } from './outcomes.js';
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
  /** Called before anything is stored, and can prevent that by throwing. `count` is given for an office file. */
  beforeWriting?(unreadable: Ingested['unreadable'], count?: number): Promise<void>;
}

/** The ids of a file's documents, if the graph has its first. `isWhole` is false if some of the others are missing. */
export async function storedFile(
  store: GraphReader,
  hash: string,
): Promise<{ ids: string[]; isWhole: boolean; withoutClass: number } | undefined> {
  const [first] = await store.documents([hash]);
  if (!first) return undefined;
  const ids = siblingIds(first);
  const documents = ids.length === 1 ? [first] : await store.documents(ids);
  return { ids, isWhole: documents.every(Boolean), withoutClass: countWithoutClass(documents) };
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

export const ingested = (
  ids: string[],
  added: boolean,
  unreadable: Ingested['unreadable'] = [],
  withoutClass = 0,
): Ingested => ({
  id: ids[0]!,
  ...(ids.length > 1 && { documents: ids }),
  added,
  unreadable,
  ...(added && withoutClass > 0 && { withoutClass }),
});

/** Reads one file into the graph. The original is durable before the graph refers to it. A failure stores neither. */
export async function ingestFile(
  { pipeline, graph, files }: Ingestion,
  path: string,
  { name = displayNameOf(path), retry = (step) => step(), beforeWriting, ...options }: IngestOptions = {},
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

  const officeOptions = { ...options, name, retry, beforeWriting, keepOriginal };
  if (isOfficeFile(file)) return ingestOfficeFile({ pipeline, graph, files }, file, officeOptions);

  const documents = await pipeline.extractIdentified(file, { name, ...options });
  // With other classes a file may split differently, and its documents would then overlap the stored ones.
  if (stored && stored.ids.length !== documents.length) return ingested(stored.ids, false);
  const unreadable = unreadablePages(documents);
  await beforeWriting?.(unreadable);
  await keepOriginal();
  let tries = 0;
  const add = async (): Promise<boolean> =>
    documents.length > 1 ? (await graph.addDocuments(documents)).includes(true) : graph.addDocument(documents[0]!);
  const isNew = await retry(() => (tries++, add())).catch(async (error) => {
    // If the store cannot answer, the write may have gone through, so the original stays.
    await graph.dropOriginal(id, documents[0]!.origin).catch(() => undefined);
    throw error;
  });
  // A concurrent deletion or failure of the same file may have removed the original before the graph referred to it.
  await keepOriginal();
  // If a retried write finds the document stored, the first try went through and only its answer was lost.
  return ingested(siblingIds(documents[0]!), isNew || tries > 1, unreadable, countWithoutClass(documents));
}
