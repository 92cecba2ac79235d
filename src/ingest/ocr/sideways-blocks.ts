import { bottom, type Box, composed, overlapX, overlapY, right, transformed } from '../../domain/box.js';
import type { Word } from '../../domain/page.js';
import { enclosingBoxes, holdsCentre, overlaps, QUARTER_TURNS, translation } from '../geometry.js';
import { turned } from '../image/binarised-scan.js';
import { legibleCharacters, type OcrEngine, type OcrResult } from './engine.js';
import type { PrintedLine } from './find-lines.js';
import { findPrint, type ScanLayout } from './find-print.js';

// Distances are in glyph heights.
/** The rows of a table lie closer together than this, even with a row of short cells between them. */
const WIDEST_ROW_GAP = 9;
/** A row of short cells belongs to the block if it is this near. */
const NEXT_ROW = 3;
/** A block has at least two sideways lines of so many glyphs. One alone is a note in the margin or an axis title. */
const MIN_GLYPHS = 8;

/** Finds blocks of sideways lines that stand side by side. With `read`, only lines that hold one of its words count. */
function findBlocks({ scan, lines }: ScanLayout, read?: readonly Word[]): Box[] {
  const isRead = ({ box }: PrintedLine): boolean => !read || read.some((word) => holdsCentre(box, word.box));
  const rows = lines.filter((line) => line.kind === 'sideways' && line.glyphs.length >= MIN_GLYPHS && isRead(line));
  const blocks: Box[][] = [];
  for (const { box } of rows.sort((a, b) => a.box.x - b.box.x)) {
    const block = blocks.at(-1);
    if (block && box.x - right(block.at(-1)!) < WIDEST_ROW_GAP * scan.glyphSize) block.push(box);
    else blocks.push([box]);
  }
  const areSideBySide = (a: Box, b: Box): boolean => overlapX(a, b) < 0 && overlapY(a, b) > 0;
  return blocks.filter((block) => block.some((a) => block.some((b) => areSideBySide(a, b)))).map(enclosingBoxes);
}

/** In the turned view, a block grows along its rows as far as the next upright print, and by the rows next to it. */
function linesOfBlock({ scan, lines }: ScanLayout, block: Box, upright: readonly Box[]): PrintedLine[] {
  const free = lines.filter(({ kind, box }) => kind !== 'sideways' && !upright.some((other) => overlaps(box, other)));
  const reach = NEXT_ROW * scan.glyphSize;
  const beside = upright.filter((box) => overlapY(box, block) > -reach);
  const from = Math.max(0, ...beside.map(right).filter((edge) => edge <= block.x));
  const to = Math.min(scan.image.width, ...beside.map(({ x }) => x).filter((edge) => edge >= right(block)));
  for (let [rows, count] = [block, -1]; ;) {
    const region = { x: from, y: rows.y - reach, width: to - from, height: bottom(rows) - rows.y + 2 * reach };
    const members = free.filter(({ box }) => holdsCentre(region, box));
    if (members.length === count) return members;
    count = members.length;
    rows = enclosingBoxes([rows, ...members.map(({ box }) => box)]);
  }
}

/**
 * Reads each sideways table or passage again on a turned copy of the scan, and replaces what was read there before.
 * That is the only way to find its short cells, since "V" or "1.5" does not show which way it runs.
 */
export async function withSidewaysBlocks(
  engine: OcrEngine,
  layout: ScanLayout,
  reading: OcrResult,
): Promise<OcrResult> {
  const sideways = reading.words.filter((word) => word.sideways);
  const { width, height } = layout.scan.image;
  const layouts = new Map<number, ScanLayout>();
  let { words, unread } = reading;
  for (const block of findBlocks(layout, engine.readsSideways ? sideways : undefined)) {
    const within = (word: Word): boolean => holdsCentre(block, word.box);
    const sure = words.filter((word) => !within(word) && legibleCharacters([word]) > 0);
    const upright = layout.lines.map(({ box }) => box).filter((box) => sure.some((word) => holdsCentre(box, word.box)));
    const directions = [1, 3].filter(
      (turns) => !engine.readsSideways || sideways.some((word) => within(word) && word.turns === turns),
    );
    let best: { words: Word[]; boxes: Box[] } | undefined;
    let most = legibleCharacters(words.filter(within));
    for (const turns of directions) {
      if (!layouts.has(turns)) layouts.set(turns, findPrint(turned(layout.scan, 4 - turns)));
      const toTurned = composed(QUARTER_TURNS[turns]!, turns === 1 ? translation(height, 0) : translation(0, width));
      const fromTurned = composed(translation(-toTurned[4], -toTurned[5]), QUARTER_TURNS[4 - turns]!);
      const forth = (box: Box): Box => transformed(box, toTurned);
      const lines = linesOfBlock(layouts.get(turns)!, forth(block), upright.map(forth));
      const read = (await engine.read(layouts.get(turns)!.scan, lines)).words;
      if (legibleCharacters(read) <= most) continue;
      most = legibleCharacters(read);
      best = {
        words: read.map((word) => ({ ...word, box: transformed(word.box, fromTurned), sideways: true, turns })),
        boxes: lines.map(({ box }) => transformed(box, fromTurned)),
      };
    }
    if (!best) continue;
    const { boxes } = best;
    const isClear = (box: Box): boolean => !boxes.some((other) => overlaps(box, other));
    words = [...words.filter(({ box }) => isClear(box)), ...best.words];
    unread = unread.filter(isClear);
  }
  return { words, unread };
}
