import type { Command } from 'commander';
import { withReadingOptions } from '../reading-options.js';
import { drainSignal } from '../signals.js';
import { withStoreOptions } from '../options.js';
import type { WorkerOptions } from '../run-worker.js';

export function registerWorker(program: Command): void {
  const command = program.command('worker').description('ingest the uploads in the queue that REDIS_URL names');
  withStoreOptions(withReadingOptions(command)).action(async (options: WorkerOptions) => {
    const signal = drainSignal();
    const [{ runWorker }, { openLog }] = [await import('../run-worker.js'), await import('../../pipeline/log.js')];
    await runWorker(options, openLog(process.env.FACTLOOM_LOG_LEVEL), signal);
    // A connection to a server that has stopped answering would keep the process alive.
    process.exit();
  });
}
