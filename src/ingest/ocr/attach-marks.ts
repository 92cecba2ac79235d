import { bottom, type Box, centreX, centreY, overlapX, overlapY, right } from '../../domain/box.js';
import { BoxGrid } from '../image/box-grid.js';
import { areStacked, type Chain, extend, type RuleTest, MIN_GLYPHS, WIDEST_GAP } from './chain-glyphs.js';

/** In glyph heights: how far from a line's end a point or a degree sign may stand. */
const FARTHEST_POINT = 0.85;

export const isDash = (box: Box): boolean => box.width >= 2 * box.height;

const isChain = (box: Box): box is Chain => 'glyphs' in box;

/** Whether one chain can be the subscript of another, or broken pieces of its letters. */
function canBePart(part: Chain, line: Chain, glyphSize: number): boolean {
  if (areStacked(part, line)) return false;
  if (line.width < part.width && line.glyphHeight < 1.5 * part.height) return false;
  const isPrint = part.glyphs.length >= MIN_GLYPHS || (part.width > part.height && part.height > 0.7 * glyphSize);
  // A brace, a stamp or a piece of a drawing must not swallow the print beside it.
  return (
    !isPrint || line.glyphHeight < (line.glyphs.length < MIN_GLYPHS ? 1.6 : 2.5) * Math.max(glyphSize, part.height / 2)
  );
}

/** How far a mark is from a line, in glyph heights; infinite if it cannot belong. `band` is the line without marks. */
function distance(mark: Box, line: Chain, band: Box): number {
  const size = line.glyphHeight;
  const gap = -overlapX(mark, line) / size;
  const isSmall = mark.height < 0.7 * size && (mark.width < 3 * size || overlapY(mark, band) === mark.height);
  const isWithin = gap < 0 && overlapY(mark, band) > 0.75 * mark.height && mark.height <= band.height;
  if (!isSmall && !isWithin) return Infinity;
  const [above, below] = [(band.y - centreY(mark)) / size, (centreY(mark) - bottom(band)) / size];
  // Accents stand clear above a line. Below it there are only commas and cedillas, which touch it.
  if (above > (gap < 0 && mark.width < size ? 0.4 : 0.1) || below > (isDash(mark) ? -0.05 : 0.15)) return Infinity;
  if (gap > (isDash(mark) ? WIDEST_GAP : FARTHEST_POINT)) return Infinity;
  return Math.max(0, gap) + 2 * Math.max(0, above, below) + Math.abs(centreY(mark) - line.middle) / size / 4;
}

/** Attaches dots, dashes, accents and broken pieces to their lines. Returns the chains that remain separate lines. */
export function attachMarks(chains: Chain[], marks: readonly Box[], glyphSize: number, isRuled: RuleTest): Chain[] {
  // Index each line's box from before any mark was attached, so that it cannot creep over specks into the next line.
  const bands = chains.map((line) => ({ x: line.x, y: line.y, width: line.width, height: line.height, line }));
  const grid = new BoxGrid(bands, 4 * glyphSize);
  const attached = new Set<Box>();
  const all = [...marks, ...chains].sort((a, b) => a.x - b.x);
  // From the left and then from the right, so that a row of marks is followed outwards from either end of a line.
  for (const mark of [...all, ...all.toReversed()]) {
    if (attached.has(mark)) continue;
    let best: Chain | undefined;
    let least = Infinity;
    for (const band of grid.near(mark, 4 * glyphSize, glyphSize)) {
      const { line } = band;
      if (line === mark || attached.has(line) || (isChain(mark) && !canBePart(mark, line, glyphSize))) continue;
      const away = distance(mark, line, band);
      if (away >= least) continue;
      const x = Math.min(Math.max(centreX(mark), line.x + 1), right(line) - 1);
      if (!isRuled(mark, { x, y: mark.y, width: 0, height: mark.height })) [best, least] = [line, away];
    }
    if (!best) continue;
    extend(best, mark);
    attached.add(mark);
  }
  return chains.filter((chain) => !attached.has(chain));
}
