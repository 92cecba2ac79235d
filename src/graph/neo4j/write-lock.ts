import { LOCK_WAIT_MS, lockHeld } from '../outages.js';
import { resultOf, type Run } from './fragments.js';
import { rowsOf, type Server } from './server.js';

/** How often a holder of the lock shows that it is alive, and one that waits for it looks. */
const BEAT_MS = 4000;
/** A holder that misses this many is frozen or cut off. They take less than LOCK_WAIT_MS, so that nobody else fails. */
const MISSED_BEATS = 4;

/** Setting a property takes the node's write lock until the transaction ends, even if it is removed again. */
const LOCK = 'MATCH (g:Factloom) SET g.locked = true REMOVE g.locked WITH g RETURN g.totals AS result';
/**
 * A read shows in the transaction's count of page hits, which others can see. `tx.setMetaData` would say it more
 * plainly, but fails when any other transaction ends at the same moment.
 */
const BEAT = 'MATCH (g:Factloom) RETURN g.format';
const IDLE_WRITERS = `
  SHOW TRANSACTIONS YIELD transactionId AS id, metaData, currentQuery, pageHits
  WHERE metaData.factloom = 'writer' AND coalesce(currentQuery, '') = '' RETURN id, pageHits`;

/** Each call looks once, and ends the transactions that have done nothing through the last few calls. */
function evictor(run: Run): () => Promise<void> {
  let missed = new Map<string, number>();
  return async () => {
    const before = missed;
    missed = new Map();
    for (const { id, pageHits } of await run<{ id: string; pageHits: number }>(IDLE_WRITERS)) {
      const state = `${id} ${pageHits}`;
      missed.set(state, (before.get(state) ?? -1) + 1);
      if (missed.get(state)! >= MISSED_BEATS) await run('TERMINATE TRANSACTIONS $id', { id });
    }
  };
}

/**
 * Runs `work` in a transaction that first takes the graph's write lock, and commits unless it throws. `work` need not
 * await its statements, which saves a round trip for each. `tallies` comes once the lock is held.
 */
export function underLock<T>(server: Server, work: (run: Run, tallies: Promise<string>) => Promise<T>): Promise<T> {
  return server.inSession('writing', async (session, watch) => {
    // The beats stand in for the server's time limit, which a large document or a backup could never meet.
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
    const tallies = resultOf<string>(run(LOCK)).finally(() => (isHeld = true));
    let beating: NodeJS.Timeout | undefined;
    const waitedTooLong = new Promise<never>((_, reject) => {
      const evict = evictor(server.runner());
      let waited = 0;
      beating = setInterval(() => {
        if (isHeld) void run(BEAT);
        else if ((waited += BEAT_MS) > LOCK_WAIT_MS) reject(lockHeld(server.uri));
        else evict().catch(() => undefined);
      }, BEAT_MS).unref();
    });

    try {
      const [, result] = await Promise.race([Promise.all([tallies, work(run, tallies)]), waitedTooLong]);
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
