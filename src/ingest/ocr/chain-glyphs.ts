import { type Box, centreX, centreY, overlapX, overlapY } from '../../domain/box.js';
import { rootOf } from '../image/blobs.js';
import { BoxGrid } from '../image/box-grid.js';

/** Glyphs that follow each other on one line. The box covers them and their marks, such as dots and accents. */
export interface Chain extends Box {
  glyphs: Box[];
  /** This and the next two are means over its glyphs: of their heights, their centres' y and their centres' x. */
  glyphHeight: number;
  middle: number;
  centre: number;
}

/** Tells whether a ruling line stands between two boxes. */
export type RuleTest = (a: Box, b: Box) => boolean;

/** In the height of the taller neighbour. A typewriter's space is about this wide. */
export const WIDEST_GAP = 1.4;
/** A bracket is up to this much taller than the mean of its line. */
const TALLEST = 2.3;
/** Fewer glyphs than this say little about the size and place of their line. */
export const MIN_GLYPHS = 3;
/** How far a line that is not level may climb for each pixel along it. */
const SLOPE = 0.02;

export const chainOf = (glyph: Box): Chain => ({
  x: glyph.x,
  y: glyph.y,
  width: glyph.width,
  height: glyph.height,
  glyphs: [glyph],
  glyphHeight: glyph.height,
  middle: centreY(glyph),
  centre: centreX(glyph),
});

/** Grows `box` in place to cover `other`. */
export function extend(box: Box, other: Box): void {
  const maxX = Math.max(box.x + box.width, other.x + other.width);
  const maxY = Math.max(box.y + box.height, other.y + other.height);
  box.x = Math.min(box.x, other.x);
  box.y = Math.min(box.y, other.y);
  box.width = maxX - box.x;
  box.height = maxY - box.y;
}

export function absorb(chain: Chain, other: Chain): void {
  const share = other.glyphs.length / (chain.glyphs.length + other.glyphs.length);
  chain.glyphHeight += share * (other.glyphHeight - chain.glyphHeight);
  chain.middle += share * (other.middle - chain.middle);
  chain.centre += share * (other.centre - chain.centre);
  extend(chain, other);
  for (const glyph of other.glyphs) chain.glyphs.push(glyph);
}

/** Whether two chains are separate lines, one above the other. A long descender can still make their boxes overlap. */
export const areStacked = (a: Chain, b: Chain): boolean =>
  Math.min(a.glyphs.length, b.glyphs.length) >= 2 * MIN_GLYPHS &&
  overlapX(a, b) > MIN_GLYPHS * a.glyphHeight &&
  Math.abs(a.middle - b.middle) > 0.8 * Math.max(a.glyphHeight, b.glyphHeight);

/** `gap` is between their nearest glyphs. Only what stands close may be a subscript or a superscript. */
function fitTogether(a: Chain, b: Chain, gap: number): boolean {
  const small = a.glyphHeight < b.glyphHeight ? a : b;
  const large = small === a ? b : a;
  const ratio = large.glyphHeight / small.glyphHeight;
  const offset = Math.abs(a.middle - b.middle) / large.glyphHeight;
  const close = gap < 0.5 * large.glyphHeight;
  if (close && small.glyphs.length <= 8 && ratio < TALLEST && offset < 0.7 && overlapX(a, b) < large.glyphHeight) {
    if (small.glyphs.length < MIN_GLYPHS || ratio < 1.9) return true;
  }
  const climb = close ? (SLOPE * Math.abs(a.centre - b.centre)) / large.glyphHeight : 0;
  return offset < 0.36 + Math.min(climb, 0.5) && ratio < (large.glyphs.length < MIN_GLYPHS ? TALLEST : 1.7);
}

/** Two glyphs, by their indices, that may follow each other. */
interface Link {
  from: number;
  to: number;
  gap: number;
  cost: number;
}

/** Adds a glyph's links to the neighbours that are less tall, so that each pair is found once. */
function addLinks(
  links: Link[],
  singles: readonly Chain[],
  from: number,
  grid: BoxGrid<Chain>,
  isRuled: RuleTest,
): void {
  const a = singles[from]!;
  for (const to of grid.indicesNear(a, WIDEST_GAP * a.height, 0)) {
    const b = singles[to]!;
    if (b.height > a.height || (b.height === a.height && b.x <= a.x) || a.height > TALLEST * b.height) continue;
    const shared = overlapY(a, b) / b.height;
    const gap = Math.max(0, -overlapX(a, b));
    if (shared < 0.3 || (gap > 0 && isRuled(a, b))) continue;
    links.push({ from, to, gap, cost: gap / a.height + 2 * (1 - shared) + (a.height / b.height - 1) / 2 });
  }
}

/** Groups glyphs into lines. The likeliest neighbours join first, so doubtful glyphs are tested against whole lines. */
export function chainGlyphs(glyphs: readonly Box[], glyphSize: number, isRuled: RuleTest): Chain[] {
  const chains = glyphs.map(chainOf);
  const grid = new BoxGrid(chains, 3 * glyphSize);
  const links: Link[] = [];
  chains.forEach((_, from) => addLinks(links, chains, from, grid, isRuled));
  // A chain that has been absorbed has the other as its parent.
  const parents = Int32Array.from(glyphs.keys());
  links
    .sort((first, second) => first.cost - second.cost)
    .forEach(({ from, to, gap }) => {
      const a = rootOf(parents, from);
      const b = rootOf(parents, to);
      if (a === b || !fitTogether(chains[a]!, chains[b]!, gap)) return;
      const long = chains[a]!.glyphs.length < chains[b]!.glyphs.length ? b : a;
      const short = long === a ? b : a;
      absorb(chains[long]!, chains[short]!);
      parents[short] = long;
    });
  return [...new Set(chains.map((_, index) => chains[rootOf(parents, index)]!))];
}
