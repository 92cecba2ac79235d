import { oneOf, repeated, times } from '../../generate/wording.js';
import { barChart, graph, pieChart } from './charts.js';
import { diagram, picture, pinDrawing, timingDiagram } from './drawings.js';
import type { Block } from './page-builder.js';
import { setText } from './text-blocks.js';
import { names } from './texts.js';

const DRAWINGS = [
  ...times(4, graph),
  barChart,
  pieChart,
  ...times(3, pinDrawing),
  ...times(3, diagram),
  timingDiagram,
  picture,
];

/** One drawing, or a few of one kind side by side, with captions. */
export const drawingBlock: Block = (page, space) => {
  const { random } = page;
  const size = page.size * random.pick([0.6, 0.75, 0.9, 1]);
  const height = Math.min(random.between(14, 32) * size, space.bottom - space.y - 5 * page.size);
  if (height < 12 * size || space.width < 16 * size) return space.y;
  const count = Math.max(1, Math.min(random.integer(1, 3), Math.floor(space.width / size / 22)));
  const draw = random.pick(DRAWINGS);
  const width = space.width / count;
  const framed = random.chance(0.25);
  const above = random.chance(0.4);
  const [bold, label] = [random.chance(0.6), oneOf(random, 'Figure #. |Fig. # |')];
  for (const x of repeated(count, (i) => space.x + i * width)) {
    const y = above ? space.y + 3 : space.y + height + size;
    setText(
      page,
      label.replace('#', `${random.integer(1, 30)}`) + names(random, 8)(random),
      { x: x + size, y, width: width - 2 * size, bottom: y + 2.5 * page.size },
      { size: page.size, bold, align: 'centre' },
    );
    draw(page, x + size, space.y + (above ? 3 * page.size : size), width - 2 * size, height - size, size);
    if (framed) page.frame(x, space.y, width, height + 4 * page.size);
  }
  return space.y + height + 4 * page.size;
};
