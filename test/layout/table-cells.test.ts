import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { layOut } from '../../src/layout/lay-out.js';
import { Typesetter } from '../../src/train/generate/typesetter.js';
import { BORDERS, PROSE, RATINGS, rowsOf, setGrid, setRows, SIZE, STEP, tablesOf } from './table-pages.js';

const type = { size: SIZE };

describe('cells', () => {
  test.each([
    ['ruled', (sheet) => setGrid(sheet, RATINGS, BORDERS, 200)],
    ['unruled', (sheet) => setRows(sheet, RATINGS, BORDERS, 200)],
    [
      'partly ruled',
      (sheet) => [200, 200 + STEP, setRows(sheet, RATINGS, BORDERS, 200)].forEach((y) => sheet.rule(56, y, 460, y)),
    ],
  ])('of a table that is %s, between paragraphs', (_, draw) => {
    const tables = tablesOf((sheet) => {
      for (const y of [120, 300]) sheet.paragraph(PROSE.repeat(2), 60, y, 470, type);
      draw(sheet);
    });
    expect(tables.map(rowsOf)).toEqual([RATINGS]);
    expect(tables[0].headerRows).toBe(1);
  });

  test('of a short list of ratings beside a note in small print', () => {
    const list = ['Supply voltage | 7V', 'Input voltage | 5.5V', 'Storage temperature range | -65°C to +150°C'];
    const tables = tablesOf((sheet) => {
      setRows(sheet, list, [60, 290], 120, { header: 0, right: [1] });
      sheet.paragraph(PROSE, 305, 118, 230, { size: 6 });
    });
    expect(tables.map(rowsOf)).toEqual([list]);
  });

  test('have their frame and their lines in fractions of the page', () => {
    const [{ box, cells }] = tablesOf((sheet) => setGrid(sheet, RATINGS, BORDERS, 200));
    const near = (x, y, width, height) =>
      Object.fromEntries(
        Object.entries({ x: x / 595, y: y / 842, width: width / 595, height: height / 842 }).map(([key, value]) => [
          key,
          expect.closeTo(value, 2.7),
        ]),
      );
    expect(box).toEqual(near(60, 200, 400, 70));
    expect(cells[6]).toEqual({
      ...{ row: 1, column: 2, rowSpan: 1, columnSpan: 1, text: '40', box: near(300, 214, 100, 14) },
      lines: [
        {
          text: '40',
          box: near(304, 216.5, 9.5, 9),
          level: expect.closeTo(21 / SIZE, 1),
          start: expect.closeTo(244 / SIZE, 1),
          end: expect.closeTo(253.5 / SIZE, 1),
          confidence: 1,
        },
      ],
    });
  });

  test('each limit keeps its column where no rule separates Min, Typ and Max', () => {
    const rows = [
      'Parameter | Min | Typ | Max | Unit',
      'Supply voltage | 4.5 | 5 | 5.5 | V',
      'Input current |  |  | 16 | mA',
      'Rise time |  | 20 |  | ns',
      'Clock frequency | 30 |  |  | MHz',
    ];
    const tables = tablesOf((sheet) => {
      const end = setRows(sheet, rows, [64, 250, 285, 320, 335], 200, { right: [1, 2, 3] });
      for (let y = 200; y <= end; y += STEP) sheet.rule(60, y, 370, y);
      for (const x of [60, 225, 328, 370]) sheet.rule(x, 200, x, end);
    });
    expect(tables.map(rowsOf)).toEqual([rows]);
  });

  test('merged over rows and columns, under two header rows and a section', () => {
    const [table] = tablesOf((sheet) => {
      setRows(
        sheet,
        [
          '',
          ' | | Min | Max',
          'Static',
          ' | VCC = 5 V | 1.2 | 1.8',
          ' | VCC = 12 V | 1.5 | 2.4',
          'Input current | VIN = 0 V | 10 | 30',
        ],
        [64, 184, 284, 344],
        200,
        { header: 3 },
      );
      for (const [text, x] of [
        ['Parameter', 64],
        ['Conditions', 184],
      ])
        sheet.place(text, x, 209.5, { ...type, bold: true });
      sheet.place('Limits', 340, 202.5, { ...type, bold: true, align: 'centre' });
      sheet.place('Supply current', 64, 251.5, type);
      for (const [x, y] of [
        [60, 200],
        [280, 214],
        [60, 228],
        [60, 242],
        [180, 256],
        [60, 270],
        [60, 284],
      ])
        sheet.rule(x, y, 400, y);
      for (const x of [60, 400]) sheet.rule(x, 200, x, 284);
      for (const x of [180, 280, 340])
        for (const [from, to] of [
          [x === 340 ? 214 : 200, 228],
          [242, 284],
        ])
          sheet.rule(x, from, x, to);
    });
    expect(rowsOf(table)).toEqual([
      'Parameter | Conditions | Limits | <',
      '^ | ^ | Min | Max',
      'Static | < | < | <',
      'Supply current | VCC = 5 V | 1.2 | 1.8',
      '^ | VCC = 12 V | 1.5 | 2.4',
      'Input current | VIN = 0 V | 10 | 30',
    ]);
    expect(table.headerRows).toBe(2);
  });

  test('a figure that is centred under several parts spans them, where no rule shows it', () => {
    const [table] = tablesOf((sheet) => {
      const centred = (text, x, row, bold = false) =>
        sheet.place(text, x, 202.5 + row * STEP, { ...type, bold, align: 'centre' });
      setRows(
        sheet,
        ['Parameter | Unit', 'Reverse voltage | V', 'Forward current | A', 'Forward voltage | V', 'Recovery time | ns'],
        [64, 430],
        200,
      );
      for (let i = 0; i < 4; i++)
        [`NR20${i + 1}`, `${100 * (i + 1)}`].forEach((text, row) => centred(text, 220 + 55 * i, row, !row));
      for (const [text, x, row] of [
        ['2.0', 302.5, 2],
        ['0.95', 275, 3],
        ['1.3', 385, 3],
        ['35', 247.5, 4],
        ['50', 357.5, 4],
      ])
        centred(text, x, row);
      for (let y = 200; y <= 270; y += STEP) sheet.rule(60, y, 460, y);
    });
    expect(rowsOf(table).slice(2)).toEqual([
      'Forward current | 2.0 | < | < | < | A',
      'Forward voltage | 0.95 | < | < | 1.3 | V',
      'Recovery time | 35 | < | 50 | < | ns',
    ]);
  });

  test('a wrapped name is one cell, and stacked figures are rows', () => {
    const [table] = tablesOf((sheet) => {
      const rows = [
        'Parameter | Conditions | Max | Unit',
        'Thermal resistance from the | Note 1 | 250 | K/W',
        'junction to the ambient air',
        'Forward voltage | IF = 1 mA | 0.7 | V',
        ' | IF = 10 mA | 0.9 | V',
        'Capacitance | f = 1 MHz | 4 | pF',
      ];
      setRows(
        sheet,
        rows,
        BORDERS.map((x) => x + 4),
        200,
        { step: 12 },
      );
      for (const y of [201, 213, 237, 261, 273]) sheet.rule(60, y, 460, y);
      for (const x of BORDERS) sheet.rule(x, 201, x, 273);
    });
    expect(rowsOf(table).slice(1, 4)).toEqual([
      'Thermal resistance from the\njunction to the ambient air | Note 1 | 250 | K/W',
      'Forward voltage | IF = 1 mA | 0.7 | V',
      '^ | IF = 10 mA | 0.9 | V',
    ]);
  });

  test.each([
    ['apart from the words', (name, dots, value) => `${name} ${dots} ${value}`],
    ['in one word with them', (name, dots, value) => name + dots + value],
    ['spaced, with the last on the figure', (name, dots, value) => `${name} ${'. '.repeat(dots.length / 2)}.${value}`],
    ['made of ellipses', (name, dots, value) => `${name}${'…'.repeat(dots.length * 0.55)}.${value}`],
  ])('dotted leaders are dropped: %s', (_, line) => {
    const rows = [
      ['Supply voltage', '7V'],
      ['Input voltage', '5V'],
      ['Output current', '50mA'],
      ['Power dissipation', '500mW'],
      ['Lead temperature', '300°C'],
    ];
    const tables = tablesOf((sheet) =>
      rows.forEach(([name, value], i) => {
        const dots = '.'.repeat((250 - sheet.measure(name + value, SIZE)) / sheet.measure('.', SIZE));
        sheet.place(line(name, dots, value), 60, 200 + 12 * i, type);
      }),
    );
    expect(tables.map(rowsOf)).toEqual([rows.map((row) => row.join(' | '))]);
    expect(tables[0].headerRows).toBe(0);
  });

  test('leaders separate names from values that overlap them in width', () => {
    const rows = [
      ['VDD', '7.0 V'],
      ['All inputs', 'VSS - 0.3 V to VDD + 0.3 V'],
      ['Current at the output and supply pins', '30 mA'],
      ['Storage', '-65 °C to +150 °C'],
    ];
    const tables = tablesOf((sheet) =>
      rows.forEach(([name, value], i) => {
        const dots = '.'.repeat((200 - sheet.measure(name + value, SIZE)) / sheet.measure('.', SIZE));
        sheet.place(`${name} ${dots} ${value}`, 60, 200 + 12 * i, type);
      }),
    );
    expect(tables.map(rowsOf)).toEqual([rows.map((row) => row.join(' | '))]);
  });

  test('a header that is set sideways is read into its column', () => {
    const sheet = new Typesetter();
    const borders = [60, 160, 190, 220];
    const end = setGrid(sheet, ['Alpha | 12 | 31', 'Beta | 15 | 27', 'Gamma | 19 | 44'], borders, 260);
    sheet.place('Sample', 64, 230, { ...type, bold: true });
    sheet.rule(60, 200, 220, 200);
    for (const x of borders) sheet.rule(x, 200, x, end);
    const page = sheet.page(1);
    for (const [text, x, y] of [
      ['Dry', 170, 238],
      ['mass', 170, 212],
      ['Length', 200, 224],
    ])
      page.words.push({
        text,
        box: { x, y, width: SIZE, height: 5 * text.length },
        confidence: 1,
        sideways: true,
        turns: 1,
      });
    expect(rowsOf(layOut(page).tables[0])[0]).toBe('Sample | Dry mass | Length');
  });
});

test('whatever is printed over a table, cells never overlap, and every row and column has one', () => {
  const text = fc.constantFrom(
    '1.5',
    '20',
    'Max',
    'V',
    'Supply voltage',
    '......',
    'a....b',
    '--------',
    '',
    '(1)',
    '表 1',
  );
  const place = fc.record({
    x: fc.integer({ min: 1, max: 6 }),
    y: fc.integer({ min: 8, max: 24 }),
    size: fc.constantFrom(0, 6, 9, 9, 9, 30),
  });
  const rule = fc.tuple(place, fc.nat(6), fc.boolean());
  let found = 0;
  fc.assert(
    fc.property(
      fc.array(fc.tuple(text, place), { maxLength: 70, size: 'max' }),
      fc.array(rule, { maxLength: 20 }),
      (texts, rules) => {
        const tables = tablesOf((sheet) => {
          setGrid(sheet, RATINGS, [66, 206, 276, 346, 416], 14 * STEP);
          for (const [words, { x, y, size }] of texts) sheet.place(words, 70 * x, STEP * y + 2, { size });
          for (const [{ x, y }, length, level] of rules)
            sheet.rule(70 * x - 4, STEP * y, 70 * (x + (level ? length : 0)) - 4, STEP * (y + (level ? 0 : length)));
        });
        found += tables.length;
        for (const { cells, headerRows } of tables) {
          const slots = cells.flatMap(({ row, column, rowSpan, columnSpan }) =>
            Array.from({ length: rowSpan * columnSpan }, (_, i) => [
              row + Math.floor(i / columnSpan),
              column + (i % columnSpan),
            ]),
          );
          expect(new Set(slots.map(String)).size).toBe(slots.length);
          for (const axis of [0, 1])
            expect(new Set(slots.map((slot) => slot[axis])).size).toBe(
              1 + Math.max(...slots.map((slot) => slot[axis])),
            );
          expect(headerRows).toBeLessThanOrEqual(cells.at(-1).row + cells.at(-1).rowSpan - 1);
          expect(cells.every((cell) => cell.text && cell.rowSpan > 0 && cell.columnSpan > 0)).toBe(true);
        }
      },
    ),
    { seed: 1, numRuns: 60 },
  );
  expect(found).toBeGreaterThan(10);
});
