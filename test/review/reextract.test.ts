import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { factKey } from '../../src/domain/document-graph.js';
import { loadClasses } from '../../src/extract/model-file.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { identify } from '../../src/pipeline/files.js';
import { ingestFile } from '../../src/pipeline/ingest.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { originalKey, storeOriginal } from '../../src/pipeline/originals.js';
import { Pipeline } from '../../src/pipeline/pipeline.js';
import { FactDecisions } from '../../src/review/fact-decisions.js';
import { reextract } from '../../src/review/reextract.js';
import { ReviewedDocuments } from '../../src/review/reviewed-documents.js';
import { sqliteStores } from '../graph/stores.js';
import { pdf, scratchFolder } from '../ingest/formats/fixtures.js';
import { grants, uspto, zip } from '../ingest/formats/office-fixtures.js';
import { patent, receipt } from '../pipeline/bundles.js';

const { folder, write } = scratchFolder();
const open = sqliteStores();
let pipeline, graph;
beforeAll(async () => void (pipeline = await Pipeline.open({ jobs: 1 })));
afterAll(() => pipeline.close());
beforeEach(async () => {
  graph = await KnowledgeGraph.open(await open(), new FolderStore(mkdtempSync(join(folder, 'data'))));
});

/** Stores a file as older readers might have: each word goes through `misread`, and the facts follow from those words. */
async function store(path, misread = (word) => word) {
  await storeOriginal(graph.files, await identify(path));
  const documents = await pipeline.extract(path);
  for (const document of documents) {
    const pages = document.pages.map(({ number, width, height, source, toDisplay, words, rules }) => ({
      ...{ number, width, height, source, toDisplay, rules },
      ...{ words: words.map(misread), text: '' },
    }));
    await graph.addDocument({ ...(await pipeline.extractStored(document, pages)), origin: document.origin });
  }
  return documents;
}

async function run(options = {}) {
  const outcomes = [];
  for await (const { error, changed } of reextract({ graph, pipeline, ...options }))
    outcomes.push(error?.code ?? changed);
  return outcomes;
}
const textOf = async ({ id }) => (await graph.store.pagesOf([id]))[0].map(({ text }) => text).join('\n');
const factOf = async ({ id }, label) =>
  (await graph.store.documentStates([id]))[0].facts.find((fact) => fact.label === label && fact.status !== 'candidate');

const HEBREW = 'קבלה על כלי עבודה';
const alto = (strings) =>
  `<alto><Layout><Page WIDTH="2480" HEIGHT="3508"><TextLine>${strings
    .map(([text, x, width]) => `<String CONTENT="${text}" HPOS="${x}" VPOS="200" WIDTH="${width}" HEIGHT="50"/>`)
    .join('')}</TextLine></Page></Layout></alto>`;

test.each([
  ['plain.txt', HEBREW],
  ['line.xml', alto([[HEBREW, 200, 907]])],
  ['words.xml', alto(HEBREW.split(' ').map((word, i) => [word, 900 - 150 * i, 120]))],
])('Hebrew that the first layout rules stored from %s is in order afterwards', async (name, content) => {
  const [document] = await store(write(name, content), (word) => ({ ...word, inOrder: undefined }));
  await graph.reviseDocuments([document.id], () => ({ versions: { layout: 1, extraction: 1, linking: 2 } }));
  expect([await run(), await textOf(document)]).toEqual([[true], HEBREW]);
  expect([await run(), await textOf(document)]).toEqual([[false], HEBREW]);
});

test('reading the original again renews words and facts, and keeps decisions', async () => {
  const path = write('gate.pdf', pdf([patent('9,111,222', 'Oriel Gates, Inc.')]));
  const [document] = await store(path, (word) => ({ ...word, text: word.text.replace('Oriel', 'Hidden') }));
  const number = await factOf(document, 'publication_number');
  const decisions = new FactDecisions(new ReviewedDocuments(graph, loadClasses()));
  await decisions.setVerdict({ id: `${document.id}:${factKey(number)}` }, 'confirmed');
  expect(await factOf(document, 'applicant')).toMatchObject({ value: 'Hidden Gates, Inc.' });

  expect(await run({ readAgain: true, only: ['other.pdf'] })).toEqual(['NOT_FOUND']);
  expect(await run({ readAgain: true, only: ['gate.pdf'] })).toEqual([true]);
  expect(await textOf(document)).toBe(document.pages[0].text);
  expect(await factOf(document, 'applicant')).toMatchObject({ value: 'Oriel Gates, Inc.' });
  expect(await factOf(document, 'publication_number')).toMatchObject({ serial: number.serial, status: 'confirmed' });

  await graph.files.remove(originalKey(document.id));
  expect([await run({ readAgain: true }), await textOf(document)]).toEqual([['NOT_FOUND'], document.pages[0].text]);
});

test('each document of a file is read again from its own page, or its own piece of one', async () => {
  const pages = [receipt(0, 14, '7.56', 40) + receipt(1, 15, '12.30', 330), receipt(2, 16, '3.10')];
  const documents = await store(write('slips.pdf', pdf(pages)), (word) => ({ ...word, text: word.text.toUpperCase() }));
  expect(await run({ readAgain: true })).toEqual([true, true, true]);
  expect(await Promise.all(documents.map(textOf))).toEqual(documents.map(({ pages: [{ text }] }) => text));
});

test('an office’s documents are extracted again from their pages, or read again from their one original', async () => {
  const path = write('week.zip', zip({ 'ipg150407.xml': grants(3).join('') }));
  const ingest = () => ingestFile({ graph, pipeline, files: graph.files }, path);
  const { id, documents } = await ingest();
  const second = { id: documents[1] };
  const before = await factOf(second, 'title');
  expect([await run(), await run({ readAgain: true })]).toEqual(Array(2).fill([false, false, false]));
  await graph.reviseDocuments([second.id], () => ({ class: 'patent', facts: [] }));
  expect(await run({ readAgain: true, only: ['week.zip (2 of 3)'] })).toEqual([true]);
  expect([before.value, await factOf(second, 'title')]).toEqual(['Latch 2', before]);

  await graph.deleteDocument(id);
  expect(await ingest()).toMatchObject({ added: true, known: 2, documents });
  for (const each of documents) {
    expect(await graph.files.has(originalKey(id))).toBe(true);
    await graph.deleteDocument(each);
  }
  expect(await graph.files.has(originalKey(id))).toBe(false);
});

test('an office’s file of which nothing can be read leaves no original', async () => {
  const path = write('cut.xml', uspto().slice(0, -100));
  await expect(ingestFile({ graph, pipeline, files: graph.files }, path)).rejects.toMatchObject({
    code: 'CORRUPT_FILE',
  });
  expect(await graph.files.list('originals')).toEqual([]);
});
