import { fastifyApolloHandler } from '@as-integrations/fastify';
import websocket from '@fastify/websocket';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { FactloomError } from '../domain/errors.js';
import { MAX_ANSWER_BYTES } from '../resolvers/budget.js';
import { checkListenHost, AccessControl, NO_TOKENS, type Tokens, unauthenticated } from './access.js';
import type { Api } from './api.js';
import { startApollo } from './apollo.js';
import { serveDocuments } from './document-routes.js';
import { serveExplorer } from './explorer.js';
import { serveGraphiql } from './graphiql.js';
import { serveHealth } from './health.js';
import { MAX_BODY_BYTES } from './limits.js';
import { monitor } from './monitor.js';
import { readOnly } from './operation.js';
import type { Service } from './service.js';
import { dropSlowClients } from './slow-clients.js';
import { HTTP_STATUSES } from './statuses.js';
import { WEBSOCKET_OPTIONS, webSocketHandler, WebSocketOrPlainRequest } from './subscriptions.js';
import { RequestTracker } from './request-tracker.js';
import { type Operation, readMultipart } from './uploads.js';

interface ServerOptions extends Pick<Service, 'log' | 'jobs' | 'pictures'> {
  host: string;
  /** The first that is free is taken. Port 0 is any free one. */
  ports: readonly number[];
  tokens?: Tokens;
  /** In seconds. */
  queryTimeout?: number;
}

interface HttpServer {
  /** Such as http://127.0.0.1:4000, with the port that was really taken. */
  url: string;
  /** Lets the requests in progress finish, and then ends the subscriptions. */
  close(): Promise<void>;
}

const LAST_PORT = 65_535;
/** Enough for the largest file at 2 Mbit/s. A sender that stalls does not keep its connection for ever. */
const REQUEST_TIMEOUT_MS = 15 * 60_000;
/**
 * A request for an image or a script has no Origin header, so another site could otherwise load one or probe for it.
 */
const SAME_ORIGIN_HEADERS = { 'cross-origin-resource-policy': 'same-origin', 'x-content-type-options': 'nosniff' };

/** Throws unless the request may go on. It runs before any of the body is read. */
function admit({ accessControl, requests }: Service, request: FastifyRequest): void {
  const { headers } = request;
  const { open } = request.routeOptions.config;
  accessControl.checkSender(headers);
  const closing = open !== 'health' && requests.refusal();
  if (closing) throw closing;
  request.access = accessControl.accessOf(headers.authorization);
  const sendsTokenLater = request.ws && headers.authorization === undefined;
  if (!request.access && !open && !sendsTokenLater) throw unauthenticated();
}

const wantsGraphiql = ({ method, url, headers, ws }: FastifyRequest): boolean =>
  method === 'GET' && url === '/graphql' && !ws && (headers.accept?.includes('text/html') ?? false);

/** Sends an error in the shape of a GraphQL response, whatever the route. */
function sendError(api: Api, error: FastifyError | FactloomError, reply: FastifyReply): void {
  let cause: Error = error;
  if (error instanceof FactloomError) {
    const { status, headers = {} } = HTTP_STATUSES[error.code] ?? { status: error.code === 'NOT_FOUND' ? 404 : 400 };
    reply.code(status).headers(headers);
  } else {
    reply.code(error.statusCode ?? 500);
    const remedy = `Send JSON with a "query", as application/json of at most ${MAX_BODY_BYTES / 2 ** 20} MiB.`;
    if (reply.statusCode < 500) cause = new FactloomError('BAD_INPUT', `${error.message}. ${remedy}`);
  }
  // A download that fails to open has its own headers by now.
  reply.removeHeader('content-disposition').type('application/json; charset=utf-8');
  void reply.send({ errors: [api.format({ message: cause.message }, cause)] });
}

/**
 * Returns the JSON of a batch's answers, which share the size limit of one answer. Apollo's own batching would give all
 * the operations one status and one set of DataLoaders.
 */
async function runBatch({ api, contextFor }: Service, operations: Operation[]): Promise<string> {
  let bytes = 0;
  const answers = operations.map(async ({ query, variables }) => {
    const json = JSON.stringify(await api.run(query, variables, contextFor('write')));
    const total = bytes + Buffer.byteLength(json);
    if (total <= MAX_ANSWER_BYTES) {
      bytes = total;
      return json;
    }
    const message = `This operation ran, but a batch's answers may have only ${MAX_ANSWER_BYTES / 2 ** 20} MB together. Ask for fewer fields.`;
    return JSON.stringify({ errors: [api.format({ message }, new FactloomError('QUERY_TOO_COSTLY', message))] });
  });
  return `[${(await Promise.all(answers)).join()}]`;
}

async function serveGraphql(app: FastifyInstance, service: Service): Promise<void> {
  const apollo = await startApollo(service.api);
  app.addHook('onClose', () => apollo.stop());
  const handler = fastifyApolloHandler(apollo, {
    context: async ({ access }) => service.contextFor(access),
  });
  app.addContentTypeParser('multipart/form-data', (_request, _payload, done) => done(null));
  app.route({ url: '/graphql', method: 'GET', handler, wsHandler: webSocketHandler(service) });
  app.post('/graphql', async function (request, reply) {
    if (/^multipart\/form-data/i.test(request.headers['content-type'] ?? '')) {
      if (request.access !== 'write') throw readOnly();
      const body = (request.body = await readMultipart(request.raw, reply.raw));
      if (Array.isArray(body)) return reply.type('application/json; charset=utf-8').send(await runBatch(service, body));
    }
    return handler.call(this, request, reply);
  });
}

async function createApp(service: Service): Promise<FastifyInstance> {
  const { api } = service;
  const app = Fastify({
    http: { IncomingMessage: WebSocketOrPlainRequest },
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    // `RequestTracker` has drained the server before it is closed.
    forceCloseConnections: true,
    return503OnClosing: false,
    frameworkErrors: (_error, _request, reply) =>
      sendError(api, new FactloomError('BAD_INPUT', 'The address is malformed.'), reply as FastifyReply),
  });
  // Registered first, since its hooks mark the requests that are WebSockets, and close those that our hooks refuse.
  await app.register(websocket, WEBSOCKET_OPTIONS);
  dropSlowClients(app.server);
  app.decorateRequest('access');
  monitor(app, service);
  app.addHook('onRequest', (request, reply, done) => {
    reply.headers(SAME_ORIGIN_HEADERS);
    if (wantsGraphiql(request)) return void reply.redirect('/graphiql');
    admit(service, request);
    done();
  });
  app.setErrorHandler<FastifyError>((error, _, reply) => sendError(api, error, reply));
  app.setNotFoundHandler((_, reply) =>
    sendError(api, new FactloomError('NOT_FOUND', 'There is nothing here. GraphQL is at /graphql.'), reply),
  );
  await serveGraphql(app, service);
  serveDocuments(app, service);
  serveHealth(app, service);
  serveExplorer(app);
  serveGraphiql(app);
  return app;
}

async function bind(app: FastifyInstance, host: string, [port = 0, ...others]: readonly number[]): Promise<void> {
  if (port > LAST_PORT)
    throw new FactloomError('BAD_INPUT', `There is no port ${port}. Choose one up to ${LAST_PORT}.`);
  try {
    await app.listen({ host, port });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE' && others.length > 0) return bind(app, host, others);
    const cause = code === 'EADDRINUSE' ? 'another program is using it' : code;
    throw new FactloomError(
      'BAD_INPUT',
      `Cannot listen on port ${port} of ${host}: ${cause}. Choose another with --port or --host.`,
      { cause: error },
    );
  }
}

/** Serves GraphQL, the documents' files, the health checks, the metrics, the explorer and GraphiQL. */
export async function listen(api: Api, options: ServerOptions): Promise<HttpServer> {
  const { host, ports, log, jobs, pictures, tokens = NO_TOKENS, queryTimeout } = options;
  checkListenHost(host, tokens);
  const requests = new RequestTracker();
  const app = await createApp({
    api,
    accessControl: new AccessControl(tokens),
    requests,
    log,
    jobs,
    pictures,
    contextFor: (access) => api.newContext({ jobs, unlocker: pictures, queryTimeout, readOnly: access !== 'write' }),
  });
  await bind(app, host.replace(/[[\]]/g, ''), ports);
  return {
    // A wildcard address cannot be opened in a browser, but it includes loopback.
    url: app.listeningOrigin.replace('//0.0.0.0:', '//127.0.0.1:').replace('//[::]:', '//[::1]:'),
    close: () => requests.drain().then(() => app.close()),
  };
}
