import { fork } from 'node:child_process';
import { addAbortListener } from 'node:events';
import { packagePath } from '../domain/package-path.js';
import type { Log } from '../pipeline/log.js';
import { pause } from '../pipeline/retry.js';
import type { WorkOptions } from './work.js';

const FIRST_RESTART_MS = 250;
const LONGEST_RESTART_MS = 10_000;

/**
 * Keeps a worker running for the embedded queue, and resolves once the signal has drained it. It is a process of its
 * own, since linking and SQLite's writes would hold up every query on the server's thread.
 */
export async function superviseWorker(options: WorkOptions, log: Log, signal: AbortSignal): Promise<void> {
  for (let delay = FIRST_RESTART_MS; !signal.aborted; await pause(delay, signal)) {
    const started = Date.now();
    const child = fork(packagePath('dist/cli/own-worker-process.js'), {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const exit = new Promise((resolve) => child.on('error', resolve).on('exit', (code, name) => resolve(name ?? code)));
    // By message, which keeps a PDF password out of the process list.
    if (child.connected) child.send(options);
    const listener = addAbortListener(signal, () => child.connected && child.send('drain', () => undefined));
    const status = String(await exit);
    listener[Symbol.dispose]();
    if (!signal.aborted) log.error({ status }, 'worker died and is started again');
    delay = Date.now() - started > LONGEST_RESTART_MS / 5 ? FIRST_RESTART_MS : Math.min(2 * delay, LONGEST_RESTART_MS);
  }
}
