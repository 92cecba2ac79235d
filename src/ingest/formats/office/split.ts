import { type ErrorReport, FactloomError, reportOf } from '../../../domain/errors.js';
import { MAX_FILE_BYTES } from '../../limits.js';
import { OFFICE_REMEDY, SUPPORTED_ROOTS, UNSUPPORTED_ROOTS } from './signatures.js';

/** One document of a file, or why it cannot be read. */
export type UnparsedDocument = { bytes: Uint8Array; error?: undefined } | { error: ErrorReport };

const NAMES = `${SUPPORTED_ROOTS}|${Object.keys(UNSUPPORTED_ROOTS).join('|')}`;
const TAG = new RegExp(String.raw`<(${NAMES})[\s>]|</(?:${NAMES})\s{0,8}>`, 'g');
const DOCTYPE = new RegExp(String.raw`<!DOCTYPE\s+(?:${NAMES})\b`);
/** A tag that begins this near the end of a chunk may go on in the next. */
const LONGEST_TAG = 64;
/** How much of the text between two documents is kept, since it holds the next one's declarations. */
const LONGEST_PROLOG = 2 ** 20;
const UTF8_BOM = '\xef\xbb\xbf';

const failed = (...error: ConstructorParameters<typeof FactloomError>): UnparsedDocument => ({
  error: reportOf(new FactloomError(...error)),
});
const cutShort = (): UnparsedDocument => failed('CORRUPT_FILE', 'The XML is cut short. Download it again.');

/** Decodes chunks as Latin-1, so that tags can be found whatever the encoding. UTF-16 is first converted to UTF-8. */
async function* asLatin1(chunks: AsyncIterable<Buffer>, onUtf16: () => void): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | null | undefined;
  for await (const chunk of chunks) {
    if (decoder === undefined) {
      const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[chunk.toString('hex', 0, 2)];
      decoder = encoding ? new TextDecoder(encoding) : null;
      if (decoder) onUtf16();
    }
    yield (decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk).toString('latin1');
  }
}

/** The XML and DOCTYPE declarations at the end of a text, or '' if it does not end with any. */
function prologOf(before: string): string {
  const declaration = before.lastIndexOf('<?xml ');
  const start = declaration < 0 ? before.lastIndexOf('<!DOCTYPE') : declaration;
  const prolog = start < 0 ? '' : before.slice(start);
  return /<[^?!]/.test(prolog.replace(/<!--.*?-->/gs, '')) ? '' : prolog;
}

/** Collects the text of one document (`root` is set) or of the gap between two, in bounded memory. */
class Segment {
  private parts: string[] = [];
  private length = 0;
  private isWhole = true;

  constructor(readonly root?: string) {}

  add(text: string): void {
    this.parts.push(text);
    this.length += text.length;
    if (this.length <= (this.root && this.isWhole ? MAX_FILE_BYTES : 2 * LONGEST_PROLOG)) return;
    this.parts = [this.tail()];
    [this.length, this.isWhole] = [this.parts[0]!.length, false];
  }

  tail(): string {
    let [text, next] = ['', this.parts.length];
    while (next > 0 && text.length < LONGEST_PROLOG) text = this.parts[--next] + text;
    return text.slice(-LONGEST_PROLOG);
  }

  /** The result, once an end tag is reached. */
  piece(): UnparsedDocument {
    if (!this.root) return failed('CORRUPT_FILE', 'The start of the XML is damaged or missing. Download it again.');
    const other = UNSUPPORTED_ROOTS[this.root];
    if (other) return failed('UNSUPPORTED_FORMAT', `${other} is not supported. ${OFFICE_REMEDY}`);
    if (this.isWhole) return { bytes: Buffer.from(this.parts.join(''), 'latin1') };
    return failed(
      'FILE_TOO_LARGE',
      `The document has over ${MAX_FILE_BYTES / 2 ** 20} MB, which is the limit for one.`,
    );
  }
}

/**
 * Splits a weekly file, which is many XML documents concatenated. They are found by their root tags without parsing,
 * so damage to one does not affect the others. Anything between them, such as a sequence listing, is skipped.
 */
export async function* splitDocuments(chunks: AsyncIterable<Buffer>): AsyncGenerator<UnparsedDocument> {
  // A byte order mark outranks the encoding that a declaration names.
  let [segment, rest, bom] = [new Segment(), '', ''];
  for await (const chunk of asLatin1(chunks, () => (bom = UTF8_BOM))) {
    const text = rest + chunk;
    let taken = 0;
    for (const { 0: tag, 1: root, index } of text.matchAll(TAG)) {
      const end = root ? index : index + tag.length;
      segment.add(text.slice(taken, end));
      taken = end;
      if (!root || segment.root) yield root ? cutShort() : segment.piece();
      const prolog = root ? bom + prologOf(segment.tail()) : '';
      segment = new Segment(root);
      segment.add(prolog + (root ? tag : ''));
      if (root) taken += tag.length;
    }
    const kept = Math.max(taken, text.length - LONGEST_TAG);
    segment.add(text.slice(taken, kept));
    rest = text.slice(kept);
  }
  const end = segment.tail() + rest;
  if (segment.root || DOCTYPE.test(end) || prologOf(end)) yield cutShort();
}
