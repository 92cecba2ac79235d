import { setTimeout } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { originalKey } from '../pipeline/originals.js';
import { HEALTH_CHECK, type Service } from './service.js';

/** A load balancer or scraper has usually given up by then. */
const PROBE_TIMEOUT_MS = 2_000;

/**
 * Wraps a check so that it returns undefined if it fails or is slow. Concurrent callers share one call, so that calls
 * do not pile up on a dead store.
 */
export function probe<T>(ask: () => Promise<T>): () => Promise<T | undefined> {
  let pending: Promise<T | undefined> | undefined;
  return () => {
    pending ??= Promise.resolve()
      .then(ask)
      .catch(() => undefined)
      .finally(() => (pending = undefined));
    return Promise.race([pending, setTimeout(PROBE_TIMEOUT_MS, undefined, { ref: false })]);
  };
}

/** Anyone may ask, so the answers hold no count, address or message. */
export function serveHealth(app: FastifyInstance, { api: { graph }, jobs, requests }: Service): void {
  const { store, files } = graph;
  const probes = Object.entries<() => Promise<unknown>>({
    graph: probe(() => store.countDocuments({})),
    ...(jobs && { queue: probe(() => jobs.counts()) }),
    ...(files && { files: probe(() => files.has(originalKey('00'))) }),
  });

  app.get('/healthz', HEALTH_CHECK, async () => ({ status: 'ok' }));
  app.get('/readyz', HEALTH_CHECK, async (_, reply) => {
    if (requests.draining) return reply.code(503).send({ status: 'draining' });
    const parts = await Promise.all(probes.map(async ([part, ask]) => [part, (await ask()) !== undefined] as const));
    const ready = parts.every(([, answers]) => answers);
    return reply
      .code(ready ? 200 : 503)
      .send({ status: ready ? 'ready' : 'unavailable', ...Object.fromEntries(parts) });
  });
}
