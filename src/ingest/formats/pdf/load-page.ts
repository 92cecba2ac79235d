import type { Pdfium, Pointer } from './pdfium.js';

export interface LoadedPage {
  /** Null if the page is damaged. */
  page: Pointer;
  close(): void;
}

const [FREE_TEXT, WIDGET] = [3, 20];
const NORMAL_DISPLAY = 0;

/** Whether something was typed into a form or onto the page. A field that a program filled in gets its appearance. */
function prepareTypedText({ c }: Pdfium, page: Pointer): boolean {
  let found = false;
  for (let index = 0, count = c.FPDFPage_GetAnnotCount(page); index < count; index++) {
    const annotation = c.FPDFPage_GetAnnot(page, index);
    const subtype = c.FPDFAnnot_GetSubtype(annotation);
    if (subtype === WIDGET && !c.EPDFAnnot_HasAppearanceStream(annotation, NORMAL_DISPLAY)) {
      c.EPDFAnnot_GenerateFormFieldAP(annotation);
    }
    found ||= subtype === WIDGET || subtype === FREE_TEXT;
    c.FPDFPage_CloseAnnot(annotation);
  }
  return found;
}

/** Flattening loses the size and the fonts that a page inherits. A copy in a document of its own inherits nothing. */
function flattenedCopy(pdfium: Pdfium, document: Pointer, index: number): LoadedPage {
  const { c, scratch } = pdfium;
  const copy = c.FPDF_CreateNewDocument();
  pdfium.integers[scratch / 4] = index;
  c.FPDF_ImportPagesByIndex(copy, document, scratch, 1, 0);
  const annotated = c.FPDF_LoadPage(copy, 0);
  c.FPDFPage_Flatten(annotated, NORMAL_DISPLAY);
  c.FPDF_ClosePage(annotated);
  const page = c.FPDF_LoadPage(copy, 0);
  return {
    page,
    close() {
      c.FPDF_ClosePage(page);
      c.FPDF_CloseDocument(copy);
    },
  };
}

/** A page with its typed text, which is kept in annotations and only becomes the page's own by flattening. */
export function loadPage(pdfium: Pdfium, document: Pointer, index: number): LoadedPage {
  const page = pdfium.c.FPDF_LoadPage(document, index);
  const close = (): void => void pdfium.c.FPDF_ClosePage(page);
  if (!prepareTypedText(pdfium, page)) return { page, close };
  close();
  return flattenedCopy(pdfium, document, index);
}
