import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { FactloomError } from '../../../domain/errors.js';
import { toFsPath } from '../../file-names.js';
import { boxOfSize } from '../../geometry.js';
import type { OpenSource } from '../../page-source.js';
import { checkHasOwnPages, mayBeContainer } from './containers.js';
import { authorOf, linksOn } from './links-and-author.js';
import { PdfDocument } from './pdf-document.js';
import { loadPdfium, type Pdfium, type Pointer, type ReadBytes } from './pdfium.js';
import { readPdfPage } from './read-pdf-page.js';
import { regionReader } from './region-reader.js';
import { render } from './render.js';

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;
/** In bytes, with any padding after it. PDFium searches only half as far for the cross-reference table's offset. */
const LONGEST_TRAILER = 8192;

const damaged = (): FactloomError =>
  new FactloomError(
    'CORRUPT_FILE',
    'The file is not a readable PDF: it is damaged or cut short. Copy or download it again.',
  );

function openError(code: number, password: string | undefined): FactloomError {
  if (code === PASSWORD_ERROR) {
    const remedy =
      password === undefined
        ? '. Give its password to the command with --password, or use a copy that is saved without one.'
        : ', and the password is wrong. Check --password.';
    return new FactloomError('PASSWORD_PROTECTED', `The PDF is password-protected${remedy}`);
  }
  if (code === SECURITY_ERROR) {
    return new FactloomError('PASSWORD_PROTECTED', 'The PDF is locked by a certificate or DRM. Save an unlocked copy.');
  }
  return damaged();
}

/**
 * Whether a file is truncated. PDFium opens a truncated linearised or updated file from an early trailer, without its
 * later fonts, images or corrections. A complete file has a trailer after its last object.
 */
function isCutShort(read: ReadBytes, size: number, indexed: boolean): boolean {
  const start = indexed ? Math.max(0, size - LONGEST_TRAILER) : 0;
  const bytes = read(start, size - start);
  // Without a valid cross-reference table PDFium scans for all objects, so the start of a trailer is enough.
  const trailer = Math.max(0, bytes.lastIndexOf('startxref'), indexed ? 0 : bytes.lastIndexOf('trailer'));
  return /\d\s+obj\b/.test(bytes.toString('latin1', trailer, trailer + LONGEST_TRAILER));
}

/** Tries without the password first: one password serves a whole run, and a file that needs none must still open. */
function load(pdfium: Pdfium, access: Pointer, password: string | undefined): Pointer {
  const { c } = pdfium;
  const document =
    c.FPDF_LoadCustomDocument(access, 0) ||
    (password && pdfium.withString(password, 'utf8', (string) => c.FPDF_LoadCustomDocument(access, string)));
  if (!document) throw openError(c.FPDF_GetLastError(), password);
  return document;
}

export const openPdf: OpenSource = async (path, { password, scanReader }) => {
  const pdfium = await loadPdfium();
  const { c } = pdfium;
  const descriptor = openSync(toFsPath(path), 'r');
  const { size } = fstatSync(descriptor);
  // An FPDF_FILEACCESS, which must outlive the document.
  const access = c.malloc(12);
  pdfium.integers.set([size, pdfium.readBlock, descriptor], access / 4);

  const read: ReadBytes = (position, length) => {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
  };
  const open = (): PdfDocument => new PdfDocument(pdfium, load(pdfium, access, password), read);
  let document: PdfDocument | undefined;
  const close = (): void => {
    document?.close();
    c.free(access);
    closeSync(descriptor);
  };

  try {
    document = open();
    if (isCutShort(read, size, document.isIndexed)) throw damaged();
    if (mayBeContainer(pdfium, document.handle)) {
      checkHasOwnPages(pdfium, document.handle);
      reopen();
    }
  } catch (error) {
    close();
    throw error;
  }
  function reopen(): void {
    document?.close();
    document = undefined;
    document = open();
  }
  function loadPage(number: number): ReturnType<PdfDocument['load']> {
    if (!document?.canLoad(number)) reopen();
    return document!.load(number);
  }
  const readRegion = regionReader(scanReader);
  return {
    pageCount: c.FPDF_GetPageCount(document.handle),
    async readPage(number) {
      const { shown, annotations } = loadPage(number);
      const { handle } = document!;
      const references = { ...linksOn(shown, handle), ...(number === 1 && authorOf(pdfium, handle)) };
      return { ...(await readPdfPage(shown, annotations, number, scanReader, readRegion)), ...references };
    },
    async draw(number, length) {
      const { shown } = loadPage(number);
      return render(shown, boxOfSize(shown), length / Math.max(shown.width, shown.height));
    },
    unlockedCopy() {
      c.EPDF_RemoveEncryption(document!.handle);
      return pdfium.saved(document!.handle);
    },
    close,
  };
};
