import { centreX, centreY, enclosing } from '../../domain/box.js';
import { groupsOf } from '../../domain/grouped-by.js';
import type { RawPage, Word } from '../../domain/page.js';
import type { Rule } from './frames.js';
import { nearest } from './nearest.js';
import { type Phrase, phraseOf } from './phrases.js';

/** A cell with sideways text is at most this many type heights wide. A wider box is a graph's frame. */
const WIDEST_CELL = 6;

function phraseIn(words: Word[]): Phrase {
  // Turned text runs upwards with its lines from the left, unless it is marked as running downwards.
  const direction = words[0]!.turns === 3 ? -1 : 1;
  words.sort(
    (a, b) => direction * (Math.abs(a.box.x - b.box.x) > a.box.width / 2 ? a.box.x - b.box.x : b.box.y - a.box.y),
  );
  const [box, size] = [enclosing(words), words[0]!.box.width];
  const text = words.map((word) => word.text).join(' ');
  const confidence = words.reduce((worst, word) => Math.min(worst, word.confidence), 1);
  // It stands in the grid as one upright word in the middle of its place.
  return phraseOf([
    { ...words[0]!, text, confidence, box: { x: box.x, y: centreY(box) - size / 2, width: box.width, height: size } },
  ]);
}

/** The texts that are set sideways in narrow ruled cells, as column headings often are. */
export function turnedCells({ words, width, height }: RawPage, horizontals: Rule[], verticals: Rule[]): Phrase[] {
  const turned = verticals.length > 1 ? words.filter((word) => word.sideways) : [];
  if (turned.length === 0) return [];
  const fromLeft = turned.toSorted((a, b) => centreX(a.box) - centreX(b.box));
  const fromTop = turned.toSorted((a, b) => centreY(a.box) - centreY(b.box));
  const across = fromLeft.map(({ box }) => ({ at: centreX(box), from: centreY(box), to: centreY(box) }));
  const down = fromTop.map(({ box }) => ({ at: centreY(box), from: centreX(box), to: centreX(box) }));
  const byWord = (sorted: Word[], rules: (Rule | undefined)[]) => new Map(sorted.map((word, i) => [word, rules[i]]));
  const lefts = byWord(fromLeft, nearest(across, verticals, height, -1));
  const rights = byWord(fromLeft, nearest(across, verticals, height, 1));
  const floors = byWord(fromTop, nearest(down, horizontals, width, 1));
  const enclosed = turned.filter((word) => {
    const [left, right] = [lefts.get(word), rights.get(word)];
    if (!left || left.frame !== right?.frame || left.frame !== floors.get(word)?.frame) return false;
    return right.at - left.at <= WIDEST_CELL * word.box.width;
  });
  const keyOf = ({ at, from }: Rule): string => `${at} ${from}`;
  return groupsOf(enclosed, (word) => `${keyOf(lefts.get(word)!)} ${keyOf(floors.get(word)!)}`).map(phraseIn);
}
