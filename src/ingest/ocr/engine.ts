import type { Box } from '../../domain/box.js';
import type { Word } from '../../domain/page.js';
import type { BinarisedScan } from '../image/binarised-scan.js';
import type { PrintedLine } from './find-lines.js';

export interface OcrResult {
  /** Their boxes are in the pixels of the binarised scan. */
  words: Word[];
  /** What looks like print, but could not be read. */
  unread: Box[];
}

/** Turns the lines of an upright scan into words. */
export interface OcrEngine {
  /** Whether it can read sideways lines as they lie. If not, the scan must be turned for them. */
  readsSideways: boolean;
  read(scan: BinarisedScan, lines: readonly PrintedLine[]): Promise<OcrResult>;
  close(): Promise<void>;
}

/** Chinese and Japanese are written without spaces, in characters of two or more patches of ink. */
export const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー、。]/gu;

/** Counts the letters and digits of confident words, except short ones, which also read well upside down. */
export const legibleCharacters = (words: readonly Word[]): number =>
  words.reduce((sum, { text, confidence, sideways }) => {
    const count = text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
    if (confidence < 0.75 || count < 3 || sideways) return sum;
    return sum + count + (text.match(IDEOGRAPH)?.length ?? 0);
  }, 0);
