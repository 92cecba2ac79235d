import { fastifyApolloHandler } from '@as-integrations/fastify';
import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import { type ErrorCode, FactloomError } from '../domain/errors.js';
import type { Api } from './apollo.js';
import { INTERNAL_MESSAGE } from './format-error.js';
import { serveGraphiql } from './graphiql.js';
import { checkListenHost, strangerIn } from './loopback.js';

export interface HttpServer {
  /** Such as http://127.0.0.1:4000, with the port that was really taken. */
  url: string;
  /** Lets the requests in progress finish. */
  close(): Promise<void>;
}

const failure = (code: ErrorCode, message: string) => ({ errors: [{ message, extensions: { code } }] });

function application(api: Api): FastifyInstance {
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
    handler: fastifyApolloHandler(api.apollo, { context: async () => api.newContext() }),
  });
  app.get('/', (_, reply) => reply.redirect('/graphiql'));
  serveGraphiql(app);
  return app;
}

const LAST_PORT = 65_535;

/** Serves GraphQL at /graphql and GraphiQL at /graphiql, on the first of `ports` that is free. Port 0 is any free one. */
export async function listen(api: Api, host: string, ports: readonly number[]): Promise<HttpServer> {
  checkListenHost(host);
  const [port = 0, ...others] = ports;
  if (port > LAST_PORT)
    throw new FactloomError('BAD_INPUT', `There is no port ${port}. Choose one up to ${LAST_PORT}.`);
  const app = application(api);
  try {
    const url = await app.listen({ host: host.replace(/[[\]]/g, ''), port });
    return { url, close: () => app.close() };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE' && others.length > 0) return listen(api, host, others);
    const cause = code === 'EADDRINUSE' ? 'another program is using it' : code;
    throw new FactloomError(
      'BAD_INPUT',
      `Cannot listen on port ${port} of ${host}: ${cause}. Choose another with --port or --host.`,
      { cause: error },
    );
  }
}
