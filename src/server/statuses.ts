import type { ApolloServerPlugin, GraphQLRequestListener } from '@apollo/server';
import type { ErrorCode } from '../domain/errors.js';

interface HttpStatus {
  status: number;
  headers?: Record<string, string>;
}

const TRY_LATER = { 'retry-after': '5' };

/** The errors that have an HTTP status, so that a proxy or a client can act on them without reading the body. */
export const HTTP_STATUSES: Partial<Record<ErrorCode, HttpStatus>> = {
  QUERY_TOO_COSTLY: { status: 400 },
  QUERY_TOO_DEEP: { status: 400 },
  UNAUTHENTICATED: { status: 401, headers: { 'www-authenticate': 'Bearer realm="Factloom"' } },
  FORBIDDEN: { status: 403 },
  FILE_TOO_LARGE: { status: 413 },
  QUEUE_FULL: { status: 429, headers: TRY_LATER },
  INTERNAL: { status: 500 },
  SHUTTING_DOWN: { status: 503, headers: TRY_LATER },
  STORE_UNAVAILABLE: { status: 503, headers: TRY_LATER },
  QUERY_TOO_SLOW: { status: 504 },
  WRITE_FAILED: { status: 507 },
};

const listener: GraphQLRequestListener<object> = {
  async willSendResponse({ request, response: { body, http } }) {
    if (body.kind !== 'single' || !body.singleResult.errors || body.singleResult.data) return;
    const code = body.singleResult.errors[0]?.extensions?.code;
    const mapped = HTTP_STATUSES[code as ErrorCode];
    if (mapped) {
      http.status = mapped.status;
      for (const [name, value] of Object.entries(mapped.headers ?? {})) http.headers.set(name, value);
    } else if (code !== 'BAD_REQUEST' && !request.http?.headers.get('accept')?.includes('graphql-response+json')) {
      // GraphQL over HTTP: a client of plain JSON cannot tell our 400 from a proxy's, so its mistakes come with 200.
      http.status = 200;
    }
  },
};

/** Gives an answer without data the status of its first error. */
export const statusPlugin: ApolloServerPlugin<object> = { requestDidStart: async () => listener };
