import { resultsOf, type Run } from './fragments.js';
import type { Server } from './server.js';
import { withWriteLock } from './write-lock.js';

/**
 * Converts stored data in steps of one transaction each. `convert` takes the next nodes after an id, and returns the
 * last id that it did, if any. That id is kept in the graph's property `cursor`, so an interrupted migration resumes,
 * and several processes share the work. None of them returns before all of it is done.
 */
export async function inSteps(
  server: Server,
  cursor: 'migratedTo' | 'namesMigratedTo' | 'indexedTo',
  convert: (run: Run, after: string) => Promise<string | undefined>,
): Promise<void> {
  async function step(run: Run): Promise<boolean> {
    const [after] = await resultsOf<string | null>(run(`MATCH (g:Factloom) RETURN g.${cursor} AS result`));
    if (typeof after !== 'string') return false;
    const last = (await convert(run, after)) ?? null;
    await run(`MATCH (g:Factloom) SET g.${cursor} = $last`, { last });
    return last !== null;
  }
  while (await withWriteLock(server, step));
}
