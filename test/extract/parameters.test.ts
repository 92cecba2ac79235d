import { expect, test } from '@jest/globals';
import { CHARACTERISTICS, columnsOf, conditions, HEADER, KINDS, read } from './read-tables.js';
import { tableOf } from './tables.js';

test('a row of figures becomes a parameter in base units, with its key, conditions and box', () => {
  const table = tableOf(
    [
      HEADER,
      'Drain-source on-resistance | RDS(on) | VGS = 10 V, ID = 4 A | | 38 | 45 | mΩ',
      '^ | ^ | VGS = 4.5 V, ID = 4 A, TJ = 125 °C | | 48 | 65 | ^',
      'Gate-drain charge (Note 2) | Qgd | VDD = 15 V | | 1.2 | | nC',
      'Integral nonlinearity | INL | | -2 | | 2 | counts',
    ],
    { ...CHARACTERISTICS, page: 7, footnotes: [{ mark: '2', text: 'Measured at f = 1 MHz.' }] },
  );
  const [first, second, charge, unknown] = read([table]);
  expect(second).toMatchObject({ kind: 'parameters', label: 'on_resistance', rank: 2, page: 7, status: 'accepted' });
  expect(second.columns).toEqual({
    section: 'characteristics',
    name: 'Drain-source on-resistance',
    symbol: 'RDS(on)',
    keys: ['on_resistance'],
    conditions: 'VGS = 4.5 V, ID = 4 A, TJ = 125 °C',
    typ: 0.048,
    max: 0.065,
    unit: 'Ω',
  });
  expect(second.box).toEqual({ x: 0.2, y: 0.04, width: 0.4, height: 0.02 });
  expect(conditions(first)).toEqual(['VGS 10 10 V', 'ID 4 4 A', 'TA 25 25 °C', 'VDD 5 5 V']);
  expect(conditions(second)).toEqual(['VGS 4.5 4.5 V', 'ID 4 4 A', 'TJ 125 125 °C', 'VDD 5 5 V']);
  expect(charge).toMatchObject({ label: 'Gate-drain charge', columns: { typ: 1.2e-9, unit: 'C' } });
  expect(conditions(charge)).toEqual(['VDD 15 15 V', 'f 1000000 1000000 Hz', 'TA 25 25 °C']);
  expect(unknown.columns).toMatchObject({ min: -2, max: 2, unit: 'counts' });
});

test('a row does not inherit a condition that is its only difference from the row above', () => {
  const conditionsIn = (rows) =>
    columnsOf([tableOf([HEADER, ...rows], CHARACTERISTICS)]).map(({ conditions }) => conditions);
  const first = 'High-side switch resistance | rDS(on) | VIN = 5.5 V | | 150 | | mΩ';
  expect(conditionsIn([first, '^ | ^ | | | 110 | 230 | ^'])).toEqual(['VIN = 5.5 V', undefined]);
  expect(conditionsIn([first, '^ | ^ | ^ | | 110 | 230 | ^'])).toEqual(['VIN = 5.5 V', 'VIN = 5.5 V']);
});

test('a lone rating is a maximum, a range has two ends, and a formula is no number', () => {
  const rows = [
    'Supply voltage, VCC | 7 V',
    'Input voltage | -0.5 V to VCC + 0.3',
    'Gate-source voltage | ±20 V',
    'Storage temperature | –65°C to +150°C',
  ];
  expect(columnsOf([tableOf(rows, { title: 'Absolute Maximum Ratings', headerRows: 0 })])).toEqual(
    [
      { name: 'Supply voltage', symbol: 'VCC', max: 7, unit: 'V', keys: ['supply_voltage'] },
      { name: 'Input voltage', min: -0.5, max: 'VCC + 0.3', unit: 'V', keys: ['input_voltage'] },
      { name: 'Gate-source voltage', min: -20, max: 20, unit: 'V', keys: ['gate_source_voltage'] },
      { name: 'Storage temperature', min: -65, max: 150, unit: '°C', keys: ['storage_temperature'] },
    ].map((columns) => ({ section: 'absolute', ...columns })),
  );
});

test('a continued table inherits its headers and section, and a footnote mark is not read as a digit', () => {
  const first = tableOf([HEADER, 'Supply current | ICC | | | 2 | 3 | mA'], CHARACTERISTICS);
  const second = tableOf(['Rise time | tr | CL = 50 pF | | 10 | 251 | ns'], {
    page: 2,
    headerRows: 0,
    continued: true,
  });
  Object.assign(second.cells.find(({ text }) => text === '251').lines[0], { marks: ['1'], unmarked: '25' });
  expect(columnsOf([first, second])[1]).toMatchObject({ section: 'characteristics', typ: 1e-8, max: 2.5e-8 });
});

test('low OCR confidence lowers a record’s confidence', () => {
  const [sure, doubtful] = [1, 0.6].map((confidence) => {
    const table = tableOf([HEADER, 'Supply current | ICC | VCC = 5 V | | 2 | 3 | mA'], CHARACTERISTICS);
    for (const cell of table.cells) cell.lines[0].confidence = confidence;
    return read([table])[0].confidence;
  });
  expect([sure > 0.75, doubtful < 0.6]).toEqual([true, true]);
});

test('a new key needs only its lines in the class file', () => {
  const key = { name: 'holding_current', aliases: ['Holding current'], unlike: [], symbols: ['IH'], units: ['A'] };
  const kinds = [{ ...KINDS[0], keys: [...KINDS[0].keys, key] }];
  const table = tableOf(
    [HEADER, 'Holding Current | IH | VD = 12 V | | 5 | 15 | mA', 'Latching current | IL | VD = 12 V | | | 40 | mA'],
    CHARACTERISTICS,
  );
  expect(columnsOf([table], kinds).map(({ keys }) => keys)).toEqual([['holding_current'], undefined]);
});

test('a name, a condition or a unit on another line belongs to the figures that it stands over', () => {
  const table = tableOf(
    [
      HEADER,
      'Collector-emitter saturation voltage | VCE(sat) | | | | | V',
      '   IC = 10 mA, IB = 1 mA | | | | | 0.2 |',
      '   IC = 50 mA, IB = 5 mA | | | | | 0.3 |',
      'Collector-emitter voltage | VCEO | IC = 1 mA | 40 | | | V',
    ],
    CHARACTERISTICS,
  );
  expect(
    columnsOf([table]).map(({ keys, conditions, min, max, unit }) => [keys.join(), conditions, min ?? max, unit]),
  ).toEqual([
    ['saturation_voltage', 'IC = 10 mA, IB = 1 mA', 0.2, 'V'],
    ['saturation_voltage', 'IC = 50 mA, IB = 5 mA', 0.3, 'V'],
    ['collector_emitter_voltage', 'IC = 1 mA', 40, 'V'],
  ]);
});

test('a figure that has lost its prefix, or may have gained a leader’s dot, gets a low confidence', () => {
  const leakage = (unit) =>
    read([tableOf([HEADER, `Reverse current | IR | VR = 5 V | | | 100 | ${unit}`], CHARACTERISTICS)])[0];
  expect(leakage('µA').confidence).toBeGreaterThan(0.9);
  expect(leakage('A').confidence).toBeLessThan(0.2);

  function scanned(last) {
    const table = tableOf(['Supply voltage | 7 V', 'Power dissipation | .470 mW', `Output current | ${last}`], {
      title: 'Maximum Ratings',
      headerRows: 0,
    });
    for (const cell of table.cells) cell.lines[0].confidence = 0.99;
    return read([table])[1];
  }
  expect(scanned('20 mA').confidence).toBeLessThan(0.5);
  expect(scanned('..20 mA').columns.max).toBe(0.47);
});

test('the tables of application notes and of packing give no parameters', () => {
  const example = ['Input voltage range | 10.8 V to 19.8 V', 'Output voltage | 5 V', 'Output current | 3 A'];
  const tables = [
    tableOf(['Design parameter | Example value', ...example], { title: 'Design Requirements' }),
    tableOf(example, { page: 3, headerRows: 0, title: 'Typical Performance' }),
    tableOf(
      ['Device | Pins | SPQ | Reel Diameter (mm)', 'NV3406ADR | 8 | 2500 | 330.0', 'NV3406BDR | 8 | 2500 | 330.0'],
      { page: 5 },
    ),
  ];
  expect(read(tables, KINDS.slice(0, 1))).toEqual([]);
  expect(read([tableOf(example, { headerRows: 0, title: 'Operating Ratings' })], KINDS.slice(0, 1))).toHaveLength(3);
});

test('a table that touches the one above has its own title, and a running head with all the parts does not restrict it', () => {
  const table = tableOf(
    [
      'Parameter | Symbol | Value | < | < | Unit',
      'Drain-source voltage | VDS | 800 | < | < | V',
      'Electrical Characteristics | < | < | < | < | <',
      'Parameter | Symbol | Min | Typ | Max | Unit',
      'Gate threshold voltage | VGS(th) | 2 | 3 | 4 | V',
    ],
    { title: 'Maximum Ratings', linesAbove: ['NVA17N80', 'NVP17N80'] },
  );
  expect(columnsOf([table], KINDS, ['NVP17N80', 'NVA17N80']).map(({ section, parts }) => [section, parts])).toEqual([
    ['absolute', undefined],
    ['characteristics', undefined],
  ]);
});

test('a list of ratings may name only pins, and a range may be printed from the top', () => {
  const rows = ['VCC | -0.3 V to +6 V', 'V- | +0.3 V to -14 V', 'RIN | ±30 V'];
  expect(columnsOf([tableOf(rows, { title: 'Absolute Maximum Ratings', headerRows: 0 })])).toMatchObject([
    { symbol: 'VCC', min: -0.3, max: 6 },
    { symbol: 'V-', min: -14, max: 0.3 },
    { symbol: 'RIN', min: -30, max: 30 },
  ]);
});

test('a heading in capitals is left out of a name, and a unit broken over two lines is rejoined', () => {
  const rows = [
    HEADER,
    'POWER SWITCH | | Each channel | | | |',
    'Switch resistance | RON | ISW = 5 A | | 60 | 80 | moh\nm',
  ];
  expect(columnsOf([tableOf(rows, CHARACTERISTICS)])).toMatchObject([
    { name: 'Switch resistance', max: 0.08, unit: 'Ω' },
  ]);
});

test('a voltage is not put in the thermal section, even if one title covers both', () => {
  const rows = [
    'Parameter | Symbol | Value | Unit',
    'Repetitive peak reverse voltage | VRRM | 50 | V',
    'Thermal resistance | RθJA | 20 | °C/W',
  ];
  const [voltage] = columnsOf([tableOf(rows, { title: 'Maximum Ratings & Thermal Characteristics' })]);
  expect(voltage).toMatchObject({ section: 'absolute', max: 50 });
});
