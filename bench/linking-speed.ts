// What writing, correcting and deleting a document cost as one name gathers thousands: CPU time, and spellings read.
//
//   npm run bench -- linking-speed [SMALL LARGE [part of a shape's name]]
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { EntityType, ExtractedDocument } from '#dist/domain/fact.js';
import { Random } from '#dist/domain/random.js';
import type { GraphStore } from '#dist/graph/graph-store.js';
import { KnowledgeGraph } from '#dist/pipeline/knowledge-graph.js';
import { openEmbeddedStore } from '#dist/server/stores.js';
import { documentId } from './graph/documents.js';
import { scratchFolder } from './harness/files.js';
import { ownCpuMs } from './harness/measure.js';
import { range } from './harness/numbers.js';
import { printTable } from './harness/output.js';
import { acceptedFact } from './harness/stubs.js';
import { type Shape, SHAPES } from './linking-speed/shapes.js';

const [small = 1000, large = 10_000] = process.argv.slice(2, 4).map(Number);
const wanted = process.argv[4] ?? '';
/** A batch is what `ingest` writes at once. */
const [BATCH, CHANGES, WARM_UP] = [32, 20, 300];
/** Flat, with room for deeper indexes and for the rare document that has a whole entity read. */
const MAX_GROWTH = 2;
const TYPES: Record<string, EntityType> = {
  applicant: 'Organization',
  manufacturer: 'Organization',
  inventor: 'Person',
  model: 'Part',
  case: 'Package',
  publication_number: 'Patent',
  cited_patent: 'Patent',
  application_number: 'Application',
  parent_application: 'Application',
};

function documentOf(shape: Shape, i: number, variant = 0): ExtractedDocument {
  const fields = shape(new Random((i * 2 + variant + 1) * 2_654_435_761), i);
  const all = fields.model ? fields : { publication_number: `US${6_000_000 + i}B2`, ...fields };
  const facts = Object.entries(all).flatMap(([label, values]) =>
    [values]
      .flat()
      .map((value, rank) =>
        acceptedFact(label, value, { entityType: TYPES[label], rank: rank + 1, score: 9, confidence: 0.99 }),
      ),
  );
  const kind = fields.model ? 'datasheet' : 'patent';
  return { id: documentId(i), name: `${i}.pdf`, mediaType: 'application/pdf', class: kind, facts, pages: [] };
}

const scratch = scratchFolder();
let rows = 0;

/** Makes the store's transactions count the spellings that they read. */
function counting(store: GraphStore) {
  const counted =
    <Found>(lookUp: (keys: readonly string[]) => Promise<Found[]>) =>
    async (keys: readonly string[]) => {
      const found = await lookUp(keys);
      rows += found.length;
      return found;
    };
  const write = store.write.bind(store);
  store.write = (work) =>
    write((own) =>
      work({
        ...own,
        spellings: counted((keys) => own.spellings(keys)),
        spellingsInBlocks: counted((keys) => own.spellingsInBlocks(keys)),
        spellingsOf: counted((keys) => own.spellingsOf(keys)),
      }),
    );
  return store;
}

async function costOf(work: () => Promise<unknown>) {
  const [used, read] = [ownCpuMs(), rows];
  await work();
  return { ms: ownCpuMs() - used, rows: rows - read };
}

/** For each size, the mean of all writes up to it, and of some changes there. */
async function measure(shape: Shape, sizes: number[]) {
  const folder = mkdtempSync(join(scratch, 'graph-'));
  const store = counting(await openEmbeddedStore(folder));
  const graph = await KnowledgeGraph.open(store);
  const results = [];
  const total = { ms: 0, rows: 0 };
  for (const [step, size] of sizes.entries()) {
    for (let count = sizes[step - 1] ?? 0; count < size; count += BATCH) {
      const documents = range(count, Math.min(size, count + BATCH)).map((i) => documentOf(shape, i));
      const cost = await costOf(() => graph.addDocuments(documents));
      total.ms += cost.ms;
      total.rows += cost.rows;
    }
    const changed = range(0, CHANGES).map((i) => Math.floor(((i + 0.5) * size) / CHANGES));
    async function each(change: (i: number) => Promise<unknown>) {
      const { ms } = await costOf(async () => {
        for (const i of changed) await change(i);
      });
      return ms / CHANGES;
    }
    const correct = await each((i) =>
      graph.reviseDocuments([documentId(i)], () => ({ ...documentOf(shape, i, 1), review: undefined })),
    );
    const remove = await each((i) => graph.deleteDocument(documentId(i)));
    await graph.addDocuments(changed.map((i) => documentOf(shape, i)));
    results.push({ write: total.ms / size, rows: total.rows / size, correct, remove });
  }
  await store.close();
  rmSync(folder, { recursive: true });
  return results;
}

const shapes = Object.entries(SHAPES).filter(([name]) => name.includes(wanted));
for (const [, shape] of shapes) await measure(shape, [WARM_UP]);
const table = [];
for (const [name, shape] of shapes) {
  const results = await measure(shape, [small, large]);
  const [first, second] = [results[0]!, results[1]!];
  const both = (key: keyof typeof first, digits: number) =>
    `${first[key].toFixed(digits)} → ${second[key].toFixed(digits)}`;
  const isFlat = second.write <= MAX_GROWTH * first.write;
  if (!isFlat) process.exitCode = 1;
  table.push([name, both('write', 2), both('rows', 0), both('correct', 1), both('remove', 1), isFlat ? 'yes' : 'NO']);
}
console.log(`For one document, at ${small} → at ${large}. Times are CPU ms in SQLite.`);
printTable(['Shape', 'Write', 'Spellings read', 'Correct', 'Delete', 'Writes are flat'], table);
