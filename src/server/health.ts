import { setTimeout } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { originalKey } from '../pipeline/originals.js';
import { HEALTH, type Service } from './service.js';

/** A prober that waits longer than this has given up itself. */
const PATIENCE_MILLISECONDS = 2_000;

/** Gives the answer, or nothing if it fails or is slow. Callers share one question, so none piles up in a dead store. */
export function probe<T>(ask: () => Promise<T>): () => Promise<T | undefined> {
  let asking: Promise<T | undefined> | undefined;
  return () => {
    asking ??= Promise.resolve()
      .then(ask)
      .catch(() => undefined)
      .finally(() => (asking = undefined));
    return Promise.race([asking, setTimeout(PATIENCE_MILLISECONDS, undefined, { ref: false })]);
  };
}

/** Anyone may ask, so the answers hold no count, address or message. */
export function serveHealth(app: FastifyInstance, { api: { graph }, jobs, traffic }: Service): void {
  const { store, files } = graph;
  const probes = Object.entries<() => Promise<unknown>>({
    graph: probe(() => store.countDocuments({})),
    ...(jobs && { queue: probe(() => jobs.counts()) }),
    ...(files && { files: probe(() => files.has(originalKey('00'))) }),
  });

  app.get('/healthz', HEALTH, async () => ({ status: 'ok' }));
  app.get('/readyz', HEALTH, async (_, reply) => {
    if (traffic.draining) return reply.code(503).send({ status: 'draining' });
    const parts = await Promise.all(probes.map(async ([part, ask]) => [part, (await ask()) !== undefined] as const));
    const ready = parts.every(([, answers]) => answers);
    return reply
      .code(ready ? 200 : 503)
      .send({ status: ready ? 'ready' : 'unavailable', ...Object.fromEntries(parts) });
  });
}
