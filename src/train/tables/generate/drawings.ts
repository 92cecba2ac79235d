import { oneOf, repeated } from '../../generate/wording.js';
import type { Drawing } from './page-builder.js';
import { setText } from './text-blocks.js';
import { code, names, number, signal, symbol, unit } from './texts.js';

/** A package from above, with its pins' numbers and names down two sides. */
export const pinDrawing: Drawing = (page, x, y, width, height, size) => {
  const { random } = page;
  const step = random.between(1.15, 2.6) * size;
  const pins = Math.max(2, Math.min(random.pick([2, 3, 3, 4, 4, 7, 8, 10, 14, 20]), Math.floor(height / step) - 2));
  const half = Math.min(width / 4, random.between(2.5, 8) * size);
  const middle = x + width / 2;
  const inside = random.chance(0.3);
  const boxed = random.chance(0.6);
  if (random.chance(0.9)) page.frame(middle - half, y, 2 * half, (pins + 1) * step);
  const outside = random.chance(0.2);
  const lead = random.pick([0.6, 1, 2]) * size;
  for (let pin = 0; pin < 2 * pins; pin++) {
    const [side, level] = pin < pins ? [-1, y + (pin + 1) * step] : [1, y + (2 * pins - pin) * step];
    const edge = middle + side * half;
    const [inner, outer] = inside ? [signal(random), `${pin + 1}`] : [`${pin + 1}`, signal(random)];
    const top = level - size / 2;
    const outward = { size, align: side < 0 ? 'right' : 'left' } as const;
    if (outside) {
      const label = side < 0 ? `${signal(random)} ${pin + 1}` : `${pin + 1} ${signal(random)}`;
      page.place(label, edge + side * 0.3 * size, top, outward);
    } else {
      page.place(inner, edge - 0.4 * side * size, top, { size, align: side < 0 ? 'left' : 'right' });
      page.place(outer, edge + side * (lead + 0.4 * size), top, outward);
    }
    const [from, to] = side < 0 ? [edge - lead, edge] : [edge, edge + lead];
    for (const offset of lead < 7 ? [] : boxed ? [-0.4, 0.4] : [0])
      page.rule(from, level + offset * size, to, level + offset * size);
  }
  if (random.chance(0.4)) page.place(code(random), middle, y + (pins * step) / 2, { size, align: 'centre' });
};

/** Boxes, wires and labels on a loose grid: a block diagram, a schematic or a package's outline. */
export const diagram: Drawing = (page, x, y, width, height, size) => {
  const { random } = page;
  const across = Math.max(1, Math.floor(width / size / random.between(5, 14)));
  const down = Math.max(1, Math.floor(height / size / random.between(3, 7)));
  const stepX = width / across;
  const stepY = height / down;
  const loose = random.pick([0, 0.2, 0.4, 0.4]);
  const boxes = random.pick([0, 0.2, 0.8]);
  const wires = random.pick([0, 0.3, 0.7]);
  const dimension = (): string => `${number(random)}${oneOf(random, '| ± 0.1| (.045)| MAX')}`;
  const label = random.pick([
    [signal, code, symbol, () => number(random) + unit(random)],
    [names(random, 2), signal],
    [dimension, dimension, signal],
    [() => `${random.integer(10, 400)}`],
  ]);
  for (let i = 0; i < across * down; i++) {
    const left = x + ((i % across) + random.between(0, loose)) * stepX;
    const top = y + (Math.floor(i / across) + random.between(0, loose)) * stepY;
    const [wireX, wireY] = [left + 0.8 * stepX, top + 0.3 * stepY];
    if (random.chance(wires))
      page.rule(left + 0.7 * stepX, wireY, Math.min(x + width, left + random.between(1, 3) * stepX), wireY);
    if (random.chance(wires)) page.rule(wireX, wireY, wireX, Math.min(y + height, top + random.between(1, 3) * stepY));
    if (random.chance(0.3)) continue;
    const boxed = random.chance(boxes) || (!loose && !wires);
    if (boxed) page.frame(left, top - 2, 0.7 * stepX, 0.7 * stepY + 2);
    for (let line = random.integer(0, 1); line >= 0; line--)
      page.place(random.pick(label)(random), left + 0.35 * stepX, top + line * 1.15 * size, { size, align: 'centre' });
  }
};

export const timingDiagram: Drawing = (page, x, y, width, height, size) => {
  const { random } = page;
  const step = random.between(2.5, 5) * size;
  for (let level = y; level + step < y + height; level += step) {
    page.place(signal(random), x + 4 * size, level + size / 2, { size, align: 'right' });
    const bus = random.chance(0.3);
    for (
      let at = x + 5 * size, high = 0, length;
      (length = random.between(2, 12) * size) + at < x + width;
      at += length, high = 1 - high
    ) {
      for (const side of bus ? [0, 1] : [high])
        page.rule(at, level + side * 1.8 * size, at + length, level + side * 1.8 * size);
      if (random.chance(0.6)) page.rule(at, level, at, Math.min(y + height, level + random.pick([1.8, 1.8, 6]) * size));
      if (length > 4 * size && random.chance(bus ? 0.9 : 0.3))
        page.place(random.pick([symbol, signal])(random), at + length / 2, level + 0.4 * size, {
          size,
          align: 'centre',
        });
    }
  }
};

/** A picture, of which only a title, some labels and a drawing's number are text. */
export const picture: Drawing = (page, x, y, width, height, size) => {
  const { random } = page;
  const label = random.pick([names(random, 2), signal, () => `${random.integer(1, 16)}`]);
  setText(
    page,
    repeated(random.integer(1, 3), () => names(random, 3)(random)).join('\n'),
    { x, y, width, bottom: y + height },
    { size, bold: true, align: random.pick(['left', 'centre']) },
  );
  for (let left = random.pick([0, 0, 3, 8]); left > 0; left--)
    page.place(label(random), x + random.between(0.2, 0.7) * width, y + random.between(0.35, 0.85) * height, { size });
  if (random.chance(0.6)) page.place(code(random), x + width, y + height - size, { size: 0.7 * size, align: 'right' });
};
