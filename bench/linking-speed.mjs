// What writing, correcting and deleting a document cost as one name gathers thousands: CPU time, and spellings read.
// Usage: node bench/linking-speed.mjs [SMALL LARGE [part of a shape's name]]
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../dist/domain/random.js';
import { KnowledgeGraph } from '../dist/pipeline/knowledge-graph.js';
import { openEmbeddedStore } from '../dist/server/stores.js';
import { documentId } from './graph-documents.mjs';
import { range } from './graph-fill.mjs';
import { SHAPES } from './linking-shapes.mjs';
import { printTable, scratchFolder } from './measure.mjs';

const [small = 1000, large = 10_000] = process.argv.slice(2, 4).map(Number);
const wanted = process.argv[4] ?? '';
/** A batch is what `ingest` writes at once. */
const [BATCH, CHANGES, WARM_UP] = [32, 20, 300];
/** Flat, with room for deeper indexes and for the rare document that has a whole entity read. */
const MOST_GROWTH = 2;
const TYPES = {
  ...{ applicant: 'Organization', manufacturer: 'Organization', inventor: 'Person', model: 'Part', case: 'Package' },
  ...{ publication_number: 'Patent', cited_patent: 'Patent' },
  ...{ application_number: 'Application', parent_application: 'Application' },
};

function documentOf(shape, i, variant = 0) {
  const fields = shape(new Random((i * 2 + variant + 1) * 2_654_435_761), i);
  const all = fields.model ? fields : { publication_number: `US${6_000_000 + i}B2`, ...fields };
  const facts = Object.entries(all).flatMap(([label, values]) =>
    [values].flat().map((value, rank) => ({
      ...{ label, value, text: value, entityType: TYPES[label], rank: rank + 1, status: 'accepted' },
      ...{ score: 9, confidence: 0.99, page: 1, box: { x: 0.1, y: 0.1, width: 0.1, height: 0.01 } },
    })),
  );
  const kind = fields.model ? 'datasheet' : 'patent';
  return { id: documentId(i), name: `${i}.pdf`, mediaType: 'application/pdf', class: kind, facts, pages: [] };
}

const scratch = scratchFolder();
let rows = 0;
function counting(store) {
  const counted = (transaction, name) => async (keys) => {
    const found = await transaction[name](keys);
    rows += found.length;
    return found;
  };
  const lookups = ['spellings', 'spellingsInBlocks', 'spellingsOf'];
  const write = store.write.bind(store);
  store.write = (work) =>
    write((own) => work({ ...own, ...Object.fromEntries(lookups.map((name) => [name, counted(own, name)])) }));
  return store;
}

async function costOf(work) {
  const [used, read] = [process.cpuUsage(), rows];
  await work();
  const { user, system } = process.cpuUsage(used);
  return { ms: (user + system) / 1000, rows: rows - read };
}

/** For each size, the mean of all writes up to it, and of some changes there. */
async function measure(shape, sizes) {
  const folder = mkdtempSync(join(scratch, 'graph-'));
  const store = counting(await openEmbeddedStore(folder));
  const graph = await KnowledgeGraph.open(store);
  const [results, total] = [[], { ms: 0, rows: 0 }];
  for (const [step, size] of sizes.entries()) {
    for (let count = sizes[step - 1] ?? 0; count < size; count += BATCH) {
      const documents = range(count, Math.min(size, count + BATCH)).map((i) => documentOf(shape, i));
      const cost = await costOf(() => graph.addDocuments(documents));
      for (const key in total) total[key] += cost[key];
    }
    const places = range(0, CHANGES).map((i) => Math.floor(((i + 0.5) * size) / CHANGES));
    const each = async (change) =>
      (await costOf(() => places.reduce((done, i) => done.then(() => change(i)), Promise.resolve()))).ms / CHANGES;
    const correct = await each((i) => graph.reviseDocuments([documentId(i)], () => documentOf(shape, i, 1)));
    const remove = await each((i) => graph.deleteDocument(documentId(i)));
    await graph.addDocuments(places.map((i) => documentOf(shape, i)));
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
  const [first, second] = await measure(shape, [small, large]);
  const both = (key, digits) => `${first[key].toFixed(digits)} → ${second[key].toFixed(digits)}`;
  const isFlat = second.write <= MOST_GROWTH * first.write;
  if (!isFlat) process.exitCode = 1;
  table.push([name, both('write', 2), both('rows', 0), both('correct', 1), both('remove', 1), isFlat ? 'yes' : 'NO']);
}
console.log(`For one document, at ${small} → at ${large}. Times are CPU ms in SQLite.`);
printTable(['Shape', 'Write', 'Spellings read', 'Correct', 'Delete', 'Writes are flat'], table);
