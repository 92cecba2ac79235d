import type { UprightInk } from '../../ml/handwriting/ink.js';
import { measureLines } from '../../ml/handwriting/line-geometry.js';
import { straighten } from '../../ml/handwriting/straighten.js';
import type { GrayImage } from '../image/gray-image.js';
import { imageOf } from './components.js';
import { findLines } from './find-lines.js';

/** About as many as a handwritten line has, so that length does not give print away. */
const MAX_COMPONENTS = 40;
const LINES_PER_PAGE = 60;

/** The lines of a page without handwriting, as the finder would see them. They are its negative examples. */
export function printedLines(image: GrayImage): UprightInk[] {
  const { page, lines } = findLines(image);
  return lines
    .filter((_, i) => i % Math.ceil(lines.length / LINES_PER_PAGE) === 0)
    .map((line) => imageOf(page, line.slice(0, MAX_COMPONENTS)))
    .map((piece) => straighten(piece, measureLines([[piece]])[0]!));
}
