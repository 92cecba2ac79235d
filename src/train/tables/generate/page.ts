import type { RawPage } from '../../../domain/page.js';
import type { Random } from '../../../domain/random.js';
import { repeated, times } from '../../generate/wording.js';
import type { TrueTable } from '../true-answers.js';
import { drawingBlock } from './drawing-block.js';
import { withScanFaults } from './scan-faults.js';
import { type Block, PageBuilder, type Space } from './page-builder.js';
import { tableBlock } from './table-block.js';
import { address, codedEntries, contents, formulas, heading, letterhead, list, paragraph } from './text-blocks.js';
import { code, names, sentence } from './texts.js';

const boxed: Block = (page, space) => {
  const margin = page.size / 2;
  const inner = {
    x: space.x + margin,
    y: space.y + margin,
    width: space.width - 2 * margin,
    bottom: space.bottom - margin,
  };
  const title = heading(page, inner) + margin;
  if (page.random.chance(0.5)) page.rule(space.x, title, space.x + space.width, title);
  const end = page.random.pick([paragraph, list, address])(page, { ...inner, y: title + margin }) + margin;
  page.frame(space.x, space.y, space.width, end - space.y);
  return end;
};

const frontPage: Block = (page, space) =>
  space.width > 2.4 * NARROWEST * page.size ? inColumns(page, space, [codedEntries], 2) : space.y;

const TEXT = [...times(4, paragraph), ...times(3, heading), ...times(3, list), address, letterhead, formulas, boxed];
/** The blocks that a page draws from: mostly tables, a mixture, mostly drawings, or mostly text and lists. */
const MIXTURES = [
  [...times(12, tableBlock), heading, paragraph],
  [...times(12, tableBlock), heading, paragraph],
  [...TEXT, ...times(10, tableBlock), ...times(3, drawingBlock)],
  [...TEXT, ...times(10, tableBlock), ...times(3, drawingBlock)],
  [...TEXT, ...times(6, tableBlock), contents],
  [...times(6, drawingBlock), tableBlock, heading, paragraph],
  [...times(3, paragraph), list, list, heading, address, contents, tableBlock, codedEntries, frontPage],
];
/** The narrowest column of a page, as a multiple of the type size. */
const NARROWEST = 15;

function fill(page: PageBuilder, space: Space, blocks: Block[], most: number): number {
  const { random, size } = page;
  let { y } = space;
  for (let count = 0; count < most && y + 5 * size < space.bottom; count++) {
    const block: Block =
      space.width > 2.4 * NARROWEST * size && random.chance(0.15)
        ? (_, rest) => inColumns(page, rest, blocks, random.integer(1, 3))
        : random.pick(blocks);
    y = block(page, { ...space, y }) + random.between(0.6, 2.5) * size;
  }
  return y;
}

function inColumns(page: PageBuilder, space: Space, blocks: Block[], most: number): number {
  const { random, size } = page;
  const gutter = random.between(1.2, 4) * size;
  const shares =
    space.width > 3.5 * NARROWEST * size && random.chance(0.2)
      ? [1 / 3, 1 / 3, 1 / 3]
      : random.pick([
          [0.5, 0.5],
          [0.5, 0.5],
          [0.6, 0.4],
          [0.4, 0.6],
        ]);
  const alike = most < 4 && random.chance(0.4) ? [random.pick(blocks)] : blocks;
  let [x, end] = [space.x, space.y];
  const starts = shares.map((share) => {
    const width = share * (space.width - gutter * (shares.length - 1));
    end = Math.max(end, fill(page, { ...space, x, width }, alike, most));
    return (x += width + gutter);
  });
  end = Math.min(end, space.bottom);
  const middle = starts[0]! - gutter / 2;
  if (random.chance(0.12)) page.rule(middle, space.y, middle, end);
  else if (most > 3 && gutter > 2 * size && random.chance(0.4)) {
    // A patent numbers every fifth line in the gutter.
    for (let line = 5; space.y + line * 1.2 * size < end; line += 5)
      page.place(`${line}`, middle, space.y + (line - 1) * 1.2 * size, { size: 0.9 * size, align: 'centre' });
  }
  return end;
}

/** A running head or foot: up to three texts, each of a few lines. */
function runningText(page: PageBuilder, { x, width }: Space, y: number, ruleAt: number): void {
  const { random } = page;
  const size = Math.min(10, page.size * random.between(0.7, 1.2));
  for (const [i, align] of (['left', 'centre', 'right'] as const).entries()) {
    for (let line = random.pick([0, 1, 1, 2, 3]) - 1; line >= 0; line--) {
      const text = random.pick([names(random, 3), code, () => `${random.integer(1, 99)}`, () => sentence(random, 3)])(
        random,
      );
      page.place(text, x + (i * width) / 2, y + line * 1.15 * size, { size, align, bold: random.chance(0.3) });
    }
  }
  if (random.chance(0.5)) page.rule(x, ruleAt, x + width, ruleAt);
}

/** A page of words and rules, with the truth about its tables. */
export function generatePage(random: Random): { page: RawPage; tables: TrueTable[] } {
  const [width, height] = random.chance(0.92) ? [random.pick([595, 612]), random.pick([792, 842])] : [842, 595];
  const page = new PageBuilder(random, width, height, random.between(6.5, 11.5), random.chance(0.05));
  // A cropped page has no running head or foot, and hardly a margin.
  const cropped = random.chance(0.2);
  const [margin, top, foot] = cropped
    ? (repeated(3, () => random.between(12, 45)) as [number, number, number])
    : [random.between(30, 80), random.between(55, 100), random.between(55, 90)];
  const space = { x: margin, y: top, width: width - 2 * margin, bottom: height - foot };
  if (!cropped) runningText(page, space, top - 44, top - 7);
  if (!cropped) runningText(page, space, space.bottom + 14, space.bottom + 10);
  if (random.chance(0.12)) {
    const inset = random.pick([0, 2, 8]);
    page.frame(margin - inset, top - 7, space.width + 2 * inset, space.bottom - top + 17);
  }
  const blocks = random.pick(MIXTURES);
  if (random.chance(0.2)) inColumns(page, space, blocks, 20);
  else fill(page, space, blocks, random.pick([3, 20, 20, 20]));
  const built = page.page(1);
  // Not every font says that it is bold.
  if (random.chance(0.1)) for (const word of built.words) delete word.bold;
  return { page: random.chance(0.2) ? withScanFaults(built, random) : built, tables: page.tables };
}
