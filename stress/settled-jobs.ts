import { setTimeout as sleep } from 'node:timers/promises';
import { isFinished } from '../bench/harness/client.js';
import { Deployment } from '../bench/harness/deployment.js';

/** Longer than three attempts at a page that hangs, and than any lease or sweep of the queue. */
const STUCK_SECONDS = 400;
const POLL_MILLISECONDS = 300;

/**
 * All the jobs, once none is unfinished and each of `expected()` is among them. It throws when nothing has changed for
 * too long. It only ever lists, because asking for a job by its id would bring back one that the queue has lost.
 */
export async function settledJobs(deployment: Deployment, expected = (): string[] => []) {
  for (let last = 0, since = 0; ; await sleep(POLL_MILLISECONDS)) {
    const jobs = await deployment.client.jobs();
    const listed = new Set(jobs.map(({ id }) => id));
    const awaited = [...jobs.filter((job) => !isFinished(job)), ...expected().filter((id) => !listed.has(id))];
    if (awaited.length === 0) return jobs;
    if (awaited.length !== last) [last, since] = [awaited.length, performance.now()];
    if (performance.now() - since > STUCK_SECONDS * 1000)
      throw new Error(`${awaited.length} jobs are stuck, such as ${JSON.stringify(awaited[0])}`);
    // A long list is slow to fetch, and will not be finished soon.
    await sleep(Math.min(10 * awaited.length, 5000));
  }
}
