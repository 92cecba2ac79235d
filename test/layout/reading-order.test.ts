import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { lineOf } from '../../src/domain/page.js';
import { inColumns } from '../../src/layout/reading-order.js';

const inReadingOrder = (lines, rules) => inColumns(lines, rules).flat(2);
const line = (text, x, y, width = 200) => {
  const box = { x, y, width, height: 10 };
  return { text, box, words: [{ text, box, confidence: 1 }] };
};
const column = (name, x, top, count = 4) =>
  Array.from({ length: count }, (_, i) => line(`running text of ${name} ${i}`, x, top + 12 * i));
const texts = (lines) => lines.map(({ text }) => text);

function expectOrder(lines, rules = []) {
  const property = fc.property(fc.shuffledSubarray(lines, { minLength: lines.length }), (shuffled) =>
    expect(texts(inReadingOrder(shuffled, rules))).toEqual(texts(lines)),
  );
  fc.assert(property, { seed: 1, numRuns: 10 });
}

test('columns are read one after the other, between lines that span them', () =>
  expectOrder([
    line('a heading across the whole page', 50, 20, 450),
    ...column('left', 50, 40),
    ...column('right', 300, 40),
    line('a title across the whole page', 50, 100, 450),
    ...column('lower left', 50, 120),
    ...column('lower right', 300, 120),
  ]));

test('a line that was joined across a narrow gutter is split', () => {
  const joined = lineOf([...line('end of left', 92, 48).words, ...line('start of right', 300, 48).words]);
  const ordered = inReadingOrder([...column('left', 50, 0), joined, ...column('right', 300, 0)], []);
  expect([ordered[4].text, ordered[9].text]).toEqual(['end of left', 'start of right']);
});

test('three columns', () => expectOrder([0, 220, 440].flatMap((x) => column(`at ${x}`, x, 0))));

test('a rule ends the columns above it', () =>
  expectOrder(
    [...column('a', 50, 0), ...column('b', 300, 0), ...column('c', 50, 50), ...column('d', 300, 50)],
    [{ x: 50, y: 48, width: 450, height: 0.5 }],
  ));

test('a head that leaves the gutter open is kept out of the columns', () =>
  expectOrder([
    line('the name of the office', 50, 0),
    line('the number of the patent', 300, 0),
    ...column('left', 50, 40),
    ...column('right', 300, 40),
  ]));

test('a table is read row by row', () =>
  expectOrder(
    [0, 12, 24, 36].flatMap((y) => [
      line(`Collector-emitter voltage ${y}`, 50, y, 150),
      line(`V${y}`, 220, y, 20),
      line(`at a current of ${y} mA`, 280, y, 120),
      line(`${y}`, 450, y, 20),
    ]),
  ));

test('a table with one column of long conditions is read row by row', () =>
  expectOrder(
    [0, 12, 24, 36, 48].flatMap((y) => [
      line(`Collector-emitter voltage ${y}`, 50, y, 150),
      line(`${y} V`, 260, y, 20),
      line(`at a current of ${y} mA`, 320, y, 120),
    ]),
  ));

test('every line comes out once', () => {
  const position = fc.integer({ min: 0, max: 500 });
  const lines = fc.array(fc.tuple(fc.string({ maxLength: 30 }), position, position, position), {
    maxLength: 60,
    size: 'max',
  });
  const property = fc.property(lines, (drawn) => {
    const given = drawn.map(([text, x, y, width]) => line(text, x, y, width / 3));
    const ordered = inReadingOrder(given, []);
    expect(ordered.length).toBe(given.length);
    expect(new Set(ordered).size).toBe(given.length);
  });
  fc.assert(property, { seed: 1 });
});
