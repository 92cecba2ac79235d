import { inkedRuns, type PageInk } from './page-ink.js';

/** A thin cross-section of ink, at right angles to the rules that are sought. */
interface Slice {
  from: number;
  thickness: number;
}

/** Slices that follow one another in a nearly straight line. */
interface Trail {
  slices: (Slice & { at: number })[];
  centre: number;
}

// In fractions of the page's longer side. On A4, a rule is at most 0.7 mm thick and at least 30 mm long, and writing
// may hide it for 8 mm.
const [MAX_THICKNESS, MIN_LENGTH, MAX_GAP] = [1 / 420, 1 / 10, 1 / 37];
/** A rule must be clear of the writing along this share of its length. */
const MIN_CLEAR_SHARE = 0.5;

const centreOf = ({ from, thickness }: Slice): number => from + thickness / 2;

/** `slices[at]` are the slices at each step along the page. Trails may slope, bend and be crossed. */
function rulesAmong(slices: readonly Slice[][], breadth: number, side: number): Trail[] {
  const ended: Trail[] = [];
  const here = new Array<Slice | undefined>(breadth + 1);
  let open: Trail[] = [];
  slices.forEach((found, at) => {
    for (const slice of found) here[Math.floor(centreOf(slice))] = slice;
    // The oldest trails choose first, so that a pen stroke that joins a rule does not take its slices.
    open = open.filter((trail) => {
      const [first, last] = [trail.slices[0]!, trail.slices.at(-1)!];
      const slope = (trail.centre - centreOf(first)) / Math.max(20, last.at - first.at);
      const expected = trail.centre + slope * (at - last.at);
      const place = [0, -1, 1].map((step) => Math.floor(expected) + step).find((y) => here[y]);
      if (place !== undefined) {
        trail.centre = expected + (centreOf(here[place]!) - expected) / 8;
        trail.slices.push({ ...here[place]!, at });
        here[place] = undefined;
      } else if (at - last.at > Math.min(MAX_GAP * side, trail.slices.length / 2)) {
        if (last.at - first.at >= MIN_LENGTH * side) ended.push(trail);
        return false;
      }
      return true;
    });
    for (const slice of found) {
      if (here[Math.floor(centreOf(slice))]) open.push({ slices: [{ ...slice, at }], centre: centreOf(slice) });
      here[Math.floor(centreOf(slice))] = undefined;
    }
  });
  return [...ended, ...open].filter(({ slices: own }) => {
    const length = own.at(-1)!.at - own[0]!.at;
    return length >= MIN_LENGTH * side && own.length >= MIN_CLEAR_SHARE * length;
  });
}

/**
 * Erases the rules of lined and squared paper, and of forms. Unlike those of a printed table, they may slope and bend,
 * and the strokes that cross them must stay whole. `side` is the longer side of the whole page.
 */
export function eraseRules(page: PageInk, side: number): PageInk {
  const { width, height, pixels, threshold, runs } = page;
  const maxThickness = Math.max(3, MAX_THICKNESS * side);
  const [downward, sideways] = [width, height].map((length) => Array.from({ length }, (): Slice[] => []));
  for (const { row: y, start, end } of runs) {
    if (end - start <= maxThickness) sideways![y]!.push({ from: start, thickness: end - start });
    for (let x = start; x < end; x++) {
      if (y && pixels[(y - 1) * width + x]! >= threshold) continue;
      let thickness = 1;
      while (thickness <= maxThickness && y + thickness < height && pixels[(y + thickness) * width + x]! >= threshold) {
        thickness++;
      }
      if (thickness <= maxThickness) downward![x]!.push({ from: y, thickness });
    }
  }
  const erase = (rules: Trail[], along: number, across: number): void => {
    for (const { slices } of rules) {
      const usual = slices.map(({ thickness }) => thickness).sort((a, b) => a - b)[slices.length >> 1]!;
      for (const { at, from, thickness } of slices) {
        if (thickness > usual + 1) continue;
        for (let i = from - 1; i <= from + thickness; i++) pixels[at * along + i * across] = 0;
      }
    }
  };
  erase(rulesAmong(downward!, height, side), 1, width);
  erase(rulesAmong(sideways!, width, side), width, 1);
  return { ...page, runs: inkedRuns(page, threshold, runs) };
}
