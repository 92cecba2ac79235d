import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs';
import { FactloomError } from '../../../domain/errors.js';
import type { OpenSource } from '../../page-source.js';
import { displayed, type PageView } from './frame.js';
import { loadPdfium, type Pdfium, type Pointer } from './pdfium.js';
import { readPdfPage } from './read-pdf-page.js';
import { render } from './render.js';

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;
const [FREE_TEXT, WIDGET] = [3, 20];
/** PDFium keeps every stream that it has parsed until the document closes, so a long one is opened afresh. */
const PAGES_AN_OPENING = 32;
/** In bytes, with any padding that follows it. */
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
        ? '. Give its password with --password.'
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
function isCutShort(bytes: Buffer): boolean {
  const trailer = Math.max(0, bytes.lastIndexOf('trailer'), bytes.lastIndexOf('startxref'));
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

/** What was typed into a form or onto a page is an annotation, and only becomes the page's text by flattening. */
function loadPage({ c }: Pdfium, document: Pointer, index: number): Pointer {
  const page = c.FPDF_LoadPage(document, index);
  const subtypes = Array.from({ length: c.FPDFPage_GetAnnotCount(page) }, (_, i) => {
    const annotation = c.FPDFPage_GetAnnot(page, i);
    const subtype = c.FPDFAnnot_GetSubtype(annotation);
    c.FPDFPage_CloseAnnot(annotation);
    return subtype;
  });
  if (!subtypes.includes(WIDGET) && !subtypes.includes(FREE_TEXT)) return page;
  c.FPDFPage_Flatten(page, 0);
  c.FPDF_ClosePage(page);
  return c.FPDF_LoadPage(document, index);
}

export const openPdf: OpenSource = async (path, { password, scanReader }) => {
  const pdfium = await loadPdfium();
  const { c } = pdfium;
  const descriptor = openSync(path, 'r');
  const access = c.malloc(12);
  pdfium.integers.set([fstatSync(descriptor).size, pdfium.readBlock, descriptor], access / 4);

  let document = 0;
  let pagesRead = 0;
  /** Stays open until the next page has loaded, which then finds the fonts that they share already parsed. */
  let lastPage = 0;
  const unload = (): void => {
    c.FPDF_ClosePage(lastPage);
    c.FPDF_CloseDocument(document);
    document = lastPage = 0;
  };
  const close = (): void => {
    unload();
    c.free(access);
    closeSync(descriptor);
  };

  try {
    document = load(pdfium, access, password);
    if (!c.FPDF_DocumentHasValidCrossReferenceTable(document) && isCutShort(readFileSync(path))) throw damaged();
  } catch (error) {
    close();
    throw error;
  }
  function view(number: number): PageView {
    if (++pagesRead % PAGES_AN_OPENING === 0) {
      unload();
      document = load(pdfium, access, password);
    }
    const page = loadPage(pdfium, document, number - 1);
    c.FPDF_ClosePage(lastPage);
    lastPage = page;
    // PDFium mends a broken file silently, and a page whose content was lost then passes for a blank one.
    if (!page || (c.FPDFPage_CountObjects(page) === 0 && !c.FPDF_DocumentHasValidCrossReferenceTable(document))) {
      throw new FactloomError('CORRUPT_FILE', 'The page is damaged or missing. Copy or download the PDF again.');
    }
    return displayed(pdfium, page);
  }
  return {
    pageCount: c.FPDF_GetPageCount(document),
    readPage: async (number) => readPdfPage(view(number), number, scanReader),
    async draw(number, size) {
      const page = view(number);
      const { width, height } = page;
      return render(page, { x: 0, y: 0, width, height }, size / Math.max(width, height));
    },
    close,
  };
};
