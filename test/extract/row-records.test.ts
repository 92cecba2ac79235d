import { expect, test } from '@jest/globals';
import { columnsOf, read } from './read-tables.js';
import { tableOf } from './tables.js';

test('there is one pin for each number and package, and a table of dimensions lists nothing', () => {
  const tables = [
    tableOf(
      [
        'Name | SOIC-8 | SOT-23-5 | Description',
        'EN | 4 | 3 | Enable, active high',
        'GND | 2, 3 | 2 | Ground',
        'NC | 5 | — | Not connected',
      ],
      { title: 'Pin Functions' },
    ),
    tableOf(
      ['Order Number | Package | Shipping', 'NV3406ADBVR | SOT23 | 3000 / Tape & Reel', 'NV3406AD | SOIC-8 | Tube'],
      { title: 'Ordering Information' },
    ),
    tableOf(['DIM | MIN | MAX', 'A | 0.89 | 1.11', 'b | 0.37 | 0.50', 'D | 2.80 | 3.04'], {
      title: 'Package Dimensions',
    }),
  ];
  expect(
    read(tables).map(({ kind, columns }) => `${kind} ${columns.number} ${columns.name} ${columns.package}`),
  ).toEqual([
    ...['4 EN SOIC-8', '3 EN SOT-23-5', '2 GND SOIC-8', '3 GND SOIC-8', '2 GND SOT-23-5', '5 NC SOIC-8'].map(
      (pin) => `pins ${pin}`,
    ),
  ]);
});

test('a user’s kind finds its columns in any order, and leaves out the sums', () => {
  const column = (name, type, ...aliases) => ({ name, type, aliases, required: false });
  const kinds = [
    {
      name: 'shifts',
      titles: [],
      columns: [column('task', 'text', 'Task'), column('hours', 'number', 'Hours'), column('pay', 'money', 'Pay')],
    },
  ];
  const table = tableOf([
    'Hours | Task | Pay',
    '7.5 | Roof repair | €300.00',
    '2 | Gutter cleaning | €64.00',
    ' | Total | €364.00',
  ]);
  expect(columnsOf([table], kinds)).toEqual([
    { task: 'Roof repair', hours: 7.5, pay: '300.00 EUR' },
    { task: 'Gutter cleaning', hours: 2, pay: '64.00 EUR' },
  ]);
});

test('numbers and dates are read as the rest of their table proves, and a doubtful one stays as printed', () => {
  const column = (name, type, required = false) => ({ name, type, aliases: [], required });
  const kinds = [
    {
      name: 'stock',
      titles: [],
      columns: [column('date', 'date'), column('item', 'text'), column('quantity', 'number', true)],
    },
  ];
  const rows = (...texts) =>
    columnsOf([tableOf(['Date | Item | Quantity | Price', ...texts])], kinds).map(Object.values);
  expect(
    rows(
      '03/04/2024 | Hex bolts | 1.000 | 12,50',
      '04/25/2024 | Flat washers | 2 pcs | 1.234,50',
      ' | Total | 1.002 | 1.247,00',
    ),
  ).toEqual([
    ['2024-03-04', 'Hex bolts', 1000],
    ['2024-04-25', 'Flat washers', 2],
  ]);
  expect(
    rows(
      '03/04/2024 | Hex bolts | 1,234.50 | 2.00',
      '13 May 2024 | Springs | 1 200 | 3.10',
      '14 May 2024 | Rope | 2-3 | 1.10',
    ),
  ).toEqual([
    ['03/04/2024', 'Hex bolts', 1234.5],
    ['2024-05-13', 'Springs', 1200],
    ['2024-05-14', 'Rope', '2-3'],
  ]);
});
