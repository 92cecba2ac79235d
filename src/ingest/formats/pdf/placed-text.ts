import { type Box, type Transform, transformed } from '../../../domain/box.js';
import { BoxGrid } from '../../image/box-grid.js';
import { type Frame, fromGlyphFrames, type PageView } from './frame.js';
import { type Glyph, inkOf } from './glyphs.js';
import type { PageGraphics, TextObject } from './graphics.js';
import type { Pointer } from './pdfium.js';

/** One text object with its glyphs. Its own x, y, width and height are its `box` clamped to the page. */
export interface TextSpan extends Box, Omit<TextObject, 'root'> {
  object: Pointer;
  glyphs: Glyph[];
}

/** Cells along the page's longer side. One is about two lines of text tall. */
const GRID_CELLS = 32;

function spanOf(object: Pointer, { box, order, clip, form }: TextObject, page: Frame): TextSpan {
  // Clamped, so that text far off the page cannot make the grid huge.
  const x = Math.min(Math.max(box.x, 0), page.width);
  const y = Math.min(Math.max(box.y, 0), page.height);
  const width = Math.max(0, Math.min(box.x + box.width, page.width) - x);
  const height = Math.max(0, Math.min(box.y + box.height, page.height) - y);
  return { x, y, width, height, box, order, clip, form, object, glyphs: [] };
}

/** A page's glyphs in the same frame as its graphics, with a spatial index. */
export class PlacedText {
  readonly spans: TextSpan[] = [];
  /** The transforms from glyph coordinates, indexed by `style.turns`. */
  readonly toFrame: Transform[];
  private grid: BoxGrid<TextSpan> | undefined;

  constructor(
    shown: PageView,
    private readonly view: PageView,
    graphics: PageGraphics,
    glyphs: readonly Glyph[],
  ) {
    this.toFrame = fromGlyphFrames(shown, view);
    let span: TextSpan | undefined;
    for (let i = 0; i < glyphs.length; i++) {
      const { object } = glyphs[i]!.style;
      if (object !== span?.object) this.spans.push((span = spanOf(object, graphics.texts.get(object)!, view)));
      span.glyphs.push(glyphs[i]!);
    }
  }

  /** The box of a glyph's ink, cut to its advance. */
  inkOf(glyph: Glyph): Box {
    const ink = inkOf(glyph);
    if (!glyph.style.diagonal) {
      const maxX = Math.min(ink.x + ink.width, glyph.end);
      ink.x = Math.max(ink.x, glyph.start);
      ink.width = Math.max(0, maxX - ink.x);
    }
    return transformed(ink, this.toFrame[glyph.style.turns]!);
  }

  /** The box of a glyph's ink, widened to its advance: a substitute font is not rendered exactly where PDFium says. */
  cellOf(glyph: Glyph): Box {
    const ink = inkOf(glyph);
    const maxX = Math.max(ink.x + ink.width, glyph.end);
    ink.x = Math.min(ink.x, glyph.start);
    ink.width = maxX - ink.x;
    return transformed(ink, this.toFrame[glyph.style.turns]!);
  }

  near(box: Box): TextSpan[] {
    this.grid ??= new BoxGrid(this.spans, Math.max(this.view.width, this.view.height) / GRID_CELLS);
    return this.grid.near(box, 0, 0);
  }
}
