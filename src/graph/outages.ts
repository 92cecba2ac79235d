import { FactloomError } from '../domain/errors.js';

/** How long a writer waits for the write lock. Writing any document takes far less. */
export const LOCK_WAIT_MS = 30_000;

/** An outage: the store is at fault and not the request, so the same call can succeed later. */
export const unavailable = (message: string, cause?: unknown): FactloomError =>
  new FactloomError('STORE_UNAVAILABLE', message, { cause });

export const lockHeld = (where: string): FactloomError =>
  unavailable(
    `Another process has held the write lock of ${where} for ${LOCK_WAIT_MS / 1000} seconds. Try again when it has finished.`,
  );

export const tooSlow = (cause?: unknown): FactloomError =>
  new FactloomError('QUERY_TOO_SLOW', 'The query was stopped at its time limit. Narrow it, or raise --query-timeout.', {
    cause,
  });
