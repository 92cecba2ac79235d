import type { Box } from '../../../domain/box.js';
import type { Pdfium, Pointer } from './pdfium.js';

/** A field that holds text, as one of its widgets shows it. */
export interface Field {
  /** In user space. */
  box: Box;
  value: string;
  /** Each character stands in a cell of its own. */
  comb: boolean;
  /** A script formats its value for display, for example with a currency sign or the name of a month. */
  formatted: boolean;
}

// As fpdf_formfill.h and fpdf_annot.h number them.
const [COMBO_BOX, TEXT_FIELD] = [4, 6];
const FORMAT_ACTION = 13;
/** Flags (ISO 32000-1, 12.7.4.3). */
const [PASSWORD, COMB] = [1 << 13, 1 << 24];

/** Reads a document's form fields. PDFium's form support is started on first use. This build of it runs no scripts. */
export class FormFields {
  private info: Pointer = 0;
  private handle: Pointer = 0;

  constructor(
    private readonly pdfium: Pdfium,
    private readonly document: Pointer,
  ) {}

  /** Undefined if the widget has no text value to show, in which case its appearance is used as it is. */
  describe(widget: Pointer, box: Box): Field | undefined {
    const { pdfium } = this;
    const { c } = pdfium;
    this.info ||= c.PDFiumExt_OpenFormFillInfo();
    const form = (this.handle ||= c.PDFiumExt_InitFormFillEnvironment(this.document, this.info));
    const [type, flags] = [c.FPDFAnnot_GetFormFieldType(form, widget), c.FPDFAnnot_GetFormFieldFlags(form, widget)];
    if (type !== COMBO_BOX && (type !== TEXT_FIELD || flags & PASSWORD)) return undefined;

    let value = pdfium.readText((into, size) => c.FPDFAnnot_GetFormFieldValue(form, widget, into, size));
    const cleared = pdfium.withString('V', 'utf8', (key) => c.FPDFAnnot_HasKey(widget, key));
    if (value === '' && !cleared) return undefined;
    for (let option = 0, count = c.FPDFAnnot_GetOptionCount(form, widget); option < count; option++) {
      if (!c.FPDFAnnot_IsOptionSelected(form, widget, option)) continue;
      value = pdfium.readText((into, size) => c.FPDFAnnot_GetOptionLabel(form, widget, option, into, size));
    }
    const script = pdfium.readText((into, size) =>
      c.FPDFAnnot_GetFormAdditionalActionJavaScript(form, widget, FORMAT_ACTION, into, size),
    );
    return { box, value, comb: type === TEXT_FIELD && (flags & COMB) !== 0, formatted: script !== '' };
  }

  /** Call this before the document is closed. */
  close(): void {
    if (this.handle) this.pdfium.c.PDFiumExt_ExitFormFillEnvironment(this.handle);
    if (this.info) this.pdfium.c.PDFiumExt_CloseFormFillInfo(this.info);
  }
}
