import type { LineView } from '../../ml/handwriting/finder-model.js';
import type { LineFrame } from '../../ml/handwriting/line-frame.js';
import { scalesOf, uprightPoint } from '../../ml/handwriting/straighten.js';
import type { Run } from '../image/runs.js';
import { type Blot, blotsBy } from './blots.js';

// Lengths are in the line's upright frame, where a letter is about 17 pixels wide and a small one 20 high.

/** The finder's chances from which a column is a space, and a blot is punctuation. */
const [SPACE, MARK] = [0.5, 0.6];
/** Only so sure a space cuts through ink, and only where this much of it lies on each side. */
const [SURE_SPACE, LEAST_SIDE] = [0.8, 60];
/** Marks above one another are one sign (; ! ?), and so are marks side by side at one height (" ...). */
const [STACKED, SIDE_BY_SIDE, SAME_HEIGHT] = [5, 14, 9];
/** In square pixels: less ink is dust if it stands alone as a mark, or as a word. */
const [LEAST_MARK, LEAST_WORD] = [2.5, 14];

interface Placed {
  blot: Blot;
  x: number;
  y: number;
  area: number;
}

/** The middle of each stretch that lies between words, and how sure it is. */
function spacesOf(view: LineView, from: number, to: number): { x: number; chance: number }[] {
  const spaces: { x: number; chance: number }[] = [];
  for (let x = from; x < to; x++) {
    const start = x;
    let chance = 0;
    while (x < to && view.between(x) > SPACE) chance = Math.max(chance, view.between(x++));
    if (chance) spaces.push({ x: (start + x) / 2, chance });
  }
  return spaces;
}

function asSigns(marks: readonly Placed[]): Placed[][] {
  const signs: Placed[][] = [];
  for (const mark of marks) {
    const last = signs.at(-1)?.at(-1);
    const reach = last && Math.abs(mark.y - last.y) < SAME_HEIGHT ? SIDE_BY_SIDE : STACKED;
    if (last && mark.x - last.x < reach) signs.at(-1)!.push(mark);
    else signs.push([mark]);
  }
  return signs;
}

const areaOf = (group: readonly Placed[]): number => group.reduce((sum, { area }) => sum + area, 0);

/** Groups a line's blots into words, from the left. A punctuation mark is a word of its own. */
export function cutWords(line: readonly Blot[], frame: LineFrame, view: LineView): Blot[][] {
  const { across, down } = scalesOf(frame);
  const pointOf = ({ row, start, end }: Run): [number, number] => uprightPoint(frame, (start + end) / 2, row + 0.5);
  const place = (blot: Blot): Placed => {
    const [x, y] = uprightPoint(frame, blot.x, blot.y);
    return { blot, x, y, area: blot.area * across * down };
  };
  const isMark = ({ blot }: Placed): boolean =>
    blot.runs.reduce((sum, run) => sum + view.mark(...pointOf(run)) * (run.end - run.start), 0) > MARK * blot.area;

  const blots = line.map(place).sort((a, b) => a.x - b.x);
  const marks = new Set(blots.filter(isMark));
  const spaces = spacesOf(view, Math.floor(blots[0]!.x), blots.at(-1)!.x);
  const sure = spaces.filter(({ chance }) => chance > SURE_SPACE);
  const wordAt = (x: number, among = spaces): number => among.filter((space) => space.x < x).length;

  const words = Array.from({ length: spaces.length + 1 }, (): Placed[] => []);
  for (const whole of blots.filter((blot) => !marks.has(blot))) {
    const parts = [...blotsBy(whole.blot.runs, (run) => wordAt(pointOf(run)[0], sure)).values()].map(place);
    for (const part of parts.every(({ area }) => area > LEAST_SIDE) ? parts : [whole])
      words[wordAt(part.x)]!.push(part);
  }
  const kept = words.filter((word) => areaOf(word) > LEAST_WORD);
  // An apostrophe, a hyphen or the dot of an i has letters of its word on both sides.
  const signs = asSigns(
    [...marks].filter((mark) => {
      const around = kept.find((word) => word.some(({ x }) => x < mark.x) && word.some(({ x }) => x > mark.x));
      return !around?.push(mark);
    }),
  );
  const centre = (group: Placed[]): number => group.reduce((sum, { x, area }) => sum + x * area, 0) / areaOf(group);
  return [...kept, ...signs.filter((sign) => areaOf(sign) > LEAST_MARK)]
    .sort((a, b) => centre(a) - centre(b))
    .map((group) => group.map(({ blot }) => blot));
}
