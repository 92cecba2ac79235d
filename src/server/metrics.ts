import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Jobs } from '../jobs/jobs.js';
import { probe } from './health.js';
import type { Service } from './service.js';

/** From a look-up by id to the default limit on a query. */
const DURATION_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30];

/** Every label comes from a fixed list: a route's pattern, a status, a code or a state. */
interface Metrics {
  countRequest(route: string, status: number, seconds: number): void;
  countError(code: string): void;
}

async function longestWait(jobs: Jobs): Promise<number> {
  const [oldest] = await jobs.list({ states: ['queued'], limit: 1, oldestFirst: true });
  return oldest ? (Date.now() - oldest.createdAt) / 1000 : 0;
}

export function serveMetrics(app: FastifyInstance, { api, jobs }: Service): Metrics {
  const registry = new Registry();
  const named = <Label extends string>(name: string, help: string, labelNames: Label[] = []) => ({
    name: `factloom_${name}`,
    help,
    labelNames,
    registers: [registry],
  });

  /** The gauge is left out while its store is down, because a stale value or a zero would mislead. */
  function gauge(name: string, help: string, measure: () => Promise<number | Record<string, number>>, label?: string) {
    const read = probe(measure);
    new Gauge({
      ...named(name, help, label ? [label] : []),
      async collect() {
        const value = await read();
        if (label) this.reset();
        else this.remove({});
        if (typeof value === 'number') this.set(value);
        else for (const [key, count] of Object.entries(value ?? {})) this.set({ [label!]: key }, count);
      },
    });
  }

  collectDefaultMetrics({ register: registry });
  gauge('documents', 'Documents in the graph.', () => api.graph.store.countDocuments({}));
  gauge('websockets', 'Open WebSocket connections.', async () => app.websocketServer.clients.size);
  if (jobs) {
    gauge('jobs', 'Jobs by state.', () => jobs.counts(), 'state');
    gauge('oldest_queued_job_age_seconds', 'Time since the upload of the oldest queued job.', () => longestWait(jobs));
    gauge('workers', 'Processes that take jobs.', () => jobs.workers());
  }
  const requests = new Counter(named('http_requests_total', 'Requests by route and status.', ['route', 'status']));
  const errors = new Counter(named('errors_total', 'Errors that clients were given, by code.', ['code']));
  const durations = new Histogram({
    ...named('http_request_duration_seconds', 'Time from the headers of a request to its answer.', ['route']),
    buckets: DURATION_BUCKETS,
  });

  app.get('/metrics', async (_, reply) => reply.type(registry.contentType).send(await registry.metrics()));
  return {
    countRequest(route, status, seconds) {
      requests.inc({ route, status });
      durations.observe({ route }, seconds);
    },
    countError: (code) => errors.inc({ code }),
  };
}
