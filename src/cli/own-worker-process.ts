// The program that own-worker.ts starts. Its first message holds the options, and its second asks it to drain.
import { openLog } from '../pipeline/log.js';
import { work, type WorkOptions } from './work.js';

process.once('message', async (options: WorkOptions) => {
  const [draining, log] = [new AbortController(), openLog(process.env.FACTLOOM_LOG_LEVEL)];
  process.once('message', () => draining.abort());
  await work(options, log, draining.signal).catch((error: unknown) => {
    log.error({ error }, 'worker failed');
    process.exitCode = 1;
  });
  process.exit();
});
// The server was killed. Its successor takes the jobs over as soon as this process is gone.
process.on('disconnect', () => process.exit(1));
// These reach the whole process group, and the server answers them.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
