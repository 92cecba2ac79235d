import { readFileSync } from 'node:fs';
import { packagePath } from '../../domain/package-path.js';

/** The line recogniser's input and output. The training code in training/ocr reads the same file. */
const format = JSON.parse(readFileSync(packagePath('models/ocr/format.json'), 'utf8'));

/** Rows of pixels in a line. */
export const CROP_HEIGHT: number = format.height;
/** Columns of pixels for each frame of output. */
export const FRAME_WIDTH: number = format.frameWidth;
/** Frames between two lines of a strip. */
export const GAP_FRAMES: number = format.gapFrames;
/** The input byte for paper. Full ink is 255, and the gap between lines is 0. */
export const PAPER: number = format.paper;
/** Outputs for each frame beside the characters: cap line, baseline and boldness. */
export const METRICS: number = format.metrics;
/** The characters in the order of the output. The first is the CTC blank. */
export const ALPHABET: string = format.alphabet;
