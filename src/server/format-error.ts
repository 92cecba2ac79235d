import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { FactloomError, reportOf } from '../domain/errors.js';
import { clientReport } from '../resolvers/client-report.js';

/** GraphQL and Apollo each wrap what was thrown. */
export function causeOf(error: unknown): unknown {
  const inner = (error as { originalError?: unknown } | undefined)?.originalError;
  return inner ? causeOf(inner) : error;
}

function codedReport({ message, path, extensions }: GraphQLFormattedError, cause: unknown) {
  if (cause instanceof FactloomError) return clientReport(cause);
  const code = (extensions?.code as string | undefined) ?? 'INTERNAL_SERVER_ERROR';
  if (code === 'BAD_USER_INPUT') return { code: 'BAD_INPUT', message };
  if (code !== 'INTERNAL_SERVER_ERROR') return { code, message };
  // Apollo reports two mistakes of clients as internal errors: a failure before any field runs, and a null argument.
  const isMistake = cause instanceof GraphQLError && (!path || message.startsWith('Argument "'));
  return isMistake ? { code: 'BAD_INPUT', message } : clientReport(reportOf(cause));
}

/** Gives an error its code, and removes everything that is not meant for a client. */
export function formatError(formatted: GraphQLFormattedError, cause: unknown) {
  const { code, message } = codedReport(formatted, cause);
  const present = cause instanceof FactloomError ? cause.present : undefined;
  const extensions = present === undefined ? { code } : { code, present };
  return { message, locations: formatted.locations, path: formatted.path, extensions };
}
