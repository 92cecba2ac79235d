import type { ErrorCode, ErrorReport } from '../domain/errors.js';

/** Errors on the server's side. Their real messages may reveal paths and addresses, and a client cannot fix them. */
const SERVER_FAULTS: Partial<Record<ErrorCode, string>> = {
  INTERNAL: 'Something failed inside Factloom.',
  INVALID_CLASS: 'A class file of the server is not valid.',
  INVALID_MODEL: 'A model file of the server is not valid.',
  NEWER_FORMAT: 'The server’s data was written by a newer Factloom.',
  STORE_UNAVAILABLE: 'The database, the queue or the file store cannot be reached.',
  TOOL_MISSING: 'The server lacks a program or a language that this needs.',
  UNREADABLE_FILE: 'The server cannot read its copy of the file. Upload it again.',
  WRITE_FAILED: 'The server cannot write to its disk, which may be full.',
};

export const isServerFault = (code: string): boolean => code in SERVER_FAULTS;

/** An error as a client may see it. */
export function clientReport({ code, message }: ErrorReport): ErrorReport {
  const wording = SERVER_FAULTS[code];
  return { code, message: wording ? `${wording} Factloom’s standard error has the details.` : message };
}
