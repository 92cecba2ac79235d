// The worker process that `serve` starts (see own-worker.ts). The first message holds its options. The second asks it
// to finish its current jobs and exit.
import { openLog } from '../pipeline/log.js';
import { runWorker, type WorkerOptions } from './run-worker.js';

process.once('message', async (options: WorkerOptions) => {
  const [draining, log] = [new AbortController(), openLog(process.env.FACTLOOM_LOG_LEVEL)];
  process.once('message', () => draining.abort());
  await runWorker(options, log, draining.signal).catch((error: unknown) => {
    log.error({ error }, 'worker failed');
    process.exitCode = 1;
  });
  process.exit();
});
// The server was killed. The next server's worker can take over the jobs only once this process has exited.
process.on('disconnect', () => process.exit(1));
// Ctrl+C reaches the whole process group. The server handles it, and sends the second message.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
