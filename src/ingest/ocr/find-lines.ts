import { bottom, type Box, centreX, centreY, overlapX, overlapY, right, transposed } from '../../domain/box.js';
import { type Blob, fillRatio } from '../image/blobs.js';
import { BoxGrid } from '../image/box-grid.js';
import { attachMarks, isDash } from './attach-marks.js';
import {
  absorb,
  areStacked,
  type Chain,
  chainGlyphs,
  chainOf,
  type RuleTest,
  MIN_GLYPHS,
  WIDEST_GAP,
} from './chain-glyphs.js';

/** A candidate line of print. The recogniser decides whether it really is one. */
export interface PrintedLine {
  box: Box;
  /** For a sideways line, x and y are swapped. */
  glyphs: Box[];
  kind: 'level' | 'sideways' | 'negative';
}

/** In pixels. Anything lower is a dot, a dash or a speck. */
const LOWEST_GLYPH = 4;
/** In glyph heights. The lettering of a logo is no taller. */
const TALLEST_GLYPH = 14;
const MIN_SIDEWAYS = 5;
/** A sideways glyph's least height over width, once turned. Wide letters are about square, upright digits far less. */
const MIN_SIDEWAYS_ASPECT = 0.9;

/** Line art covers little of its box, and the larger it is the less. */
function isDrawing(blob: Blob, glyphSize: number): boolean {
  const size = blob.height / glyphSize;
  return size > TALLEST_GLYPH || (size > 1.5 && fillRatio(blob) < (size > 5 ? 0.17 : 0.09));
}

function ruleTest(rules: readonly Box[], glyphSize: number): RuleTest {
  const upright = rules.filter((rule) => rule.height > rule.width);
  if (upright.length === 0) return () => false;
  const grid = new BoxGrid(upright, 4 * glyphSize);
  return (a, b) => {
    const from = Math.min(centreX(a), centreX(b));
    const to = Math.max(centreX(a), centreX(b));
    return (
      grid.indicesNear({ x: from, y: (centreY(a) + centreY(b)) / 2, width: to - from, height: 0 }, 0, 0).length > 0
    );
  };
}

/** Old patents print field codes in circles. Each becomes its own line, being far taller than the text beside it. */
function findCircled(glyphs: readonly Blob[], glyphSize: number): { rings: Blob[]; taken: Set<Box> } {
  const grid = new BoxGrid(glyphs, 3 * glyphSize);
  const taken = new Set<Box>();
  const rings = glyphs.filter((ring) => {
    const { width, height } = ring;
    if (height < 1.3 * glyphSize || height > 4 * glyphSize) return false;
    if (Math.abs(width / height - 1.05) > 0.3 || fillRatio(ring) > 0.4) return false;
    const isInside = (other: Box): boolean =>
      other.x > ring.x && right(other) < right(ring) && other.y > ring.y && bottom(other) < bottom(ring);
    const inside = grid.near(ring, 0, 0).filter(isInside);
    if (inside.length > 3 || !inside.some((other) => other.height > 0.35 * height)) return false;
    for (const glyph of [ring, ...inside]) taken.add(glyph);
    return true;
  });
  return { rings, taken };
}

/** Splits blobs that span two lines because a descender touches the line below. Undefined if there are none. */
function splitBridgingBlobs(chains: readonly Chain[], glyphSize: number): Box[] | undefined {
  const longChains = chains.filter((chain) => chain.glyphs.length >= MIN_GLYPHS);
  const grid = new BoxGrid(longChains, 4 * glyphSize);
  let cut = false;
  const glyphs = chains.flatMap((chain) =>
    chain.glyphs.flatMap((glyph) => {
      const fitsItsLine = chain.glyphs.length > 2 * MIN_GLYPHS && glyph.height < 1.8 * chain.glyphHeight;
      if (glyph.height < 1.6 * glyphSize || fitsItsLine) return glyph;
      const crossed = grid
        .near(glyph, 0.8 * glyphSize, 0)
        .filter(
          (line) => line.middle > glyph.y && line.middle < bottom(glyph) && line.glyphHeight < 0.55 * glyph.height,
        )
        .sort((a, b) => a.middle - b.middle)
        .filter((line, at, lines) => at === 0 || line.middle - lines[at - 1]!.middle > line.glyphHeight);
      if (crossed.length < 2 || glyph.y < crossed[0]!.y - 2 || bottom(glyph) > bottom(crossed.at(-1)!) + 2)
        return glyph;
      cut = true;
      return crossed.map((line) => ({
        x: glyph.x,
        y: line.middle - line.glyphHeight / 2,
        width: glyph.width,
        height: line.glyphHeight,
      }));
    }),
  );
  return cut ? glyphs : undefined;
}

/** Joins the pieces of a line that a point, a dash or a short word kept apart. */
function joinPieces(chains: Chain[], glyphSize: number, isRuled: RuleTest): Chain[] {
  const grid = new BoxGrid(chains, 4 * glyphSize);
  const joined = new Map<Chain, Chain>();
  for (const piece of chains.toSorted((a, b) => a.x - b.x)) {
    for (let line of grid.near({ ...piece, width: 0 }, WIDEST_GAP * piece.height, 0)) {
      while (joined.has(line)) line = joined.get(line)!;
      if (line === piece || line.x > piece.x || areStacked(line, piece)) continue;
      const [low, tall] = [Math.min(line.height, piece.height), Math.max(line.height, piece.height)];
      const level = overlapY(line, piece) > 0.8 * low && tall < 1.7 * low;
      if (!level || -overlapX(line, piece) > low) continue;
      if (isRuled({ ...line, x: right(line) - 1, width: 0 }, { ...piece, width: 2 })) continue;
      absorb(line, piece);
      joined.set(piece, line);
      break;
    }
  }
  return chains.filter((chain) => !joined.has(chain));
}

/** Finds sideways lines: glyphs that have no neighbour beside them, and lie on their sides one above another. */
function findSideways(glyphs: readonly Box[], glyphSize: number): { line: PrintedLine; members: Box[] }[] {
  const grid = new BoxGrid(glyphs, 3 * glyphSize);
  const loose = glyphs.filter(
    (glyph) => glyph.width < 5 * glyphSize && grid.indicesNear(glyph, 0.4 * glyphSize, -glyph.height / 3).length <= 1,
  );
  const originals = new Map(loose.map((glyph) => [transposed(glyph), glyph]));
  return chainGlyphs([...originals.keys()], glyphSize, () => false)
    .filter(({ glyphs: turned, width }) => {
      const lying = turned.filter((glyph) => glyph.height > MIN_SIDEWAYS_ASPECT * glyph.width).length;
      const covered = turned.reduce((sum, glyph) => sum + glyph.width, 0);
      return turned.length >= MIN_SIDEWAYS && lying > 0.6 * turned.length && covered > 0.55 * width;
    })
    .map((chain) => ({
      line: { box: transposed(chain), glyphs: chain.glyphs, kind: 'sideways' },
      members: chain.glyphs.map((glyph) => originals.get(glyph)!),
    }));
}

const lineOf = ({ x, y, width, height, glyphs }: Chain, kind: PrintedLine['kind']): PrintedLine => ({
  box: { x, y, width, height },
  glyphs,
  kind,
});

/** Groups blobs into lines. No line crosses a vertical rule or a column gap. */
export function findLines(blobs: readonly Blob[], rules: readonly Box[], glyphSize: number): PrintedLine[] {
  const isMark = (blob: Blob): boolean => blob.height < Math.max(LOWEST_GLYPH, (isDash(blob) ? 0.45 : 0.3) * glyphSize);
  const print = blobs.filter((blob) => !isMark(blob) && !isDrawing(blob, glyphSize));
  const isRuled = ruleTest(rules, glyphSize);
  const { rings, taken } = findCircled(print, glyphSize);
  const untaken = (): Blob[] => print.filter((glyph) => !taken.has(glyph));
  const sideways = findSideways(untaken(), glyphSize);
  const stacked = sideways.flatMap(({ members }) => members);
  for (const glyph of stacked) taken.add(glyph);

  let chains = chainGlyphs(untaken(), glyphSize, isRuled);
  const recut = splitBridgingBlobs(chains, glyphSize);
  if (recut) chains = chainGlyphs(recut, glyphSize, isRuled);
  // A column of short cells looks much like a sideways line, so its glyphs are offered both ways.
  chains = chains.concat(stacked.map(chainOf));
  const marks = blobs.filter((blob) => isMark(blob) && blob.area > 1);
  chains = joinPieces(attachMarks(chains, marks, glyphSize, isRuled), glyphSize, isRuled);

  const legible = chains.filter(
    (chain) => chain.height > LOWEST_GLYPH && (chain.glyphs.length > 1 || chain.height >= 0.55 * glyphSize),
  );
  return [
    ...[...legible, ...rings.map(chainOf)].map((chain) => lineOf(chain, 'level')),
    ...sideways.map(({ line }) => line),
  ];
}
