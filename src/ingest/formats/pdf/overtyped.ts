import { enclosing } from '../../../domain/box.js';
import { alike } from './doubts.js';
import { colourOf } from './drawing.js';
import type { PageView } from './frame.js';
import { BLOCK, type Glyph } from './glyphs.js';
import type { Passage, PlacedText } from './placed-text.js';
import { holdsCentre } from './regions.js';

const codes = (characters: string): Set<number> => new Set([...characters].map((each) => each.charCodeAt(0)));

/** A typewriter strikes text out with a row of one of these. */
const STRIKING = codes('Xx-–—−/=#■');
/** Combining overlays, with which plain text strikes out the character before. */
const OVERLAYS = codes('\u0335\u0336');
/** In ems: between the characters of a row, and between its baseline and that of what it strikes. */
const PLAY = 0.25;
/** A row that strikes lies mostly on its text. A leader only touches it. */
const LEAST_SHARE = 0.5;

const middle = ({ start, end }: Glyph): number => (start + end) / 2;

const repeats = ({ character, baseline, end, style }: Glyph, next: Glyph | undefined): boolean =>
  next?.character === character && next.baseline === baseline && Math.abs(next.start - end) < PLAY * style.size;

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
  const under = placed
    .near(box)
    .flatMap(({ glyphs }) => glyphs)
    .filter((glyph) => glyph.character.code !== character.code && glyph.style.turns === style.turns);
  const struck = under.filter(
    (glyph) =>
      glyph.style.object !== style.object &&
      Math.abs(glyph.baseline - baseline) < PLAY * style.size &&
      middle(glyph) > start &&
      middle(glyph) < end,
  );
  const length = struck.reduce((sum, glyph) => sum + glyph.end - glyph.start, 0);
  return length > LEAST_SHARE * (end - start) ? struck : [];
}

/** A block hides what was there before it, and what follows in its own colour. */
function coveredBy(block: Glyph, view: PageView, placed: PlacedText): Glyph[] {
  const box = placed.cellOf(block);
  const near = placed.near(box);
  const own = near.find(({ object }) => object === block.style.object);
  const isCovered = ({ object, order }: Passage): boolean => {
    const [a, b] = [object, block.style.object].map((each) => colourOf(view, each, 'Fill'));
    return order < own!.order || (a !== undefined && b !== undefined && alike(a, b));
  };
  const covered = own ? near.filter(isCovered).flatMap(({ glyphs }) => glyphs) : [];
  return covered.filter((glyph) => holdsCentre(box, placed.inkOf(glyph)));
}

/** The glyphs that other glyphs cover or strike out, with those that do it. */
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
