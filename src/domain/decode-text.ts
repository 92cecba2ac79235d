// The web app imports this file, so it must not use Node's own modules.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

/** Evens out invisible differences in typed text: line ends, combining accents, fixed spaces, zero-width marks. */
export const normalizeTyping = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/[\u00a0\u2007\u2009\u202f]/g, ' ')
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, '')
    .normalize();

function decoded(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/**
 * Decodes UTF-8, or UTF-16 with a byte order mark. It guesses no code page, since a wrong guess would silently change
 * names. `otherwise` gives the encoding to try for other bytes. Undefined if the bytes are not such text.
 */
export function decodeUserText(bytes: Uint8Array, otherwise?: () => string): string | undefined {
  const marked = getBOMEncoding(bytes);
  const text = decoded(bytes, marked ?? 'utf-8') ?? (otherwise && !marked ? decoded(bytes, otherwise()) : undefined);
  // UTF-16 without a byte order mark is valid UTF-8, but is full of NULs.
  return text === undefined || text.includes('\0') ? undefined : normalizeTyping(text);
}
