import { fastifyApolloHandler } from '@as-integrations/fastify';
import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import { type ErrorCode, FactloomError } from '../domain/errors.js';
import type { Jobs } from '../pipeline/jobs.js';
import type { PagePictures } from '../pipeline/page-pictures.js';
import type { Api } from './apollo.js';
import { serveExplorer } from './explorer.js';
import { INTERNAL_MESSAGE } from './format-error.js';
import { serveGraphiql } from './graphiql.js';
import { checkListenHost, strangerIn } from './loopback.js';
import { acceptUploads } from './uploads.js';

export interface HttpServer {
  /** Such as http://127.0.0.1:4000, with the port that was really taken. */
  url: string;
  /** Lets the requests in progress finish. */
  close(): Promise<void>;
}

const STATUSES: Partial<Record<ErrorCode, number>> = { FILE_TOO_LARGE: 413, STORE_UNAVAILABLE: 503 };

const failure = (code: ErrorCode, message: string) => ({ errors: [{ message, extensions: { code } }] });

/** What the server can do beyond GraphQL over the graph, given a data folder. */
export interface FileServices {
  jobs?: Jobs;
  pictures?: PagePictures;
}

function application(api: Api, { jobs, pictures }: FileServices): FastifyInstance {
  const app = Fastify();
  app.addHook('onRequest', (request, reply, done) => {
    const refusal = strangerIn(request.headers);
    if (refusal) void reply.code(403).send(failure('FORBIDDEN', refusal));
    // A browser that is sent to the endpoint wants the editor.
    else if (request.method === 'GET' && request.url === '/graphql' && request.headers.accept?.includes('text/html'))
      void reply.redirect('/graphiql');
    else done();
  });
  app.setNotFoundHandler((_, reply) =>
    reply.code(404).send(failure('NOT_FOUND', 'There is nothing here. GraphQL is at /graphql.')),
  );
  app.setErrorHandler<FastifyError>((error, _, reply) => {
    if (error instanceof FactloomError)
      return reply.code(STATUSES[error.code] ?? 400).send(failure(error.code, error.message));
    const status = error.statusCode ?? 500;
    if (status < 500)
      return reply
        .code(status)
        .send(failure('BAD_INPUT', `${error.message}. Send JSON with a "query", as application/json.`));
    console.error(error);
    return reply.code(status).send(failure('INTERNAL', INTERNAL_MESSAGE));
  });
  app.route({
    url: '/graphql',
    method: ['GET', 'POST'],
    preValidation: acceptUploads(app),
    handler: fastifyApolloHandler(api.apollo, { context: async () => api.newContext(jobs) }),
  });
  serveExplorer(app, pictures);
  serveGraphiql(app);
  return app;
}

const LAST_PORT = 65_535;

/** Serves the explorer, /graphql and /graphiql on the first of `ports` that is free. Port 0 is any free one. */
export async function listen(
  api: Api,
  host: string,
  ports: readonly number[],
  services: FileServices = {},
): Promise<HttpServer> {
  checkListenHost(host);
  const [port = 0, ...others] = ports;
  if (port > LAST_PORT)
    throw new FactloomError('BAD_INPUT', `There is no port ${port}. Choose one up to ${LAST_PORT}.`);
  const app = application(api, services);
  try {
    const url = await app.listen({ host: host.replace(/[[\]]/g, ''), port });
    return { url, close: () => app.close() };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE' && others.length > 0) return listen(api, host, others, services);
    const cause = code === 'EADDRINUSE' ? 'another program is using it' : code;
    throw new FactloomError(
      'BAD_INPUT',
      `Cannot listen on port ${port} of ${host}: ${cause}. Choose another with --port or --host.`,
      { cause: error },
    );
  }
}
