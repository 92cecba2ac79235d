import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorCode, FactloomError } from '../domain/errors.js';

/** An unavailable server and a full disk are not a document's fault, and are usually temporary. */
const OUTAGES: readonly ErrorCode[] = ['STORE_UNAVAILABLE', 'WRITE_FAILED'];
/** How long a person or a program waits for an ingest: enough for a server to restart. */
export const OUTAGE_SECONDS = 60;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;

export const isOutage = (error: unknown): error is FactloomError =>
  error instanceof FactloomError && OUTAGES.includes(error.code);

/** Runs a step that is safe to repeat. */
export type Retry = <T>(step: () => Promise<T>) => Promise<T>;

interface RetryOptions {
  /** Ends the waiting: the step then fails with its outage, as it does after `seconds`. */
  signal?: AbortSignal;
  seconds?: number;
  /** Called once for each step that has to wait. */
  onWait?(outage: FactloomError): void;
}

/** Resolves after a time, or as soon as the signal is aborted. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  // Many files may wait on one signal, which Node would report as a listener leak.
  if (signal) setMaxListeners(0, signal);
  return sleep(milliseconds, undefined, { signal }).catch(() => undefined);
}

/**
 * Repeats a step for as long as it fails with an outage. p-retry does not fit, because it discards the result of a step
 * that succeeds after the abort: a worker that is shutting down must still learn that its write went through.
 */
export const retryOnOutage =
  ({ signal, seconds = Infinity, onWait }: RetryOptions): Retry =>
  async (step) => {
    const deadline = Date.now() + seconds * 1000;
    for (let tries = 0; ; tries++) {
      try {
        return await step();
      } catch (error) {
        if (!isOutage(error) || signal?.aborted || Date.now() > deadline) throw error;
        if (tries === 0) onWait?.(error);
        await pause(Math.min(FIRST_PAUSE_MS * 2 ** tries, LONGEST_PAUSE_MS), signal);
        if (signal?.aborted) throw error;
      }
    }
  };
