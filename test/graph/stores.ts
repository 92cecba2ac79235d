import { afterAll, beforeAll, describe, jest } from '@jest/globals';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import type { GraphStore } from '../../src/graph/graph-store.js';
import { checkTools } from '../../src/graph/neo4j/local/distribution.js';
import { type LocalNeo4j, startLocalNeo4j } from '../../src/graph/neo4j/local/local-neo4j.js';
import { connect, openNeo4jStore } from '../../src/graph/neo4j/neo4j-store.js';
import { openSqliteStore } from '../../src/graph/sqlite/sqlite-store.js';

/** Fetching and starting the server, and waiting for the suites that are ahead. */
const NEO4J_WAIT_MS = 900_000;
// A server that has just started takes a second or more to plan each new statement.
jest.setTimeout(300_000);

/** Opens an empty store; or, with `again`, one more connection to the last. Stores are closed after the suite. */
export type OpenStore = (options?: { again?: boolean }) => Promise<GraphStore>;

export interface TestNeo4j {
  open: OpenStore;
  address(): LocalNeo4j;
  cypher(statement: string, values?: object): Promise<any[]>; // eslint-disable-line @typescript-eslint/no-explicit-any
}

const missingTool = await checkTools().then(
  () => undefined,
  (error: Error) => error,
);

/** Skips a suite, and says so, where Neo4j cannot be started. In CI that is a failure. */
export function describeWithJava(name: string, suite: () => void): void {
  if (!missingTool) return describe(name, suite);
  if (process.env.CI) throw missingTool;
  console.warn(`Skipped "${name}". ${missingTool.message}`);
  describe.skip(name, suite);
}

function closedAfterAll(open: OpenStore, then: () => unknown): OpenStore {
  const stores: GraphStore[] = [];
  afterAll(async () => {
    await Promise.all(stores.map((store) => store.close()));
    await then();
  });
  return async (options) => stores[stores.push(await open(options)) - 1]!;
}

/** Call it while a suite is being described. */
export function sqliteStores(): OpenStore {
  let [folder, count] = ['', 0];
  beforeAll(() => void (folder = mkdtempSync(join(tmpdir(), 'factloom-graph-'))));
  return closedAfterAll(
    (options) => openSqliteStore(join(folder, `${options?.again ? count : ++count}.db`)),
    () => rmSync(folder, { recursive: true }),
  );
}

/** A graph that is set up afresh changes the schema, and then every statement is planned again. So its root is kept. */
const ERASE = `
  OPTIONAL MATCH (g:Factloom {format: 3}) WHERE g.indexedTo IS NULL SET g.totals = '{}'
  WITH g MATCH (n) WHERE g IS NULL OR n <> g DETACH DELETE n`;

/** Neo4j Community has one database, so a suite has it to itself while it runs, and `open` erases it. */
export function describeNeo4j(name: string, suite: (neo4j: TestNeo4j) => void): void {
  describeWithJava(name, () => {
    let address: LocalNeo4j;
    let driver: ReturnType<typeof connect> | undefined;
    let release: (() => Promise<void>) | undefined;

    beforeAll(async () => {
      const folder = process.env.FACTLOOM_TEST_NEO4J!;
      const turn = join(folder, 'turn');
      mkdirSync(turn, { recursive: true });
      const retries = { retries: NEO4J_WAIT_MS / 100, minTimeout: 100, maxTimeout: 100 };
      release = await lock(turn, { retries, stale: 60_000 });
      address = await startLocalNeo4j(folder, () => undefined);
      driver = connect(address);
      await (await open()).close();
    }, NEO4J_WAIT_MS);

    const cypher = async (statement: string, values = {}) =>
      (await driver!.executeQuery(statement, values)).records.map((record) => record.toObject());

    const open: OpenStore = async (options) => {
      if (!options?.again) await cypher(ERASE);
      return openNeo4jStore(address);
    };
    const finish = () => Promise.all([driver?.close(), release?.()]);
    suite({ open: closedAfterAll(open, finish), address: () => address, cypher });
  });
}

/** Runs a suite on each store. */
export function describeStores(suite: (name: 'sqlite' | 'neo4j', open: OpenStore, neo4j?: TestNeo4j) => void): void {
  describe('SQLite', () => suite('sqlite', sqliteStores()));
  describeNeo4j('Neo4j', (neo4j) => suite('neo4j', neo4j.open, neo4j));
}
