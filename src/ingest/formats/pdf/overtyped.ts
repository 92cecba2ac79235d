import { enclosing } from '../../../domain/box.js';
import { holdsCentre } from '../../geometry.js';
import type { PageView } from './frame.js';
import { BLOCK, type Glyph, middleOf } from './glyphs.js';
import { colourOf } from './graphics.js';
import { isSimilarColour } from './hidden-candidates.js';
import type { PlacedText, TextSpan } from './placed-text.js';

const codes = (characters: string): Set<number> => new Set([...characters].map((each) => each.charCodeAt(0)));

/** A typewriter strikes text out with a row of one of these. */
const STRIKING = codes('Xx-–—−/=#■');
/** Combining overlays, with which plain text strikes out the character before. */
const OVERLAYS = codes('\u0335\u0336');
/** In ems: between the characters of a row, and between its baseline and that of what it strikes. */
const TOLERANCE = 0.25;
/** The share of a striking row that must lie on other text. A row of leader dashes only touches its text. */
const MIN_SHARE = 0.5;

const repeats = ({ character, baseline, end, style }: Glyph, next: Glyph | undefined): boolean =>
  next?.character === character && next.baseline === baseline && Math.abs(next.start - end) < TOLERANCE * style.size;

/** Rows of one striking character. */
function findRows(glyphs: readonly Glyph[]): Glyph[][] {
  const rows: Glyph[][] = [];
  for (let at = 0; at < glyphs.length - 1; at++) {
    const { character } = glyphs[at]!;
    if (glyphs[at + 1]!.character !== character || !STRIKING.has(character.code)) continue;
    const from = at;
    while (repeats(glyphs[at]!, glyphs[at + 1])) at++;
    if (at > from) rows.push(glyphs.slice(from, at + 1));
  }
  return rows;
}

function struckBy(row: readonly Glyph[], placed: PlacedText): Glyph[] {
  const [{ character, style, start, baseline }, { end }] = [row[0]!, row.at(-1)!];
  const box = enclosing(row.map((glyph) => ({ box: placed.cellOf(glyph) })));
  const isStruck = (glyph: Glyph): boolean =>
    glyph.character.code !== character.code &&
    glyph.style.turns === style.turns &&
    glyph.style.object !== style.object &&
    Math.abs(glyph.baseline - baseline) < TOLERANCE * style.size &&
    middleOf(glyph) > start &&
    middleOf(glyph) < end;
  const struck = placed.near(box).flatMap(({ glyphs }) => glyphs.filter(isStruck));
  const length = struck.reduce((sum, glyph) => sum + glyph.end - glyph.start, 0);
  return length > MIN_SHARE * (end - start) ? struck : [];
}

/** A █ hides the glyphs painted before it, and later ones of its own colour. */
function coveredBy(block: Glyph, view: PageView, placed: PlacedText): Glyph[] {
  const box = placed.cellOf(block);
  const near = placed.near(box);
  const own = near.find(({ object }) => object === block.style.object);
  const isCovered = ({ object, order }: TextSpan): boolean => {
    const [a, b] = [object, block.style.object].map((each) => colourOf(view, each, 'Fill'));
    return order < own!.order || (a !== undefined && b !== undefined && isSimilarColour(a, b));
  };
  const covered = own ? near.filter(isCovered).flatMap(({ glyphs }) => glyphs) : [];
  return covered.filter((glyph) => holdsCentre(box, placed.inkOf(glyph)));
}

/** The glyphs that are covered or struck out by other glyphs, together with the covering glyphs. */
export function findOvertyped(view: PageView, glyphs: readonly Glyph[], placed: PlacedText): Glyph[] {
  const found = findRows(glyphs).flatMap((row) => {
    const struck = row[0]!.style.diagonal ? [] : struckBy(row, placed);
    return struck.length > 0 ? [...row, ...struck] : [];
  });
  for (let at = 0; at < glyphs.length; at++) {
    const glyph = glyphs[at]!;
    const { code } = glyph.character;
    if (code < 256) continue;
    if (code === BLOCK) found.push(glyph, ...coveredBy(glyph, view, placed));
    else if (at > 0 && OVERLAYS.has(code)) found.push(glyphs[at - 1]!, glyph);
  }
  return found;
}
