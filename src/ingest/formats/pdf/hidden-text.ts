import {
  bottom,
  type Box,
  centreX,
  centreY,
  enclosing,
  overlapX,
  overlapY,
  right,
  type Transform,
  transformed,
} from '../../../domain/box.js';
import { alike, findDoubts } from './doubts.js';
import type { Colour, Drawing } from './drawing.js';
import type { PageView } from './frame.js';
import { type Glyph, inkOf, UNPAINTED } from './glyphs.js';
import type { Passage, PlacedText } from './placed-text.js';
import { clipped, cluster } from './regions.js';
import { type ColourImage, differ, renderColour } from './render.js';

/** Pixels a point, at which the strokes of small print still stand out. */
const SCALE = 2;
/** The same for a background, of which one colour for each letter is enough. */
const BACKGROUND_SCALE = 0.25;
/** A region is drawn more coarsely rather than with more pixels than this. */
const MOST_PIXELS = 4e6;
/** A letter can be read where this share of its rows, and of its columns, shows. */
const LEGIBLE_SHARE = 0.5;
/** In points. Doubted text this close together is drawn in one go. */
const [NEAR_ACROSS, NEAR_DOWN] = [60, 12];
/** In points: the length of A4. */
const TILE = 842;
/** In points. Neighbours may overlap by this much without being taken for each other. */
const TOUCHING = 1;
/** The way of painting text that only narrows the clip. */
const CLIPPING = 7;
const LETTER = /[A-Za-z\d]/;

/** Draws with all of the page's text switched off, and then restores it. */
export function withoutText<T>({ pdfium: { c } }: PageView, { texts }: Drawing, draw: () => T): T {
  for (const object of texts.keys()) c.FPDFPageObj_SetIsActive(object, 0);
  try {
    return draw();
  } finally {
    for (const object of texts.keys()) c.FPDFPageObj_SetIsActive(object, 1);
  }
}

/** Whether two images differ in more than so many of a box's rows, and of its columns. */
function differsOver(box: Box, rows: number, columns: number, drawn: ColourImage, blank: ColourImage): boolean {
  const left = Math.max(0, Math.floor(box.x));
  const far = Math.min(drawn.width, Math.ceil(right(box)));
  const low = Math.min(drawn.height, Math.ceil(bottom(box)));
  const changed = new Uint8Array(Math.max(0, far - left));
  let rowsChanged = 0;
  let columnsChanged = 0;
  for (let y = Math.max(0, Math.floor(box.y)); y < low; y++) {
    let inRow = 0;
    for (let x = left, at = y * drawn.width + x; x < far; x++, at++) {
      // Once a row counts, only its new columns matter.
      if ((inRow && changed[x - left]) || !differ(drawn.pixels[at]! | 0, blank.pixels[at]! | 0)) continue;
      inRow = 1;
      columnsChanged += 1 - changed[x - left]!;
      changed[x - left] = 1;
    }
    rowsChanged += inRow;
    if (rowsChanged > rows && columnsChanged > columns) return true;
  }
  return false;
}

/** Only a Latin letter or a figure has ink in nearly all rows and columns of its box, and a Type 3 font's box is loose. */
const fillsBox = ({ character, style }: Glyph): boolean =>
  character.mapped &&
  style.font.name !== '' &&
  character.code < 128 &&
  LETTER.test(String.fromCharCode(character.code));

/** Sets of passages of which none lies on another, since a value that is typed over an old one would vouch for it. */
function apart(passages: readonly Passage[], placed: PlacedText): Passage[][] {
  const sets: Passage[][] = [];
  const setOf = new Map<Passage, number>();
  for (const passage of passages) {
    const rivals = placed.near(passage).filter((other) => {
      const across = overlapX(other, passage) > Math.min(TOUCHING, other.width / 2, passage.width / 2);
      return across && overlapY(other, passage) > Math.min(TOUCHING, other.height / 2, passage.height / 2);
    });
    const taken = new Set(rivals.map((rival) => setOf.get(rival)));
    let free = 0;
    while (taken.has(free)) free++;
    setOf.set(passage, free);
    (sets[free] ??= []).push(passage);
  }
  return sets;
}

/** Gathers what lies close together. A poster is taken tile by tile, so that it need not be drawn coarsely. */
function inRegions<T extends { box: Box; weight: number }>(items: readonly T[]): { region: Box; within: T[] }[] {
  const tiles = new Map<string, T[]>();
  for (const item of items) {
    const key = [item.box.x, item.box.y].map((at) => Math.floor(at / TILE)).join();
    (tiles.get(key) ?? tiles.set(key, []).get(key)!).push(item);
  }
  return [...tiles.values()].flatMap((tile) =>
    cluster(tile, NEAR_ACROSS, NEAR_DOWN).map(({ box: region }) => ({
      region,
      within: tile.filter(({ box }) => overlapX(box, region) >= 0 && overlapY(box, region) >= 0),
    })),
  );
}

/** Those of the glyphs that leave the page as it is without them. The page's text must be switched off. */
function unseen(view: PageView, placed: PlacedText, glyphs: ReadonlySet<Glyph>): Glyph[] {
  if (glyphs.size === 0) return [];
  const { c } = view.pdfium;
  const tests = placed.passages.flatMap((passage) => {
    const inks = passage.glyphs
      .filter((glyph) => glyphs.has(glyph))
      .map((glyph) => ({ glyph, box: placed.cellOf(glyph) }));
    return inks.length > 0 ? { passage, inks, box: clipped(enclosing(inks), view), weight: 1 } : [];
  });
  const hidden: Glyph[] = [];
  for (const { region, within } of inRegions(tests)) {
    const inksOf = new Map(within.map(({ passage, inks }) => [passage, inks]));
    const scale = Math.min(SCALE, Math.sqrt(MOST_PIXELS / (region.width * region.height)));
    const toPixels: Transform = [scale, 0, 0, scale, -region.x * scale, -region.y * scale];
    const blank = renderColour(view, region, scale);
    for (const passages of apart([...inksOf.keys()], placed)) {
      for (const { object } of passages) c.FPDFPageObj_SetIsActive(object, 1);
      const drawn = renderColour(view, region, scale);
      for (const { object } of passages) c.FPDFPageObj_SetIsActive(object, 0);
      for (const { glyph, box } of passages.flatMap((passage) => inksOf.get(passage)!)) {
        const ink = transformed(placed.inkOf(glyph), toPixels);
        const share = fillsBox(glyph) ? LEGIBLE_SHARE : 0;
        if (!differsOver(transformed(box, toPixels), share * ink.height, share * ink.width, drawn, blank))
          hidden.push(glyph);
      }
    }
  }
  return hidden;
}

/** Those of the glyphs that lie on their own colour. The page's text must be switched off. */
function blending(view: PageView, placed: PlacedText, colours: ReadonlyMap<Glyph, Colour>): Glyph[] {
  if (colours.size === 0) return [];
  const inks = [...colours.keys()].map((glyph) => ({ glyph, box: placed.inkOf(glyph) }));
  const region = clipped(enclosing(inks), view);
  const scale = Math.min(BACKGROUND_SCALE, Math.sqrt(MOST_PIXELS / (region.width * region.height)));
  const { width, height, pixels } = renderColour(view, region, scale);
  const place = (at: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(at * scale)));
  return inks.flatMap(({ glyph, box }) => {
    const pixel = pixels[place(centreY(box) - region.y, height) * width + place(centreX(box) - region.x, width)]!;
    return alike([(pixel >> 16) & 255, (pixel >> 8) & 255, pixel & 255, 255], colours.get(glyph)!) ? glyph : [];
  });
}

/** Text that only clips shows where something is painted through it, as in a heading with a gradient. */
const isUnpainted = ({ glyphs, order, box }: Passage, { areas }: Drawing): boolean =>
  glyphs[0]!.style.mode === UNPAINTED ||
  (glyphs[0]!.style.mode === CLIPPING &&
    !areas.some((area) => area.order > order && overlapX(area.box, box) > 0 && overlapY(area.box, box) > 0));

/** PDFium draws nothing for a font that the file only names and that it lacks, though a person's viewer has it. */
function canBeTested(glyph: Glyph): boolean {
  const { width, height } = inkOf(glyph);
  const inked = Math.min(width, height) > glyph.style.size / 100;
  return inked && Math.max(width, height) * SCALE >= 1 && glyph.style.mode !== CLIPPING;
}

/**
 * The glyphs that a reader of the page cannot see. Covers, clips, layers, masks and colours combine in too many ways to
 * be worked out, so wherever one of them is in play the page is drawn with the glyph and without it.
 */
export function findHidden(view: PageView, drawing: Drawing, placed: PlacedText): Set<Glyph> {
  const doubts = findDoubts(view, drawing, placed);
  const hidden = new Set(doubts.outside);
  for (const passage of placed.passages) {
    const { mode } = passage.glyphs[0]!.style;
    if (mode >= UNPAINTED && isUnpainted(passage, drawing)) for (const glyph of passage.glyphs) hidden.add(glyph);
  }
  const isDrawn = (glyph: Glyph): boolean => !hidden.has(glyph) && canBeTested(glyph);
  const single = new Set([...doubts.single].filter(isDrawn));
  // What is looked at anyway needs no sample.
  const groups = doubts.groups.filter((group) => group.some((glyph) => !single.has(glyph) && isDrawn(glyph)));
  if (single.size + groups.length === 0 && ![...doubts.pictured.keys()].some(isDrawn)) return hidden;

  return withoutText(view, drawing, () => {
    for (const glyph of blending(view, placed, doubts.pictured)) if (isDrawn(glyph)) single.add(glyph);
    const samples = groups.map((group) => [group.find(isDrawn)!, group.findLast(isDrawn)!]);
    const failed = new Set(unseen(view, placed, new Set(samples.flat())));
    for (const [index, group] of groups.entries()) {
      if (samples[index]!.some((glyph) => failed.has(glyph)))
        for (const glyph of group.filter(isDrawn)) single.add(glyph);
    }
    for (const glyph of unseen(view, placed, single)) hidden.add(glyph);
    return hidden;
  });
}
