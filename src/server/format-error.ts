import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { FactloomError } from '../domain/errors.js';

export const INTERNAL_MESSAGE = 'The request failed inside Factloom. Its standard error has the details.';

/** GraphQL and Apollo each wrap what was thrown. */
function causeOf(error: unknown): unknown {
  const inner = (error as { originalError?: unknown } | undefined)?.originalError;
  return inner ? causeOf(inner) : error;
}

/** Every error leaves with a code. What was not meant for a client stays here, on standard error. */
export function formatError(
  { message, locations, path, extensions }: GraphQLFormattedError,
  error: unknown,
): GraphQLFormattedError {
  const coded = (code: unknown, text = message): GraphQLFormattedError => ({
    message: text,
    locations,
    path,
    extensions: { code },
  });
  const cause = causeOf(error);
  if (cause instanceof FactloomError) return coded(cause.code, cause.message);
  if (extensions?.code === 'BAD_USER_INPUT') return coded('BAD_INPUT');
  if (extensions?.code !== 'INTERNAL_SERVER_ERROR') return coded(extensions?.code);
  // Apollo takes these for faults of ours: a refusal before any field runs, and a null variable for an argument.
  if ((!path && cause instanceof GraphQLError) || message.startsWith('Argument "')) return coded('BAD_INPUT');
  console.error(cause);
  return coded('INTERNAL', INTERNAL_MESSAGE);
}
