import {
  bottom,
  type Box,
  centreX,
  centreY,
  composed,
  enclosing,
  overlapX,
  overlapY,
  transposed,
} from '../../domain/box.js';
import { displayBox, type RawPage, type Word } from '../../domain/page.js';
import { bodyTypeSize } from '../features/placement.js';

/** The narrowest white strip between two slips, in type heights. */
const NARROWEST_GAP = 1.5;
/** Slips have margins, so the strip between two is among the widest. Only this many are tried in each direction. */
const GAPS_TRIED = 4;
/** The shortest slip has this many words. */
const MIN_WORDS = 10;
/** A piece gets a margin of this many type heights, as a slip has when it is scanned alone. */
const MARGIN = 2;

type Axis = (box: Box) => Box;
const DOWN: Axis = (box) => box;

/** The page's words as bands between white strips that cross all of it, with the width of the strip before each. */
function bandsOf(page: RawPage, axis: Axis): { words: Word[]; gap: number }[] {
  const bands: { words: Word[]; gap: number }[] = [];
  let end = -Infinity;
  // A slip's edge and the dirt beside it are read as stray marks, which must not bridge a strip.
  const worded = page.words.filter(({ text }) => /[\p{L}\d].|\p{Lo}/u.test(text));
  for (const word of worded.sort((a, b) => axis(a.box).y - axis(b.box).y)) {
    const gap = axis(word.box).y - end;
    if (gap >= NARROWEST_GAP * bodyTypeSize(page)) bands.push({ words: [], gap });
    bands.at(-1)!.words.push(word);
    end = Math.max(end, bottom(axis(word.box)));
  }
  return bands;
}

/** Crops a page to the words that are `isInside`. The result is still displayed in its original position. */
function pieceOf(page: RawPage, isInside: (box: Box) => boolean): RawPage {
  const words = page.words.filter(({ box }) => isInside(box));
  const [print, margin] = [enclosing(words), MARGIN * bodyTypeSize(page)];
  const [left, top] = [print.x - margin, print.y - margin];
  const [width, height] = [print.width + 2 * margin, print.height + 2 * margin];
  const moved = (box: Box): Box => ({ ...box, x: box.x - left, y: box.y - top });
  const kept = (boxes: readonly Box[]): Box[] =>
    boxes
      .filter(isInside)
      .map(moved)
      .filter((box) => centreX(box) > 0 && centreX(box) < width && centreY(box) > 0 && centreY(box) < height);
  return {
    number: page.number,
    source: page.source,
    width,
    height,
    words: words.map((word) => ({ ...word, box: moved(word.box) })),
    rules: kept(page.rules),
    ...(page.unread && { unread: kept(page.unread) }),
    ...(words.some(({ handwritten }) => handwritten) && { hasHandwriting: true }),
    toDisplay: composed([1, 0, 0, 1, left, top], page.toDisplay),
  };
}

/** Crops a page that was read again to the area of its `earlier` piece. If that was a whole page, so is the result. */
export function samePieceOf(page: RawPage, earlier: RawPage): RawPage {
  if (page.error || !earlier.words.length || (page.width === earlier.width && page.height === earlier.height))
    return page;
  const place = displayBox(earlier, enclosing(earlier.words));
  const isInside = (box: Box): boolean =>
    overlapX(place, displayBox(page, box)) > 0 && overlapY(place, displayBox(page, box)) > 0;
  const inside = page.words.filter(({ box }) => isInside(box)).length;
  if (inside === page.words.length) return page;
  return inside === 0 || page.bands ? earlier : pieceOf(page, isInside);
}

/** A column of prices belongs to the items on its left. */
const isFigures = (words: readonly Word[]): boolean =>
  words.filter(({ text }) => /\p{L}{3}|\p{Lo}/u.test(text)).length < words.length / 3;

/** The ways to cut a page in two along a white strip: side by side and then one over the other, the widest first. */
export function* cutsOf(page: RawPage): Generator<[RawPage, RawPage]> {
  if (page.bands || page.error) return;
  for (const axis of [transposed, DOWN]) {
    const bands = bandsOf(page, axis);
    const wordsBefore = (index: number): number =>
      bands.slice(0, index).reduce((sum, { words }) => sum + words.length, 0);
    const possible = bands.filter(
      ({ words }, i) =>
        Math.min(wordsBefore(i), wordsBefore(bands.length) - wordsBefore(i)) >= MIN_WORDS &&
        (axis === DOWN || !isFigures(words)),
    );
    for (const { words, gap } of possible.sort((a, b) => b.gap - a.gap).slice(0, GAPS_TRIED)) {
      const line = axis(words[0]!.box).y - gap / 2;
      yield [pieceOf(page, (box) => centreY(axis(box)) < line), pieceOf(page, (box) => centreY(axis(box)) >= line)];
    }
  }
}
