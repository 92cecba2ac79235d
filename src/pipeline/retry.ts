import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorCode, FactloomError } from '../domain/errors.js';

/** A server that is away and a disk that is full are no document's fault, and they pass. */
const OUTAGES: readonly ErrorCode[] = ['STORE_UNAVAILABLE', 'WRITE_FAILED'];
/** How long a person or a program waits for an ingest: enough for a server to restart. */
export const OUTAGE_SECONDS = 60;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;

export const isOutage = (error: unknown): error is FactloomError =>
  error instanceof FactloomError && OUTAGES.includes(error.code);

/** Runs a step that is safe to repeat. */
export type Retry = <T>(step: () => Promise<T>) => Promise<T>;

export interface RetryOptions {
  /** Ends the waiting: the step then fails with its outage, as it does after `seconds`. */
  signal?: AbortSignal;
  seconds?: number;
  /** Told once for each step that has to wait. */
  onWait?(outage: FactloomError): void;
}

/** Resolves after a time, or as soon as the signal is aborted. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  // Every file in hand may wait on the one signal, which Node would report as a leak.
  if (signal) setMaxListeners(0, signal);
  return sleep(milliseconds, undefined, { signal }).catch(() => undefined);
}

/**
 * Repeats each step for as long as it fails by an outage. It is not p-retry, which throws away the result of a step that
 * succeeds after the signal: a worker that is draining must still learn that its write went through.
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
