import { type Box, centreX, centreY, overlapX, overlapY } from '../../../domain/box.js';
import { holdsCentre, overlaps } from '../../geometry.js';
import type { PageView } from './frame.js';
import { BLOCK, type Glyph } from './glyphs.js';
import { type Area, type Colour, colourOf, type PageGraphics, type TextObject } from './graphics.js';
import { type Pointer, SCRATCH_BYTES } from './pdfium.js';
import type { PlacedText, TextSpan } from './placed-text.js';
import { isRule } from './rules.js';

/** The glyphs that may be hidden, judging by the page's objects alone. `findHidden` renders them to make sure. */
interface HiddenCandidates {
  /** Certainly hidden: they lie off the page, or almost wholly outside their clip. */
  outside: Glyph[];
  /** Each of these needs a rendering test. */
  single: Set<Glyph>;
  /** Glyphs on an image or a gradient, with their colours. They need a test only if the background has that colour. */
  onImages: Map<Glyph, Colour>;
  /** Groups that would be hidden as a whole, such as a layer's glyphs. Testing a sample of each is enough. */
  groups: Glyph[][];
}

/** Colours that differ by less than this in red, green and blue may not be told apart once they are blended. */
const SIMILAR_COLOUR = 48;
const PAPER: Colour = [255, 255, 255, 255];
/** A glyph is hidden with less than this share of its width or height inside its clip, and shows with less outside. */
const MIN_SHARE_IN_CLIP = 0.3;
/** In ems: how far the box of a letter's stroked outline may differ from the letter's own box. */
const CONTOUR_TOLERANCE = 0.15;
/** The name OC in UTF-16, read as one number. */
const LAYER_MARK = Buffer.from('OC', 'utf16le').readUInt32LE();
/** The text rendering modes that stroke without filling. */
const STROKED = [1, 5];

export const isSimilarColour = (a: Colour, b: Colour): boolean =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2])) < SIMILAR_COLOUR;

const coversShare = (area: Box, ink: Box, share: number): boolean =>
  overlapX(area, ink) >= share * ink.width - 0.01 && overlapY(area, ink) >= share * ink.height - 0.01;

const paintsCentre = (area: Area, ink: Box): boolean =>
  holdsCentre(area.box, ink) && (area.paints?.([centreX(ink), centreY(ink)]) ?? true);

/** The mark of the layer that holds an object (ISO 32000-1, 8.11.3.2). Only rendering tells whether the layer is on. */
function innermostLayer({ pdfium }: PageView, object: Pointer): Pointer | undefined {
  const { c, scratch } = pdfium;
  for (let index = c.FPDFPageObj_CountMarks(object) - 1; index >= 0; index--) {
    const mark = c.FPDFPageObj_GetMark(object, index);
    c.FPDFPageObjMark_GetName(mark, scratch + 4, SCRATCH_BYTES - 4, scratch);
    if (pdfium.integer(0) === 6 && pdfium.integer(1) === LAYER_MARK) return mark;
  }
  return undefined;
}

const isCutHorizontally = ({ box, clip }: Pick<TextObject, 'box' | 'clip'>): boolean =>
  !isRule(clip.box) && overlaps(clip.box, box) && overlapY(clip.box, box) < box.height - 0.01;

/** Some programs draw text that spans table rows once in each row, clipped to it. Together the copies show it all. */
const isSliced = (text: TextSpan, cut: readonly TextObject[]): boolean =>
  isCutHorizontally(text) &&
  cut.some(
    ({ box, clip }) =>
      clip.box.y !== text.clip.box.y && overlapX(box, text.box) > 0 && overlapY(box, text.box) > text.box.height / 2,
  );

/** White letters are visible if they have an outline. Drawing programs add it as a path for each line or letter. */
function isContoured(glyph: Glyph, span: TextSpan, placed: PlacedText, { strokes }: PageGraphics): boolean {
  const tolerance = 2 * CONTOUR_TOLERANCE * glyph.style.size;
  const fits = (a: Box, b: Box): boolean =>
    Math.max(a.width, b.width) - overlapX(a, b) < tolerance &&
    Math.max(a.height, b.height) - overlapY(a, b) < tolerance;
  const ink = placed.inkOf(glyph);
  return strokes.some((stroke) => fits(stroke, ink) || fits(stroke, span.box));
}

export function findHiddenCandidates(view: PageView, graphics: PageGraphics, placed: PlacedText): HiddenCandidates {
  const { c } = view.pdfium;
  const outside: Glyph[] = [];
  const single = new Set<Glyph>();
  const onImages = new Map<Glyph, Colour>();
  const groups = new Map<Pointer, Glyph[]>();
  const suspect = (glyphs: readonly Glyph[]): void => glyphs.forEach((glyph) => single.add(glyph));
  const cut = [...graphics.texts.values()].filter(isCutHorizontally);
  const colours = new Map<TextSpan, Colour>();

  for (const span of placed.spans) {
    const { object, glyphs, clip, form } = span;
    const colour = colourOf(view, object, STROKED.includes(glyphs[0]!.style.mode) ? 'Stroke' : 'Fill') ?? PAPER;
    colours.set(span, colour);
    // A soft mask can hide any part of the text, or of its form.
    const masked = c.FPDFPageObj_HasTransparency(object) || (form && c.FPDFPageObj_HasTransparency(form));
    if (masked || clip.shaped || colour[3] < 255) suspect(glyphs);
    else if (isSimilarColour(colour, PAPER))
      suspect(glyphs.filter((glyph) => glyph.character.code !== BLOCK && !isContoured(glyph, span, placed, graphics)));
    for (const glyph of coversShare(clip.box, span.box, 1) || isSliced(span, cut) ? [] : glyphs) {
      const ink = placed.inkOf(glyph);
      if (!coversShare(clip.box, ink, MIN_SHARE_IN_CLIP)) outside.push(glyph);
      else if (!coversShare(clip.box, ink, 1 - MIN_SHARE_IN_CLIP)) single.add(glyph);
    }
    // A form XObject may belong to a layer too, which PDFium does not report.
    const holder = innermostLayer(view, object) ?? form;
    if (!holder) continue;
    const members = groups.get(holder) ?? groups.set(holder, []).get(holder)!;
    for (const glyph of glyphs) members.push(glyph);
  }

  // The glyphs whose topmost background so far has their own colour.
  const blended = new Map<TextSpan, Set<Glyph>>();
  for (const area of graphics.areas) {
    for (const span of placed.near(area.box)) {
      const above = area.order > span.order;
      const like = !area.colour || isSimilarColour(area.colour, colours.get(span)!);
      if (!above && !like && !blended.has(span)) continue;
      const met = span.glyphs.filter((glyph) => paintsCentre(area, placed.inkOf(glyph)));
      if (above) suspect(met);
      else if (!area.colour) for (const glyph of met) onImages.set(glyph, colours.get(span)!);
      else if (like) blended.set(span, new Set([...(blended.get(span) ?? []), ...met]));
      else for (const glyph of met) blended.get(span)!.delete(glyph);
    }
  }
  for (const glyphs of blended.values()) suspect([...glyphs]);
  return { outside, single, onImages, groups: [...groups.values()] };
}
