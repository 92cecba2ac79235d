import { type Box, centreX, centreY, enclosing, overlapX, overlapY, transformed } from '../../../domain/box.js';
import { groupedBy } from '../../../domain/grouped-by.js';
import { clipped, overlaps, regionToPixels, scaleWithin } from '../../geometry.js';
import type { PageView } from './frame.js';
import { type Glyph, inkOf, UNPAINTED } from './glyphs.js';
import type { Colour, PageGraphics } from './graphics.js';
import { findHiddenCandidates, isSimilarColour } from './hidden-candidates.js';
import type { PlacedText, TextSpan } from './placed-text.js';
import { cluster } from './regions.js';
import { differsOver, pixelAt, renderColour } from './render.js';

/** In pixels a point: enough for the strokes of small print to stand out. */
const SCALE = 2;
/** The scale for backgrounds, where one colour for each letter is enough. */
const BACKGROUND_SCALE = 0.25;
/** A region is drawn more coarsely rather than with more pixels than this. */
const MAX_PIXELS = 4e6;
/** A letter is legible if this share of its pixel rows, and of its columns, shows. */
const LEGIBLE_SHARE = 0.5;
/** In points. Candidates this close together are rendered in one region. */
const [NEAR_ACROSS, NEAR_DOWN] = [60, 12];
/** In points: the length of A4. */
const TILE = 842;
/** In points. Neighbours may overlap by this much without being taken for each other. */
const TOUCHING = 1;
/** The text rendering mode that paints nothing and only adds to the clip. */
const CLIPPING = 7;
const LETTER = /[A-Za-z\d]/;

/** Calls `draw` with all of the page's text switched off, and then restores it. */
export function withoutText<T>({ pdfium: { c } }: PageView, { texts }: PageGraphics, draw: () => T): T {
  for (const object of texts.keys()) c.FPDFPageObj_SetIsActive(object, 0);
  try {
    return draw();
  } finally {
    for (const object of texts.keys()) c.FPDFPageObj_SetIsActive(object, 1);
  }
}

/** Only a Latin letter or digit has ink in nearly all rows and columns of its box. Type 3 fonts' boxes are loose. */
const fillsBox = ({ character, style }: Glyph): boolean =>
  character.mapped &&
  style.font.name !== '' &&
  character.code < 128 &&
  LETTER.test(String.fromCharCode(character.code));

/** Splits spans into sets to render separately. Otherwise a hidden value would seem to show through one typed on it. */
function withoutOverlaps(spans: readonly TextSpan[], placed: PlacedText): TextSpan[][] {
  const sets: TextSpan[][] = [];
  const setOf = new Map<TextSpan, number>();
  for (const span of spans) {
    const overlapping = placed.near(span).filter((other) => {
      const across = overlapX(other, span) > Math.min(TOUCHING, other.width / 2, span.width / 2);
      return across && overlapY(other, span) > Math.min(TOUCHING, other.height / 2, span.height / 2);
    });
    const taken = new Set(overlapping.map((other) => setOf.get(other)));
    let free = 0;
    while (taken.has(free)) free++;
    setOf.set(span, free);
    (sets[free] ??= []).push(span);
  }
  return sets;
}

/** Groups items that lie close together. A poster is first cut into tiles, so that it need not be rendered coarsely. */
function inRegions<T extends { box: Box; weight: number }>(items: readonly T[]): { region: Box; within: T[] }[] {
  const tiles = groupedBy(items, ({ box }) => `${Math.floor(box.x / TILE)} ${Math.floor(box.y / TILE)}`);
  return [...tiles.values()].flatMap((tile) =>
    cluster(tile, NEAR_ACROSS, NEAR_DOWN).map(({ box: region }) => ({
      region,
      within: tile.filter(({ box }) => overlapX(box, region) >= 0 && overlapY(box, region) >= 0),
    })),
  );
}

/** The glyphs that make no visible difference when they are rendered. The page's text must be switched off. */
function findUnseen(view: PageView, placed: PlacedText, glyphs: ReadonlySet<Glyph>): Glyph[] {
  if (glyphs.size === 0) return [];
  const { c } = view.pdfium;
  const tests = placed.spans.flatMap((span) => {
    const inks = span.glyphs
      .filter((glyph) => glyphs.has(glyph))
      .map((glyph) => ({ glyph, box: placed.cellOf(glyph) }));
    return inks.length > 0 ? { span, inks, box: clipped(enclosing(inks), view), weight: 1 } : [];
  });
  const hidden: Glyph[] = [];
  for (const { region, within } of inRegions(tests)) {
    const inksOf = new Map(within.map(({ span, inks }) => [span, inks]));
    const scale = scaleWithin(region, SCALE, MAX_PIXELS);
    const toPixels = regionToPixels(region, scale);
    const blank = renderColour(view, region, scale);
    for (const spans of withoutOverlaps([...inksOf.keys()], placed)) {
      for (const { object } of spans) c.FPDFPageObj_SetIsActive(object, 1);
      const drawn = renderColour(view, region, scale);
      for (const { object } of spans) c.FPDFPageObj_SetIsActive(object, 0);
      for (const { glyph, box } of spans.flatMap((span) => inksOf.get(span)!)) {
        const ink = transformed(placed.inkOf(glyph), toPixels);
        const share = fillsBox(glyph) ? LEGIBLE_SHARE : 0;
        if (!differsOver(transformed(box, toPixels), share * ink.height, share * ink.width, drawn, blank))
          hidden.push(glyph);
      }
    }
  }
  return hidden;
}

/** The glyphs whose background has their own colour. The page's text must be switched off. */
function findBlending(view: PageView, placed: PlacedText, colours: ReadonlyMap<Glyph, Colour>): Glyph[] {
  if (colours.size === 0) return [];
  const inks = [...colours.keys()].map((glyph) => ({ glyph, box: placed.inkOf(glyph) }));
  const region = clipped(enclosing(inks), view);
  const scale = scaleWithin(region, BACKGROUND_SCALE, MAX_PIXELS);
  const background = renderColour(view, region, scale);
  return inks.flatMap(({ glyph, box }) => {
    const pixel = pixelAt(background, (centreX(box) - region.x) * scale, (centreY(box) - region.y) * scale);
    return isSimilarColour([(pixel >> 16) & 255, (pixel >> 8) & 255, pixel & 255, 255], colours.get(glyph)!)
      ? glyph
      : [];
  });
}

/** Text that only clips shows where something is painted through it, as in a heading with a gradient. */
const isUnpainted = ({ glyphs, order, box }: TextSpan, { areas }: PageGraphics): boolean =>
  glyphs[0]!.style.mode === UNPAINTED ||
  (glyphs[0]!.style.mode === CLIPPING && !areas.some((area) => area.order > order && overlaps(area.box, box)));

/** PDFium renders nothing for some missing fonts that a user's viewer has. Such glyphs must not be taken as hidden. */
function canBeTested(glyph: Glyph): boolean {
  const { width, height } = inkOf(glyph);
  const inked = Math.min(width, height) > glyph.style.size / 100;
  return inked && Math.max(width, height) * SCALE >= 1 && glyph.style.mode !== CLIPPING;
}

/**
 * Finds the glyphs that a reader cannot see. Covers, clips, layers, masks and colours combine in too many ways to
 * compute, so wherever one of them applies, the page is rendered with the glyph and without it, and compared.
 */
export function findHidden(view: PageView, graphics: PageGraphics, placed: PlacedText): Set<Glyph> {
  const candidates = findHiddenCandidates(view, graphics, placed);
  const hidden = new Set(candidates.outside);
  for (const span of placed.spans) {
    const { mode } = span.glyphs[0]!.style;
    if (mode >= UNPAINTED && isUnpainted(span, graphics)) for (const glyph of span.glyphs) hidden.add(glyph);
  }
  const isDrawn = (glyph: Glyph): boolean => !hidden.has(glyph) && canBeTested(glyph);
  const single = new Set([...candidates.single].filter(isDrawn));
  // A group needs no sample if all of its glyphs are tested singly.
  const groups = candidates.groups.filter((group) => group.some((glyph) => !single.has(glyph) && isDrawn(glyph)));
  if (single.size + groups.length === 0 && ![...candidates.onImages.keys()].some(isDrawn)) return hidden;

  return withoutText(view, graphics, () => {
    for (const glyph of findBlending(view, placed, candidates.onImages)) if (isDrawn(glyph)) single.add(glyph);
    const samples = groups.map((group) => [group.find(isDrawn)!, group.findLast(isDrawn)!]);
    const failed = new Set(findUnseen(view, placed, new Set(samples.flat())));
    for (const [index, group] of groups.entries()) {
      if (samples[index]!.some((glyph) => failed.has(glyph)))
        for (const glyph of group.filter(isDrawn)) single.add(glyph);
    }
    for (const glyph of findUnseen(view, placed, single)) hidden.add(glyph);
    return hidden;
  });
}
