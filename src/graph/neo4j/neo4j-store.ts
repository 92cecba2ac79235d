import { assembleStore } from '../assemble-store.js';
import type { Engine, Reads, Writes } from '../engine.js';
import type { OnMigration } from '../format.js';
import type { GraphStore } from '../graph-store.js';
import { combinedWrites, combineStatements } from './combined-statements.js';
import { documentReads } from './document-reads.js';
import { documentWrites, EDGE_WRITES } from './document-writes.js';
import { entityReads } from './entity-reads.js';
import { ADD_MENTION_COUNTS, ENTITY_WRITES, entityWrites } from './entity-writes.js';
import { resultOf, type Run, type Send } from './fragments.js';
import { familyReads } from './family-reads.js';
import { LINK_LOOKUPS, lookups } from './lookups.js';
import { migrate } from './migrate.js';
import { partReads } from './part-reads.js';
import { patentCounts } from './patent-counts.js';
import { paths } from './paths.js';
import { recordReads } from './record-reads.js';
import { relationReads } from './relation-reads.js';
import { scans } from './scans.js';
import { search } from './search.js';
import { type Neo4jAddress, Server } from './server.js';
import { sharedLookups } from './shared-lookups.js';
import { retryTornReads } from './torn-reads.js';
import { vectorReads, vectorWrites } from './vectors.js';
import { withWriteLock } from './write-lock.js';

export { connect, type Neo4jAddress } from './server.js';

const SAVE_TOTALS = 'UNWIND $rows AS json MATCH (g:Factloom) SET g.totals = json';
const COMBINATIONS = [LINK_LOOKUPS, ENTITY_WRITES, combinedWrites(...EDGE_WRITES, ADD_MENTION_COUNTS, SAVE_TOTALS)];

function writesOn(run: Run, totals: Promise<string>): Writes {
  const send: Send = (cypher, rows) => void run(cypher, { rows });
  return {
    totals,
    saveTotals: (json) => send(SAVE_TOTALS, [json]),
    ...lookups(run),
    ...documentWrites(run, send),
    ...entityWrites(send),
    ...vectorWrites(send),
  };
}

/** Neo4j has no snapshots, so holding the write lock is the only way to keep the graph unchanged. */
function holdLock(server: Server): Promise<() => Promise<void>> {
  return new Promise((resolve, reject) => {
    const held: Promise<void> = withWriteLock(server, async (_, totals) => {
      await totals;
      await new Promise<void>((finish) => resolve(() => (finish(), held)));
    });
    held.catch(reject);
  });
}

function neo4jEngine(server: Server): Engine {
  const runner = (deadline?: number) => retryTornReads(server.runner(deadline));
  const sharedUntil = sharedLookups(runner);
  function reads(deadline?: number): Reads {
    const [run, shared] = [runner(deadline), sharedUntil(deadline)];
    return {
      ...lookups(run),
      ...documentReads(run, shared),
      ...recordReads(run, shared),
      ...entityReads(run, shared),
      ...partReads(run, shared),
      ...patentCounts(run),
      ...familyReads(run),
      ...paths(run),
      ...search(run),
      ...vectorReads(run),
      ...scans(run),
      ...relationReads(shared),
      totals: () => resultOf(run('MATCH (g:Factloom) RETURN g.totals AS result')),
    };
  }
  return {
    reads,
    snapshot: async () => ({ release: await holdLock(server), reads: reads() }),
    transact: (work) =>
      withWriteLock(server, async (runAtOnce, totals) => {
        const { run, flush } = combineStatements(runAtOnce, COMBINATIONS);
        const result = await work(writesOn(run, totals));
        flush();
        return result;
      }),
    close: () => server.close(),
  };
}

/** Opens the graph in a server's default database, creating or migrating its schema as needed. */
export async function openNeo4jStore(address: Neo4jAddress, onMigration?: OnMigration): Promise<GraphStore> {
  const server = new Server(address);
  try {
    await migrate(server, onMigration);
  } catch (error) {
    await server.close();
    throw error;
  }
  return assembleStore(neo4jEngine(server));
}
