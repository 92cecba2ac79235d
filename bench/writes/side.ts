// One side of bench/writes.ts, in a process of its own: a checkout's code on its graph. It writes as many documents as it is told.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { asExtracted, generatedDocument } from '../graph/documents.js';

/** As many as `ingest` has in hand with two workers. Those that are ready together share a transaction. */
const IN_FLIGHT = 16;

const [checkout = '', data = '', kind] = process.argv.slice(2);
const fileOf = (path: string) => join(checkout, 'dist', path);
const load = (path: string) => import(pathToFileURL(fileOf(path)).href);

// The checkout may be an older one. If one of these modules or names changes, keep the old one as a fallback, as here.
const { openEmbeddedStore, startNeo4j }: typeof import('#dist/server/stores.js') = await load(
  existsSync(fileOf('server/stores.js')) ? 'server/stores.js' : 'cli/store-options.js',
);
const { openNeo4jStore }: typeof import('#dist/graph/neo4j/neo4j-store.js') = await load('graph/neo4j/neo4j-store.js');
const { KnowledgeGraph }: typeof import('#dist/pipeline/knowledge-graph.js') =
  await load('pipeline/knowledge-graph.js');

const store = kind === 'neo4j' ? await openNeo4jStore(await startNeo4j(data)) : await openEmbeddedStore(data);
const graph = await KnowledgeGraph.open(store);
const size = await store.countDocuments({});
let next = size;

async function secondsToWrite(count: number) {
  const documents = Array.from({ length: count }, () => asExtracted(generatedDocument(next++, true))).values();
  const start = performance.now();
  await Promise.all(
    Array.from({ length: IN_FLIGHT }, async () => {
      for (const document of documents) {
        if (!(await graph.addDocument(document))) throw new Error(`${data} has ${document.name} already.`);
      }
    }),
  );
  return (performance.now() - start) / 1000;
}

process.on('message', async (count: number) => process.send!(await secondsToWrite(count)));
process.once('disconnect', () => store.close());
process.send!(size);
