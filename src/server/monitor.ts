import type { FastifyInstance } from 'fastify';
import { isServerFault } from '../resolvers/client-report.js';
import { serveMetrics } from './metrics.js';
import type { Service } from './service.js';

/** As nginx logs a request whose client left before the answer. */
const ABANDONED = 499;
const REFUSED = [401, 403];

/** Counts and logs each request and error. A line holds the route's pattern, and nothing that the client wrote. */
export function monitor(app: FastifyInstance, service: Service): void {
  const { api, log, requests } = service;

  app.addHook('onRequest', (request, { raw: response }, done) => {
    const start = performance.now();
    // A WebSocket outlives its request, which is answered only if it is refused.
    const { ws, method, ip: client } = request;
    if (!ws) requests.inProgress++;
    response.once(ws ? 'finish' : 'close', () => {
      if (!ws) requests.inProgress--;
      const milliseconds = performance.now() - start;
      const route = request.routeOptions.url ?? 'unknown';
      const status = response.writableEnded ? response.statusCode : ABANDONED;
      metrics.countRequest(route, status, milliseconds / 1000);
      const level = REFUSED.includes(status) ? 'info' : 'debug';
      log[level]({ method, route, status, milliseconds: Math.round(milliseconds), client }, 'request');
    });
    done();
  });

  const metrics = serveMetrics(app, service);
  api.onError = (code, error) => {
    metrics.countError(code);
    if (isServerFault(code)) log[code === 'INTERNAL' ? 'error' : 'warn']({ error }, 'request failed');
    else log[code === 'QUERY_TOO_SLOW' ? 'warn' : 'debug']({ code }, 'request refused');
  };
}
