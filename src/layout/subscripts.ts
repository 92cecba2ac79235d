import { type Box, centreY, enclosing, overlapY, right } from '../domain/box.js';
import type { Word } from '../domain/page.js';

/** Subscripts and superscripts are set at most this large, relative to their symbol. */
const SCRIPT_SIZE = 0.92;
/** Some makers keep the size, and only lower a subscript by this much. */
const CLEAR_DROP = 0.12;
/** They follow it more closely than a space does, in heights of the symbol. */
const SCRIPT_GAP = 0.2;
/** The symbols that take a subscript are short: V, Rth, ΔT, (V. */
const SYMBOL = /(?:^|\P{L})\p{L}{1,3}$/u;

/** How far a word's middle lies below that of the word before it, in heights of the latter. */
const drop = (base: Box, box: Box): number => (centreY(box) - centreY(base)) / base.height;

/** Whether `box` is a subscript or superscript of the word at `base`, which ends `gap` before it. */
export function isScript(base: Box, box: Box, gap: number): boolean {
  const { height } = base;
  if (gap >= 2 * SCRIPT_GAP * height || box.height >= 1.05 * height || box.height <= 0.35 * height) return false;
  return (box.height < SCRIPT_SIZE * height || drop(base, box) > CLEAR_DROP) && overlapY(base, box) > 0.25 * box.height;
}

function joined(first: Word, second: Word, text: string): Word {
  const { x, width } = enclosing([first, second]);
  const { y, height } = first.box.height > second.box.height ? first.box : second.box;
  return { ...first, text, box: { x, y, width, height }, confidence: Math.min(first.confidence, second.confidence) };
}

/**
 * Joins each subscript to its symbol (V and CEO give VCEO), and reads a raised "o" before C as a degree sign.
 * Other superscripts stay words of their own, so that a footnote mark never becomes a digit of a number.
 */
export function withScriptsJoined(words: Word[]): Word[] {
  if (words.length === 1) return words;
  const result = [words[0]!];
  for (let i = 1; i < words.length; i++) {
    const word = words[i]!;
    const last = result[result.length - 1]!;
    const gap = word.box.x - right(last.box);
    if (gap > SCRIPT_GAP * Math.max(last.box.height, word.box.height)) {
      result.push(word);
    } else if (SYMBOL.test(last.text) && isScript(last.box, word.box, gap) && drop(last.box, word.box) > 0.05) {
      result[result.length - 1] = joined(last, word, last.text + word.text);
    } else if (/^[oO0°]$/.test(last.text) && /^C\b/.test(word.text) && drop(word.box, last.box) < -0.1) {
      result[result.length - 1] = joined(last, word, `°${word.text}`);
    } else {
      result.push(word);
    }
  }
  return result;
}
