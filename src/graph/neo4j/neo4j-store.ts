import neo4j, { type Driver, type ManagedTransaction, Neo4jError, type QueryResult } from 'neo4j-driver';
import { FactloomError } from '../../domain/errors.js';
import { assembleStore } from '../assemble-store.js';
import type { Engine, Writes } from '../engine.js';
import type { GraphStore } from '../graph-store.js';
import { documentReads } from './document-reads.js';
import { documentWrites, type Send } from './document-writes.js';
import { entityReads } from './entity-reads.js';
import { entityWrites } from './entity-writes.js';
import { resultOf, type Run } from './fragments.js';
import { lookups } from './lookups.js';
import { migrate } from './migrate.js';
import { partReads } from './part-reads.js';
import { patentCounts } from './patent-counts.js';
import { paths } from './paths.js';
import { scans } from './scans.js';
import { search } from './search.js';
import { SharedLookups } from './shared-lookups.js';

export interface Neo4jAddress {
  uri: string;
  username: string;
  password: string;
}

/** Long enough to ride out a restart of the server, and short enough that a user hears when it is gone. */
const PATIENCE_MS = 15_000;
/** Setting a property takes the node's write lock until the transaction ends, even if it is removed again. */
const LOCK = 'MATCH (g:Factloom) SET g.locked = true REMOVE g.locked WITH g RETURN g.tallies AS result';

const rowsOf = <Row>({ records }: QueryResult): Row[] => records.map((record) => record.toObject() as Row);

function explained(error: unknown, uri: string): unknown {
  if (!(error instanceof Neo4jError)) return error;
  const unavailable = (message: string) => new FactloomError('STORE_UNAVAILABLE', message, { cause: error });
  if (error.code.startsWith('Neo.ClientError.Security.')) {
    return unavailable(`Neo4j at ${uri} refused the user: ${error.message} Check NEO4J_USERNAME and NEO4J_PASSWORD.`);
  }
  // The driver's own failures, such as a lost connection, have no code of the server's.
  if (error.code.startsWith('Neo.') && !error.code.startsWith('Neo.TransientError.')) return error;
  return unavailable(
    `Neo4j at ${uri} does not answer (${error.code}). Check the address, and that the server is running.`,
  );
}

/** Writes are sent without waiting for their answers, which saves a round trip for each. */
async function inTransaction<T>(transaction: ManagedTransaction, work: (writes: Writes) => Promise<T>): Promise<T> {
  const run: Run = (cypher, values) => transaction.run(cypher, values).then((result) => rowsOf(result));
  const sent: Promise<unknown>[] = [];
  const track = <R>(answer: Promise<R>): Promise<R> => {
    sent.push(answer);
    answer.catch(() => undefined);
    return answer;
  };
  const send: Send = (cypher, rows) => void track(run(cypher, { rows }));
  try {
    return await work({
      tallies: track(resultOf<string>(run(LOCK))),
      saveTallies: (tallies) => send('MATCH (g:Factloom) SET g.tallies = $rows', tallies),
      ...lookups(run),
      ...documentWrites(run, send),
      ...entityWrites(send),
    });
  } finally {
    // A failed write is the cause of whatever failed after it, so its error takes the place of theirs.
    for (const answer of sent) await answer;
  }
}

function neo4jEngine(driver: Driver, uri: string): Engine & { run: Run } {
  async function inSession<T>(use: (session: ReturnType<Driver['session']>) => PromiseLike<T>): Promise<T> {
    const session = driver.session();
    try {
      return await use(session);
    } catch (error) {
      throw explained(error, uri);
    } finally {
      await session.close();
    }
  }
  // A query is one auto-commit statement, which is one round trip where a transaction is three.
  const run: Run = async (cypher, values) => rowsOf(await inSession((session) => session.run(cypher, values)));
  const shared = new SharedLookups();
  return {
    run,
    reads: {
      ...lookups(run),
      ...documentReads(run, shared),
      ...entityReads(run, shared),
      ...partReads(run),
      ...patentCounts(run),
      ...paths(run),
      ...search(run),
      ...scans(run),
      tallies: () => resultOf(run('MATCH (g:Factloom) RETURN g.tallies AS result')),
    },
    transact: (work) => inSession((session) => session.executeWrite((transaction) => inTransaction(transaction, work))),
    close: () => driver.close(),
  };
}

export function connect({ uri, username, password }: Neo4jAddress): Driver {
  try {
    return neo4j.driver(uri, neo4j.auth.basic(username, password), {
      disableLosslessIntegers: true,
      telemetryDisabled: true,
      notificationFilter: { minimumSeverityLevel: 'OFF' },
      connectionTimeout: PATIENCE_MS,
      maxTransactionRetryTime: PATIENCE_MS,
    });
  } catch (cause) {
    throw new FactloomError('BAD_INPUT', 'NEO4J_URI is not a Neo4j address. Write it like neo4j://host:7687.', {
      cause,
    });
  }
}

/** Opens the graph in a server's default database, creating or migrating its schema as needed. */
export async function openNeo4jStore(address: Neo4jAddress): Promise<GraphStore> {
  const driver = connect(address);
  // Messages name the server, and must not repeat a password that was written into its address.
  const uri = address.uri.replace(/\/\/.*@/, '//');
  const engine = neo4jEngine(driver, uri);
  try {
    await migrate(driver, engine.run, uri);
  } catch (error) {
    await driver.close();
    throw explained(error, uri);
  }
  return assembleStore(engine);
}
