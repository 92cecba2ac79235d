import { type Box, centreX, centreY, enclosing, overlapX, right } from '../domain/box.js';
import type { Word } from '../domain/page.js';
import { isHorizontalPrint } from './lines.js';
import { fromTheTop } from './printed-rows.js';

/** Patents number every fifth line. Old ones count on through the second column, to 150. */
const STEP = 5;
const LINE_NUMBER = /^(?:5|[1-9][05]|1[0-4][05]|150)$/;
/** The distance from line to line, in heights of the numbers: from solid setting to double spacing with blank lines. */
const [TIGHTEST_PITCH, WIDEST_PITCH] = [0.85, 4.2];
/** A number that OCR misread, such as "IO" or "l5.", is no longer than this. */
const LONGEST_MISREADING = 3;
/** Misread numbers are looked for this many lines before the first legible one and after the last. */
const REACH = 22;
/** A line number has white space over and under it, for this many of its heights. */
const CLEARANCE = 2;

/** Groups the legible multiples of five into vertical stacks, each sorted from the top. */
function stacksOf(words: readonly Word[]): Word[][] {
  const stacks: Word[][] = [];
  const numbers = words.filter(
    (word) => word.text.length <= 3 && LINE_NUMBER.test(word.text) && isHorizontalPrint(word),
  );
  for (const word of numbers.sort((a, b) => centreX(a.box) - centreX(b.box))) {
    const last = stacks.at(-1)?.at(-1)?.box;
    if (last && centreX(word.box) - centreX(last) < word.box.height / 2) stacks.at(-1)!.push(word);
    else stacks.push([word]);
  }
  // Line numbers rise down the page. Dropping the other stacks, such as a graph's axes, saves searching the words
  // around them.
  const rises = (stack: Word[]): boolean =>
    stack.some(({ text }, i) => i > 0 && Number(text) > Number(stack[i - 1]!.text));
  return stacks.map(fromTheTop).filter(rises);
}

/** The line spacing that two line numbers imply, if it is a plausible one. */
function pitchBetween(upper: Word, lower: Word): number | undefined {
  const lines = Number(lower.text) - Number(upper.text);
  const pitch = (lower.box.y - upper.box.y) / lines;
  const size = Math.min(upper.box.height, lower.box.height);
  return lines > 0 && pitch > TIGHTEST_PITCH * size && pitch < WIDEST_PITCH * size ? pitch : undefined;
}

/** The words that overlap a vertical strip and have no other word close above or below them. */
function isolatedWords(words: readonly Word[], strip: Box): Word[] {
  const inside = fromTheTop(words.filter((word) => overlapX(word.box, strip) > 0 && isHorizontalPrint(word)));
  const touches = ({ box }: Word, other: Word): boolean =>
    overlapX(box, other.box) > Math.min(box.width, box.height) / 3;
  return inside.filter((word, i) => {
    for (let step = -1; step <= 1; step += 2) {
      for (let j = i + step; j >= 0 && j < inside.length; j += step) {
        const other = inside[j]!;
        if (Math.abs(centreY(other.box) - centreY(word.box)) > CLEARANCE * word.box.height) break;
        if (touches(word, other)) return false;
      }
    }
    return true;
  });
}

function numbersIn(stack: readonly Word[], words: readonly Word[]): Word[] {
  const members = new Set(stack);
  const free = isolatedWords(words, enclosing(stack));
  const legible = free.filter((word) => members.has(word));
  const pairs = legible.slice(1).flatMap((lower, i) => {
    const pitch = pitchBetween(legible[i]!, lower);
    return pitch ? { numbers: [legible[i]!, lower], pitch } : [];
  });
  const counted = [...new Set(pairs.flatMap(({ numbers }) => numbers))];
  // 10, 20, 30 are more likely the items of a purchase order. Just two numbers are accepted only if they are 5 and 10.
  const values = counted.map(({ text }) => Number(text));
  if (values.every((value) => value % (2 * STEP) === 0) || (values.length === 2 && values[1] !== 2 * STEP)) return [];
  const strip = enclosing(counted);
  const [slack, reach] = [counted[0]!.box.height / 3, REACH * pairs[0]!.pitch];
  const numbers = free.filter(
    ({ text, box }) =>
      text.length <= LONGEST_MISREADING &&
      box.x > strip.x - slack &&
      right(box) < right(strip) + slack &&
      // The page's own number may stand under the gutter.
      Math.abs(centreY(box) - centreY(strip)) < strip.height / 2 + (/^\d*[1-46-9]$/.test(text) ? 0 : reach),
  );
  // The pins of a package and the ticks of an axis stand closer than every fifth line.
  const crowded = numbers.filter(({ box }, i) => i && box.y - numbers[i - 1]!.box.y < (STEP / 2) * pairs[0]!.pitch);
  return crowded.length > numbers.length / 4 || counted.length < legible.length * 0.7 ? [] : numbers;
}

/** Finds the line numbers in a page's margin or gutter, which would otherwise be merged into the nearby text. */
export const lineNumbersAmong = (words: readonly Word[]): Set<Word> =>
  new Set(stacksOf(words).flatMap((stack) => numbersIn(stack, words)));
