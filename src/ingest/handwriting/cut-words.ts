import type { LinePrediction } from '../../ml/handwriting/finder-model.js';
import type { LineGeometry } from '../../ml/handwriting/line-geometry.js';
import { scalesOf, uprightPoint } from '../../ml/handwriting/straighten.js';
import type { Run } from '../image/runs.js';
import { type Component, componentsBy } from './components.js';

// Lengths are in pixels of the straightened line, where a letter is about 17 wide and a lower-case one 20 high.

/** Above these probabilities from the finder, a column is a space and a component is punctuation. */
const [SPACE, MARK] = [0.5, 0.6];
/** A space cuts through ink only above this probability, and only with this area of ink on each side. */
const [SURE_SPACE, MIN_SIDE_AREA] = [0.8, 60];
/** Marks above one another are one sign (; ! ?), and so are marks side by side at one height (" ...). */
const [STACKED, SIDE_BY_SIDE, SAME_HEIGHT] = [5, 14, 9];
/** A punctuation mark or a word with less ink than this, in square pixels, is dust. */
const [MIN_MARK_AREA, MIN_WORD_AREA] = [2.5, 14];

interface Placed {
  component: Component;
  x: number;
  y: number;
  area: number;
}

/** The middle of each gap between words, with its probability. */
function spacesOf(prediction: LinePrediction, from: number, to: number): { x: number; probability: number }[] {
  const spaces: { x: number; probability: number }[] = [];
  for (let x = from; x < to; x++) {
    const start = x;
    let probability = 0;
    while (x < to && prediction.between(x) > SPACE) probability = Math.max(probability, prediction.between(x++));
    if (probability) spaces.push({ x: (start + x) / 2, probability });
  }
  return spaces;
}

function groupMarks(marks: readonly Placed[]): Placed[][] {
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

/** Groups a line's components into words, from the left. A punctuation mark is a word of its own. */
export function cutWords(
  line: readonly Component[],
  geometry: LineGeometry,
  prediction: LinePrediction,
): Component[][] {
  const { across, down } = scalesOf(geometry);
  const pointOf = ({ row, start, end }: Run): [number, number] => uprightPoint(geometry, (start + end) / 2, row + 0.5);
  const place = (component: Component): Placed => {
    const [x, y] = uprightPoint(geometry, component.x, component.y);
    return { component, x, y, area: component.area * across * down };
  };
  const isMark = ({ component }: Placed): boolean =>
    component.runs.reduce((sum, run) => sum + prediction.mark(...pointOf(run)) * (run.end - run.start), 0) >
    MARK * component.area;

  const components = line.map(place).sort((a, b) => a.x - b.x);
  const marks = new Set(components.filter(isMark));
  const spaces = spacesOf(prediction, Math.floor(components[0]!.x), components.at(-1)!.x);
  const sure = spaces.filter(({ probability }) => probability > SURE_SPACE);
  const wordAt = (x: number, among = spaces): number => among.filter((space) => space.x < x).length;

  const words = Array.from({ length: spaces.length + 1 }, (): Placed[] => []);
  for (const whole of components.filter((component) => !marks.has(component))) {
    const parts = [...componentsBy(whole.component.runs, (run) => wordAt(pointOf(run)[0], sure)).values()].map(place);
    for (const part of parts.every(({ area }) => area > MIN_SIDE_AREA) ? parts : [whole])
      words[wordAt(part.x)]!.push(part);
  }
  const kept = words.filter((word) => areaOf(word) > MIN_WORD_AREA);
  // An apostrophe, a hyphen or the dot of an i has letters of its word on both sides.
  const signs = groupMarks(
    [...marks].filter((mark) => {
      const around = kept.find((word) => word.some(({ x }) => x < mark.x) && word.some(({ x }) => x > mark.x));
      return !around?.push(mark);
    }),
  );
  const centre = (group: Placed[]): number => group.reduce((sum, { x, area }) => sum + x * area, 0) / areaOf(group);
  return [...kept, ...signs.filter((sign) => areaOf(sign) > MIN_MARK_AREA)]
    .sort((a, b) => centre(a) - centre(b))
    .map((group) => group.map(({ component }) => component));
}
