import { type Box, enclosing } from '../../domain/box.js';
import type { FinderModel } from '../../ml/handwriting/finder-model.js';
import type { Upright } from '../../ml/handwriting/ink.js';
import { frameLines } from '../../ml/handwriting/line-frame.js';
import { straighten } from '../../ml/handwriting/straighten.js';
import { type Blot, pieceOf } from './blots.js';
import { cutWords } from './cut-words.js';
import type { InkLines } from './find-lines.js';
import type { PageInk } from './page-ink.js';

export interface WordImage {
  /** In the image's pixels. */
  box: Box;
  upright: Upright;
}

/** The finder's chance from which a line is handwriting. */
const HANDWRITTEN = 0.5;

/** Print and handwriting differ in size and slant, so each line is judged in a frame of its own. */
export async function viewOf(page: PageInk, line: readonly Blot[], finder: FinderModel) {
  const piece = pieceOf(page, line);
  const frame = frameLines([[piece]])[0]!;
  return { frame, view: await finder.view(straighten(piece, frame)) };
}

/** The handwritten ones among some lines, each cut into word images. */
export async function findWords({ page, lines }: InkLines, finder: FinderModel): Promise<WordImage[][]> {
  const words: Blot[][][] = [];
  for (const line of lines) {
    const { frame, view } = await viewOf(page, line, finder);
    const cut = view.handwritten > HANDWRITTEN ? cutWords(line, frame, view) : [];
    if (cut.length) words.push(cut);
  }
  const images = words.map((line) => line.map((word) => pieceOf(page, word)));
  return frameLines(images).map((frame, i) =>
    images[i]!.map((piece, j) => ({ box: enclosing(words[i]![j]!), upright: straighten(piece, frame) })),
  );
}
