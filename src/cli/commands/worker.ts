import type { Command } from 'commander';
import { withReadingOptions } from '../reading-options.js';
import { drainSignal } from '../signals.js';
import { withStoreOptions } from '../store-options.js';
import type { WorkOptions } from '../work.js';

export function registerWorker(program: Command): void {
  const command = program.command('worker').description('ingest the uploads in the queue that REDIS_URL names');
  withStoreOptions(withReadingOptions(command)).action(async (options: WorkOptions) => {
    const signal = drainSignal();
    const [{ work }, { openLog }] = [await import('../work.js'), await import('../../pipeline/log.js')];
    await work(options, openLog(process.env.FACTLOOM_LOG_LEVEL), signal);
    // A connection to a server that has stopped answering would keep the program alive.
    process.exit();
  });
}
