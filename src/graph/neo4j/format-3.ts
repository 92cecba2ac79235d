import { resultsOf, type Run } from './fragments.js';
import type { Server } from './server.js';
import { indexSheets } from './sheet-index.js';
import { underLock } from './write-lock.js';

/** A step is one transaction, which has to fit in the server's memory. */
const DOCUMENTS_A_STEP = 250;

/**
 * From this commit on, the graph is closed to format 2's programs. One that is running can write no document, since it
 * no longer finds `counts`. `indexedTo` is the last document done.
 */
export async function beginFormat3(server: Server): Promise<void> {
  await underLock(server, (run) =>
    run(
      `MATCH (g:Factloom) WHERE g.format < 3 SET g.format = 3, g.indexedTo = '', g.totals = g.counts REMOVE g.counts`,
    ),
  );
}

/** Says whether there may be more to do. */
async function migrateNext(run: Run): Promise<boolean> {
  const [after] = await resultsOf<string | null>(run('MATCH (g:Factloom) RETURN g.indexedTo AS result'));
  if (typeof after !== 'string') return false;
  const ids = await resultsOf<string>(
    run(`MATCH (d:Document) WHERE d.id > $after RETURN d.id AS result ORDER BY d.id LIMIT ${DOCUMENTS_A_STEP}`, {
      after,
    }),
  );
  await indexSheets(run, ids);
  await run('MATCH (g:Factloom) SET g.indexedTo = $last', { last: ids.at(-1) ?? null });
  return ids.length > 0;
}

/** Goes on from wherever the last process got to, as `finishFormat2` does. */
export async function finishFormat3(server: Server): Promise<void> {
  while (await underLock(server, migrateNext));
}
