import { bottom, type Box, centreY, overlapY, right } from '../domain/box.js';
import { isRightToLeft, type Line, lineOf, type RawPage, type Word } from '../domain/page.js';
import { inLogicalOrder, readsFromTheRight } from './right-to-left.js';
import type { RuleIndex } from './rule-index.js';
import { isScript, withScriptsJoined } from './subscripts.js';
import { Strips } from './strips.js';

/** A gap wider than this many type heights separates cells or columns. Spaces in justified text are narrower. */
const WIDEST_SPACE = 1.1;
/** Two words of one line share at least this much of the smaller one's height. */
const SHARED_HEIGHT = 0.6;
/** A word this many times taller than its neighbour is a logo or a heading beside small print. */
const SIZE_JUMP = 2.2;

interface OpenLine {
  words: Word[];
  /** The last word that is not a subscript or superscript. The next word is aligned with it. */
  body: Box;
  end: number;
  /** The last word that was compared with it. A line lies in several strips, but should be compared only once. */
  tried: Word;
}

/** How well a word continues a run: 0 if it does not, and more the better the two are aligned. */
function fit(run: OpenLine, box: Box): number {
  const smaller = Math.min(run.body.height, box.height);
  const taller = Math.max(run.body.height, box.height);
  const gap = box.x - run.end;
  if (gap < -smaller / 2) return 0;
  const shared = overlapY(run.body, box);
  if (isScript(run.body, box, gap)) return shared / taller;
  if (gap > WIDEST_SPACE * Math.max(smaller, 0.8 * taller) || shared < SHARED_HEIGHT * smaller) return 0;
  return taller > SIZE_JUMP * smaller && gap > smaller / 2 ? 0 : shared / taller;
}

function isRuleBetween(run: OpenLine, box: Box, ruleIndex: RuleIndex): boolean {
  const slack = box.height / 4;
  return ruleIndex.nextVertical(run.end - slack, centreY(box), 1) < box.x + slack;
}

export const isHorizontalPrint = (word: Word): boolean => !word.sideways && !word.handwritten;

/** Adds a word to the run that it continues best, or starts a new one. `open` holds the runs still within reach. */
function addWord(word: Word, runs: OpenLine[], open: Strips<OpenLine>, ruleIndex: RuleIndex): void {
  const { box } = word;
  const first = open.indexAt(box.y);
  const last = open.indexAt(bottom(box));
  let best: OpenLine | undefined;
  let bestFit = 0;
  for (let index = first; index <= last; index++) {
    const strip = open.at(index);
    let kept = 0;
    for (let i = 0; i < strip.length; i++) {
      const run = strip[i]!;
      if (box.x - run.end > SIZE_JUMP * WIDEST_SPACE * run.body.height) continue;
      strip[kept++] = run;
      if (run.tried === word) continue;
      run.tried = word;
      const fitness = fit(run, box);
      if (fitness > bestFit && !isRuleBetween(run, box, ruleIndex)) {
        best = run;
        bestFit = fitness;
      }
    }
    while (strip.length > kept) strip.pop();
  }
  if (best) {
    if (!isScript(best.body, box, box.x - best.end)) best.body = box;
    best.words.push(word);
  } else runs.push((best = { words: [word], body: box, end: box.x, tried: word }));
  best.end = Math.max(best.end, right(box));
  for (let index = first; index <= last; index++) if (!open.at(index).includes(best)) open.at(index).push(best);
}

/** Sweeps the page from left to right, adding each upright, printed word to the line that it continues best. */
export function findLines(page: RawPage, ruleIndex: RuleIndex): Line[] {
  const open = new Strips<OpenLine>(page.height);
  const runs: OpenLine[] = [];
  const upright = page.words.filter(isHorizontalPrint).sort((a, b) => a.box.x - b.box.x || a.box.y - b.box.y);
  upright.forEach((word) => addWord(word, runs, open, ruleIndex));
  const lines = runs.map((run) => lineOf(withScriptsJoined(run.words)));
  if (!lines.some(({ text }) => isRightToLeft(text))) return lines;
  const fromTheRight = readsFromTheRight(upright);
  return lines.map(({ words }) => lineOf(inLogicalOrder(words, fromTheRight)));
}
