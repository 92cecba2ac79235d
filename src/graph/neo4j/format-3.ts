import { resultsOf } from './fragments.js';
import { inSteps } from './migration-steps.js';
import type { Server } from './server.js';
import { indexSheets } from './sheet-index.js';
import { withWriteLock } from './write-lock.js';

/** A step is one transaction, which has to fit in the server's memory. */
const DOCUMENTS_PER_STEP = 250;

/**
 * This commit locks out format 2 programs. One that is running can write no document, because `counts` is gone.
 * `indexedTo` is a cursor for `inSteps`.
 */
export async function beginFormat3(server: Server): Promise<void> {
  const begin = `MATCH (g:Factloom) WHERE g.format < 3 SET g.format = 3, g.indexedTo = '', g.totals = g.counts REMOVE g.counts`;
  await withWriteLock(server, (run) => run(begin));
}

export const finishFormat3 = (server: Server): Promise<void> =>
  inSteps(server, 'indexedTo', async (run, after) => {
    const next = `MATCH (d:Document) WHERE d.id > $after RETURN d.id AS result ORDER BY d.id LIMIT ${DOCUMENTS_PER_STEP}`;
    const ids = await resultsOf<string>(run(next, { after }));
    await indexSheets(run, ids);
    return ids.at(-1);
  });
