import { oneOf } from '../../generate/wording.js';
import type { Drawing, PageBuilder } from './page-builder.js';
import { condition, numberFormat, names, number, signal, unit, word } from './texts.js';

function ticks({ random }: PageBuilder): (index: number) => string {
  const step = random.pick([1, 2, 5, 10, 20, 25, 100, 200, 0.1, 0.5, 5000, 200000]);
  const start = random.pick([0, 0, 0, -2, 3]);
  const suffix = oneOf(random, '||||%');
  if (random.chance(0.15)) return (index) => `${10 ** ((index % 6) - 2)}`;
  return (index) => ((start + index) * step).toFixed(step < 1 ? 1 : 0) + suffix;
}

function legend(page: PageBuilder, x: number, y: number, width: number, size: number, tall = false): void {
  const { random } = page;
  const name = random.pick([names(random, 1), names(random, 2), condition]);
  const across = tall ? 1 : random.integer(1, 3);
  const down = random.integer(1, tall ? 6 : 3);
  const [step, swatch] = [Math.min(width / across, random.between(8, 20) * size), random.pick([0, 0, 0.8, 2]) * size];
  for (let i = 0, count = across * down - random.integer(0, 1); i < count; i++) {
    const [left, top] = [x + size / 2 + (i % across) * step, y + Math.floor(i / across) * 1.4 * size];
    if (swatch > size) page.rule(left, top + size / 2, left + swatch, top + size / 2);
    else if (swatch) page.frame(left, top, swatch, swatch);
    page.place(name(random), left + swatch + size / 2, top, { size });
  }
  if (random.chance(0.5)) page.frame(x, y - 2, across * step, down * 1.4 * size + 2);
}

/** Labels and shares around a circle, over a legend. */
export const pieChart: Drawing = (page, x, y, width, height, size) => {
  const { random } = page;
  const [name, named, reach] = [names(random, 2), random.chance(0.6), random.between(0.2, 0.4)];
  for (let angle = random.next(); angle < 2 * Math.PI; angle += random.between(0.4, 2)) {
    const left = x + width * (0.5 + reach * Math.cos(angle));
    const top = y + (height - 7 * size) * (0.5 + 0.45 * Math.sin(angle));
    if (named) page.place(name(random), left, top, { size, align: 'centre' });
    page.place(`${random.integer(1, 60)}%`, left, top + 1.2 * size, { size, align: 'centre' });
  }
  if (!named || random.chance(0.3)) legend(page, x, y + height - 4.5 * size, width, size);
};

export const graph: Drawing = (page, left, top, outerWidth, outerHeight, size) => {
  const { random } = page;
  const [x, y, width, height] = [left + 4 * size, top + size, outerWidth - 7 * size, outerHeight - 7 * size];
  const centred = { size, align: 'centre' } as const;
  const count = (length: number, room: number): number =>
    Math.max(2, Math.min(random.integer(4, 12), Math.floor(length / size / room)));
  const [across, down, bars] = [count(width, 3), count(height, 1.4), random.chance(0.35)];
  // A graph's lines may be part of a picture, or white, and then the page has no ruling lines for them.
  const drawn = random.chance(0.8);
  const [levels, uprights, fine] = [random.chance(0.7), !bars && random.chance(0.75), random.pick([1, 1, 2, 4])];
  const scaleY = ticks(page);
  const second = random.chance(0.2) ? ticks(page) : undefined;
  const year = random.integer(1980, 2015);
  const scaleX = bars
    ? random.pick([(i: number) => `${year + i}`, () => word(random).slice(0, 5), () => signal(random)])
    : ticks(page);
  for (let i = 0; i <= down * fine; i++) {
    const level = y + height - (i * height) / down / fine;
    if (drawn && (levels || i === 0)) page.rule(x, level, x + width, level);
    if (i % fine) continue;
    page.place(scaleY(i / fine), x - size / 2, level - size / 2, { size, align: 'right' });
    if (second) page.place(second(i / fine), x + width + size / 2, level - size / 2, { size });
  }
  const value = numberFormat(random);
  const stacked = random.pick([1, 1, 2, 3]);
  const outlined = random.chance(0.6);
  const labelled = random.chance(0.6);
  for (let i = 0; i <= across * fine; i++) {
    const at = x + (i * width) / across / fine;
    if (drawn && (uprights || i === 0)) page.rule(at, y, at, y + height);
    if (i % fine || (bars && i === across * fine)) continue;
    const middle = at + (bars ? width / across / 2 : 0);
    page.place(scaleX(i / fine), middle, y + height + size / 2, centred);
    for (let part = 0, base = y + height; bars && part < stacked; part++) {
      const tall = (random.between(0.4, 1) * height) / stacked;
      base -= tall;
      if (outlined) page.frame(middle - width / across / 3, base, width / across / 1.5, tall);
      const labelY = stacked > 1 ? base + tall / 2 - size / 2 : base - size;
      if (labelled) page.place(value(random).slice(0, 5), middle, labelY, centred);
    }
  }
  if (random.chance(0.5)) page.frame(x, y, width, height);
  for (let notes = bars ? 0 : random.integer(0, 4); notes > 0; notes--) {
    const [noteX, noteY] = [x + random.between(0.05, 0.6) * width, y + random.between(0, 0.7) * height];
    for (let line = random.pick([0, 0, 1, 3]); line >= 0; line--)
      page.place(random.pick([condition, condition, number])(random), noteX, noteY + line * 1.2 * size, { size });
  }
  if (random.chance(0.25))
    legend(page, x + random.between(0, 0.6) * width, y + random.between(0, 0.4) * height, 0.4 * width, size, true);
  if (random.chance(0.4)) legend(page, x, y + height + 2.3 * size, width, size);
  else page.place(`${names(random, 3)(random)} (${unit(random)})`, x + width / 2, y + height + 2 * size, centred);
};

/** Horizontal bars, each with its name before it and its value at its end. */
export const barChart: Drawing = (page, x, y, width, height, size) => {
  const { random } = page;
  const name = names(random, 2);
  const value = numberFormat(random);
  const scale = ticks(page);
  const outlined = random.chance(0.5);
  const labelled = random.chance(0.7);
  const [axis, step] = [x + 0.35 * width, random.between(1.4, 3) * size];
  const end = y + height - 2 * size;
  for (let level = y; level + step < end; level += step) {
    const length = random.between(0.03, 0.55) * width;
    page.place(name(random), axis - size / 2, level, { size, align: 'right' });
    if (outlined) page.frame(axis, level, length, size);
    if (labelled) page.place(value(random), axis + length + size / 2, level, { size });
  }
  const grid = random.chance(0.4);
  for (let i = 0; i <= 5; i++) {
    if (grid || i === 0) page.rule(axis + i * 0.12 * width, y, axis + i * 0.12 * width, end);
    page.place(scale(i), axis + i * 0.12 * width, end + size / 2, { size, align: 'centre' });
  }
};
