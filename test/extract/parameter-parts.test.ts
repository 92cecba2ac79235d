import { expect, test } from '@jest/globals';
import { CHARACTERISTICS, columnsOf, HEADER, KINDS } from './read-tables.js';
import { tableOf } from './tables.js';

test('a figure belongs to the parts of its column, and one across all columns to the whole datasheet', () => {
  const table = tableOf(
    [
      'Rating | Symbol | NR201 | NR202 | NR204 | Unit',
      'Reverse voltage | VRRM | 100 | 200 | 400 | V',
      'Forward current | IF | 2 | < | < | A',
      'Surge current | IFSM | 50 | < | 40 | A',
    ],
    { title: 'Maximum Ratings' },
  );
  expect(
    columnsOf([table], KINDS, ['NR201', 'NR204']).map(({ symbol, max, parts }) => [symbol, max, parts?.join()]),
  ).toEqual([
    ['VRRM', 100, 'NR201'],
    ['VRRM', 200, 'NR202'],
    ['VRRM', 400, 'NR204'],
    ['IF', 2, undefined],
    ['IFSM', 50, 'NR201,NR202'],
    ['IFSM', 40, 'NR204'],
  ]);
});

test('a family’s table gives each part its own figures, under the limits and the units of the headers', () => {
  const rows = ['3.3', '3.6', '3.9'].map((volts, i) => `NZ47${i} | NY${volts}RL | ${volts} | 3.1 | 4.2 | 20 | 28`);
  const table = tableOf(
    [
      'Type No. | Device type | Zener voltage VZ @ IZT Volts (Note 2) | < | < | Test current IZT mA | Max zener impedance ZZT Ohms',
      '^ | ^ | Nom | Min | Max | ^ | ^',
      ...rows,
    ],
    { ...CHARACTERISTICS, headerRows: 2 },
  );
  expect(columnsOf([table], KINDS, ['NZ470']).filter(({ parts }) => parts.includes('NZ471'))).toMatchObject([
    { keys: ['zener_voltage'], min: 3.1, typ: 3.6, max: 4.2, unit: 'V', parts: ['NZ471', 'NY3.6RL'] },
    { max: 28, unit: 'Ω' },
  ]);
});

test('headers that give only the ends of part numbers are expanded to whole parts', () => {
  const table = tableOf(
    [
      'Symbol | Parameter | Device | < | < | < | Units',
      '^ | ^ | 22 | 24 | 26 | 210 | ^',
      'VRRM | Repetitive reverse voltage | 20 | 40 | 60 | 100 | V',
      'VF | Forward voltage @ 2 A | 500 | < | 700 | 850 | mV',
    ],
    { ...CHARACTERISTICS, headerRows: 2 },
  );
  expect(
    columnsOf([table], KINDS, ['NS22', 'N210']).flatMap(({ symbol, parts }) => (symbol === 'VF' ? parts.join() : [])),
  ).toEqual(['NS22,NS24', 'NS26', 'N210']);
});

test('a column that lists the ends of part numbers names parts, and holds no figures', () => {
  const rows = [
    'Symbol | Description | T-1 | Min | Typ | Max | Unit',
    'VF | Forward voltage | 3100 | | 1.9 | 2.1 | V',
    '^ | ^ | 3119 | | 2 | 2.5 | ^',
  ];
  expect(columnsOf([tableOf(rows, CHARACTERISTICS)], KINDS, ['NVL-3100', 'NVL-3119'])).toMatchObject([
    { typ: 1.9, max: 2.1, parts: ['NVL-3100'] },
    { typ: 2, max: 2.5, parts: ['NVL-3119'] },
  ]);
});

test('a row that excepts a part is for the others', () => {
  const rows = [HEADER, 'Supply current | ICC | No load (except NV232) | | 2 | 3 | mA'];
  expect(columnsOf([tableOf(rows, CHARACTERISTICS)], KINDS, ['NV232', 'NV2320', 'NV2321'])).toMatchObject([
    { conditions: 'No load (except NV232)', parts: ['NV2320', 'NV2321'] },
  ]);
});

test('a part number alone in a row heads the rows under it, also on the next page', () => {
  const row = (max) => `Supply current | ICC | VCC = 5 V | | | ${max} | µA`;
  const tables = [
    tableOf([HEADER, '74NV595 | | | | | |', row(80), '74NVT595 | | | | | |', row(90)], CHARACTERISTICS),
    tableOf([HEADER, 'Input capacitance | CI | | | 3.5 | | PF'], { ...CHARACTERISTICS, page: 2, continued: true }),
  ];
  expect(columnsOf(tables, KINDS, ['74NV595', '74NVT595'])).toMatchObject([
    { name: 'Supply current', parts: ['74NV595'] },
    { name: 'Supply current', parts: ['74NVT595'] },
    { typ: 3.5e-12, unit: 'F', parts: ['74NVT595'] },
  ]);
});

test('a table for one logic family is for that family’s part, with a guaranteed limit for each temperature', () => {
  const rows = [
    'Symbol | Parameter | VCC (V) | Conditions | TA = +25°C | < | TA = -40°C to +85°C | Units',
    '^ | ^ | ^ | ^ | Typ | Guaranteed Limits | < | ^',
    'VOH | Minimum HIGH Level Output Voltage | 4.5 | IOUT = -50 µA | 4.49 | 4.4 | 4.3 | V',
  ];
  const table = tableOf(rows, { title: 'DC Electrical Characteristics for ACT', headerRows: 2 });
  expect(columnsOf([table], KINDS, ['74AC999', '74ACT999'])).toMatchObject([
    { typ: 4.49, parts: ['74ACT999'], conditions: expect.stringContaining('+25°C') },
    { min: 4.4, parts: ['74ACT999'], conditions: expect.stringContaining('+25°C') },
    { min: 4.3, parts: ['74ACT999'], conditions: expect.stringContaining('+85°C') },
  ]);
});

test('a part’s merged cell does not extend into the rows of the next part', () => {
  const rows = [
    'Symbol | Parameter | Device | Pin | Min | Max | Unit',
    'VI | Input voltage range | NV5430 | VIN | -0.3 | 40 | V',
    '^ | ^ | ^ | PH | -0.6 | 40 | ^',
    '^ | ^ | NV5431 | VIN | -0.3 | 25 | ^',
    '^ | ^ | ^ | PH | -0.6 | 25 | ^',
  ];
  const table = tableOf(rows, { title: 'Absolute Maximum Ratings' });
  for (const { text, lines } of table.cells) if (text.startsWith('NV')) lines[0].level += 0.75;
  const found = columnsOf([table], KINDS, ['NV5430', 'NV5431']);
  expect(found.map(({ max, parts }) => `${parts} ${max}`)).toEqual([
    'NV5430 40',
    'NV5430 40',
    'NV5431 25',
    'NV5431 25',
  ]);
});
