import { bottom, type Box, centreY, composed, enclosing, transformed } from '../domain/box.js';
import type { RawPage, Word } from '../domain/page.js';
import { holdsCentre, median, padded, QUARTER_TURNS, translation } from './geometry.js';

// Distances are in heights of the type.
/** The rows of a table, and its title, lie closer together than this. */
const WIDEST_ROW_GAP = 4;
/** A column header that was turned to save room is shorter than this. */
const LONG_ROW = 12;
/** A table's frame lies within this of its words. */
const FRAME_REACH = 2;
/** An axis title or a note in the margin has one or two rows. */
const MIN_ROWS = 3;
/** With more upright words among them, sideways ones are the labels of a drawing. */
const MAX_UPRIGHT_SHARE = 0.1;
/** In points, around a block in its band. */
const MARGIN = 36;

/** Words with the same orientation that stand together. */
interface Region {
  turns: number;
  /** Their indices in the page's words, which stay the same as bands are inserted. */
  words: Set<number>;
  /** In the page's frame, with room for the rules around the words. */
  box: Box;
  /** The y, below the region, at which its band is inserted. */
  cut: number;
}

interface Turned {
  index: number;
  box: Box;
}

const lengthOf = (words: readonly Word[]): number => words.reduce((sum, { text }) => sum + text.length, 0);

/** Groups words into rows, and rows into blocks. */
function findBlocks(words: Turned[]): Turned[][][] {
  const blocks: Turned[][][] = [];
  let maxY = -Infinity;
  for (const word of words.sort((a, b) => centreY(a.box) - centreY(b.box))) {
    if (word.box.y - maxY > WIDEST_ROW_GAP * word.box.height) blocks.push([]);
    const rows = blocks.at(-1)!;
    if (rows.length === 0 || centreY(word.box) > bottom(rows.at(-1)![0]!.box)) rows.push([]);
    rows.at(-1)!.push(word);
    maxY = Math.max(maxY, bottom(word.box));
  }
  return blocks;
}

function findRegions(page: RawPage, turns: number): Region[] {
  const turned: Turned[] = [];
  page.words.forEach((word, index) => {
    if (word.turns === turns) turned.push({ index, box: transformed(word.box, QUARTER_TURNS[turns]!) });
  });
  // Whatever holds most of a page's text is its body, however short, as with a notice in vertical Japanese.
  const length = turned.length > 0 ? lengthOf(page.words) : 0;
  return findBlocks(turned).flatMap((rows) => {
    const members = rows.flat();
    const size = median(members.map(({ box }) => box.height));
    const long = rows.filter((row) => enclosing(row).width > LONG_ROW * size);
    const words = members.map(({ index }) => page.words[index]!);
    const isBlock = rows.length >= MIN_ROWS && long.length >= MIN_ROWS - 1;
    if (!isBlock && 2 * lengthOf(words) <= length) return [];

    const extent = enclosing(words);
    const upright = page.words.filter((word) => !word.sideways).sort((a, b) => a.box.y - b.box.y);
    const among = upright.filter(({ box }) => holdsCentre(extent, box));
    if (among.length > MAX_UPRIGHT_SHARE * words.length) return [];

    // The band goes below any passage that runs on beside the region.
    let cut = bottom(extent);
    for (const { box } of upright) if (box.y < cut + box.height) cut = Math.max(cut, bottom(box));
    const box = padded(extent, FRAME_REACH * size);
    return { turns, words: new Set(members.map(({ index }) => index)), box, cut };
  });
}

function withBand(page: RawPage, { turns, words, box, cut }: Region): RawPage {
  const framed = (rule: Box): boolean =>
    holdsCentre(box, rule) && rule.width < box.width + 2 * MARGIN && rule.height < box.height + 2 * MARGIN;
  const rules = page.rules.filter(framed);
  const members = page.words.filter((_, index) => words.has(index));
  const block = transformed(enclosing([...members, ...rules.map((rule) => ({ box: rule }))]), QUARTER_TURNS[turns]!);
  const toBand = composed(QUARTER_TURNS[turns]!, translation(MARGIN - block.x, cut + MARGIN - block.y));
  const fromBand = composed(translation(block.x - MARGIN, block.y - cut - MARGIN), QUARTER_TURNS[4 - turns]!);
  const room = block.height + 2 * MARGIN;
  const lowered = (other: Box): Box => (centreY(other) < cut ? other : { ...other, y: other.y + room });

  return {
    ...page,
    width: Math.max(page.width, block.width + 2 * MARGIN),
    height: page.height + room,
    words: page.words.map((word, index) => {
      if (!words.has(index)) return { ...word, box: lowered(word.box) };
      const upright = { ...word, box: transformed(word.box, toBand) };
      delete upright.sideways;
      delete upright.turns;
      return upright;
    }),
    rules: page.rules.flatMap((rule) => {
      if (framed(rule)) return transformed(rule, toBand);
      if (rule.y >= cut || bottom(rule) <= cut || rule.width > rule.height) return lowered(rule);
      return [
        { ...rule, height: cut - rule.y },
        { ...rule, y: cut + room, height: bottom(rule) - cut },
      ];
    }),
    ...(page.unread && { unread: page.unread.map(lowered) }),
    bands: [
      { top: cut, toDisplay: composed(fromBand, page.toDisplay) },
      ...[{ top: cut, toDisplay: page.toDisplay }, ...(page.bands ?? [])].map(({ top, toDisplay }) => ({
        top: top + room,
        toDisplay: composed(translation(0, -room), toDisplay),
      })),
    ],
  };
}

/**
 * Sets each sideways table or passage upright, with its rules, in a band that is inserted below its place. Layout and
 * extraction then meet only ordinary lines, and `displayBox` leads back to where they are printed.
 */
export function withTurnedRegionsUpright(page: RawPage): RawPage {
  if (!page.words.some((word) => word.turns)) return page;
  const regions = [1, 2, 3].flatMap((turns) => findRegions(page, turns));
  // From the foot of the page, so that no band moves a region that is still to come.
  return regions.sort((a, b) => b.cut - a.cut).reduce(withBand, page);
}
