import type { ParagraphStyle } from '../../generate/typesetter.js';
import { oneOf, repeated } from '../../generate/wording.js';
import type { Block, PageBuilder, Space } from './page-builder.js';
import { code, condition, names, number, prose, sentence, signal, symbol, words } from './texts.js';

/** Sets as many of a text's lines as fit, and gives the y at which they end. */
export function setText(
  page: PageBuilder,
  text: string,
  { x, y, width, bottom }: Space,
  style: ParagraphStyle,
): number {
  const lines = page.wrap(text, width, style);
  const step = style.size * (style.leading ?? 1.2);
  for (const [i, line] of lines.entries()) {
    if (y + step > bottom) break;
    const indent = i ? 0 : (style.indent ?? 0);
    const spread = page.spaceToFill(line, width - indent, style.size);
    // A word processor spreads a justified line however few its words are.
    if (style.justified && line.includes(' ') && i < lines.length - 1 && spread > 0)
      page.place(line, x + indent, y, style, spread);
    else page.line(line, x + indent, y, width - indent, { ...style, justified: false });
    y += step;
  }
  return y;
}

export const heading: Block = (page, space) => {
  const { random } = page;
  const style = { size: page.size * random.pick([1, 1.1, 1.3, 1.8]), bold: random.chance(0.8) };
  const mark = random.chance(0.5) ? repeated(random.integer(1, 3), () => random.integer(1, 9)).join('.') : '';
  const tab = mark ? page.place(mark, space.x, space.y, style).width + random.between(0.4, 3) * style.size : 0;
  const end = setText(page, names(random, 5)(random), { ...space, x: space.x + tab, width: space.width - tab }, style);
  if (random.chance(0.15)) page.rule(space.x, end, space.x + space.width, end);
  return end;
};

export const paragraph: Block = (page, space) => {
  const { random, size } = page;
  const style = {
    size,
    leading: random.pick([1.1, 1.2, 1.2, 1.3, 1.5, 2]),
    bold: random.chance(0.06),
    justified: random.chance(0.5),
    indent: random.pick([0, 0, 2 * size]),
  };
  return setText(page, prose(random, random.integer(1, 6)), space, style);
};

/** Bullets, numbered items, notes or references. */
export const list: Block = (page, space) => {
  const { random, size } = page;
  const format = oneOf(random, '•|•|•|■|-|–|o|\uf0b7|n|*|#.|#.|(#)|#)|[#]|#|Note #:|@.|(@)|(#1)|[00#1]|2.#');
  const [name, feature] = [names(random, random.pick([3, 6, 9])), names(random, 2)];
  const item = random.pick([
    name,
    name,
    () => sentence(random),
    () => prose(random, random.integer(1, 2)),
    () => `${feature(random)}: ${random.pick([name, code, condition])(random)}`,
  ]);
  const gap = random.between(0.4, 3) * size;
  const between = random.pick([0, 0, 0.3, 1]) * size;
  const nested = random.pick([0, 0, 0.3]);
  const tab = page.measure(format, size) + gap;
  const style = { size, justified: random.chance(0.2) };
  let { y } = space;
  for (let i = 1, count = random.integer(2, 12); i <= count && y + 2 * size < space.bottom; i++) {
    const inset = random.chance(nested) ? tab : 0;
    const mark = inset ? '–' : format.replace('#', `${i}`).replace('@', String.fromCharCode(96 + i));
    page.place(mark, space.x + inset, y, { size });
    y =
      setText(page, item(random), { ...space, x: space.x + inset + tab, y, width: space.width - inset - tab }, style) +
      between;
  }
  return y;
};

/** The coded entries of a patent's front page. */
export const codedEntries: Block = (page, space) => {
  const { random, size } = page;
  const [name, bold, between] = [names(random, 3), random.chance(0.6), random.pick([0, 0.6, 1.2]) * size];
  const x = space.x + random.between(2.2, 4) * size;
  const date = (): string => `${random.integer(10, 28)}.0${random.integer(1, 9)}.20${random.integer(10, 25)}`;
  const line = (): string =>
    random.pick([
      name,
      name,
      () => `${name(random)} ${number(random)} (${signal(random)})`,
      () => `${date()} ${code(random)}`,
      () => repeated(random.integer(3, 30), () => signal(random).slice(0, 2)).join(' '),
    ])(random);
  let { y } = space;
  const indented = (by: number): Space => ({ ...space, x: x + by, y, width: space.x + space.width - x - by });
  for (let left = random.integer(3, 9); left > 0 && y + 2 * size < space.bottom; left--, y += between) {
    page.place(`(${random.integer(10, 89)})`, space.x, y, { size });
    y = setText(page, `${name(random)}:${random.pick(['', ` ${line()}`])}`, indented(0), { size });
    const inset = random.pick([0, 0, 0.9, 1.4]) * size;
    for (let items = inset ? random.integer(1, 5) : 1; items > 0 && y + 2 * size < space.bottom; items--) {
      if (inset) page.place('•', x, y, { size });
      y = setText(page, repeated(random.integer(1, 3), line).join('\n'), indented(inset), { size, bold });
    }
  }
  return Math.min(y, space.bottom);
};

export const contents: Block = (page, space) => {
  const { random, size } = page;
  const name = names(random, 6);
  const numbered = random.chance(0.7);
  const dotted = random.chance(0.85);
  const spaced = random.chance(0.4);
  const [step, label] = [random.between(1.2, 2) * size, oneOf(random, '|||Table |Figure ')];
  let [y, folio, chapter, section] = [space.y, 1, 1, 0];
  for (let left = random.integer(5, 25); left > 0 && y + step < space.bottom; left--, y += step) {
    [chapter, section] = random.chance(0.3) ? [chapter + 1, 0] : [chapter, section + 1];
    const [x, style] = [space.x + (section ? size : 0), { size, bold: !section }];
    const tab = numbered
      ? page.place(label + (section ? `${chapter}.${section}` : chapter), x, y, style).width + 1.3 * size
      : 0;
    const title = page.place(page.wrap(name(random), space.width - tab - 5 * size, style)[0]!, x + tab, y, style);
    const last = page.place(`${(folio += random.integer(0, 2))}`, space.x + space.width, y, { size, align: 'right' });
    if (dotted) page.leader(title.x + title.width + 2, last.x - 2, y, size, spaced ? '. ' : '.');
  }
  return y;
};

/** Formulas with fractions, each with its number at the margin. */
export const formulas: Block = (page, space) => {
  const { random, size } = page;
  let { y } = space;
  for (let left = random.integer(1, 3); left > 0 && y + 3 * size < space.bottom; left--, y += 3 * size) {
    let x = space.x + random.between(0, 0.2) * space.width;
    x += page.place(`${symbol(random)} =`, x, y + 0.6 * size, { size }).width + size;
    for (let terms = random.integer(1, 3); terms > 0 && x + 12 * size < space.x + space.width; terms--, x += 9 * size) {
      const term = (): string => random.pick([symbol, number, () => `${symbol(random)} + 1`])(random);
      for (const level of [0, 1.3]) page.place(term(), x + 3 * size, y + level * size, { size, align: 'centre' });
      page.rule(x, y + 1.15 * size, x + 6 * size, y + 1.15 * size);
      if (terms > 1) page.place(oneOf(random, '×|+|='), x + 7 * size, y + 0.6 * size, { size });
    }
    if (random.chance(0.6))
      page.place(`(${random.integer(1, 20)})`, space.x + space.width, y + 0.6 * size, { size, align: 'right' });
  }
  return y;
};

/** A few short lines, as of an address or of a title's part numbers. */
export const address: Block = (page, space) => {
  const { random, size } = page;
  const name = names(random, 3);
  const line = (): string =>
    random.pick([
      name,
      name,
      code,
      signal,
      () => `Tel: ${random.integer(10, 99)}-${random.integer(1e5, 1e7)}`,
      () => `${random.integer(1, 999)} ${words(random, 2)}`,
    ])(random);
  return setText(page, repeated(random.integer(2, 7), line).join('\n'), space, {
    size,
    align: random.pick(['left', 'left', 'centre', 'right']),
  });
};

/** The head of a letter or a form: addresses side by side, and captions with their values. */
export const letterhead: Block = (page, space) => {
  const { random, size } = page;
  const count = Math.min(random.integer(2, 3), Math.floor(space.width / size / 16));
  const [name, leading, bold] = [names(random, 2), random.between(1.15, 1.6), random.chance(0.7)];
  const lines = [name, () => `${random.integer(1, 99)} ${name(random)}`, () => `${name(random)} ${code(random)}`];
  const values = [code, name, () => `${random.integer(10, 28)}/0${random.integer(1, 9)}/20${random.integer(10, 30)}`];
  if (count < 2 || space.y + 6 * leading * size > space.bottom) return space.y;
  for (let column = 0; column < count; column++) {
    const x = space.x + (column * space.width) / count;
    const form = column === count - 1 && random.chance(0.6);
    for (let line = random.integer(2, 4); line >= 0; line--) {
      const y = space.y + line * leading * size;
      const text = form ? `${name(random).slice(0, 12)}:` : random.pick(line ? lines : [name])(random);
      page.place(text, x, y, { size, bold: bold && (form || line === 0) });
      if (form) page.place(random.pick(values)(random), x + 8.5 * size, y, { size });
    }
  }
  return space.y + 5 * leading * size;
};
