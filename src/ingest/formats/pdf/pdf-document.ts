import { FactloomError } from '../../../domain/errors.js';
import { checkPageSize } from '../../limits.js';
import { AnnotationLayers } from './annotation-layers.js';
import { type Annotations, flattenAnnotations } from './annotations.js';
import { FormFields } from './form-fields.js';
import { displayed, type PageView } from './frame.js';
import type { ByteRange, Pdfium, Pointer, ReadBytes } from './pdfium.js';
import { damagedPage, dictionaryOf, hasDamagedStream, isDamagedStream, maySetGraphicsState } from './raw-streams.js';

/** PDFium keeps every parsed stream until the document closes, so a long one is reopened after this many pages. */
const PAGES_BEFORE_REOPENING = 32;

/** A file while it is open in PDFium, with one page loaded at a time. */
export class PdfDocument {
  private readonly form: FormFields;
  private readonly layers: AnnotationLayers;
  /** Stays open until the next page has loaded, which then finds the fonts that they share already parsed. */
  private page: Pointer = 0;
  private pagesLoaded = 0;
  /** The pages whose annotations were flattened. */
  private readonly changed = new Set<number>();
  private metDamage = false;
  /** Ranges not yet searched for `gs`. They are kept across pages, since PDFium reads a shared stream only once. */
  private readonly unsearched: ByteRange[] = [];
  private metGraphicsState = false;

  constructor(
    private readonly pdfium: Pdfium,
    readonly handle: Pointer,
    private readonly read: ReadBytes,
  ) {
    this.form = new FormFields(pdfium, handle);
    this.layers = new AnnotationLayers(pdfium, handle);
  }

  /** Whether the file's cross-reference table is valid. If not, PDFium has rebuilt it by scanning for objects. */
  get isIndexed(): boolean {
    return Boolean(this.pdfium.c.FPDF_DocumentHasValidCrossReferenceTable(this.handle));
  }

  /** False if the file must be reopened first. After damage it must: PDFium reads a shared stream only once. */
  canLoad(number: number): boolean {
    return this.pagesLoaded < PAGES_BEFORE_REOPENING && !this.metDamage && !this.changed.has(number);
  }

  load(number: number): { shown: PageView; annotations: Annotations } {
    const { pdfium, handle } = this;
    const { c } = pdfium;
    this.pagesLoaded++;
    const last = this.page;
    // PDFium silently keeps only the part of a stream before any damage. It reads each stream whole, so we can check.
    const blocks = pdfium.blocksReadBy(() => (this.page = c.FPDF_LoadPage(handle, number - 1)));
    c.FPDF_ClosePage(last);
    // PDFium repairs a broken file silently, and a page whose content was lost then looks blank.
    if (!this.page || (c.FPDFPage_CountObjects(this.page) === 0 && !this.isIndexed)) {
      throw new FactloomError('CORRUPT_FILE', 'The page is damaged or missing. Copy or download the PDF again.');
    }
    this.metDamage = c.EPDF_IsEncrypted(handle)
      ? hasDamagedStream(pdfium, handle, number - 1)
      : blocks.some(({ position, size }) => isDamagedStream(this.read, position, size));
    if (this.metDamage) throw damagedPage('compressed content');

    const shown = displayed(pdfium, this.page);
    shown.dictionaries = (length) =>
      blocks.flatMap(({ position, size }) => (size === length && dictionaryOf(this.read, position, size)) || []);
    for (const block of blocks) this.unsearched.push(block);
    shown.usesGraphicsStates = () =>
      (this.metGraphicsState ||=
        Boolean(c.EPDF_IsEncrypted(handle)) ||
        this.unsearched.splice(0).some(({ position, size }) => maySetGraphicsState(this.read, position, size)));
    checkPageSize(shown.width, shown.height);
    const count = c.FPDFPage_GetAnnotCount(this.page);
    const annotations = flattenAnnotations(shown, this.form, this.layers);
    if (c.FPDFPage_GetAnnotCount(this.page) !== count) this.changed.add(number);
    return { shown, annotations };
  }

  close(): void {
    this.pdfium.c.FPDF_ClosePage(this.page);
    this.form.close();
    this.pdfium.c.FPDF_CloseDocument(this.handle);
  }
}
