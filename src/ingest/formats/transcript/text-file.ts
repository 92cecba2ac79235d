// Node's own decoder treats Windows-1252 as Latin-1, which turns a dash before a number into a control character.
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer';
import { createReadStream } from 'node:fs';
import { FactloomError } from '../../../domain/errors.js';
import { toFsPath } from '../../file-names.js';

/** What a byte order mark, an XML declaration or a meta tag says. Nothing is guessed: a wrong guess spoils µ and °. */
const encodingOf = (bytes: Uint8Array): string => getEncoding(bytes, { defaultEncoding: 'utf-8' });

/** The start of a file as text, good enough to tell its type. */
export const decodeHead = (head: Uint8Array): string => new TextDecoder(encodingOf(head)).decode(head);

function decode(decoder: InstanceType<typeof TextDecoder>, bytes?: Uint8Array, stream = false): string {
  try {
    return decoder.decode(bytes, { stream });
  } catch (cause) {
    const message = `The text is not valid ${decoder.encoding.toUpperCase()}: it is in another encoding, or damaged. Save it as UTF-8.`;
    throw new FactloomError('UNSUPPORTED_FORMAT', message, { cause });
  }
}

const decoderFor = (head: Uint8Array) => new TextDecoder(encodingOf(head), { fatal: true });

/** In the encoding that the bytes declare, else UTF-8. */
export const decodeText = (bytes: Uint8Array): string => decode(decoderFor(bytes), bytes);

/** A file's text a piece at a time, in the encoding that it declares, else UTF-8. */
export async function* streamText(path: string): AsyncGenerator<string> {
  let decoder: ReturnType<typeof decoderFor> | undefined;
  for await (const bytes of createReadStream(toFsPath(path)) as AsyncIterable<Buffer>) {
    const text = decode((decoder ??= decoderFor(bytes)), bytes, true);
    if (text.includes('\0')) {
      throw new FactloomError(
        'UNSUPPORTED_FORMAT',
        'The text holds zero bytes: it is UTF-32, UTF-16 without a byte order mark, or damaged. Save it as UTF-8.',
      );
    }
    yield text;
  }
  if (decoder) yield decode(decoder);
}
