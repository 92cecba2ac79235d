import { groupedBy } from '../../../domain/grouped-by.js';
import { overlaps } from '../../geometry.js';
import { type PageView, turned } from './frame.js';
import { type Font, type Glyph, layerOf, readGlyphs, type TextLayer } from './glyphs.js';
import { type PageGraphics, readGraphics } from './graphics.js';
import { findHidden } from './hidden-text.js';
import { findOvertyped } from './overtyped.js';
import type { Pointer } from './pdfium.js';
import { PlacedText } from './placed-text.js';
import { findStrikes } from './struck-out.js';
import { dominantTurns } from './words.js';

/** What a person sees of a page. */
interface VisibleContent {
  text: TextLayer;
  /** The file's text that does not show, such as an OCR layer behind its scan. */
  hidden: Glyph[];
  /** The quarter turns that set the displayed page upright. `graphics` is in that frame. */
  turns: number;
  upright: PageView;
  graphics: PageGraphics;
}

/** The most layers of overtyped text that are resolved. */
const MAX_PASSES = 8;

/** In points. Copies of one character lie closer together than this. */
const SAME_PLACE = 0.5;

/** Beyond any page. */
const FAR_AWAY = 1e6;

const inSamePlace = (a: Glyph, b: Glyph): boolean =>
  Math.abs(a.start - b.start) < SAME_PLACE && Math.abs(a.baseline - b.baseline) < SAME_PLACE;

function withoutCopies(glyphs: readonly Glyph[], originals: readonly Glyph[]): Glyph[] {
  const places = groupedBy(originals, ({ character }) => character);
  return glyphs.filter((glyph) => !places.get(glyph.character)?.some((other) => inSamePlace(glyph, other)));
}

/** Reads the glyphs without some objects. PDFium also finds duplicates in inactive ones, so they are moved away too. */
function readWithout(shown: PageView, fonts: Map<Pointer, Font>, objects: readonly Pointer[]): Glyph[] {
  const { pdfium } = shown;
  const { c } = pdfium;
  const matrices = objects.map((object) => {
    c.FPDFPageObj_GetMatrix(object, pdfium.scratch);
    const matrix = pdfium.matrix();
    c.FPDFPageObj_SetIsActive(object, 0);
    c.FPDFPageObj_SetMatrix(object, pdfium.putFloats(matrix.with(5, matrix[5] + FAR_AWAY)));
    return matrix;
  });
  const glyphs = readGlyphs(shown, fonts);
  objects.forEach((object, index) => {
    c.FPDFPageObj_SetMatrix(object, pdfium.putFloats(matrices[index]!));
    c.FPDFPageObj_SetIsActive(object, 1);
  });
  return glyphs;
}

/** Whether another text object overlaps one of these. Only then can PDFium have dropped characters. */
function areOverlaid(objects: ReadonlySet<Pointer>, { texts }: PageGraphics, placed: PlacedText): boolean {
  return [...texts].some(([object, { box }]) =>
    placed.near(box).some((other) => other.object !== object && objects.has(other.object) && overlaps(other.box, box)),
  );
}

function orient(shown: PageView, turns: number): Pick<VisibleContent, 'turns' | 'upright' | 'graphics'> {
  const upright = turned(shown, turns);
  return { turns, upright, graphics: readGraphics(upright) };
}

/**
 * Separates visible from hidden glyphs. PDFium drops a character that repeats another in the same place: of "400"
 * typed over a covered "40" it gives only the last 0. So the page is read again without the objects with hidden glyphs.
 */
function separateHidden(
  shown: PageView,
  first: Glyph[],
  fonts: Map<Pointer, Font>,
  { upright, graphics }: ReturnType<typeof orient>,
) {
  const hidden: Glyph[] = [];
  const off = new Set<Pointer>();
  // The visible glyphs of the objects that are switched off.
  const kept: Glyph[] = [];
  let glyphs = first;
  let placed = new PlacedText(shown, upright, graphics, glyphs);
  for (let pass = 1; pass <= MAX_PASSES; pass++) {
    const unseen = findHidden(upright, graphics, placed);
    if (unseen.size === 0) break;
    for (const glyph of unseen) off.add(glyph.style.object);
    for (const glyph of glyphs) {
      if (unseen.has(glyph)) hidden.push(glyph);
      else if (off.has(glyph.style.object)) kept.push(glyph);
    }
    if (pass === 1 && !areOverlaid(off, graphics, placed)) {
      glyphs = glyphs.filter((glyph) => !off.has(glyph.style.object));
      break;
    }
    const seen = new Set(glyphs.map((glyph) => glyph.style.object));
    glyphs = withoutCopies(readWithout(shown, fonts, [...off]), kept);
    const fresh = glyphs.filter((glyph) => !seen.has(glyph.style.object));
    placed = new PlacedText(shown, upright, graphics, fresh);
  }
  if (hidden.length === 0) return { glyphs, hidden, placed };
  glyphs = [...glyphs, ...kept];
  return { glyphs, hidden, placed: new PlacedText(shown, upright, graphics, glyphs) };
}

/** Reads the page's graphics, and those of its glyphs that are visible and not struck out. */
export function readVisibleContent(shown: PageView): VisibleContent {
  const fonts = new Map<Pointer, Font>();
  const all = readGlyphs(shown, fonts);
  let oriented = orient(shown, dominantTurns(all));
  const { glyphs, hidden, placed } = separateHidden(shown, all, fonts, oriented);
  const strikes = findStrikes(oriented.upright, oriented.graphics, placed);
  const struck = new Set([...[...strikes.values()].flat(), ...findOvertyped(oriented.upright, glyphs, placed)]);
  if (hidden.length + struck.size === 0) return { ...oriented, text: { glyphs, fonts: [...fonts.values()] }, hidden };

  const lines = new Set([...strikes.keys()].map(({ box }) => box));
  oriented.graphics.rules = oriented.graphics.rules.filter((rule) => !lines.has(rule));
  const left = glyphs.filter((glyph) => !struck.has(glyph));
  if (left.length > 0 && dominantTurns(left) !== oriented.turns) oriented = orient(shown, dominantTurns(left));
  return { ...oriented, text: layerOf(left), hidden };
}
