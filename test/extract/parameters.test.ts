import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { packagePath } from '../../src/domain/package-path.js';
import { readClassFile } from '../../src/extract/class-file.js';
import { printedFigure } from '../../src/extract/records/printed-figure.js';
import { readRecordModel } from '../../src/extract/records/record-model.js';
import { readRecords, RecordReader } from '../../src/extract/records/record-reader.js';
import { testConditionsOf } from '../../src/extract/records/test-conditions.js';
import { readNumber } from '../../src/values/number.js';
import { pinNumbers } from '../../src/values/pin.js';
import { tableOf } from './tables.js';

const KINDS = readClassFile(packagePath('classes/datasheet.yaml')).records.filter(({ from }) => !from);
const model = readRecordModel();

function read(tables, kinds = KINDS, models = ['NV3406']) {
  const readers = kinds.map((kind) => new RecordReader(kind, model));
  return readRecords(readers, tables, { models });
}
const columnsOf = (...args) => read(...args).map(({ columns }) => columns);
const conditions = ({ testConditions }) =>
  testConditions.map(({ symbol, quantity }) => `${symbol} ${Object.values(quantity).join(' ')}`);

const HEADER = 'Parameter | Symbol | Conditions | Min | Typ | Max | Unit';
const CHARACTERISTICS = {
  title: 'Electrical Characteristics',
  subtitle: '(TA = 25 °C, VDD = 5 V unless otherwise noted)',
};

test('a row of figures is a parameter, in its base unit, with its key, its conditions and its place', () => {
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

test('a condition that alone tells two rows of a parameter apart is not handed down', () => {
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

test('a figure belongs to the parts of its column, and one across all columns to the sheet', () => {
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

test('a table that goes on has the headers and the section of the page before, and a raised mark is no digit', () => {
  const first = tableOf([HEADER, 'Supply current | ICC | | | 2 | 3 | mA'], CHARACTERISTICS);
  const second = tableOf(['Rise time | tr | CL = 50 pF | | 10 | 251 | ns'], {
    page: 2,
    headerRows: 0,
    continued: true,
  });
  Object.assign(second.cells.find(({ text }) => text === '251').lines[0], { marks: ['1'], unmarked: '25' });
  expect(columnsOf([first, second])[1]).toMatchObject({ section: 'characteristics', typ: 1e-8, max: 2.5e-8 });
});

test('a doubtful reading lowers the confidence', () => {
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

test('a formula among the conditions gives no measure', () => {
  expect(
    conditions({ testConditions: testConditionsOf(['VI = 2 V + VO, VCC = MAX, 1 mA ≤ IO ≤ 1.5 A', 'VCC = 5 V']) }),
  ).toEqual(['IO 0.001 1.5 A']);
});

test('printed numbers and pins read back, and no text breaks their readers', () => {
  const hundredths = fc.integer({ min: -99_999, max: 99_999 }).map((number) => number / 100);
  const readsBack = fc.property(hundredths, hundredths, fc.constantFrom(' to ', '~', ' ... '), (a, b, sign) => {
    expect(printedFigure(`${a}${sign}${b}`.replaceAll('-', '−')).ends).toEqual([{ number: a }, { number: b }]);
  });
  const grouped = fc.property(
    fc.integer({ min: -1e9, max: 1e9 }),
    fc.constantFrom('en', 'de', 'fr', 'de-CH'),
    (cents, locale) => {
      expect(readNumber((cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 }))).toBe(cents / 100);
    },
  );
  fc.assert(grouped, { seed: 1, numRuns: 300 });
  fc.assert(readsBack, { seed: 1, numRuns: 300 });
  expect(pinNumbers('9 to 7, B12 and 15')).toEqual(['9', '8', '7', 'B12', '15']);
  const holds = fc.property(fc.string({ unit: fc.constantFrom(...'019.,-+±~ =≤toVCm()/'), maxLength: 16 }), (text) => {
    for (const end of printedFigure(text)?.ends ?? [])
      expect('formula' in end || Number.isFinite(end.number)).toBe(true);
    for (const { quantity } of testConditionsOf([text])) expect(quantity.min).toBeLessThanOrEqual(quantity.max);
    expect(pinNumbers(text)?.includes('') ?? false).toBe(false);
  });
  fc.assert(holds, { seed: 1, numRuns: 3000 });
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

test('a figure that has lost its prefix, or may have gained a leader’s dot, is doubted', () => {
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

test('columns that are headed by the ends of part numbers are those parts’', () => {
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

test('a table that touches the one above has its own title, and a running head of all parts limits it to none', () => {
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

test('a list of ratings may name only pins, and a range may be printed from the top', () => {
  const rows = ['VCC | -0.3 V to +6 V', 'V- | +0.3 V to -14 V', 'RIN | ±30 V'];
  expect(columnsOf([tableOf(rows, { title: 'Absolute Maximum Ratings', headerRows: 0 })])).toMatchObject([
    { symbol: 'VCC', min: -0.3, max: 6 },
    { symbol: 'V-', min: -14, max: 0.3 },
    { symbol: 'RIN', min: -30, max: 30 },
  ]);
});

test('a heading in capitals is no part of a name, and a unit that is broken over two lines is whole', () => {
  const rows = [
    HEADER,
    'POWER SWITCH | | Each channel | | | |',
    'Switch resistance | RON | ISW = 5 A | | 60 | 80 | moh\nm',
  ];
  expect(columnsOf([tableOf(rows, CHARACTERISTICS)])).toMatchObject([
    { name: 'Switch resistance', max: 0.08, unit: 'Ω' },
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

test('a part that is printed for the rows above has no share in those of the next part', () => {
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

test('a voltage is no thermal figure, though one title covers both', () => {
  const rows = [
    'Parameter | Symbol | Value | Unit',
    'Repetitive peak reverse voltage | VRRM | 50 | V',
    'Thermal resistance | RθJA | 20 | °C/W',
  ];
  const [voltage] = columnsOf([tableOf(rows, { title: 'Maximum Ratings & Thermal Characteristics' })]);
  expect(voltage).toMatchObject({ section: 'absolute', max: 50 });
});
