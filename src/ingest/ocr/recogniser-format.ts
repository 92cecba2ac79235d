import { readFileSync } from 'node:fs';
import { packagePath } from '../../domain/package-path.js';

/** The line recogniser's input and output. The training code in training/ocr reads the same file. */
interface RecogniserFormat {
  /** Rows of pixels in a line. */
  height: number;
  /** Columns of pixels for each frame of output. */
  frameWidth: number;
  /** Frames between two lines of a strip. */
  gapFrames: number;
  /** The input byte for paper. Full ink is 255, and the gap between lines is 0. */
  paper: number;
  /** Outputs for each frame beside the characters: cap line, baseline and boldness. */
  metrics: number;
  /** The characters in the order of the output. The first is the CTC blank. */
  alphabet: string;
}

export const {
  height: CROP_HEIGHT,
  frameWidth: FRAME_WIDTH,
  gapFrames: GAP_FRAMES,
  paper: PAPER,
  metrics: METRICS,
  alphabet: ALPHABET,
} = JSON.parse(readFileSync(packagePath('models/ocr/format.json'), 'utf8')) as RecogniserFormat;
