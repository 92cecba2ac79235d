import { setTimeout } from 'node:timers/promises';
import { FactloomError } from '../domain/errors.js';

/** Within the 30 s that Kubernetes allows a process before it kills it. */
const DRAIN_MS = 20_000;
const POLL_MS = 20;

/** Counts the requests in progress, so that a server can stop without cutting one off. */
export class RequestTracker {
  draining = false;
  inProgress = 0;

  /** The error for a new request, if the server is stopping. */
  refusal(): FactloomError | undefined {
    if (!this.draining) return undefined;
    return new FactloomError('SHUTTING_DOWN', 'The server is stopping, and did nothing with this. Send it again.');
  }

  async during<T>(work: () => Promise<T>): Promise<T> {
    this.inProgress++;
    return work().finally(() => this.inProgress--);
  }

  /** Turns new requests away, and gives the others a while to finish. */
  async drain(): Promise<void> {
    this.draining = true;
    const end = Date.now() + DRAIN_MS;
    while (this.inProgress > 0 && Date.now() < end) await setTimeout(POLL_MS);
  }
}
