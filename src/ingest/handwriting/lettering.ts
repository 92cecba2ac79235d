import { enclosing, overlapX, overlapY } from '../../domain/box.js';
import type { Word } from '../../domain/page.js';

/** What a patent's drawing page prints in its header or footer, or under a drawing. */
const DRAWING_PAGE =
  /\b(?:Sheet|SHEET) \d+ (?:of|OF)\b|Sheets\W+Sheet|SUBSTITUTE SHEET|\bFiled [A-Z]\w+\.? \d|\bINVENTORS?\b|\bATTORNEYS?\b|\bF[iI][gG]\W{0,3}\d/;
/** What old drawings print or letter beside their signatures. */
const SIGNATURE = /\b(?:inventors?|attorneys?|attys?|witness(?:es)?)\b/i;
const REFERENCE_NUMERAL = /^\W?\d{1,3}[a-z']?\W?$/;
/** A drawing has at least so many numerals, and they are at least this share of its words. */
const [MIN_NUMERALS, MIN_NUMERAL_SHARE] = [6, 0.3];
/** Lines of one note lie within so many of their heights of each other. */
const MAX_LINE_GAP = 1;
/** This many lower-case words are prose, even without a verb. */
const PROSE_WORDS = 5;

const textOf = (words: readonly Word[]): string => words.map(({ text }) => text).join(' ');

function hasDrawings(print: readonly Word[], written: readonly Word[]): boolean {
  const numerals = print.filter(({ text }) => REFERENCE_NUMERAL.test(text)).length;
  return (
    DRAWING_PAGE.test(textOf(print)) ||
    SIGNATURE.test(textOf(written)) ||
    numerals >= Math.max(MIN_NUMERALS, MIN_NUMERAL_SHARE * print.length)
  );
}

/** Groups lines, given from the top, into blocks of those that stand one under another. */
function blocksOf(lines: readonly Word[][]): Word[][][] {
  const blocks: Word[][][] = [];
  for (const line of lines) {
    const box = enclosing(line);
    const isAbove = (other: Word[]): boolean =>
      overlapX(enclosing(other), box) > 0 && overlapY(enclosing(other), box) > -MAX_LINE_GAP * box.height;
    const block = blocks.find((lines) => isAbove(lines.at(-1)!));
    if (block) block.push(line);
    else blocks.push([line]);
  }
  return blocks;
}

/** A note has a verb, or several lower-case words. Captions, labels and signatures have neither. */
function isProse(words: readonly Word[]): boolean {
  const small = words.filter(({ text }) => /^\p{Lu}?\p{Ll}+$/u.test(text) && !SIGNATURE.test(text));
  const hasVerb = small.some(({ handwritten }) => /^(?:VB[DPZ]?|MD)$/.test(handwritten!.pos));
  return hasVerb || small.filter(({ text }) => /^\p{Ll}/u.test(text)).length >= PROSE_WORDS;
}

/**
 * Drops the hand lettering of a patent's drawings, in which the tagger would find people. `print` is what the print
 * recogniser read. A note that someone wrote beside the drawings is kept.
 */
export function withoutLettering(lines: Word[][], print: readonly Word[]): Word[][] {
  if (!hasDrawings(print, lines.flat())) return lines;
  const kept = new Set(blocksOf(lines).flatMap((block) => (isProse(block.flat()) ? block : [])));
  return lines.filter((line) => kept.has(line));
}
