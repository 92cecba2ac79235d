import { displayed, type PageView } from './frame.js';
import { GRAY_BITMAP, type Pdfium, type Pointer } from './pdfium.js';
import { render } from './render.js';

const WITH_ANNOTATIONS = 1;
/** Matches an object that is not a stream, in the form in which PDFium saves it. */
const SAVED_OBJECT = /\r\n(\d+) 0 obj\r\n(.+)\r\nendobj/g;
/** Matches a layer (OCG), a condition on layers (OCMD), an object that refers to either, or an array. */
const LAYER_OBJECT = /\/(?:OCG|OCMD|OCGs|OFF|ON|BaseState|ViewState|Event|OC|OCProperties)\b|^\[/;

/**
 * Tells whether an annotation is in a layer that is switched off (ISO 32000-1, 12.5.2). PDFium honours the layer of a
 * form XObject, but ignores that of an annotation and has no call to read it. So we build a tiny PDF with the same
 * layers, in which the annotation's dictionary is a form that paints black, and render it to see whether it does.
 */
export class AnnotationLayers {
  /** The source text of the document's layer-related objects, by object number. */
  private objects = new Map<number, string>();

  constructor(
    private readonly pdfium: Pdfium,
    private readonly document: Pointer,
  ) {}

  isOff(view: PageView, annotation: Pointer): boolean {
    const { c } = this.pdfium;
    if (!this.pdfium.withString('OC', 'utf8', (key) => c.FPDFAnnot_HasKey(annotation, key))) return false;
    if (!c.EPDFAnnot_GetObjectNumber(annotation)) this.numberAnnotations(view);
    const number = c.EPDFAnnot_GetObjectNumber(annotation);
    if (!this.objects.has(number)) this.readObjects();
    const file = this.fileThatPaints(number);
    return file !== undefined && this.isBlank(file);
  }

  /** Annotations written inline in the page's list have no object number until PDFium has rendered them once. */
  private numberAnnotations({ page }: PageView): void {
    const { c } = this.pdfium;
    const bitmap = c.FPDFBitmap_CreateEx(1, 1, GRAY_BITMAP, 0, 0);
    c.FPDF_RenderPageBitmap(bitmap, page, 0, 0, 1, 1, 0, WITH_ANNOTATIONS);
    c.FPDFBitmap_Destroy(bitmap);
  }

  private readObjects(): void {
    const saved = this.pdfium.saved(this.document).toString('latin1');
    const objects = [...saved.matchAll(SAVED_OBJECT)].filter(({ 2: text }) => LAYER_OBJECT.test(text!));
    this.objects = new Map(objects.map(({ 1: number, 2: text }) => [Number(number), text!]));
  }

  /** Relies on two PDFium habits: the later of two equal keys wins, and a file needs no cross-reference table. */
  private fileThatPaints(annotation: number): Buffer | undefined {
    const catalogue = [...this.objects.values()].find((text) => text.includes('/OCProperties'));
    const own = this.objects.get(annotation);
    if (!catalogue || !own) return undefined;
    const extended = (dictionary: string, entries: string): string => `${dictionary.slice(0, -2)} ${entries}>>`;
    const stream = (dictionary: string, content: string): string =>
      `${extended(dictionary, `/Length ${content.length}`)}stream\n${content}\nendstream`;
    const free = [...this.objects.keys()].reduce((a, b) => Math.max(a, b)) + 1;
    const added = [
      extended(catalogue, `/Pages ${free + 1} 0 R`),
      `<</Type/Pages/Count 1/Kids[${free + 2} 0 R]>>`,
      `<</Type/Page/MediaBox[0 0 1 1]/Resources<</XObject<</A ${free + 3} 0 R>>>>/Contents ${free + 4} 0 R>>`,
      stream(extended(own, '/Subtype/Form/BBox[0 0 1 1]'), '0 0 1 1 re f'),
      stream('<<>>', '/A Do'),
    ].map((text, i) => [free + i, text]);
    const body = [...this.objects, ...added].map(([number, text]) => `${number} 0 obj\n${text}\nendobj\n`);
    return Buffer.from(`%PDF-1.7\n${body.join('')}trailer<</Root ${free} 0 R>>`, 'latin1');
  }

  private isBlank(file: Buffer): boolean {
    const { c } = this.pdfium;
    const memory = c.malloc(file.length);
    this.pdfium.bytes.set(file, memory);
    const document = c.FPDF_LoadMemDocument(memory, file.length, 0);
    const page = c.FPDF_LoadPage(document, 0);
    const whole = { x: 0, y: 0, width: 1, height: 1 };
    const isBlank = page !== 0 && render(displayed(this.pdfium, page), whole, 1).pixels[0] === 255;
    c.FPDF_ClosePage(page);
    c.FPDF_CloseDocument(document);
    c.free(memory);
    return isBlank;
  }
}
