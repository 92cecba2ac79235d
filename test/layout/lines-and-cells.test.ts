import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Random } from '../../src/domain/random.js';
import { generateDatasheet } from '../../src/train/generate/datasheet.js';
import { Typesetter } from '../../src/train/generate/typesetter.js';
import { layOut } from '../../src/layout/lay-out.js';

const word = (text, x, y, width, height = 10) => ({ text, box: { x, y, width, height }, confidence: 1 });
const linesOf = (words, rules = []) =>
  layOut({ ...new Typesetter().page(1), words, rules }).lines.map((line) => line.text);

/** Each row is its y, then pairs of x and text. Rules are given by their ends. */
function table(rows, rules = []) {
  const sheet = new Typesetter();
  for (const [y, ...cells] of rows)
    for (let i = 0; i < cells.length; i += 2) sheet.place(cells[i + 1], cells[i], y, { size: 8 });
  for (const rule of rules) sheet.rule(...rule);
  const { cells } = layOut(sheet.page(1));
  return (text) => {
    const { before, after, above } = cells.find((cell) => cell.text === text);
    return [before, after, above].map((lines) => lines.map((line) => line.text).join(' | '));
  };
}

describe('lines', () => {
  test('a subscript joins its symbol, and the line goes on', () => {
    const words = [word('V', 10, 10, 6), word('CEO', 16, 14, 14, 7), word('=', 33, 10, 5), word('40', 41, 10, 10)];
    expect(layOut({ ...new Typesetter().page(1), words }).lines[0].words[0]).toEqual(word('VCEO', 10, 10, 20));
    expect(linesOf(words)).toEqual(['VCEO = 40']);
  });

  test('a footnote mark never becomes a digit', () =>
    expect(linesOf([word('500', 10, 10, 16), word('1', 26, 8, 3, 6)])).toEqual(['500 1']));

  test('a raised o is a degree sign', () =>
    expect(linesOf([word('25', 10, 10, 10), word('o', 22, 8, 3, 6), word('C', 25, 10, 7)])).toEqual(['25 °C']));

  test('a ruling line or a wide gap ends a line', () => {
    const words = [word('50', 10, 10, 10), word('100', 24, 10, 15), word('V', 80, 10, 6)];
    expect(linesOf(words)).toEqual(['50 100', 'V']);
    expect(linesOf(words, [{ x: 22, y: 0, width: 0.5, height: 40 }])).toEqual(['50', '100', 'V']);
  });

  test('sideways text is kept out of the rows that it passes', () =>
    expect(linesOf([word('Features', 10, 50, 40), { ...word('1N4148', 52, 20, 10, 80), sideways: true }])).toEqual([
      'Features',
      '1N4148',
    ]));

  test('every letter is in one line and in one cell, whatever the order of the words', () => {
    const letters = (things) => [...things.map(({ text }) => text.replaceAll(' ', '')).join('')].sort().join('');
    const property = fc.property(fc.nat(), (seed) => {
      const random = new Random(seed);
      const [raw] = generateDatasheet(random).pages;
      const page = layOut(raw);
      expect([letters(page.lines), letters(page.cells)]).toEqual([letters(raw.words), letters(raw.words)]);
      expect(layOut({ ...raw, words: random.shuffled(raw.words) }).cells).toEqual(page.cells);
    });
    fc.assert(property, { seed: 1, numRuns: 8 });
  });
});

describe('cells', () => {
  const header = [100, 44, 'Parameter', 204, 'Symbol', 270, 'Min', 320, 'Max', 370, 'Unit'];

  test('without ruling lines, a header that wraps stays with its figure', () => {
    const cell = table([
      header,
      [115, 44, 'Forward voltage', 204, 'VF', 320, '1.2', 370, 'V'],
      [128, 44, 'Operating and storage'],
      [132, 204, 'Tstg', 270, '-55', 320, '150', 370, '°C'],
      [137, 44, 'temperature range'],
    ]);
    expect(cell('1.2')).toEqual(['Forward voltage | VF', 'V', 'Max']);
    expect(cell('-55')).toEqual(['Operating and storage | temperature range | Tstg', '150 | °C', 'Min']);
  });

  test('a row that gives only a part continues the parameter above it, and shares its unit', () => {
    const cell = table([
      header,
      [115, 44, 'Breakdown voltage', 150, 'NB546', 204, 'VCEO', 270, '65', 370, 'V'],
      [126, 150, 'NB547', 270, '45'],
      [137, 44, 'Base current', 204, 'IB', 320, '20', 370, 'mA'],
    ]);
    expect(cell('45')).toEqual(['Breakdown voltage | NB547 | VCEO', 'V', 'Min']);
    expect(cell('20')).toEqual(['Base current | IB', 'mA', 'Max']);
  });

  test('a cell merged across ruled rows heads each of them', () => {
    const cell = table(
      [
        header,
        [116, 150, 'TA = 25°C', 320, '1.4'],
        [123, 44, 'Power dissipation', 204, 'PD', 370, 'W'],
        [130, 150, 'TA = 70°C', 320, '0.9'],
      ],
      [
        [40, 112, 400, 112],
        [145, 127, 198, 127],
        [260, 127, 360, 127],
        [40, 142, 400, 142],
      ],
    );
    expect(cell('1.4')).toEqual(['Power dissipation | TA = 25°C | PD', 'W', 'Max']);
    expect(cell('0.9')).toEqual(['Power dissipation | TA = 70°C | PD', 'W', 'Max']);
  });

  test('a cell merged across ruled columns has all their headers, and a merged header all its columns', () => {
    const wall = (x, top, bottom) => [x, top, x, bottom];
    const cell = table(
      [
        [88, 255, 'Value'],
        [100, 44, 'Parameter', 204, 'NR201', 254, 'NR202', 304, 'NR203', 354, 'Unit'],
        [116, 44, 'Forward voltage', 244, '1.1', 315, '1.7', 354, 'V'],
      ],
      [
        ...[85, 112, 128].map((y) => [40, y, 380, y]),
        ...[40, 200, 350, 380].map((x) => wall(x, 85, 128)),
        wall(250, 98, 112),
        wall(300, 98, 128),
      ],
    );
    expect(cell('1.1')[2]).toBe('Value | NR201 | NR202');
    expect(cell('1.7')[2]).toBe('Value | NR203');
  });

  test('a header of several lines heads every row of its column', () => {
    const rows = Array.from({ length: 40 }, (_, i) => [135 + 11 * i, 44, `NZ${500 + i}`, 150, `${10 + i}.5`, 220, '5']);
    const cell = table([
      [100, 140, 'Zener', 212, 'Test'],
      [110, 44, 'Type', 138, 'voltage', 208, 'current'],
      [120, 148, '(V)', 212, '(mA)'],
      ...rows,
    ]);
    expect(cell('49.5')).toEqual(['NZ539', '5', 'Zener | voltage | (V)']);
  });
});
