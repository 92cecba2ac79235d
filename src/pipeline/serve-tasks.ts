import { Worker } from 'node:worker_threads';
import { type ErrorReport, reportOf } from '../domain/errors.js';

export type TaskTable = Record<string, (input: never) => Promise<unknown>>;
export type Reply = { result: unknown } | { error: ErrorReport };

/** A terminal sends these to the whole process group. Readers ignore them, and the pool decides when they stop. */
export const GROUP_SIGNALS = ['SIGINT', 'SIGTERM'];

/** Well above the largest page that the limits allow. Past it, one file would put the whole machine at risk. */
const MAX_BYTES = 3 * 2 ** 30;

/**
 * Kills the reader if its parent dies or it takes too much memory. It is a thread, so that it runs while a task hangs.
 */
const WATCHDOG = `
  setInterval(() => {
    if (process.ppid !== ${process.ppid} || process.memoryUsage.rss() > ${MAX_BYTES}) process.kill(process.pid, 'SIGKILL');
  }, 500)`;

/** The child process's side of the pool. The first message holds the settings, and each later one names a task. */
export function serveTasks<Settings>(createTasks: (settings: Settings) => TaskTable): void {
  process.once('message', (settings: Settings) => {
    const tasks = createTasks(settings);
    process.on('message', async ({ name, input }: { name: string; input: never }) => {
      const reply: Reply = await tasks[name]!(input).then(
        (result) => ({ result }),
        (error: unknown) => ({ error: reportOf(error) }),
      );
      process.send!(reply);
    });
  });
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  for (const signal of GROUP_SIGNALS) process.on(signal, () => undefined);
  new Worker(WATCHDOG, { eval: true }).unref();
}
