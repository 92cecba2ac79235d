import { describe, expect, test } from '@jest/globals';
import { layOut } from '../../src/layout/lay-out.js';
import { withContinuations } from '../../src/layout/tables/continued.js';
import { Typesetter } from '../../src/train/generate/typesetter.js';
import { BORDERS, PROSE, RATINGS, rowsOf, setGrid, setRows, SIZE, tablesOf } from './table-pages.js';

const type = { size: SIZE };

describe('tables', () => {
  const sizes = ['Size | Min | Max', 'A | 1.20 | 1.40', 'B | 0.35 | 0.51', 'C | 2.25 | 2.55', 'D | 0.89 | 1.03'];

  test('side by side or close under one another are kept separate', () => {
    const tables = tablesOf((sheet) => {
      setGrid(sheet, sizes, [60, 120, 180, 240], 200);
      const end = setGrid(sheet, sizes, [255, 315, 375, 435], 200);
      sheet.place('Maximum ratings', 60, end + 8, { size: 11, bold: true });
      setGrid(sheet, RATINGS, BORDERS, end + 24);
    });
    expect(tables.map(rowsOf)).toEqual([sizes, sizes, RATINGS]);
  });

  test('have their title, subtitle, footnotes and marks', () => {
    const sheet = new Typesetter();
    sheet.place('Table 3. Ratings over the whole range of temperature, unless', 60, 158, { ...type, bold: true });
    sheet.place('otherwise noted', 60, 169, { ...type, bold: true });
    sheet.place('TA = 25 °C', 60, 186, type);
    const end = setGrid(sheet, RATINGS, BORDERS, 200);
    sheet.place('(1)', 64 + sheet.measure('Power dissipation', SIZE), 243, { size: 6 });
    ['Notes:', '(1) Mounted on a board with', 'the smallest pads.', '* Pulsed.'].forEach((line, i) =>
      sheet.place(line, 60, end + 4 + 10 * i, { size: 8 }),
    );
    sheet.place('2. Characteristics', 60, end + 52, { size: 12, bold: true });
    const [table] = layOut(sheet.page(1)).tables;
    expect(table).toMatchObject({
      title: 'Table 3. Ratings over the whole range of temperature, unless otherwise noted',
      subtitle: 'TA = 25 °C',
      footnotes: [
        { mark: '1', text: 'Mounted on a board with the smallest pads.' },
        { mark: '*', text: 'Pulsed.' },
      ],
    });
    expect(table.cells.flatMap(({ lines }) => lines).filter(({ marks }) => marks)).toMatchObject([
      { text: 'Power dissipation (1)', marks: ['1'], unmarked: 'Power dissipation' },
    ]);
  });

  test.each([
    ['its header again', 700, undefined, RATINGS, true],
    ['no header', 700, undefined, RATINGS.slice(1), true],
    ['a title that says so', 300, 'Ratings (continued)', RATINGS, true],
    ['a title that says so, of another part', 700, 'Ratings of NR202 (continued)', RATINGS, undefined],
    ['another title', 700, 'Thermal data', RATINGS, undefined],
    ['room left on the page before', 300, undefined, RATINGS, undefined],
    [
      'other columns',
      700,
      undefined,
      ['Pin | Name | Type | Use', '1 | IN | I | Input', '2 | OUT | O | Output'],
      undefined,
    ],
  ])('continue over a page, or not: %s', (_, top, title, rows, continued) => {
    const page = (number, y, heading, lines) =>
      tablesOf((sheet) => {
        if (heading) sheet.place(heading, 60, y - 18, { size: 11, bold: true });
        setGrid(sheet, lines, BORDERS, y, Number(lines[0] !== RATINGS[1]));
      }, number);
    const tables = withContinuations([...page(1, top, 'Ratings', RATINGS), ...page(2, 110, title, rows)]);
    expect(tables.map((table) => table.continued)).toEqual([undefined, continued]);
  });
});

test.each([
  [
    'two columns of prose with line numbers',
    (sheet) => {
      for (const x of [60, 310]) sheet.paragraph(PROSE.repeat(8), x, 100, 225, { ...type, justified: true });
      for (let line = 5; line < 35; line += 5)
        sheet.place(`${line}`, 297, 100 + (line - 1) * 1.15 * SIZE, { size: 8, align: 'centre' });
    },
  ],
  [
    'lists',
    (sheet) =>
      setRows(
        sheet,
        ['Low forward drop', 'Fast switching', 'Guard ring for protection', 'Small package', 'Free of lead'].map(
          (item, i) => `• | ${item} | ${i + 1}. | ${item} in all kinds of use`,
        ),
        [60, 78, 300, 322],
        200,
        { header: 0 },
      ),
  ],
  [
    'a graph',
    (sheet) => {
      for (let i = 0; i <= 6; i++) {
        sheet.rule(100, 200 + 25 * i, 280, 200 + 25 * i);
        sheet.rule(100 + 30 * i, 200, 100 + 30 * i, 350);
        sheet.place(`${120 - 20 * i}`, 95, 196 + 25 * i, { size: 8, align: 'right' });
        sheet.place(`${25 * i}`, 100 + 30 * i, 355, { size: 8, align: 'centre' });
      }
      for (const [i, curve] of ['TA = 25 °C', 'TA = 85 °C'].entries())
        sheet.place(curve, 170, 230 + 40 * i, { size: 8 });
    },
  ],
  [
    'a pin drawing',
    (sheet) => {
      setRows(
        sheet,
        ['OUT | 1 | 8 | VCC', 'INA | 2 | 7 | EN', 'INB | 3 | 6 | FB', 'GND | 4 | 5 | SW'],
        [185, 204, 266, 285],
        205,
        { header: 0, right: [0, 2], step: 18 },
      );
      for (const y of [200, 280]) sheet.rule(200, y, 270, y);
      for (const x of [200, 270]) sheet.rule(x, 200, x, 280);
      for (let y = 212; y < 280; y += 18) for (const x of [189, 270]) sheet.rule(x, y, x + 11, y);
    },
  ],
])('no table is found in %s', (_, draw) => expect(tablesOf(draw)).toEqual([]));
