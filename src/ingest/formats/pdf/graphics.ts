import { type Box, centreX, centreY, composed, type Transform, transformed } from '../../../domain/box.js';
import { boxOfSize, clipped, intersection } from '../../geometry.js';
import { checkPixels } from '../../limits.js';
import { type Clip, clipReader } from './clip.js';
import type { PageView } from './frame.js';
import { filling, isNear, LINE_TO, MOVE_TO, type Outline, type Point, pointOf, traceOutline } from './outline.js';
import type { Pointer } from './pdfium.js';
import { isRule, joinLines, THICKEST_RULE, withoutShortLines } from './rules.js';
import { PAPER, type Shade, shadedRules } from './shades.js';

/** Red, green, blue and opacity, from 0 to 255. */
export type Colour = [number, number, number, number];

/** Something painted that is large enough to hide text, or to be its background. */
export interface Area {
  box: Box;
  /** Its place in the order of painting. */
  order: number;
  /** Absent for an image or a gradient. */
  colour?: Colour;
  /** Whether it paints a given point of its box. If absent, it may paint all of them. */
  paints?(point: Point): boolean;
}

export interface TextObject {
  box: Box;
  order: number;
  clip: Clip;
  /** The innermost form XObject that holds it. */
  form?: Pointer;
  /** The index of the top-level page object that it is or lies in. */
  root: number;
}

/** A thin line. */
export interface Stroke {
  box: Box;
  from: Point;
  to: Point;
  /** It wanders within its box, like a hand-drawn line. */
  wavy?: boolean;
}

/** What a page paints besides its glyphs, and where its text objects lie among that. */
export interface PageGraphics {
  rules: Box[];
  /** The rules, and the lines that are too short or too slanted to be rules. */
  lines: Stroke[];
  images: { box: Box; object: Pointer; pixels: { width: number; height: number } }[];
  /** Filled shapes with the size and complexity of letters or words, which may be text converted to curves. */
  outlines: { box: Box; segments: number }[];
  /** Stroked paths with more segments than a rectangle, such as a plotter's letters. */
  strokes: Box[];
  areas: Area[];
  texts: Map<Pointer, TextObject>;
}

type Lines = Pick<PageGraphics, 'rules' | 'lines'>;

const [TEXT, PATH, IMAGE, SHADING, FORM] = [1, 2, 3, 4, 5];
const EVEN_ODD = 1;
/** A rectangle takes five segments, or six where it is closed twice. */
const RECTANGLE_SEGMENTS = 6;
/** Longer paths are curves of a graph or outlines of text, never a table's grid. */
const MAX_GRID_SEGMENTS = 600;
/** In points: smaller shapes are dots and arrowheads. */
const SMALLEST_LETTER = 2.5;
const NEARLY_WHITE = 245;
/** Text shows through what is less opaque than this. */
const OPAQUE = 200;
/** Two lines, as in a cross. */
const CROSS_SEGMENTS = 4;
/** In points, from side to side. */
const WAVIEST_LINE = 6;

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

/** Undefined where PDFium cannot say, as with some patterns. */
export function colourOf({ pdfium }: PageView, object: Pointer, part: 'Fill' | 'Stroke'): Colour | undefined {
  const { c, scratch } = pdfium;
  const read = part === 'Fill' ? c.FPDFPageObj_GetFillColor : c.FPDFPageObj_GetStrokeColor;
  if (!read(object, scratch, scratch + 4, scratch + 8, scratch + 12)) return undefined;
  return [pdfium.integer(0), pdfium.integer(1), pdfium.integer(2), pdfium.integer(3)];
}

const BLACK: Colour = [0, 0, 0, 255];

const isInk = (colour: Colour | undefined): boolean =>
  colour !== undefined && colour[3] > 0 && Math.min(colour[0], colour[1], colour[2]) < NEARLY_WHITE;

function penWidth(view: PageView, path: Pointer, toFrame: Transform): number {
  const { 0: a, 1: b } = matrixOf(view, path, toFrame);
  view.pdfium.c.FPDFPageObj_GetStrokeWidth(path, view.pdfium.scratch);
  return view.pdfium.float(0) * Math.hypot(a, b);
}

/** Adds a path's straight segment as a rule or, if the path is one line or a cross, as a line. */
function addSide(from: Point, to: Point, segments: number, { rules, lines }: Lines): void {
  const width = Math.abs(to[0] - from[0]);
  const height = Math.abs(to[1] - from[1]);
  const box = { x: Math.min(from[0], to[0]), y: Math.min(from[1], to[1]), width, height };
  if (Math.min(width, height) < 0.5 && isRule(box)) rules.push(box);
  else if (segments <= CROSS_SEGMENTS && width > 0) lines.push({ box, from, to });
}

/** Adds the straight segments of a stroked path. */
function traceStrokes(view: PageView, path: Pointer, matrix: Transform, segments: number, found: Lines): void {
  const { pdfium } = view;
  let last: Point = [NaN, NaN];
  for (let index = 0; index < segments; index++) {
    const segment = pdfium.c.FPDFPath_GetPathSegment(path, index);
    const point = pointOf(pdfium, segment, matrix);
    if (pdfium.c.FPDFPathSegment_GetType(segment) === LINE_TO) addSide(last, point, segments, found);
    last = point;
  }
}

/** Adds the thin parts of a filled path as rules. */
function traceFills(view: PageView, path: Pointer, matrix: Transform, segments: number, { rules }: Lines): void {
  const { pdfium } = view;
  let left = NaN;
  let top = NaN;
  let maxX = NaN;
  let maxY = NaN;
  for (let index = 0; index <= segments; index++) {
    const segment = index < segments ? pdfium.c.FPDFPath_GetPathSegment(path, index) : 0;
    const begins = !segment || pdfium.c.FPDFPathSegment_GetType(segment) === MOVE_TO;
    if (begins && index > 0) {
      const box = { x: left, y: top, width: maxX - left, height: maxY - top };
      if (isRule(box)) rules.push(box);
    }
    if (!segment) return;
    const { 0: x, 1: y } = pointOf(pdfium, segment, matrix);
    left = begins ? x : Math.min(left, x);
    top = begins ? y : Math.min(top, y);
    maxX = begins ? x : Math.max(maxX, x);
    maxY = begins ? y : Math.max(maxY, y);
  }
}

function outlineOf(view: PageView, path: Pointer, toFrame: Transform): Outline {
  const { c } = view.pdfium;
  const segmentAt = (index: number): Pointer => c.FPDFPath_GetPathSegment(path, index);
  return traceOutline(view.pdfium, c.FPDFPath_CountSegments(path), segmentAt, matrixOf(view, path, toFrame));
}

/** Whether all of an outline's sides are horizontal or vertical. */
const isUpright = (outline: Outline): boolean =>
  outline.every((part) =>
    part.every(([x, y], i) => Math.min(Math.abs(x - part.at(i - 1)![0]), Math.abs(y - part.at(i - 1)![1])) < 0.5),
  );

/** Whether a box is thin enough to hold a hand-drawn or wavy line. */
const isFlat = ({ width, height }: Box): boolean =>
  Math.min(width, height) < Math.min(WAVIEST_LINE, Math.max(width, height) / 3);

/** The graphics while they are collected, with the shapes that may show table borders by colour alone. */
type GraphicsDraft = PageGraphics & { shades: Shade[]; whiteLines: Box[] };

/** What the objects of the page, or of one form, share. */
interface Scope {
  view: PageView;
  toFrame: Transform;
  /** The part of the page in which one of them can paint. */
  clipOf(object: Pointer): Clip;
}

/** The area that a path paints. Its outline is traced lazily, only when text is found in its box. */
function pathArea(
  { view, toFrame, clipOf }: Scope,
  path: Pointer,
  { box, order, colour }: Area,
  paints: (outline: Outline, point: Point) => boolean,
): Area {
  let outline: Outline | undefined;
  return {
    box: intersection(box, clipOf(path).box),
    order,
    colour,
    paints: (point) => paints((outline ??= outlineOf(view, path, toFrame)), point),
  };
}

const broadPen =
  (width: number) =>
  (outline: Outline, point: Point): boolean =>
    isNear(outline, point, width / 2);

function addPath(scope: Scope, path: Pointer, order: number, graphics: GraphicsDraft): void {
  const { view, toFrame } = scope;
  const { pdfium } = view;
  const { c, scratch } = pdfium;
  const box = boundsOf(view, path, toFrame);
  if (Math.max(box.width, box.height) < SMALLEST_LETTER) return;
  const segments = c.FPDFPath_CountSegments(path);
  c.FPDFPath_GetDrawMode(path, scratch, scratch + 4);
  const filled = pdfium.integer(0);
  const stroked = pdfium.integer(1);
  const fill = filled ? (colourOf(view, path, 'Fill') ?? BLACK) : undefined;
  const stroke = stroked ? (colourOf(view, path, 'Stroke') ?? BLACK) : undefined;
  const inkFill = isInk(fill);
  const inkStroke = isInk(stroke);

  if (segments > RECTANGLE_SEGMENTS) {
    if ((inkFill || fill?.[3] === 255) && box.height > SMALLEST_LETTER) graphics.outlines.push({ box, segments });
    if (inkStroke) graphics.strokes.push(box);
  }
  if (inkStroke && segments > CROSS_SEGMENTS && isFlat(box) && !isUpright(outlineOf(view, path, toFrame)))
    graphics.lines.push({ ...strokeAlong(box), wavy: true });
  if (Math.min(box.width, box.height) > THICKEST_RULE) {
    if (fill && fill[3] > OPAQUE) {
      graphics.areas.push(pathArea(scope, path, { box, order, colour: fill }, filling(filled === EVEN_ODD)));
      if (segments <= RECTANGLE_SEGMENTS && isUpright(outlineOf(view, path, toFrame))) {
        const colour = inkFill ? (fill[0] << 16) | (fill[1] << 8) | fill[2] : PAPER;
        const { x, y, width, height } = clipped(box, view);
        graphics.shades.push({ x, y, width, height, colour, order });
      }
    }
    // A line as broad as a marker pen's hides text too.
    const pen = stroke && stroke[3] > OPAQUE ? penWidth(view, path, toFrame) : 0;
    if (pen > THICKEST_RULE) graphics.areas.push(pathArea(scope, path, { box, order, colour: stroke }, broadPen(pen)));
  }
  const white = !inkStroke && !inkFill;
  if (segments > MAX_GRID_SEGMENTS || (white && !(graphics.shades.length > 0 && (stroke ?? fill)?.[3]))) return;
  const trace = inkStroke || (white && stroke) ? traceStrokes : traceFills;
  const into = white ? { rules: graphics.whiteLines, lines: [] } : graphics;
  trace(view, path, matrixOf(view, path, toFrame), segments, into);
}

/** A thin box as a line along its middle. */
const strokeAlong = (box: Box): Stroke =>
  box.width > box.height
    ? { box, from: [box.x, centreY(box)], to: [box.x + box.width, centreY(box)] }
    : { box, from: [centreX(box), box.y], to: [centreX(box), box.y + box.height] };

export function readGraphics(view: PageView): PageGraphics {
  const { pdfium } = view;
  const { c, scratch } = pdfium;
  const graphics: GraphicsDraft = {
    shades: [],
    whiteLines: [],
    rules: [],
    lines: [],
    images: [],
    outlines: [],
    strokes: [],
    areas: [],
    texts: new Map(),
  };
  const narrowed = clipReader(pdfium);
  const scopeOf = (toFrame: Transform, outer: Clip): Scope => ({
    view,
    toFrame,
    clipOf: (object) => narrowed(object, toFrame, outer),
  });
  let order = 0;
  let root = 0;

  const visit = (object: Pointer, scope: Scope, form?: Pointer): void => {
    const type = c.FPDFPageObj_GetType(object);
    order++;
    if (type === PATH) return addPath(scope, object, order, graphics);
    const box = boundsOf(view, object, scope.toFrame);
    const clip = scope.clipOf(object);
    if (type === TEXT) graphics.texts.set(object, { box, order, clip, form, root });
    else if (type === SHADING) graphics.areas.push({ box: intersection(box, clip.box), order });
    else if (type === IMAGE) {
      c.FPDFImageObj_GetImagePixelSize(object, scratch, scratch + 4);
      const pixels = { width: pdfium.integer(0), height: pdfium.integer(1) };
      checkPixels(pixels.width, pixels.height);
      graphics.images.push({ box, object, pixels });
      // Some printer drivers draw a table's lines as images one pixel thick.
      if (isRule(box)) graphics.rules.push(box);
      else graphics.areas.push({ box: intersection(box, clip.box), order });
    } else if (type === FORM) {
      const inner = scopeOf(matrixOf(view, object, scope.toFrame), clip);
      for (let index = 0, count = c.FPDFFormObj_CountObjects(object); index < count; index++) {
        visit(c.FPDFFormObj_GetObject(object, index), inner, object);
      }
    }
  };
  const page = scopeOf(view.fromUser, { box: boxOfSize(view), shaped: false });
  for (const count = c.FPDFPage_CountObjects(view.page); root < count; root++) {
    visit(c.FPDFPage_GetObject(view.page, root), page);
  }
  const { shades, whiteLines, ...drawn } = graphics;
  const joined = joinLines(drawn.rules);
  const shaded = shadedRules(shades, whiteLines);
  return {
    ...drawn,
    rules: withoutShortLines([...joined, ...joinLines(shaded)]),
    lines: [...joined.map(strokeAlong), ...graphics.lines],
  };
}
