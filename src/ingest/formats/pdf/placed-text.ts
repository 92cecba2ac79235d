import { type Box, composed, type Transform, transformed } from '../../../domain/box.js';
import { BoxGrid } from '../../image/box-grid.js';
import { TURNS } from '../../turned-regions.js';
import type { Drawing, TextObject } from './drawing.js';
import { between, type Frame, inverted, type PageView } from './frame.js';
import { type Glyph, inkOf } from './glyphs.js';
import type { Pointer } from './pdfium.js';

/** The glyphs of one text object, and as much of its box as lies on the page. */
export interface Passage extends Box, Omit<TextObject, 'root'> {
  object: Pointer;
  glyphs: Glyph[];
}

/** Cells along the page's longer side. One is about two lines of text tall. */
const GRID_CELLS = 32;

function passageOf(object: Pointer, { box, order, clip, form }: TextObject, page: Frame): Passage {
  // What lies off the page is drawn back to its edge, so that it cannot make the grid grow.
  const x = Math.min(Math.max(box.x, 0), page.width);
  const y = Math.min(Math.max(box.y, 0), page.height);
  const width = Math.max(0, Math.min(box.x + box.width, page.width) - x);
  const height = Math.max(0, Math.min(box.y + box.height, page.height) - y);
  return { x, y, width, height, box, order, clip, form, object, glyphs: [] };
}

/** A page's glyphs in the frame of its drawing, indexed for the question of which lie at a shape. */
export class PlacedText {
  readonly passages: Passage[] = [];
  /** From the frame of the glyphs with so many turns. */
  readonly toFrame: Transform[];
  private grid: BoxGrid<Passage> | undefined;

  constructor(
    shown: PageView,
    private readonly view: PageView,
    drawing: Drawing,
    glyphs: readonly Glyph[],
  ) {
    this.toFrame = TURNS.map((turn) => composed(inverted(turn), between(shown, view)));
    let passage: Passage | undefined;
    for (let i = 0; i < glyphs.length; i++) {
      const { object } = glyphs[i]!.style;
      if (object !== passage?.object)
        this.passages.push((passage = passageOf(object, drawing.texts.get(object)!, view)));
      passage.glyphs.push(glyphs[i]!);
    }
  }

  /** Its ink, as far as that lies within its advance. */
  inkOf(glyph: Glyph): Box {
    const ink = inkOf(glyph);
    if (!glyph.style.diagonal) {
      const far = Math.min(ink.x + ink.width, glyph.end);
      ink.x = Math.max(ink.x, glyph.start);
      ink.width = Math.max(0, far - ink.x);
    }
    return transformed(ink, this.toFrame[glyph.style.turns]!);
  }

  /** Its ink, widened to its advance, since a substitute for a missing font is not drawn just where PDFium says. */
  cellOf(glyph: Glyph): Box {
    const ink = inkOf(glyph);
    const far = Math.max(ink.x + ink.width, glyph.end);
    ink.x = Math.min(ink.x, glyph.start);
    ink.width = far - ink.x;
    return transformed(ink, this.toFrame[glyph.style.turns]!);
  }

  near(box: Box): Passage[] {
    this.grid ??= new BoxGrid(this.passages, Math.max(this.view.width, this.view.height) / GRID_CELLS);
    return this.grid.near(box, 0, 0);
  }
}
