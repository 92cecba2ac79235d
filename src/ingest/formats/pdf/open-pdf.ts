import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { FactloomError } from '../../../domain/errors.js';
import { checkPageSize } from '../../limits.js';
import type { OpenSource } from '../../page-source.js';
import { displayed, type PageView } from './frame.js';
import { type LoadedPage, loadPage } from './load-page.js';
import { loadPdfium, type Pdfium, type Pointer } from './pdfium.js';
import { readPdfPage } from './read-pdf-page.js';
import { render } from './render.js';

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;
/** PDFium keeps every stream that it has parsed until the document closes, so a long one is opened afresh. */
const PAGES_AN_OPENING = 32;
/** In bytes, with any padding that follows it. PDFium looks no further than half of this for the index's address. */
const LONGEST_TRAILER = 8192;

const damaged = (): FactloomError =>
  new FactloomError(
    'CORRUPT_FILE',
    'The file is not a readable PDF: it is damaged or cut short. Copy or download it again.',
  );

function refusal(code: number, password: string | undefined): FactloomError {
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
 * A linearised or updated file has an early trailer, from which PDFium opens it without its later fonts, pictures or
 * corrections. A whole file has a trailer after its last object, whatever else a download has added to it.
 */
function isCutShort(descriptor: number, size: number, indexed: boolean): boolean {
  const bytes = Buffer.alloc(indexed ? Math.min(size, LONGEST_TRAILER) : size);
  readSync(descriptor, bytes, 0, bytes.length, size - bytes.length);
  // Without an index PDFium gathers every object, so that it needs no more of a trailer than its start.
  const trailer = Math.max(0, bytes.lastIndexOf('startxref'), indexed ? 0 : bytes.lastIndexOf('trailer'));
  return /\d\s+obj\b/.test(bytes.toString('latin1', trailer, trailer + LONGEST_TRAILER));
}

/** One password serves a whole run, so a file that needs none must open in spite of it. */
function load(pdfium: Pdfium, access: Pointer, password: string | undefined): Pointer {
  const { c } = pdfium;
  const document =
    c.FPDF_LoadCustomDocument(access, 0) ||
    (password && pdfium.withString(password, 'utf8', (string) => c.FPDF_LoadCustomDocument(access, string)));
  if (!document) throw refusal(c.FPDF_GetLastError(), password);
  return document;
}

export const openPdf: OpenSource = async (path, { password, scanReader }) => {
  const pdfium = await loadPdfium();
  const { c } = pdfium;
  const descriptor = openSync(path, 'r');
  const { size } = fstatSync(descriptor);
  // An FPDF_FILEACCESS, which must outlive the document.
  const access = c.malloc(12);
  pdfium.integers.set([size, pdfium.readBlock, descriptor], access / 4);

  let document = 0;
  let pagesRead = 0;
  /** Stays open until the next page has loaded, which then finds the fonts that they share already parsed. */
  let last: LoadedPage | undefined;
  const unload = (): void => {
    last?.close();
    c.FPDF_CloseDocument(document);
    [document, last] = [0, undefined];
  };
  const close = (): void => {
    unload();
    c.free(access);
    closeSync(descriptor);
  };
  const isIndexed = (): boolean => Boolean(c.FPDF_DocumentHasValidCrossReferenceTable(document));

  try {
    document = load(pdfium, access, password);
    if (isCutShort(descriptor, size, isIndexed())) throw damaged();
  } catch (error) {
    close();
    throw error;
  }
  function view(number: number): PageView {
    if (++pagesRead % PAGES_AN_OPENING === 0) {
      unload();
      document = load(pdfium, access, password);
    }
    const loaded = loadPage(pdfium, document, number - 1);
    last?.close();
    last = loaded;
    const { page } = loaded;
    // PDFium mends a broken file silently, and a page whose content was lost then passes for a blank one.
    if (!page || (c.FPDFPage_CountObjects(page) === 0 && !isIndexed())) {
      throw new FactloomError('CORRUPT_FILE', 'The page is damaged or missing. Copy or download the PDF again.');
    }
    const shown = displayed(pdfium, page);
    checkPageSize(shown.width, shown.height);
    return shown;
  }
  return {
    pageCount: c.FPDF_GetPageCount(document),
    readPage: async (number) => readPdfPage(view(number), number, scanReader),
    async draw(number, length) {
      const page = view(number);
      const { width, height } = page;
      return render(page, { x: 0, y: 0, width, height }, length / Math.max(width, height));
    },
    close,
  };
};
