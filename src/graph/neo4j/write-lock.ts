import { LOCK_WAIT_MS, lockHeld } from '../outages.js';
import { resultOf, type Run } from './fragments.js';
import { rowsOf, type Server } from './server.js';

/** How often the lock's holder sends a heartbeat, and how often a waiting writer checks for it. */
const HEARTBEAT_MS = 4000;
/** A holder that misses this many is frozen or disconnected. They take less than LOCK_WAIT_MS, so no waiter fails. */
const MAX_MISSED_HEARTBEATS = 4;

/** Setting a property takes the node's write lock until the transaction ends, even if it is removed again. */
const LOCK = 'MATCH (g:Factloom) SET g.locked = true REMOVE g.locked WITH g RETURN g.totals AS result';
/**
 * Any read raises the transaction's page hit count, which other sessions can see. `tx.setMetaData` would be clearer,
 * but it fails when any other transaction ends at the same moment.
 */
const HEARTBEAT = 'MATCH (g:Factloom) RETURN g.format';
const IDLE_WRITERS = `
  SHOW TRANSACTIONS YIELD transactionId AS id, metaData, currentQuery, pageHits
  WHERE metaData.factloom = 'writer' AND coalesce(currentQuery, '') = '' RETURN id, pageHits`;

/** Returns a check to call once per heartbeat. It terminates writers that were idle through the last few checks. */
function idleWriterCheck(run: Run): () => Promise<void> {
  let missed = new Map<string, number>();
  return async () => {
    const before = missed;
    missed = new Map();
    for (const { id, pageHits } of await run<{ id: string; pageHits: number }>(IDLE_WRITERS)) {
      const state = `${id} ${pageHits}`;
      missed.set(state, (before.get(state) ?? -1) + 1);
      if (missed.get(state)! >= MAX_MISSED_HEARTBEATS) await run('TERMINATE TRANSACTIONS $id', { id });
    }
  };
}

/**
 * Runs `work` in a transaction that first takes the graph's write lock, and commits unless it throws. `work` need not
 * await its statements, which saves a round trip for each. `totals` comes once the lock is held.
 */
export function withWriteLock<T>(server: Server, work: (run: Run, totals: Promise<string>) => Promise<T>): Promise<T> {
  return server.inSession('writing', async (session, watch) => {
    // No timeout, which a large document or a backup could exceed. The heartbeats detect a dead writer instead.
    const transaction = session.beginTransaction({ timeout: 0, metadata: { factloom: 'writer' } });
    // The driver's transaction is a promise of itself, which resolves when it has begun.
    await watch(() => transaction.then(() => undefined));

    let firstFailure: Error | undefined;
    let lastAnswer: Promise<unknown> = Promise.resolve();
    const run: Run = <Row>(cypher: string, values?: Record<string, unknown>) => {
      const answer = watch(() => transaction.run(cypher, values)).then((result) => rowsOf<Row>(result));
      lastAnswer = Promise.all([lastAnswer, answer.catch((error: Error) => (firstFailure ??= error))]);
      return answer;
    };

    let isHeld = false;
    const totals = resultOf<string>(run(LOCK)).finally(() => (isHeld = true));
    let beating: NodeJS.Timeout | undefined;
    const waitedTooLong = new Promise<never>((_, reject) => {
      const evict = idleWriterCheck(server.runner());
      let waited = 0;
      beating = setInterval(() => {
        if (isHeld) void run(HEARTBEAT);
        else if ((waited += HEARTBEAT_MS) > LOCK_WAIT_MS) reject(lockHeld(server.uri));
        else evict().catch(() => undefined);
      }, HEARTBEAT_MS).unref();
    });

    try {
      const [, result] = await Promise.race([Promise.all([totals, work(run, totals)]), waitedTooLong]);
      clearInterval(beating);
      await lastAnswer;
      if (firstFailure) throw firstFailure;
      await watch(() => transaction.commit());
      return result;
    } catch (error) {
      // A failed statement is the cause of whatever failed after it.
      throw firstFailure ?? error;
    } finally {
      clearInterval(beating);
    }
  });
}
