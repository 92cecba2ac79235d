import fc from 'fast-check';
import { composed, transformed } from '../../src/domain/box.js';
import { displayBox } from '../../src/domain/page.js';
import { QUARTER_TURNS } from '../../src/ingest/geometry.js';
import { withTurnedRegionsUpright } from '../../src/ingest/turned-regions.js';
import { layOut } from '../../src/layout/lay-out.js';

const word = (text, x, y) => ({ text, box: { x, y, width: 5 * text.length, height: 10 }, confidence: 1 });
const ROWS = ['Parameter Value Unit', 'Voltage 400 V', 'Current 1.5 A'];

/** A ruled table about the point (x, y), which `turns` set upright. */
function table(turns, x, y, rows = ROWS) {
  const place = (box) => transformed(box, composed(QUARTER_TURNS[4 - turns], [1, 0, 0, 1, x, y]));
  return {
    words: rows
      .flatMap((row, i) => row.split(' ').map((text, j) => word(text, 80 * j - 90, 16 * i - 24)))
      .map((each) => ({ ...each, box: place(each.box), sideways: true, turns })),
    rules: rows.map((_, i) => place({ x: -95, y: 16 * i - 27, width: 190, height: 0.5 })),
  };
}

const pageOf = (...tables) => ({
  number: 1,
  width: 600,
  height: 800,
  source: 'text',
  words: [word('Head'.repeat(5), 50, 20), word('Foot', 50, 770), ...tables.flatMap(({ words }) => words)],
  rules: tables.flatMap(({ rules }) => rules),
  toDisplay: [1 / 600, 0, 0, 1 / 800, 0, 0],
});

test.each([1, 2, 3])('a table that needs %i quarter turns is read as lines, between the head and the foot', (turns) => {
  const page = withTurnedRegionsUpright(pageOf(table(turns, 300, 400)));
  const texts = layOut(page).lines.map(({ text }) => text);
  expect(texts.join(' ')).toBe(`${'Head'.repeat(5)} ${ROWS.join(' ')} Foot`);
  expect(page.rules.map(({ width }) => width)).toEqual([190, 190, 190]);
});

test('every word is still shown where it is printed', () => {
  const [turns, level] = [fc.integer({ min: 1, max: 3 }), fc.integer({ min: 140, max: 660 })];
  fc.assert(
    fc.property(turns, level, turns, level, (a, y, b, z) => {
      const page = pageOf(table(a, 130, y), table(b, 450, z));
      const upright = withTurnedRegionsUpright(page);
      expect(upright.words.filter((each) => each.sideways)).toEqual([]);
      upright.words.forEach(({ box }, i) => {
        const [now, before] = [displayBox(upright, box), displayBox(page, page.words[i].box)];
        for (const key in now) expect(now[key]).toBeCloseTo(before[key], 3);
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('an axis title of two lines stays sideways', () => {
  const page = pageOf(table(1, 300, 400, ROWS.slice(1)));
  expect(withTurnedRegionsUpright(page)).toBe(page);
});
