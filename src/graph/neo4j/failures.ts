import { Neo4jError } from 'neo4j-driver';
import { FactloomError } from '../../domain/errors.js';
import { unavailable } from '../outages.js';

/** Neo4j calls these transient, but the same statement would fail again. */
const TOO_BIG = /^Neo\.TransientError\.General\.(\w*OutOfMemoryError|TransactionMemoryLimit|StackOverFlowError)$/;
/** Status codes about the server's state: locks, time limits, and a missing or read-only database. */
const UNAVAILABLE =
  /^Neo\.(TransientError|\w+\.(Transaction|Database|Cluster)\.|\w+\.General\.(\w*ReadOnly\w*|StorageDamageDetected))/;
/** Disk failures have no status code of their own, nor does the database halt that follows one. */
const DISK_FAILURE = /No space left on device|Read-only file system|Input\/output error|encountered a critical error/;
/** The driver's own errors have no status code. Of those, only this one is about values and not the connection. */
const UNSENDABLE = /Unable to pack|not allowed to pass/i;

/** With a neo4j:// address the driver says that discovery failed, and the reason is that error's cause. */
const messagesOf = (error: Error | undefined): string =>
  error ? `${error.message}\n${messagesOf(error.cause as Error)}` : '';

/** Explains a server with a bad certificate, version or protocol. The driver reports these only in its message. */
function mismatch(error: Neo4jError, uri: string): string | undefined {
  const said = messagesOf(error);
  if (said.includes('Server certificate is not trusted')) {
    const reason = /Socket responded with: (\w+)/.exec(said)?.[1] ?? 'no reason given';
    const remedy =
      'Check its host name and dates, and name the file of its issuer’s certificate in NODE_EXTRA_CA_CERTS.';
    return `The certificate of Neo4j at ${uri} is not trusted (${reason}). ${remedy}`;
  }
  if (/Please upgrade to Neo4j|Unknown Bolt protocol version/i.test(said))
    return `The server at ${uri} is too old. Factloom needs Neo4j 5.26 or later: upgrade it, or use --neo4j.`;
  if (said.includes('Server responded HTTP'))
    return `${uri} speaks HTTP. Give NEO4J_URI the Bolt port, which is usually 7687.`;
  return undefined;
}

function outage(error: Neo4jError, uri: string): Error | undefined {
  const { code, message } = error;
  if (code.startsWith('Neo.ClientError.Security.')) {
    return unavailable(`Neo4j at ${uri} refused the user: ${message} Check NEO4J_USERNAME and NEO4J_PASSWORD.`, error);
  }
  if (UNAVAILABLE.test(code) || (code.startsWith('Neo.DatabaseError.') && DISK_FAILURE.test(message))) {
    return unavailable(
      `Neo4j at ${uri} cannot do this now (${code}). If that lasts, check its log and its disk.`,
      error,
    );
  }
  if (code.startsWith('Neo.') || UNSENDABLE.test(message)) return undefined;
  const cause = mismatch(error, uri);
  if (cause) return unavailable(cause, error);
  return notAnswering(uri, code === 'N/A' ? 'no connection' : code, error);
}

export const notAnswering = (uri: string, sign: string, cause?: unknown): Error =>
  unavailable(`Neo4j at ${uri} does not answer (${sign}). Check the address, and that the server is running.`, cause);

/** The first code is that of a bolt:// address, and the second that of a neo4j:// one. */
export const isConnectionLost = (error: unknown): boolean =>
  error instanceof Neo4jError && ['ServiceUnavailable', 'SessionExpired'].includes(error.code);

/** A statement that times out fails with one of these codes, depending on what it was doing. */
export const isTimedOut = (error: unknown): boolean =>
  error instanceof Neo4jError && /\.Transaction\.(TransactionTimedOut|Terminated|LockClientStopped)/.test(error.code);

/** Separates outages, which are worth retrying, from bad statements or values. */
export function explainError(error: unknown, uri: string, doing: 'reading' | 'writing'): unknown {
  if (!(error instanceof Neo4jError)) return error;
  if (!TOO_BIG.test(error.code)) return outage(error, uri) ?? error;
  const [code, what] =
    doing === 'reading' ? (['QUERY_TOO_COSTLY', 'query'] as const) : (['FILE_TOO_LARGE', 'change'] as const);
  const message = `The ${what} does not fit in Neo4j's memory. Make it smaller, or give Neo4j more heap.`;
  return new FactloomError(code, message, { cause: error });
}
