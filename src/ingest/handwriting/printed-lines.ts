import type { Upright } from '../../ml/handwriting/ink.js';
import { frameLines } from '../../ml/handwriting/line-frame.js';
import { straighten } from '../../ml/handwriting/straighten.js';
import type { GrayImage } from '../image/gray-image.js';
import { pieceOf } from './blots.js';
import { findLines } from './find-lines.js';

/** About as many as a handwritten line has, so that length does not give print away. */
const MOST_BLOTS = 40;
const LINES_A_PAGE = 60;

/** Lines of a page without handwriting, just as the finder would be shown them: its examples of what to refuse. */
export function printedLines(image: GrayImage): Upright[] {
  const { page, lines } = findLines(image);
  return lines
    .filter((_, i) => i % Math.ceil(lines.length / LINES_A_PAGE) === 0)
    .map((line) => pieceOf(page, line.slice(0, MOST_BLOTS)))
    .map((piece) => straighten(piece, frameLines([[piece]])[0]!));
}
