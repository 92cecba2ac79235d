import { type Logger, pino } from 'pino';
import { FactloomError } from '../domain/errors.js';

export type Log = Logger;

const LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

/** These messages are about the service, and never quote a document or a query. */
const SAFE_TO_LOG = new Set([
  'STORE_UNAVAILABLE',
  'WRITE_FAILED',
  'NEWER_FORMAT',
  'INVALID_CLASS',
  'INVALID_MODEL',
  'TOOL_MISSING',
]);

/**
 * Any other message may quote a document, a query or a password, so only the error's type and stack frames are logged.
 */
function serializeError(error: unknown): object {
  if (error instanceof FactloomError) {
    return { code: error.code, message: SAFE_TO_LOG.has(error.code) ? error.message : undefined };
  }
  if (!(error instanceof Error)) return { type: typeof error };
  const frames = error.stack
    ?.split(error.message)
    .at(-1)
    ?.match(/(?<=^ {4}at ).*/gm);
  return { type: error.name, code: (error as NodeJS.ErrnoException).code, frames };
}

/** One JSON object a line on standard error. Give an error as `{ error }`. */
export function openLog(name?: string): Log {
  const level = name?.toLowerCase() || 'info';
  if (!LEVELS.includes(level)) {
    throw new FactloomError('BAD_INPUT', `FACTLOOM_LOG_LEVEL is no level. Choose one of: ${LEVELS.join(', ')}.`);
  }
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: serializeError, err: serializeError },
    },
    process.stderr,
  );
}
