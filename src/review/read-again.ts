import type { DocumentGraph, StoredPage } from '../domain/document-graph.js';
import { FactloomError, reportOf } from '../domain/errors.js';
import { documentId, documentName, fileNameOf, fileOf } from '../domain/origin.js';
import { RULE_VERSIONS } from '../domain/rule-versions.js';
import { samePieceOf } from '../extract/documents/page-pieces.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { originalKey } from '../pipeline/originals.js';
import type { Outcome } from '../pipeline/outcomes.js';
import type { Pipeline } from '../pipeline/pipeline.js';

const noOriginal = (): FactloomError =>
  new FactloomError('NOT_FOUND', 'Its original is not stored here. Run "reextract" without reading again.');

/** Reads a stored document's pages again from its original file. Each page's `text` is still the stored one. */
export async function withPagesReadAgain(
  graph: KnowledgeGraph,
  pipeline: Pipeline,
  document: DocumentGraph,
): Promise<DocumentGraph> {
  const { mediaType, origin, pages: stored, versions = RULE_VERSIONS } = document;
  const [id, numbers] = [fileOf(document), stored.map(({ number }) => number)];
  const read = await graph.files?.withPath(originalKey(id), (path) =>
    pipeline.readSome({ id, path, mediaType }, numbers),
  );
  if (!read) throw noOriginal();
  const pages = read.map((page, i) => ({ ...(origin ? samePieceOf(page, stored[i]!) : page), text: stored[i]!.text }));
  return { ...document, pages, versions: { ...versions, layout: RULE_VERSIONS.layout } };
}

export type PagesById = ReadonlyMap<string, StoredPage[]>;

/** Reads some documents of a patent office's bulk file again. Calls `use` in batches, with stored and new pages. */
export async function readOfficeFileAgain<T>(
  { store, files }: KnowledgeGraph,
  pipeline: Pipeline,
  ids: ReadonlySet<string>,
  use: (stored: DocumentGraph[], read: PagesById) => AsyncIterable<Outcome<T>>,
): Promise<Outcome<T>[]> {
  const one = (await store.documents([...ids])).find(Boolean);
  if (!one) return [];
  const [id, name, outcomes] = [fileOf(one), fileNameOf(one), [] as Outcome<T>[]];
  const isWanted = (index: number): boolean => ids.has(documentId(id, index));

  async function readAll(path: string): Promise<true> {
    const file = { id, path, mediaType: one!.mediaType };
    for await (const batch of pipeline.extractOffice(file, one!.origin?.count ?? 1, { isWanted })) {
      const read = new Map<string, StoredPage[]>();
      for (const each of batch) {
        if (each.error) outcomes.push({ file: documentName(name, each.origin), error: each.error });
        else read.set(each.document.id, each.document.pages);
      }
      const states = await store.documentStates([...read.keys()]);
      const pages = await store.pagesOf(states.map((state) => state.id));
      const stored = states.map((state, i) => ({ ...state, pages: pages[i]! }));
      for await (const outcome of use(stored, read)) outcomes.push(outcome);
    }
    return true;
  }

  try {
    if (!(await files?.withPath(originalKey(id), readAll))) throw noOriginal();
  } catch (error) {
    outcomes.push({ file: name, error: reportOf(error) });
  }
  return outcomes;
}
