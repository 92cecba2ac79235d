import { composed, type Box, type Transform, transformed } from '../../../domain/box.js';
import type { PageView } from './frame.js';
import type { Pointer } from './pdfium.js';
import { isRule, joinRules } from './rules.js';

/** Something painted, and its place in the order of painting. */
export interface Painted {
  box: Box;
  order: number;
}

/** All that a page holds besides its text. */
export interface Drawing {
  rules: Box[];
  images: (Painted & { object: Pointer; pixels: { width: number; height: number } })[];
  /** Filled shapes of the size and intricacy of letters or words: perhaps text drawn as curves. */
  outlines: (Box & { segments: number })[];
  /** How many stroked paths bend more than a frame does, as a plotter's letters do. */
  strokes: number;
  /** Opaque white rectangles, with which editors cover old text. */
  covers: Painted[];
  /** Each text object's place in the order of painting. */
  textOrder: Map<Pointer, number>;
}

const [TEXT, PATH, IMAGE, FORM] = [1, 2, 3, 5];
const [LINE_TO, MOVE_TO] = [0, 2];
/** A rectangle takes five segments, or six where it is closed twice. */
const RECTANGLE_SEGMENTS = 6;
/** Longer paths are curves of a graph or outlines of text, never a table's grid. */
const MOST_GRID_SEGMENTS = 600;
/** In points: smaller shapes are dots and arrowheads. */
const SMALLEST_LETTER = 2.5;
const NEARLY_WHITE = 245;

function boundsOf({ pdfium }: PageView, object: Pointer, toFrame: Transform): Box {
  const { scratch } = pdfium;
  pdfium.c.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
  const x = pdfium.float(0);
  const y = pdfium.float(1);
  return transformed({ x, y, width: pdfium.float(2) - x, height: pdfium.float(3) - y }, toFrame);
}

function matrixOf({ pdfium }: PageView, object: Pointer, toFrame: Transform): Transform {
  pdfium.c.FPDFPageObj_GetMatrix(object, pdfium.scratch);
  return composed(pdfium.matrix(), toFrame);
}

function paint({ pdfium }: PageView, object: Pointer, part: 'Fill' | 'Stroke'): 'ink' | 'white' | 'none' {
  const { c, scratch } = pdfium;
  const colourOf = part === 'Fill' ? c.FPDFPageObj_GetFillColor : c.FPDFPageObj_GetStrokeColor;
  if (!colourOf(object, scratch, scratch + 4, scratch + 8, scratch + 12)) return 'ink';
  const alpha = pdfium.integer(3);
  if (Math.min(pdfium.integer(0), pdfium.integer(1), pdfium.integer(2)) < NEARLY_WHITE) return alpha ? 'ink' : 'none';
  return alpha === 255 ? 'white' : 'none';
}

/** The straight level and upright strokes of a path, or its thin filled parts. */
function traceRules(view: PageView, path: Pointer, toFrame: Transform, stroked: boolean, rules: Box[]): void {
  const { pdfium } = view;
  const { c, scratch } = pdfium;
  const { 0: a, 1: b, 2: p, 3: d, 4: e, 5: f } = matrixOf(view, path, toFrame);
  let [left, top, far, low] = [NaN, NaN, NaN, NaN];
  let [lastX, lastY] = [NaN, NaN];
  const offer = (x0: number, y0: number, x1: number, y1: number): void => {
    const box = { x: Math.min(x0, x1), y: Math.min(y0, y1), width: Math.abs(x1 - x0), height: Math.abs(y1 - y0) };
    if (isRule(box) && (!stroked || Math.min(box.width, box.height) < 0.5)) rules.push(box);
  };
  for (let index = 0, count = c.FPDFPath_CountSegments(path); index < count; index++) {
    const segment = c.FPDFPath_GetPathSegment(path, index);
    const type = c.FPDFPathSegment_GetType(segment);
    c.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
    const x = a * pdfium.float(0) + p * pdfium.float(1) + e;
    const y = b * pdfium.float(0) + d * pdfium.float(1) + f;
    if (stroked) {
      if (type === LINE_TO) offer(lastX, lastY, x, y);
      lastX = x;
      lastY = y;
    } else if (type === MOVE_TO) {
      offer(left, top, far, low);
      left = far = x;
      top = low = y;
    } else {
      left = Math.min(left, x);
      top = Math.min(top, y);
      far = Math.max(far, x);
      low = Math.max(low, y);
    }
  }
  offer(left, top, far, low);
}

function addPath(view: PageView, path: Pointer, toFrame: Transform, order: number, drawing: Drawing): void {
  const { pdfium } = view;
  const { c, scratch } = pdfium;
  const box = boundsOf(view, path, toFrame);
  if (Math.max(box.width, box.height) < SMALLEST_LETTER) return;
  const segments = c.FPDFPath_CountSegments(path);
  c.FPDFPath_GetDrawMode(path, scratch, scratch + 4);
  const filled = pdfium.integer(0);
  const stroked = pdfium.integer(1);
  const fill = filled ? paint(view, path, 'Fill') : 'none';
  const stroke = stroked ? paint(view, path, 'Stroke') : 'none';

  if (segments > RECTANGLE_SEGMENTS) {
    if (fill !== 'none' && box.height > SMALLEST_LETTER) drawing.outlines.push({ ...box, segments });
    if (stroke === 'ink') drawing.strokes++;
  } else if (fill === 'white' && segments >= 4 && !c.FPDFPageObj_HasTransparency(path)) {
    drawing.covers.push({ box, order });
  }
  if (segments > MOST_GRID_SEGMENTS) return;
  if (stroke === 'ink') traceRules(view, path, toFrame, true, drawing.rules);
  else if (fill === 'ink') traceRules(view, path, toFrame, false, drawing.rules);
}

export function readDrawing(view: PageView): Drawing {
  const { c, scratch } = view.pdfium;
  const drawing: Drawing = { rules: [], images: [], outlines: [], strokes: 0, covers: [], textOrder: new Map() };
  let order = 0;

  const visit = (object: Pointer, toFrame: Transform): void => {
    const type = c.FPDFPageObj_GetType(object);
    order++;
    if (type === TEXT) drawing.textOrder.set(object, order);
    else if (type === PATH) addPath(view, object, toFrame, order, drawing);
    else if (type === IMAGE) {
      const box = boundsOf(view, object, toFrame);
      // Some printer drivers draw a table's lines as images one pixel thick.
      if (isRule(box)) drawing.rules.push(box);
      c.FPDFImageObj_GetImagePixelSize(object, scratch, scratch + 4);
      drawing.images.push({
        box,
        order,
        object,
        pixels: { width: view.pdfium.integer(0), height: view.pdfium.integer(1) },
      });
    } else if (type === FORM) {
      const inner = matrixOf(view, object, toFrame);
      for (let index = 0, count = c.FPDFFormObj_CountObjects(object); index < count; index++) {
        visit(c.FPDFFormObj_GetObject(object, index), inner);
      }
    }
  };
  for (let index = 0, count = c.FPDFPage_CountObjects(view.page); index < count; index++) {
    visit(c.FPDFPage_GetObject(view.page, index), view.fromUser);
  }
  return { ...drawing, rules: joinRules(drawing.rules) };
}
