import { type Box, enclosing } from '../../domain/box.js';
import type { FinderModel } from '../../ml/handwriting/finder-model.js';
import type { UprightInk } from '../../ml/handwriting/ink.js';
import { measureLines } from '../../ml/handwriting/line-geometry.js';
import { straighten } from '../../ml/handwriting/straighten.js';
import { type Component, imageOf } from './components.js';
import { cutWords } from './cut-words.js';
import type { InkLines } from './find-lines.js';
import type { PageInk } from './page-ink.js';

interface WordImage {
  /** In the image's pixels. */
  box: Box;
  upright: UprightInk;
}

/** Above this probability from the finder, a line is handwriting. */
const HANDWRITTEN = 0.5;

/** Runs the finder on a line. Print and handwriting differ in size and slant, so the line is measured by itself. */
export async function predictLine(page: PageInk, line: readonly Component[], finder: FinderModel) {
  const piece = imageOf(page, line);
  const geometry = measureLines([[piece]])[0]!;
  return { geometry, prediction: await finder.predict(straighten(piece, geometry)) };
}

/** Keeps the handwritten lines, and cuts each into word images. */
export async function findWords({ page, lines }: InkLines, finder: FinderModel): Promise<WordImage[][]> {
  const words: Component[][][] = [];
  for (const line of lines) {
    const { geometry, prediction } = await predictLine(page, line, finder);
    const cut = prediction.handwritten > HANDWRITTEN ? cutWords(line, geometry, prediction) : [];
    if (cut.length) words.push(cut);
  }
  const images = words.map((line) => line.map((word) => imageOf(page, word)));
  return measureLines(images).map((geometry, i) =>
    images[i]!.map((piece, j) => ({ box: enclosing(words[i]![j]!), upright: straighten(piece, geometry) })),
  );
}
