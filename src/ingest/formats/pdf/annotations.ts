import { type Box, composed, transformed } from '../../../domain/box.js';
import { inverted } from '../../geometry.js';
import type { AnnotationLayers } from './annotation-layers.js';
import type { Field, FormFields } from './form-fields.js';
import type { PageView } from './frame.js';
import type { Pointer } from './pdfium.js';

/** What flattening a page's annotations has added to it. */
export interface Annotations {
  /** The page objects from this index on came from annotations. */
  firstObject: number;
  fields: Field[];
}

// Annotation subtypes, as fpdf_annot.h numbers them.
const [FREE_TEXT, HIGHLIGHT, STRIKE_OUT, STAMP, INK, WIDGET, WATERMARK, REDACT] = [3, 9, 12, 13, 15, 20, 24, 28];
/** Line, square, circle, polygon and polyline. */
const SHAPES = [4, 5, 6, 7, 8];
/** The subtypes that can add, cover or strike out text. A note's icon is not one, since a reader can move it. */
const PAINTING = [FREE_TEXT, ...SHAPES, HIGHLIGHT, STRIKE_OUT, STAMP, INK, WIDGET, WATERMARK, REDACT];
/** Flags (ISO 32000-1, 12.5.3). */
const [HIDDEN, NO_VIEW] = [2, 32];
const NORMAL_APPEARANCE = 0;
const OWN_COLOUR = 0;
/** A highlight with no more red, green or blue than this blacks text out. */
const DARK = 64;

function rectangleOf({ pdfium }: PageView, annotation: Pointer): Box {
  pdfium.c.FPDFAnnot_GetRect(annotation, pdfium.scratch);
  const [left, top, right, bottom] = pdfium.matrix();
  const [x, y] = [Math.min(left, right), Math.min(top, bottom)];
  return { x, y, width: Math.abs(right - left), height: Math.abs(top - bottom) };
}

/** Viewers blend a highlight with the text whatever its appearance says, so only a dark one hides any. */
function isBright({ pdfium }: PageView, annotation: Pointer): boolean {
  const { c, scratch } = pdfium;
  if (!c.EPDFAnnot_GetColor(annotation, OWN_COLOUR, scratch, scratch + 4, scratch + 8)) return true;
  return Math.max(pdfium.integer(0), pdfium.integer(1), pdfium.integer(2)) > DARK;
}

/** Returns whether a viewer shows the annotation. If it has no appearance stream, generates one as a viewer would. */
function prepareIfVisible(view: PageView, annotation: Pointer): boolean {
  const { c } = view.pdfium;
  const subtype = c.FPDFAnnot_GetSubtype(annotation);
  if (!PAINTING.includes(subtype) || (subtype === HIGHLIGHT && isBright(view, annotation))) return false;
  if (c.FPDFAnnot_GetFlags(annotation) & (HIDDEN | NO_VIEW)) return false;
  if (!c.EPDFAnnot_HasAppearanceStream(annotation, NORMAL_APPEARANCE)) {
    // Viewers only outline a redaction that is yet to be applied.
    if (subtype === REDACT) return false;
    if (subtype === WIDGET) c.EPDFAnnot_GenerateFormFieldAP(annotation);
    else c.EPDFAnnot_GenerateAppearance(annotation);
  }
  return true;
}

/**
 * Works around EPDFAnnot_Flatten, which fits an appearance's BBox to its rectangle without first applying its Matrix
 * (ISO 32000-1, 12.5.5). The new page object is given the right matrix afterwards.
 */
function flatten(view: PageView, annotation: Pointer): void {
  const { pdfium, page } = view;
  const { c, scratch } = pdfium;
  const rectangle = rectangleOf(view, annotation);
  const own = c.EPDFAnnot_GetAPMatrix(annotation, NORMAL_APPEARANCE, scratch) ? pdfium.matrix() : undefined;
  const index = c.FPDFPage_CountObjects(page);
  c.EPDFAnnot_Flatten(page, annotation);
  const form = c.FPDFPage_GetObject(page, index);
  if (!form || !own) return;
  c.FPDFPageObj_GetMatrix(form, scratch);
  const bounds = transformed(rectangle, composed(inverted(pdfium.matrix()), own));
  const [across, down] = [rectangle.width / bounds.width, rectangle.height / bounds.height];
  const fitted = [across, 0, 0, down, rectangle.x - across * bounds.x, rectangle.y - down * bounds.y];
  if (fitted.every(Number.isFinite)) c.FPDFPageObj_SetMatrix(form, pdfium.putFloats(fitted));
}

/**
 * Turns a page's visible annotations into ordinary page objects. This removes them from the open document, which must
 * therefore be reopened before the same page is loaded again.
 */
export function flattenAnnotations(view: PageView, form: FormFields, layers: AnnotationLayers): Annotations {
  const { page } = view;
  const { c } = view.pdfium;
  const firstObject = c.FPDFPage_CountObjects(page);
  const all = Array.from({ length: c.FPDFPage_GetAnnotCount(page) }, (_, index) => c.FPDFPage_GetAnnot(page, index));
  const shown = all.filter((annotation) => prepareIfVisible(view, annotation) && !layers.isOff(view, annotation));
  const fields = shown
    .filter((annotation) => c.FPDFAnnot_GetSubtype(annotation) === WIDGET)
    .flatMap((widget) => form.describe(widget, rectangleOf(view, widget)) ?? []);
  for (const annotation of shown) flatten(view, annotation);
  for (const annotation of all) c.FPDFPage_CloseAnnot(annotation);
  return { firstObject, fields };
}
