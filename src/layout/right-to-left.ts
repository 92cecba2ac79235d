import type { Box } from '../domain/box.js';
import { isRightToLeft, type Line, type Word } from '../domain/page.js';

const LETTER = /\p{L}/u;
/** In a Hebrew line "400 V" shows as "V 400", but "ISO 9001" is not reversed. Only the unit tells the two apart. */
const UNIT = /^[,.;:]?(?:[GMkmµμnpc]?(?:[VAWFHΩgmsB]|Hz|Ah)|°[CF]|dB)[,.;:]?$/;
/** A mark that closes a number or a Latin word is printed on its left. */
const CLOSING_MARK = /^([,;:!?،؛؟]|\.(?!\d{1,3}$))(.*[\p{L}\p{N}].*)$/u;

/** Tesseract writes these invisible marks around each Latin word of a right-to-left line. */
const DIRECTION_MARKS = /[\u200e\u200f]/g;

const runsLeft = ({ text }: Word): boolean => isRightToLeft(text);
const runsRight = (word: Word): boolean => LETTER.test(word.text) && !runsLeft(word);

/** Whether Hebrew or Arabic words are in the majority. Words from a plain-text file are already in logical order. */
export function readsFromTheRight(words: readonly Word[]): boolean {
  const count = words.filter((word) => runsLeft(word) && !word.inOrder).length;
  return count > 0 && count >= words.filter(runsRight).length;
}

/** Groups words, given from the left, into runs of one direction. Numbers and signs join a run that encloses them. */
function runsOf(
  words: readonly Word[],
  isEmbedded: (word: Word) => boolean,
  isBase: (word: Word) => boolean,
): Word[][] {
  const runs: Word[][] = [];
  for (let from = 0, to; from < words.length; from = to) {
    to = from + 1;
    if (isEmbedded(words[from]!))
      for (let i = to; i < words.length && !isBase(words[i]!); i++) if (isEmbedded(words[i]!)) to = i + 1;
    // A number after a Latin word is part of its phrase, as in "Windows 10".
    if (runsRight(words[to - 1]!) && !UNIT.test(words[to - 1]!.text))
      while (to < words.length && /^\d/.test(words[to]!.text) && !LETTER.test(words[to]!.text)) to++;
    runs.push(words.slice(from, to));
  }
  return runs;
}

function withMarkAtEnd(run: Word[]): Word[] {
  const [, mark, rest] = (runsLeft(run[0]!) ? null : CLOSING_MARK.exec(run[0]!.text)) ?? [];
  if (!mark) return run;
  const words = run.with(0, { ...run[0]!, text: rest! });
  return words.with(-1, { ...words.at(-1)!, text: words.at(-1)!.text + mark });
}

/**
 * The words of a line, given from the left, in the order in which they are read. This undoes, word by word, what the
 * Unicode bidirectional algorithm (UAX #9) did to show them.
 */
export function inLogicalOrder(shown: Word[], pageFromTheRight: boolean): Word[] {
  if (!shown.some((word) => runsLeft(word) && !word.inOrder)) return shown;
  const words = shown.map((word) => ({ ...word, text: word.text.replace(DIRECTION_MARKS, '') || word.text }));
  return pageFromTheRight || readsFromTheRight(words)
    ? runsOf(words, runsRight, runsLeft).reverse().flatMap(withMarkAtEnd)
    : runsOf(words, runsLeft, runsRight).flatMap((run) => (runsLeft(run[0]!) ? run.reverse() : run));
}

/** Mirrors a box, so that the code for columns and indents also works for right-to-left text. */
export const mirrored = (box: Box): Box => ({ ...box, x: -box.x - box.width });

export const mirroredLine = ({ text, box, words }: Line): Line => ({
  text,
  box: mirrored(box),
  words: words.map((word) => ({ ...word, box: mirrored(word.box) })),
});
