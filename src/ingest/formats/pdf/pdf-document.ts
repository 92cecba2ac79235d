import { FactloomError } from '../../../domain/errors.js';
import { checkPageSize } from '../../limits.js';
import { AnnotationLayers } from './annotation-layers.js';
import { type Annotations, flattenAnnotations } from './annotations.js';
import { damagedPage, dictionaryOf, hasDamagedStream, isDamagedStream, type ReadBytes } from './damage.js';
import { FormFields } from './form-fields.js';
import { displayed, type PageView } from './frame.js';
import type { Pdfium, Pointer } from './pdfium.js';

/** PDFium keeps every stream that it has parsed until the document closes, so a long one is opened afresh. */
const PAGES_AN_OPENING = 32;

/** One opening of a file in PDFium, with one page loaded at a time. */
export class PdfDocument {
  private readonly form: FormFields;
  private readonly layers: AnnotationLayers;
  /** Stays open until the next page has loaded, which then finds the fonts that they share already parsed. */
  private page: Pointer = 0;
  private pagesLoaded = 0;
  /** The pages whose annotations were flattened. */
  private readonly changed = new Set<number>();
  private metDamage = false;

  constructor(
    private readonly pdfium: Pdfium,
    readonly handle: Pointer,
    private readonly read: ReadBytes,
  ) {
    this.form = new FormFields(pdfium, handle);
    this.layers = new AnnotationLayers(pdfium, handle);
  }

  /** Whether the file's own index of its objects was sound. Otherwise PDFium has gathered them. */
  get isIndexed(): boolean {
    return Boolean(this.pdfium.c.FPDF_DocumentHasValidCrossReferenceTable(this.handle));
  }

  /** A damaged stream that several pages share is read, and so noticed, only once in an opening. */
  canLoad(number: number): boolean {
    return this.pagesLoaded < PAGES_AN_OPENING && !this.metDamage && !this.changed.has(number);
  }

  load(number: number): { shown: PageView; annotations: Annotations } {
    const { pdfium, handle } = this;
    const { c } = pdfium;
    this.pagesLoaded++;
    const last = this.page;
    // PDFium keeps what precedes the damage in a stream, and says nothing. But it fetches each stream in one piece.
    const blocks = pdfium.blocksReadBy(() => (this.page = c.FPDF_LoadPage(handle, number - 1)));
    c.FPDF_ClosePage(last);
    // PDFium mends a broken file silently, and a page whose content was lost then passes for a blank one.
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
