import { once } from 'node:events';
import { IncomingMessage } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import type { WebsocketHandler, WebsocketPluginOptions } from '@fastify/websocket';
import type { FastifyInstance } from 'fastify';
import { createSourceEventStream, execute, type ExecutionArgs, getOperationAST } from 'graphql';
import { mapAsyncIterator } from 'graphql/execution/mapAsyncIterator.js';
import { handleProtocols } from 'graphql-ws';
import { makeHandler } from 'graphql-ws/use/@fastify/websocket';
import { FactloomError } from '../domain/errors.js';
import type { Context } from '../resolvers/context.js';
import { schema } from '../resolvers/schema.js';
import { type Access, unauthenticated } from './access.js';
import { executeOperation } from './executor.js';
import { MAX_BODY_BYTES } from './limits.js';
import { errorResult, runQuery, runWithinLimits } from './operation.js';
import type { Service } from './service.js';
import { validated } from './validation.js';

/** One for each file of a large batch of uploads. */
const MAX_OPERATIONS = 1_000;
/** The close code of a server that stops (RFC 6455), after which a graphql-ws client connects again. */
const GOING_AWAY = 1001;
/** Time for a client to answer a close frame. */
const CLOSE_TIMEOUT_MS = 1_000;

/**
 * Once a server has WebSockets, Node treats every request that offers any upgrade as one, and leaves its body unread.
 * Java's HTTP client offers an upgrade to HTTP/2 by default, and must get a normal answer.
 */
export class WebSocketOrPlainRequest extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    const isEndpoint = this.offersUpgrade && this.method === 'GET' && this.url?.split('?')[0] === '/graphql';
    return isEndpoint && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

export const WEBSOCKET_OPTIONS: WebsocketPluginOptions = {
  options: { maxPayload: MAX_BODY_BYTES, handleProtocols },
  async preClose(this: FastifyInstance) {
    const sockets = [...this.websocketServer.clients];
    const closed = Promise.allSettled(sockets.map((socket) => once(socket, 'close')));
    for (const socket of sockets) socket.close(GOING_AWAY, 'The server is stopping');
    await Promise.race([closed, setTimeout(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
    for (const socket of sockets) socket.terminate();
  },
};

/** As graphql-js's own, but each event has the limits of a query. */
async function subscribe(args: ExecutionArgs) {
  const events = await createSourceEventStream(args);
  if (!(Symbol.asyncIterator in events)) return events;
  return mapAsyncIterator(events, (rootValue) =>
    runQuery(args.contextValue as Context, async () => execute({ ...args, rootValue })),
  );
}

/**
 * Speaks the graphql-ws protocol. A browser cannot set headers on a WebSocket, so the token may be in
 * `connectionParams`.
 */
export function webSocketHandler({ api, accessControl, requests, contextFor }: Service): WebsocketHandler {
  const handler = makeHandler<Record<string, unknown>, { access: Access }>({
    // Otherwise an internal error's message would be sent as the reason for closing.
    isProd: true,
    onConnect({ connectionParams = {}, extra }) {
      const { authorization, Authorization } = connectionParams;
      extra.access = accessControl.accessOf(authorization ?? Authorization ?? extra.request.headers.authorization);
      if (!extra.access) api.onError('UNAUTHENTICATED', unauthenticated());
      return extra.access !== undefined;
    },
    onSubscribe({ extra, subscriptions }, _id, { query, operationName, variables }) {
      if (Object.keys(subscriptions).length > MAX_OPERATIONS) {
        const message = `A connection runs at most ${MAX_OPERATIONS} operations at once. End some first.`;
        return errorResult(new FactloomError('QUERY_TOO_COSTLY', message)).errors;
      }
      const closing = requests.refusal();
      if (closing) return errorResult(closing).errors;
      const document = validated(query);
      if (Array.isArray(document)) return document;
      return { schema, document, operationName, variableValues: variables, contextValue: contextFor(extra.access) };
    },
    execute: (args) => requests.during(() => executeOperation(args)),
    subscribe: (args) =>
      requests.during(() =>
        runWithinLimits(args, getOperationAST(args.document, args.operationName)!, () => subscribe(args)),
      ),
    onNext: (_context, _id, _payload, _args, { data, errors }) => ({ data, errors: errors && api.formatAll(errors) }),
    onError: (_context, _id, _payload, errors) => api.formatAll(errors),
  });

  return function (socket, request) {
    handler.call(this, socket, request);
    // graphql-ws would print a stack for each bad or oversized frame. The socket has closed itself with the right code.
    socket.removeAllListeners('error').on('error', (error) => api.onError('BAD_REQUEST', error));
  };
}
