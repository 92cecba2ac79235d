import { describeLoadFailure } from './native-modules.js';

/** Stable codes that programs may rely on. */
export type ErrorCode =
  | 'AMBIGUOUS_NAME'
  | 'BAD_INPUT'
  | 'CONFLICT'
  | 'CORRUPT_FILE'
  | 'EMPTY_FILE'
  | 'FILE_TOO_LARGE'
  | 'FORBIDDEN'
  | 'ILLEGIBLE_PAGE'
  | 'ILLEGIBLE_PICTURE'
  | 'INTERNAL'
  | 'INVALID_CLASS'
  | 'INVALID_MODEL'
  | 'INVALID_TRUTH'
  | 'MODEL_NOT_ADOPTED'
  | 'NEWER_FORMAT'
  | 'NOT_FOUND'
  | 'PAGE_TIMEOUT'
  | 'PAGE_TOO_LARGE'
  | 'PASSWORD_PROTECTED'
  | 'QUERY_TOO_COSTLY'
  | 'QUERY_TOO_DEEP'
  | 'QUERY_TOO_SLOW'
  | 'QUEUE_FULL'
  | 'READER_CRASHED'
  | 'SHUTTING_DOWN'
  | 'STORE_UNAVAILABLE'
  | 'TOOL_MISSING'
  | 'TOO_MANY_PAGES'
  | 'UNAUTHENTICATED'
  | 'UNREADABLE_FILE'
  | 'UNSUPPORTED_FORMAT'
  | 'WRITE_FAILED';

/** An error as plain data, for JSON and for crossing threads. */
export interface ErrorReport {
  code: ErrorCode;
  message: string;
}

/** A failure that a user can act on. Its message gives the cause and then the remedy. */
export class FactloomError extends Error {
  override readonly name = 'FactloomError';
  /** With CONFLICT: the current state, as plain data for the client whose view was out of date. */
  readonly present?: unknown;

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions & { present?: unknown },
  ) {
    super(message, options);
    if (options?.present !== undefined) this.present = options.present;
  }
}

export const badInput = (message: string): FactloomError => new FactloomError('BAD_INPUT', message);

export function reportOf(error: unknown): ErrorReport {
  if (error instanceof FactloomError) return { code: error.code, message: error.message };
  const missing = describeLoadFailure(error);
  if (missing) return { code: 'TOOL_MISSING', message: missing };
  return { code: 'INTERNAL', message: error instanceof Error ? error.message : String(error) };
}
