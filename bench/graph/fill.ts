// Builds the graphs that bench/graph.ts and bench/writes.ts measure. It can be run again after a stop.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '#dist/domain/package-path.js';
import { stopLocalNeo4j } from '#dist/graph/neo4j/local/local-neo4j.js';
import { connect, openNeo4jStore } from '#dist/graph/neo4j/neo4j-store.js';
import type { Neo4jAddress } from '#dist/graph/neo4j/server.js';
import { KnowledgeGraph } from '#dist/pipeline/knowledge-graph.js';
import { openEmbeddedStore, startNeo4j } from '#dist/server/stores.js';
import { copyGraph } from '#dist/transfer/copy.js';
import type { Store } from '../harness/measure.js';
import { range } from '../harness/numbers.js';
import { asExtracted } from './documents.js';
import { documentWithRecords } from './records.js';

const MIGRATIONS = packagePath('neo4j/migrations');
const BATCH = 500;
/** Runners-up and long pages add bulk that no index holds, so most of the filling goes without them. */
const WHOLE_EVERY = 11;

/** Where the graphs are kept between runs, unless another folder is given. Each is a data folder named for its size. */
export const GRAPHS_FOLDER = join(tmpdir(), 'factloom-bench-graph');

export async function fillEmbedded(data: string, size: number) {
  const store = await openEmbeddedStore(data);
  const graph = await KnowledgeGraph.open(store);
  for (let count = await store.countDocuments({}); count < size; count += BATCH) {
    const numbers = range(count, Math.min(size, count + BATCH));
    await graph.addDocuments(
      numbers.map((index) => asExtracted(documentWithRecords(index, index % WHOLE_EVERY === 0))),
    );
    if ((count + BATCH) % 5000 === 0) console.error(`${data}: ${count + BATCH} documents linked`);
  }
  await store.close();
}

/** Says that the Neo4j graph has its size, which saves starting a server to ask. */
const marker = (data: string) => join(data, 'neo4j-is-filled');

/** An index is built several times faster than it is maintained during writes, so `work` runs without them. */
async function withoutIndexes(address: Neo4jAddress, work: () => Promise<unknown>) {
  const driver = connect(address);
  const { records } = await driver.executeQuery(
    "SHOW INDEXES YIELD name, type, owningConstraint WHERE type <> 'LOOKUP' AND owningConstraint IS NULL RETURN name",
  );
  for (const record of records) await driver.executeQuery(`DROP INDEX ${record.get('name')}`);
  await work();
  for (const file of readdirSync(MIGRATIONS).sort()) {
    const statements = readFileSync(join(MIGRATIONS, file), 'utf8').split(';');
    for (const statement of statements.filter((text) => text.trim())) await driver.executeQuery(statement);
  }
  await driver.executeQuery('CALL db.awaitIndexes(86400)');
  await driver.close();
}

/** Takes the filled embedded graph beside it as its source. */
export async function fillNeo4j(data: string, size: number) {
  if (existsSync(marker(data))) return;
  const address = await startNeo4j(data);
  const [source, target] = [await openEmbeddedStore(data), await openNeo4jStore(address)];
  try {
    if ((await target.countDocuments({})) < size) {
      let copied = 0;
      await withoutIndexes(address, () =>
        copyGraph(source, target, ({ length }) => {
          if ((copied += length) % 5000 === 0) console.error(`${data}: ${copied} documents copied to Neo4j`);
        }),
      );
    }
    writeFileSync(marker(data), '');
  } finally {
    await Promise.all([source.close(), target.close()]);
    await stopLocalNeo4j(data);
  }
}

/** Reads a graph's files once, so that the system has them in memory, as it has for a server that has been running. */
export async function readIntoMemory(data: string, store: Store) {
  const folder = join(data, 'neo4j/data/databases/neo4j');
  const paths =
    store === 'sqlite'
      ? [join(data, 'graph.db')]
      : readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  const buffer = Buffer.alloc(2 ** 22);
  for (const path of paths.filter((each) => statSync(each).isFile())) {
    const file = await open(path);
    while ((await file.read(buffer)).bytesRead > 0);
    await file.close();
  }
}

/** Neo4j has a page cache of its own, which a long-running server has filled and which a new one fills at each request. */
export async function fillPageCache(address: Neo4jAddress) {
  const driver = connect(address);
  await Promise.all(
    ['(x)', '()-[x]->()'].map((pattern) => driver.executeQuery(`MATCH ${pattern} RETURN sum(size(keys(x)))`)),
  );
  await driver.close();
}
