// Inspects a PDF's streams in the file's own bytes, for what PDFium does not report.
import { inflateRawSync, inflateSync } from 'node:zlib';
import { FactloomError } from '../../../domain/errors.js';
import type { Pdfium, Pointer, ReadBytes } from './pdfium.js';

/** A stream's dictionary is seldom longer, in bytes, unless it lists a form's resources. */
const LONGEST_DICTIONARY = 8192;
/** A stream that inflates to more than this is not checked further. */
const INFLATING = { maxOutputLength: 2 ** 28, chunkSize: 2 ** 16 };
/** Streams that hold no page content. Images are checked later, and a viewer replaces a damaged font or profile. */
const NO_TEXT = /\/Subtype\s*\/(?:Image|Type1C|CIDFontType0C|OpenType|XML)\b|\/Length1\b|\/N\s+[134]\b(?!\s+\d+\s+R)/;
const FILTERS = /\/Filter\s*(?:\[([^\]]*)\]|(\/\w+))/;
/** The `stream` keyword, a line end and one data byte. That byte rules out PDFium's read-ahead from the line end. */
const DATA_START = /stream\s*[\r\n][^\r\n]$/;
/** The last bytes of data whose writer flushed the compressor but never finished it. */
const FLUSH = Buffer.from([0, 0, 0xff, 0xff]);
const GS_OPERATOR = /(?:^|[\s\0])gs\b/;

export const damagedPage = (part: string): FactloomError =>
  new FactloomError('CORRUPT_FILE', `The page’s ${part} is damaged. Copy or download the PDF again.`);

function zlibErrorOf(inflate: () => unknown): NodeJS.ErrnoException | undefined {
  try {
    inflate();
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code?.startsWith('Z_') ? (error as NodeJS.ErrnoException) : undefined;
  }
}

/** Whether Flate data is damaged. Some writers omit the checksum or the final empty block, which is no damage. */
function isBadFlate(data: Uint8Array): boolean {
  const failure = data.length > 0 && zlibErrorOf(() => inflateSync(data, INFLATING));
  if (!failure) return false;
  if (failure.code === 'Z_BUF_ERROR' && FLUSH.equals(data.subarray(-FLUSH.length))) return false;
  // One or two bytes of a line's end may stand where the checksum would.
  return failure.code !== 'Z_BUF_ERROR' || zlibErrorOf(() => inflateRawSync(data.subarray(2), INFLATING)) !== undefined;
}

/** ISO 32000-1, 7.4.3. */
function fromAscii85(data: Uint8Array): Buffer {
  const digits = Buffer.from(data)
    .toString('latin1')
    .replace(/~[^]*|\s/g, '')
    .replaceAll('z', '!!!!!');
  const bytes = Buffer.alloc(4 * Math.ceil(digits.length / 5));
  for (let group = 0; 5 * group < digits.length; group++) {
    let value = 0;
    for (let at = 5 * group; at < 5 * group + 5; at++) value = 85 * value + (digits.charCodeAt(at) || 117) - 33;
    bytes.writeUInt32BE(value >>> 0, 4 * group);
  }
  return bytes.subarray(0, Math.floor((4 * digits.length) / 5));
}

/** Whether data fails the check of its Flate filter. The other filters carry no checksum. */
export function isDamaged(data: Uint8Array, [first, ...others]: readonly string[]): boolean {
  if (first === 'ASCII85Decode') return others[0] === 'FlateDecode' && isBadFlate(fromAscii85(data));
  return first === 'FlateDecode' && isBadFlate(data);
}

/** If a range of a PDF is a stream's data, returns that stream's dictionary. A very long one lacks its start. */
export function dictionaryOf(read: ReadBytes, position: number, length: number): string | undefined {
  if (!/^\s*end(?:stream|obj)/.test(read(position + length, 16).toString('latin1'))) return undefined;
  const from = Math.max(0, position - LONGEST_DICTIONARY);
  const before = read(from, position + 1 - from).toString('latin1');
  return DATA_START.test(before.slice(-12)) ? before.slice(Math.max(0, before.lastIndexOf('obj') - 2)) : undefined;
}

/** Whether a range of a PDF is a damaged stream that a page's text may depend on. */
export function isDamagedStream(read: ReadBytes, position: number, length: number): boolean {
  const dictionary = dictionaryOf(read, position, length);
  if (dictionary === undefined) return false;
  const [, list, name] = FILTERS.exec(dictionary) ?? [];
  return !NO_TEXT.test(dictionary) && isDamaged(read(position, length), (list ?? name)?.match(/\w+/g) ?? []);
}

/** Whether a range of a PDF is a stream that may use the `gs` operator. True also if it cannot be decoded here. */
export function maySetGraphicsState(read: ReadBytes, position: number, length: number): boolean {
  const dictionary = dictionaryOf(read, position, length);
  if (dictionary === undefined || NO_TEXT.test(dictionary)) return false;
  if (/Predictor|FlateDecode\s*\/\w+Decode/.test(dictionary)) return true;
  const data = read(position, length);
  try {
    return GS_OPERATOR.test((dictionary.includes('/Filter') ? inflateSync(data, INFLATING) : data).toString('latin1'));
  } catch {
    return true;
  }
}

/** An encrypted file's streams can be checked only in a copy of the page, which PDFium saves decrypted. */
export function hasDamagedStream(pdfium: Pdfium, document: Pointer, index: number): boolean {
  const { c, scratch } = pdfium;
  const copy = c.FPDF_CreateNewDocument();
  pdfium.integers[scratch / 4] = index;
  c.FPDF_ImportPagesByIndex(copy, document, scratch, 1, 0);
  const bytes = pdfium.saved(copy);
  c.FPDF_CloseDocument(copy);
  const read: ReadBytes = (position, length) => bytes.subarray(position, position + length);
  const [start, end] = ['>>stream\r\n', '\r\nendstream'];
  for (let at = bytes.indexOf(start); at >= 0; at = bytes.indexOf(start, at)) {
    at += start.length;
    if (isDamagedStream(read, at, bytes.indexOf(end, at) - at)) return true;
  }
  return false;
}
