import { readFileSync } from 'node:fs';
import { type ErrorCode, FactloomError } from './errors.js';
import { decodeUserText } from './decode-text.js';

export { normalizeTyping as evenlyTyped } from './decode-text.js';

/** Reads a file that a user wrote, with `decodeUserText`. `code` is the error code for a file that is not such text. */
export function readTextFile(path: string, code: ErrorCode, otherwise?: () => string): string {
  const refusal = `${path} is not UTF-8 text; it may be in a Windows code page. Save it as UTF-8 ("CSV UTF-8" in Excel).`;
  let text: string | undefined;
  try {
    text = decodeUserText(readFileSync(path), otherwise);
  } catch (cause) {
    const { syscall, code: reason } = cause as NodeJS.ErrnoException;
    if (!syscall) throw new FactloomError(code, refusal, { cause });
    throw new FactloomError('NOT_FOUND', `There is no readable file at ${path} (${reason}). Check the path.`, {
      cause,
    });
  }
  if (text === undefined) throw new FactloomError(code, refusal);
  return text;
}
