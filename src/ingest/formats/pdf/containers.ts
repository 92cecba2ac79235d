import { FactloomError } from '../../../domain/errors.js';
import type { Pdfium, Pointer } from './pdfium.js';

/** Form types from fpdf_formfill.h. With the first, the pages are a placeholder; with the second, a background. */
const [XFA_FULL, XFA_FOREGROUND] = [2, 3];
/** A portfolio has no pages of its own but a notice, or a cover. */
const MAX_COVER_PAGES = 3;

/** The text of the placeholder page that the common form designers write. */
const NOTICE =
  /please wait|later version of the pdf viewer|(?:requires|version of) adobe (?:acrobat )?reader|bitte warten|veuillez patienter/i;

/** The form type is not enough: a placeholder may be typed as a background, and so may a flattened, readable form. */
function isXfaPlaceholder(pdfium: Pdfium, document: Pointer): boolean {
  const { c } = pdfium;
  const type = c.FPDF_GetFormType(document);
  if (type !== XFA_FOREGROUND || c.FPDF_GetPageCount(document) > 1) return type === XFA_FULL;
  const page = c.FPDF_LoadPage(document, 0);
  const text = c.FPDFText_LoadPage(page);
  const codes = Array.from({ length: Math.min(c.FPDFText_CountChars(text), 1000) }, (_, i) =>
    c.FPDFText_GetUnicode(text, i),
  );
  const fields = c.FPDFPage_GetAnnotCount(page);
  c.FPDFText_ClosePage(text);
  c.FPDF_ClosePage(page);
  return fields === 0 && NOTICE.test(String.fromCharCode(...codes));
}

/**
 * Ordinary PDFs have attachments too: a portfolio also has a Collection in its catalogue (ISO 32000-1, 12.3.5).
 * PDFium exposes that only in a saved copy, so the attachments are deleted first to keep the copy small.
 */
function isPortfolio(pdfium: Pdfium, document: Pointer): boolean {
  const { c } = pdfium;
  const attachments = c.FPDFDoc_GetAttachmentCount(document);
  if (attachments === 0 || c.FPDF_GetPageCount(document) > MAX_COVER_PAGES) return false;
  for (let index = attachments - 1; index >= 0; index--) c.FPDFDoc_DeleteAttachment(document, index);
  return /\/Collection\s*(?:<<|\d+ \d+ R)/.test(pdfium.saved(document).toString('latin1'));
}

export const mayBeContainer = ({ c }: Pdfium, document: Pointer): boolean =>
  c.FPDF_GetFormType(document) >= XFA_FULL || c.FPDFDoc_GetAttachmentCount(document) > 0;

/** Refuses an XFA form or a portfolio, whose pages are only placeholders. The document must be reopened afterwards. */
export function checkHasOwnPages(pdfium: Pdfium, document: Pointer): void {
  if (isXfaPlaceholder(pdfium, document)) {
    throw new FactloomError(
      'UNSUPPORTED_FORMAT',
      'The PDF is an XFA form, whose pages are only a placeholder. Open it in Adobe Reader and print it to a new PDF.',
    );
  }
  if (isPortfolio(pdfium, document)) {
    throw new FactloomError(
      'UNSUPPORTED_FORMAT',
      'The PDF is a portfolio, which holds other files. Save each of them from it, and give those instead.',
    );
  }
}
