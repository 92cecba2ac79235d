import { extname } from 'node:path';
import { FactloomError } from '../../domain/errors.js';
import { MAX_FILE_BYTES, MAX_OFFICE_BYTES } from '../limits.js';
import type { OpenSource } from '../page-source.js';
import {
  APS_TEXT,
  markupWith,
  OFFICE_REMEDY,
  OFFICE_XML,
  OFFICE_ZIP,
  SUPPORTED_ROOTS,
  UNSUPPORTED_ROOTS,
} from './office/signatures.js';

/** How many bytes from the start of a file are used to detect its format. */
export const HEAD_BYTES = 8192;

export interface Format {
  mediaType: string;
  extensions: string[];
  /** Tested on the file's first bytes: as Latin-1 for a binary format, and as decoded text for a text format. */
  signature: RegExp;
  load(): Promise<OpenSource>;
}

const loadImage = async (): Promise<OpenSource> => (await import('./image.js')).openImage;

/** The loader of an unsupported format. Listing one gives a clear error, where it would be skipped or read as text. */
const refuse = (name: string, remedy: string) => async (): Promise<OpenSource> => {
  throw new FactloomError('UNSUPPORTED_FORMAT', `${name} is not supported. ${remedy}`);
};
const CONVERT_PICTURE = 'Convert the picture to PNG, JPEG or TIFF.';
const UNPACK_MAIL = 'Save its attachments as files, or print the message to a PDF.';

/** RFC 5322 headers, with one that only a mail program writes. From and To are not enough: a memo has them too. */
const MAIL_HEADER = String.raw`(?:[!-9;-~]+:.*\r?\n(?:[ \t].*\r?\n)*)*(?:MIME-Version: ?1|Message-ID:\s*<|Received: (?:from|by) |Return-Path: ?<|Delivered-To: |Date: \w{3}, +\d+ \w{3} \d{4} [\d:]+ [+-]\d{4}|Content-Type: ?(?:multipart|text|message)/)`;

/* eslint-disable no-control-regex -- signatures are bytes */
/** Formats that wrap text or whole documents. Without these entries, the wrapper would be read as the content. */
const WRAPPED_FORMATS: Format[] = [
  {
    mediaType: 'multipart/related',
    extensions: ['.mht', '.mhtml'],
    signature: /^(?:From: .*Saved by|(?:.+\r?\n){0,3}Content-Type: multipart\/related)/i,
    load: refuse('A web archive (MHTML)', 'Open it in a browser, and print it to a PDF.'),
  },
  {
    mediaType: 'message/rfc822',
    extensions: ['.eml'],
    signature: new RegExp(`^(?:\xef\xbb\xbf)?${MAIL_HEADER}`, 'i'),
    load: refuse('Mail', UNPACK_MAIL),
  },
  {
    mediaType: 'application/mbox',
    extensions: ['.mbox'],
    signature: /^From \S+ +\w{3} \w{3} .*\d\d:\d\d.*\r?\n[!-9;-~]+:/,
    load: refuse('A mailbox', UNPACK_MAIL),
  },
  {
    mediaType: 'application/vnd.ms-outlook',
    extensions: ['.msg'],
    // An OLE compound file, like an old Word document, but with a stream name that only Outlook uses.
    signature: /^\xd0\xcf\x11\xe0.*_\0_\0(?:s\0u\0b\0s\0t\0g|n\0a\0m\0e\0i\0d)/s,
    load: refuse('Outlook mail', UNPACK_MAIL),
  },
  {
    mediaType: 'application/rtf',
    extensions: ['.rtf'],
    signature: /^(?:\xef\xbb\xbf)?\s*\{\\rtf/,
    load: refuse('RTF', 'Open it in a word processor, and save it as a PDF.'),
  },
];

const PLAIN_TEXT: Format = {
  mediaType: 'text/plain',
  extensions: ['.txt', '.text'],
  // No binary bytes, and neither JSON nor markup.
  signature: /^(?!\s*(?:\{\s*["}]|\[\s*[{["\]]|<[?!a-z]))[^\0-\x08\x0e-\x19\x1c-\x1f]*$/i,
  load: async () => (await import('./transcript/plain-text.js')).openPlainText,
};

const BINARY_FORMATS: Format[] = [
  ...WRAPPED_FORMATS,
  { mediaType: 'image/png', extensions: ['.png'], signature: /^\x89PNG\r\n/, load: loadImage },
  { mediaType: 'image/jpeg', extensions: ['.jpg', '.jpeg'], signature: /^\xff\xd8\xff/, load: loadImage },
  { mediaType: 'image/tiff', extensions: ['.tif', '.tiff'], signature: /^(?:II[*+]\0|MM\0[*+])/, load: loadImage },
  { mediaType: 'image/webp', extensions: ['.webp'], signature: /^RIFF.{4}WEBP/s, load: loadImage },
  { mediaType: 'image/gif', extensions: ['.gif'], signature: /^GIF8[79]a/, load: loadImage },
  { mediaType: 'image/avif', extensions: ['.avif'], signature: /^.{4}ftypavi[fs]/s, load: loadImage },
  {
    mediaType: 'image/heic',
    extensions: ['.heic', '.heif'],
    signature: /^.{4}ftyp(?:he[iv][cx]|m[is]f1)/s,
    load: refuse('HEIC', CONVERT_PICTURE),
  },
  { mediaType: 'image/bmp', extensions: ['.bmp'], signature: /^BM.{4}\0{4}/s, load: refuse('BMP', CONVERT_PICTURE) },
  {
    mediaType: 'image/jp2',
    extensions: ['.jp2'],
    signature: /^\0{3}\x0cjP {2}/,
    load: refuse('JPEG 2000 outside a PDF', CONVERT_PICTURE),
  },
  {
    mediaType: 'application/pdf',
    extensions: ['.pdf'],
    // Viewers accept up to a kilobyte of junk before the header. A zip that holds a PDF must not match.
    signature: /^(?!PK\x03\x04)(?:%PDF-|.{1,1024}%PDF-\d\.\d[\r\n])/s,
    load: async () => (await import('./pdf/open-pdf.js')).openPdf,
  },
];

const hasNoPages = async (): Promise<OpenSource> => {
  throw new FactloomError('UNSUPPORTED_FORMAT', 'An office’s XML has no pages of its own. Extract or ingest it.');
};

/** What patent offices publish beside PDFs. All but the first are refused. */
const OFFICE_FORMATS: Format[] = [
  { mediaType: OFFICE_XML, extensions: [], signature: markupWith(SUPPORTED_ROOTS), load: hasNoPages },
  ...Object.entries(UNSUPPORTED_ROOTS).map(([root, name]) => ({
    mediaType: `application/x.${root.replace(':', '.').toLowerCase()}+xml`,
    extensions: [],
    signature: markupWith(root),
    load: refuse(name, OFFICE_REMEDY),
  })),
  {
    mediaType: 'text/x.uspto-aps',
    extensions: [],
    signature: APS_TEXT,
    load: refuse('The USPTO’s APS text format of 1976 to 2001', OFFICE_REMEDY),
  },
];

const ZIPPED_OFFICE_XML: Format = { mediaType: OFFICE_ZIP, extensions: [], signature: /^PK\x03\x04/, load: hasNoPages };
/** Matches a zip whose first member is named as patent offices name their files, such as ipg120327.xml. */
const OFFICE_MEMBER = /^PK.{28}(?:i?p[ga]b?\d{6}|pftaps\d|EP\w*\d{6})/is;
/** How many members of a zip are inspected. A table of contents and the like may come before the publications. */
const MEMBERS_TRIED = 20;
const ARCHIVE_NAME = /\.(?:zip|gz|tgz|tar|7z)$/i;

/** The first match wins. */
const TEXT_FORMATS: Format[] = [
  ...OFFICE_FORMATS,
  {
    mediaType: 'application/alto+xml',
    extensions: ['.alto'],
    signature: /^\s*(?:<[?!].*)?<(?:[\w.-]+:)?alto[\s>]/is,
    load: async () => (await import('./transcript/alto.js')).openAlto,
  },
  {
    mediaType: 'application/vnd.prima.page+xml',
    extensions: [],
    signature: /^\s*(?:<[?!].*)?<(?:[\w.-]+:)?PcGts[\s>]/is,
    load: async () => (await import('./transcript/page-xml.js')).openPageXml,
  },
  {
    mediaType: 'text/vnd.hocr+html',
    extensions: ['.hocr'],
    signature: /^\s*<.*(?:class|name) ?= ?["']?[\w -]{0,80}ocr(?:_page|-system|-capabilities)/is,
    load: async () => (await import('./transcript/hocr.js')).openHocr,
  },
  PLAIN_TEXT,
];
/* eslint-enable no-control-regex */

const FORMATS = [...BINARY_FORMATS, ...TEXT_FORMATS, ZIPPED_OFFICE_XML];

/** Unsupported office formats get the high limit too, so that their error names the format and not the size. */
export const maxBytesOf = (format: Format): number =>
  format === ZIPPED_OFFICE_XML || OFFICE_FORMATS.includes(format) ? MAX_OFFICE_BYTES : MAX_FILE_BYTES;

export const formatOf = (mediaType: string): Format => FORMATS.find((format) => format.mediaType === mediaType)!;

const formatByExtension = (name: string): Format | undefined =>
  FORMATS.find((format) => format.extensions.includes(extname(name).toLowerCase()));

/** A zip counts as a document only if it holds a patent office's files. Word and Excel files are zips too. */
async function recogniseZip(path: string, head: string): Promise<Format | undefined> {
  const { textMembers } = await import('./office/archive.js');
  let tried = 0;
  let older: Format | undefined;
  try {
    for await (const member of textMembers(path)) {
      for await (const chunk of member()) {
        const format = await recognise(chunk.subarray(0, HEAD_BYTES));
        if (format?.mediaType === OFFICE_XML) return ZIPPED_OFFICE_XML;
        if (format && OFFICE_FORMATS.includes(format)) older ??= format;
        break;
      }
      if (++tried === MEMBERS_TRIED) break;
    }
  } catch (error) {
    if (OFFICE_MEMBER.test(head)) throw error;
  }
  return older;
}

/** `path` is needed to look into a zip. */
async function recognise(head: Buffer, path?: string): Promise<Format | undefined> {
  const bytes = head.toString('latin1');
  if (path !== undefined && ZIPPED_OFFICE_XML.signature.test(bytes)) return recogniseZip(path, bytes);
  const matching = (formats: Format[], start: string): Format | undefined =>
    formats.find((format) => format.signature.test(start));
  return (
    matching(BINARY_FORMATS, bytes) ??
    matching(TEXT_FORMATS, (await import('./transcript/text-file.js')).decodeHead(head))
  );
}

/** Whether a file found in a folder should be read. Plain text needs a .txt name, since CSV and code are text too. */
export async function isDocument(path: string, head: Buffer): Promise<boolean> {
  return formatByExtension(path) !== undefined || ((await recognise(head, path)) ?? PLAIN_TEXT) !== PLAIN_TEXT;
}

/** Detects a file's format from its content. The name is used only to tell a damaged file from plain text. */
export async function detectFormat(name: string, head: Buffer, path?: string): Promise<Format> {
  const [found, byExtension] = [await recognise(head, path), formatByExtension(name)];
  if (found && found !== PLAIN_TEXT) return found;
  if (byExtension && WRAPPED_FORMATS.includes(byExtension)) return byExtension;
  if (byExtension && byExtension !== PLAIN_TEXT) {
    const kind = extname(name).slice(1).toUpperCase();
    throw new FactloomError(
      'CORRUPT_FILE',
      `The file is not a readable ${kind}: it does not start as one. Copy or download it again.`,
    );
  }
  if (found ?? byExtension) return PLAIN_TEXT;
  if (ARCHIVE_NAME.test(name))
    throw new FactloomError(
      'UNSUPPORTED_FORMAT',
      'Only a whole zip of a patent office’s XML is read as an archive. Unpack this one and give its files, or download it again if it does not open.',
    );
  throw new FactloomError(
    'UNSUPPORTED_FORMAT',
    'The file is not a PDF, a picture, hOCR, ALTO, PAGE, a patent office’s XML or plain text. Save it as a PDF.',
  );
}
