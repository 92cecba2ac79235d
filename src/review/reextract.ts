import { isDeepStrictEqual } from 'node:util';
import { type DocumentGraph, type DocumentState, factKey } from '../domain/document-graph.js';
import { FactloomError } from '../domain/errors.js';
import { fileNameOf, fileOf } from '../domain/origin.js';
import { recordKey } from '../domain/record.js';
import type { DocumentUpdate } from '../domain/review.js';
import { RULE_VERSIONS } from '../domain/rule-versions.js';
import { isOfficeFile } from '../ingest/formats/office/signatures.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { inOrder, type Outcome } from '../pipeline/outcomes.js';
import type { Pipeline, ReadDocument } from '../pipeline/pipeline.js';
import { type PagesById, readOfficeFileAgain, withPagesReadAgain } from './read-again.js';
import { openReview, applyReview, withExtraction } from './open-review.js';
import { isMention } from './fact-verdicts.js';

export interface Reextraction {
  graph: KnowledgeGraph;
  pipeline: Pipeline;
  /** Classify every document again, not only those without a class. */
  reclassify?: boolean;
  /** Read the pages from the stored originals, with the pipeline's readers. */
  readAgain?: boolean;
  /** The ids or names of the documents. All, if absent. */
  only?: readonly string[];
}

/** A person has chosen the document's class, or has worked on its facts or records in it. */
const isSettled = ({ class: className, review }: DocumentState): boolean =>
  review !== undefined &&
  (review.class !== undefined ||
    review.rulings.some((entry) => entry.class === className && !isMention(entry.fact)) ||
    (review.recordRulings ?? []).some((entry) => entry.class === className));

const isOutdated = ({ versions = RULE_VERSIONS }: DocumentState, rules: 'layout' | 'extraction'): boolean =>
  versions[rules] < RULE_VERSIONS[rules];

/** The JSON round trip that a store applies, so that new and stored data can be compared. */
const asStored = ({ class: className, facts, records = [] }: Omit<DocumentUpdate, 'review'>): unknown =>
  JSON.parse(
    JSON.stringify([
      className,
      Object.fromEntries(facts.map((fact) => [factKey(fact), fact])),
      Object.fromEntries(records.map((record) => [recordKey(record), record])),
    ]),
  );

/** Undefined if nothing changed, or if a person has meanwhile given the document another class. */
function revised(state: DocumentState, found: ReadDocument, readAgain?: boolean): DocumentUpdate | undefined {
  if (isSettled(state) && found.class !== state.class) return undefined;
  const update = applyReview(found.class, withExtraction(openReview(state), found, readAgain));
  const isCurrent = !isOutdated(state, 'layout') && !isOutdated(state, 'extraction');
  if (isCurrent && isDeepStrictEqual(asStored(update), asStored(state))) return undefined;
  return { ...update, versions: { ...RULE_VERSIONS, linking: (state.versions ?? RULE_VERSIONS).linking } };
}

/**
 * Splits a file that was stored as one document. A stored class that differs from the first part's was given by the
 * user for the whole file, and is kept.
 */
async function splitStoredFile(
  { pipeline, reclassify }: Reextraction,
  document: DocumentGraph,
): Promise<ReadDocument[] | undefined> {
  const documents = await pipeline.divideStored(document);
  const wasGiven = !reclassify && document.class !== null && documents && documents[0]!.class !== document.class;
  return wasGiven ? pipeline.divideStored(document, document.class!) : documents;
}

/** Undefined if it turned out to be several documents, which have then replaced it. */
async function extractAgain(
  reextraction: Reextraction,
  stored: DocumentGraph,
  read?: PagesById,
): Promise<ReadDocument | undefined> {
  const { graph, pipeline, reclassify, readAgain } = reextraction;
  const pages = read?.get(stored.id);
  const document = pages
    ? { ...stored, pages }
    : readAgain
      ? await withPagesReadAgain(graph, pipeline, stored)
      : stored;
  // A file of several documents can be stored as one only under older rules, or from a different reading.
  if ((readAgain || isOutdated(document, 'extraction')) && !document.origin && !document.review) {
    const documents = await splitStoredFile(reextraction, document);
    if (documents && (await graph.replaceUnreviewed(document.id, documents))) return undefined;
  }
  const kept = isSettled(document) || (!reclassify && document.class !== null);
  const found = await pipeline.extractStored(document, document.pages, (kept && document.class) || undefined);
  if (!kept || document.class !== null) return found;
  return { ...found, class: null, facts: found.facts.filter(isMention), records: undefined };
}

const textOf = ({ pages }: Pick<DocumentGraph, 'pages'>): string => pages.map(({ text }) => text).join('\f');

async function* reextractBatch(
  reextraction: Reextraction,
  batch: readonly DocumentGraph[],
  read?: PagesById,
): AsyncGenerator<Outcome<{ changed: boolean }>> {
  const { graph, pipeline, readAgain } = reextraction;
  const documents = new Map(batch.map((document) => [document.id, document]));
  const found = new Map<string, ReadDocument>();
  for await (const outcome of inOrder(documents.keys(), pipeline.capacity, async (id) => ({
    document: await extractAgain(reextraction, documents.get(id)!, read),
  }))) {
    const file = documents.get(outcome.file)!.name;
    if (outcome.error) yield { file, error: outcome.error };
    else if (outcome.document) found.set(outcome.file, outcome.document);
    else yield { file, changed: true };
  }
  // The versions are raised only afterwards, so a run that is interrupted between the two writes repeats both.
  const laidOut = [...found].filter(([id]) => readAgain || isOutdated(documents.get(id)!, 'layout'));
  if (laidOut.length > 0) {
    await graph.store.write(async (transaction) => {
      for (const [id, layout] of laidOut)
        if ((await transaction.hasDocuments([id]))[0]) await transaction.replaceLayout(id, layout);
    });
  }
  const written = await graph.reviseDocuments([...found.keys()], (state) =>
    revised(state, found.get(state.id)!, readAgain),
  );
  for (const [id, document] of found) {
    const before = documents.get(id)!;
    const hasOtherText = Boolean(readAgain) && textOf(document) !== textOf(before);
    yield { file: before.name, changed: hasOtherText || written.some((state) => state.id === id) };
  }
}

/** Applies the current rules and models to the stored pages. An outcome's `file` is a document's name. */
export async function* reextract(reextraction: Reextraction): AsyncGenerator<Outcome<{ changed: boolean }>> {
  const { graph, pipeline, only, readAgain } = reextraction;
  // A patent office's file can only be read from its start, so its documents are collected and read in one pass.
  const ofOffices = new Map<string, Set<string>>();
  const [wanted, missing] = [new Set(only), new Set(only)];
  for await (const batch of graph.store.allDocuments()) {
    const namesOf = (document: DocumentGraph): string[] => [document.id, document.name, fileNameOf(document)];
    const chosen = only ? batch.filter((document) => namesOf(document).some((name) => wanted.has(name))) : batch;
    for (const name of chosen.flatMap(namesOf)) missing.delete(name);
    const now = chosen.filter((document) => !(readAgain && isOfficeFile(document)));
    for (const document of chosen.filter((each) => !now.includes(each)))
      ofOffices.set(fileOf(document), (ofOffices.get(fileOf(document)) ?? new Set<string>()).add(document.id));
    if (now.length > 0) yield* reextractBatch(reextraction, now);
  }
  for (const ids of ofOffices.values())
    yield* await readOfficeFileAgain(graph, pipeline, ids, (batch, read) => reextractBatch(reextraction, batch, read));
  for (const file of missing)
    yield {
      file,
      error: new FactloomError('NOT_FOUND', 'No stored document has this id or name. Give a name without its folder.'),
    };
}
