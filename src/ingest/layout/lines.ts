import { type Box, bottom, centreX, centreY, enclosing, overlapY, right } from '../../domain/box.js';
import type { Line, RawPage, Word } from '../../domain/page.js';
import { isScript, withScriptsJoined } from './scripts.js';

/** A gap wider than this many type heights parts two cells or columns. Justified text stays below it. */
const WIDEST_SPACE = 1.1;
/** Two words of one line share at least this much of the smaller one's height. */
const SHARED_HEIGHT = 0.6;
/** A word this many times taller than its neighbour is a logo or a heading beside small print. */
const SIZE_JUMP = 2.2;
/** The height of the strips that index a page, in points: about one line of body text. */
const STRIP = 10;

interface Run {
  words: Word[];
  /** The last word that is no subscript or superscript. The next word is aligned with it. */
  body: Box;
  end: number;
}

/** Things filed under every strip of the page that they touch, so that a look-up sees only its own row. */
class Strips<T> {
  private readonly strips = new Map<number, Set<T>>();

  constructor(private readonly pageHeight: number) {}

  at(box: Box): Set<T>[] {
    const found: Set<T>[] = [];
    const stripAt = (y: number): number => Math.floor(Math.min(Math.max(y, 0), this.pageHeight) / STRIP);
    for (let strip = stripAt(box.y); strip <= stripAt(bottom(box)); strip++) {
      if (!this.strips.has(strip)) this.strips.set(strip, new Set());
      found.push(this.strips.get(strip)!);
    }
    return found;
  }

  add(thing: T, box: Box): void {
    for (const strip of this.at(box)) strip.add(thing);
  }
}

/** How well a word continues a run: 0 if it does not, and more the better the two are aligned. */
function fit(run: Run, box: Box): number {
  const [smaller, taller] = [Math.min(run.body.height, box.height), Math.max(run.body.height, box.height)];
  const gap = box.x - run.end;
  if (gap < -Math.min(smaller, box.width) / 2) return 0;
  const shared = overlapY(run.body, box);
  if (isScript(run.body, box, gap)) return shared / taller;
  if (gap > WIDEST_SPACE * Math.max(smaller, 0.8 * taller) || shared < SHARED_HEIGHT * smaller) return 0;
  return taller > SIZE_JUMP * smaller && gap > smaller / 2 ? 0 : shared / taller;
}

function ruledOff(run: Run, box: Box, uprights: Strips<Box>): boolean {
  const middle = centreY(box);
  const slack = box.height / 4;
  for (const rule of uprights.at({ ...box, y: middle, height: 0 })[0]!) {
    const x = centreX(rule);
    if (x > run.end - slack && x < box.x + slack && rule.y < middle && bottom(rule) > middle) return true;
  }
  return false;
}

/** Sweeps the page from left to right, adding each word to the line that it continues best. */
export function findLines(page: RawPage): Line[] {
  const uprights = new Strips<Box>(page.height);
  for (const rule of page.rules) if (rule.height > rule.width) uprights.add(rule, rule);

  const open = new Strips<Run>(page.height);
  const runs: Run[] = [];
  for (const word of page.words.toSorted((a, b) => a.box.x - b.box.x || a.box.y - b.box.y)) {
    const { box } = word;
    let best: Run | undefined;
    let bestFit = 0;
    for (const strip of open.at(box)) {
      for (const run of strip) {
        if (box.x - run.end > SIZE_JUMP * WIDEST_SPACE * run.body.height) strip.delete(run);
        const fitness = fit(run, box);
        if (fitness > bestFit && !ruledOff(run, box, uprights)) [best, bestFit] = [run, fitness];
      }
    }
    if (!best) runs.push((best = { words: [], body: box, end: box.x }));
    if (!isScript(best.body, box, box.x - best.end)) best.body = box;
    best.words.push(word);
    best.end = Math.max(best.end, right(box));
    open.add(best, box);
  }
  return runs.map((run) => {
    const words = withScriptsJoined(run.words);
    return { text: words.map((word) => word.text).join(' '), box: enclosing(words), words };
  });
}
