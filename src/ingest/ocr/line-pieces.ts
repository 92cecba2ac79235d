import { bottom, type Box, enclosing, overlapX, overlapY, right } from '../../domain/box.js';
import type { Word } from '../../domain/page.js';
import type { Bitmap } from '../image/bitmap.js';
import { BoxGrid } from '../image/box-grid.js';
import type { PrintedLine } from './find-lines.js';

// Distances are in heights of the line, which is about the width of a Chinese, Japanese or Korean character.
/** A gap this wide was typed as a space. Narrower ones lie around thin characters and punctuation. */
const NARROWEST_SPACE = 0.62;
/** No character fits in a narrower gap between two Latin words. */
const WIDEST_LATIN_SPACE = 0.9;
/** Narrower ink beside a Latin word is a part of that word. */
const NARROWEST_PIECE = 0.35;
/** Many ideographs look like one Latin letter, but seldom two in a row. */
const MIN_LATIN = 2;
const MIN_LATIN_CONFIDENCE = 0.6;

/** The strokes of one character may be found as lines of their own. Those that touch are joined. */
export function withStrokesJoined(lines: readonly PrintedLine[], glyphSize: number): PrintedLine[] {
  const all = lines.map((line) => ({ ...line.box, line }));
  const grid = new BoxGrid(all, 4 * glyphSize);
  const taken = new Set<PrintedLine>();
  return all
    .sort((a, b) => b.width - a.width)
    .flatMap(({ line }) => {
      if (taken.has(line)) return [];
      taken.add(line);
      let joined = line;
      for (let grown = true; grown;) {
        grown = false;
        for (const { line: other } of grid.near(joined.box, glyphSize, 0)) {
          const [a, b] = [joined.box, other.box];
          const [low, tall] = [Math.min(a.height, b.height), Math.max(a.height, b.height)];
          const touches = overlapY(a, b) > 0.6 * low && -overlapX(a, b) < 0.3 * tall;
          if (taken.has(other) || other.kind !== line.kind || !touches || b.height > 2.5 * a.height) continue;
          taken.add(other);
          joined = { ...line, box: enclosing([joined, other]), glyphs: [...joined.glyphs, ...other.glyphs] };
          grown = true;
        }
      }
      return [joined];
    });
}

/** Of the words that the built-in recogniser has read on a line, those that are surely Latin letters and digits. */
export function latinWordsOn(words: readonly Word[], lineHeight: number): Word[] {
  const runs: Word[][] = [];
  for (const word of words) {
    const last = runs.at(-1)?.at(-1);
    if (last && word.box.x - right(last.box) < WIDEST_LATIN_SPACE * lineHeight) runs.at(-1)!.push(word);
    else runs.push([word]);
  }
  return runs.flatMap((all) => {
    // A stroke of the character before a run may be read as a sign.
    const run = all.slice(all.findIndex(({ text }) => /[\p{L}\d([]/u.test(text)));
    const text = run.map((word) => word.text).join('');
    const confidence = run.reduce((sum, word) => sum + word.confidence * word.text.length, 0) / text.length;
    return confidence >= MIN_LATIN_CONFIDENCE && (text.match(/[\p{L}\d]/gu)?.length ?? 0) >= MIN_LATIN ? run : [];
  });
}

/** Cuts the ink of a line, outside the `known` words, into pieces at its spaces. */
export function piecesOf(line: Box, known: readonly Word[], bitmap: Bitmap): Box[] {
  const pieces: Box[] = [];
  let open: Box | undefined;
  for (let x = Math.floor(line.x); x < right(line); x++) {
    if (known.some(({ box }) => x >= box.x - 1 && x <= right(box))) open = undefined;
    else if (hasInk(bitmap, x, line)) {
      if (open && x - right(open) < NARROWEST_SPACE * line.height) open.width = x + 1 - open.x;
      else pieces.push((open = { ...line, x, width: 1 }));
    }
  }
  return pieces.filter(({ width }) => width >= NARROWEST_PIECE * line.height);
}

function hasInk(bitmap: Bitmap, x: number, line: Box): boolean {
  for (let y = Math.floor(line.y); y < bottom(line); y++) if (bitmap.at(x, y)) return true;
  return false;
}
