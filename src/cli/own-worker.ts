import { fork } from 'node:child_process';
import { addAbortListener } from 'node:events';
import { packagePath } from '../domain/package-path.js';
import type { Log } from '../pipeline/log.js';
import { pause } from '../pipeline/retry.js';
import type { WorkerOptions } from './run-worker.js';

const FIRST_RESTART_MS = 250;
const MAX_RESTART_MS = 10_000;

/**
 * Runs a worker for the embedded queue, restarts it if it dies, and resolves once it has exited after the signal. It is
 * a separate process because linking and SQLite's writes would block queries on the server's thread.
 */
export async function superviseWorker(options: WorkerOptions, log: Log, signal: AbortSignal): Promise<void> {
  for (let delay = FIRST_RESTART_MS; !signal.aborted; await pause(delay, signal)) {
    const started = Date.now();
    const child = fork(packagePath('dist/cli/own-worker-process.js'), {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const exit = new Promise((resolve) => child.on('error', resolve).on('exit', (code, name) => resolve(name ?? code)));
    // Sent as a message, to keep a PDF password out of the process list.
    if (child.connected) child.send(options);
    const listener = addAbortListener(signal, () => child.connected && child.send('drain', () => undefined));
    const status = String(await exit);
    listener[Symbol.dispose]();
    if (!signal.aborted) log.error({ status }, 'worker died and is started again');
    delay = Date.now() - started > MAX_RESTART_MS / 5 ? FIRST_RESTART_MS : Math.min(2 * delay, MAX_RESTART_MS);
  }
}
