import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { packagePath } from '../../src/domain/package-path.js';
import { readClassFile } from '../../src/extract/class-file.js';
import { sourcePage } from '../../src/extract/documents/source-page.js';
import { correctedRecord } from '../../src/extract/records/corrected-record.js';
import { readRecordModel } from '../../src/extract/records/record-model.js';
import { readRecords, RecordReader } from '../../src/extract/records/record-reader.js';
import { pinNumbers, signalNames } from '../../src/values/pin.js';
import { column, pageOf, set } from '../layout/pages.js';
import { tableOf } from './tables.js';

const KIND = readClassFile(packagePath('classes/datasheet.yaml')).records.find(({ name }) => name === 'pins');
const reader = new RecordReader(KIND, readRecordModel());

const read = (tables, pages = []) =>
  readRecords([reader], tables, { models: ['NV271', 'NV272'], pages: pages.map(sourcePage) });
const shown = (records) =>
  records
    .map(({ columns: { number, name, signal = name, package: outline, parts } }) =>
      [`${number}=${signal}`, outline, parts].filter(Boolean).join('@'),
    )
    .join(' ');
const inTable = (rows, more = {}) => shown(read([tableOf(rows, more)]));
const onPage = (words, options = {}) => {
  const page = pageOf(words, options);
  return read(page.tables, [page]);
};
const TITLED = { title: 'Pin Description' };

/** Makes several lines of each cell with a "¶". */
function stacked(table) {
  for (const cell of table.cells)
    cell.lines = cell.text
      .split('¶')
      .map((text, i) => ({ ...cell.lines[0], text, level: cell.lines[0].level + 1.2 * i }));
  return table;
}

describe('tables', () => {
  test.each([
    [
      'lists and ranges',
      [
        'Pin No. | Symbol | Name and function',
        '1, 3, 5 | 1A to 3A | inputs',
        '7, 2 to 3 | Q0-Q2 | outputs',
        '4, 6 | GND | ground',
      ],
      '1=1A 3=2A 5=3A 7=Q0 2=Q1 3=Q2 4=GND 6=GND',
    ],
    [
      'names that are not one to a pin',
      ['Pin | Name', '1-3 | D0 to D7', '4 | GND'],
      '1=D0 to D7 2=D0 to D7 3=D0 to D7 4=GND',
    ],
    [
      'balls, beside names that look like balls',
      ['Name | Ball | Function', 'A0 | B2 | Address', 'A1 | B1 | Address', 'D0 | A1 | Data'],
      'B2=A0 B1=A1 A1=D0',
    ],
    [
      'two halves with two packages',
      ['Pin name | SOIC | DFN | Pin name | SOIC | DFN', 'IN | 1 | 2 | GND | 2 | 1'],
      '1=IN@SOIC 2=IN@DFN 2=GND@SOIC 1=GND@DFN',
    ],
    ['two halves', ['Pin | Name | Pin | Name', '1 | IN | 3 | OUT', '2 | GND | 4 | EN'], '1=IN 2=GND 3=OUT 4=EN'],
    [
      'pads',
      [
        'PIN | NAME | FUNCTION',
        '1 | IN | Input',
        '2, Thermal pad | GND | Ground',
        '3 (TAB) | OUT | Output',
        '— | Exposed Pad | Solder it',
      ],
      '1=IN 2=GND Thermal pad=GND 3=OUT EP=Exposed Pad',
    ],
    [
      'no names but descriptions',
      ['PIN | DESCRIPTION', '1 | base', '2 | collector; connected to case', 'tab | collector'],
      '1=base 2=collector tab=collector',
    ],
    [
      'short functions for names',
      [
        'Pin | Function | Description',
        '1 | FB | Feedback from the divider at the output',
        '2 | SW | Switch node, to the inductor and the diode',
      ],
      '1=FB 2=SW',
    ],
    [
      'Chinese headers',
      ['SOP16 引脚号 | SOP8 引脚号 | 引脚名称 | 说明', '1 | 无 | TXD | 输出', '2、3 | 1 | GND | 地'],
      '1=TXD@SOP16 2=GND@SOP16 3=GND@SOP16 1=GND@SOP8',
    ],
    [
      'names for each part',
      ['Pin | Name NV271 | Name NV272', '1 | NC | OUTA', '2 | IN- | INA-'],
      '1=NC@NV271 1=OUTA@NV272 2=IN-@NV271 2=INA-@NV272',
    ],
    [
      'headings of parts',
      ['Name | Pin | Description', 'NV271 | < | <', 'IN | 1 | Input', 'NV272 | < | <', 'GND | 1 | Ground'],
      '1=IN@NV271 1=GND@NV272',
    ],
    [
      'a column for each pin',
      ['Package | Pin 1 | Pin 2', 'SOT23 | GND | OUT', 'TO-92 | OUT | GND'],
      '1=GND@SOT-23 2=OUT@SOT-23 1=OUT@TO-92 2=GND@TO-92',
    ],
    [
      'names and numbers run together',
      ['NAME PIN | DESCRIPTION', 'EN 1 | Enable', 'VOUT 2, 3 | Output'],
      '1=EN 2=VOUT 3=VOUT',
    ],
    [
      'a first row that reads like a header',
      ['Pin | Name | Function', 'EP | Pad | Ground pin', '1 | NC | No connection', '2 | IN | Signal'],
      'EP=Pad 1=NC 2=IN',
    ],
  ])('%s', (_, rows, pins) => expect(inTable(rows)).toBe(pins));

  test('a pin keeps the printed name, its description and its place', () => {
    const [, pin] = read([
      tableOf(['Symbol | Pin | Description', 'Q0, Q1 | 2, 1 | data output', 'GND | 3 | ground'], TITLED),
    ]);
    expect(pin).toMatchObject({ confidence: 0.99, page: 1, box: { x: 0, y: 0.02, width: 0.3, height: 0.02 } });
    expect(pin.columns).toEqual({ number: '1', name: 'Q0, Q1', signal: 'Q1', description: 'data output' });
    expect(correctedRecord(pin, [{ name: 'name', text: 'Y1' }], KIND).columns.signal).toBeUndefined();
  });

  test('names may head the columns, under a title of pins', () => {
    const rows = ['Package | VDD | GND | OUT', 'SOIC | 8 | 4 | 1'];
    expect(inTable(rows, TITLED)).toBe('8=VDD@SOIC 4=GND@SOIC 1=OUT@SOIC');
    expect(inTable(rows)).toBe('');
  });

  test('a package’s code becomes its name, unless two codes share that', () => {
    const pins = tableOf(
      ['PIN | < | < | DESCRIPTION', 'NAME | D, PW | DW | ^', 'EN | 1 | 2 | Enable', 'GND | 2 | — | Ground'],
      TITLED,
    );
    const orders = tableOf([
      'Device | Package Type | Drawing',
      'NV271D | SOIC | D',
      'NV271DW | SOIC | DW',
      'NV271PW | TSSOP | PW',
    ]);
    expect(shown(read([pins, orders]))).toBe('1=EN@D 1=EN@TSSOP 2=EN@DW 2=GND@D 2=GND@TSSOP');
  });

  test('stacked lines are pins of their own, and a list that wraps is not', () => {
    const records = read([
      stacked(
        tableOf(['Pin | Name | Description', '1¶2 | XI¶XO | Crystal in¶Crystal out', '3, 4,¶5 | A, B,¶C | Inputs']),
      ),
    ]);
    expect(shown(records)).toBe('1=XI 2=XO 3=A 4=B 5=C');
    expect(records.map(({ columns }) => columns.description).slice(0, 2)).toEqual(['Crystal in', 'Crystal out']);
  });

  test('a map of balls may have its letters along either edge', () => {
    const title = 'Pin Assignments: YZT and ZXU Packages';
    expect(inTable([' | 2 | 1', 'B | A2 | GND', 'A | A1 | VCC'], { title: 'Pinout' })).toBe(
      'B2=A2 B1=GND A2=A1 A1=VCC',
    );
    expect(inTable([' | A | B', '1 | A2 | —', '2 | | GND'], { title })).toBe(
      'A1=A2@YZT A1=A2@ZXU B2=GND@YZT B2=GND@ZXU',
    );
  });

  test('a maker’s list of styles gives no pins', () => {
    expect(inTable(['2. | EMITTER', '3. | BASE', ' | STYLE 7:', 'PIN 1. | GATE'], { headerRows: 0 })).toBe('');
  });

  test('a table continues without its header', () => {
    const first = tableOf(['Name | SOIC | DFN', 'IN | 1 | 2', 'EN | 2 | 1'], TITLED);
    const next = tableOf(['OUT | 3 | 3'], { page: 2, headerRows: 0 });
    expect(shown(read([first, next]).filter(({ page }) => page === 2))).toBe('3=OUT@SOIC 3=OUT@DFN');
  });

  test('a pin with two names is doubtful', () => {
    const records = read([tableOf(['Pin | Name', '1 | GND', '2 | XI', '^ | RST', '3 | VCC'], TITLED)]);
    expect(records.map(({ confidence }) => confidence > 0.5)).toEqual([true, false, false, true]);
  });

  test.each([
    [['Parameter | Symbol | Pin | Max | Unit', 'Supply | VCC | 1 | 6 | V', 'Input | VIN | 2 | 5 | V']],
    [['No. | Name | Description', '1 | R1 | Resistor', '2 | C1 | Capacitor', '3 | U1 | Regulator']],
    [['Bit | Name | Function', '1 | EN | Enables the pin', '2 | RST | Resets']],
    [['Device | Package | Pins', 'NV271D | SOIC | 8', 'NV272D | SOIC | 14']],
    [['Type number | Package name | Pin count', 'NV271 | SO | 3', 'NV272 | DIP | 4']],
    [['Pin 1 | Pin 2 | Mode', 'Low | High | Run', 'High | Low | Sleep']],
    [['A1 pin | A0 pin | Function', '0 | 0 | Off', '0 | 1 | Slow', '1 | 0 | Fast', '1 | 1 | Test']],
  ])('%j lists no pins', (rows) => expect(inTable(rows)).toBe(''));
});

describe('text', () => {
  const inText = (lines) => onPage(lines.flatMap((line, i) => set(line, 60, 200 + 24 * i)));

  test.each([
    [['EN (Pin 1): Enable input.', 'GND (Pin 2): Ground.', 'A0, A1 (Pins 4, 3): Address.']],
    [['Pin 1 – EN – Enable input.', 'Pin 2 – GND – Ground.', 'Pins 4, 3 – A0, A1 – Address.']],
    [['Pin 1 (EN): Enable input.', 'Pin 2 (GND): Ground.', 'Pins 4 and 3 (A0, A1): Address.']],
  ])('%j', (lines) => {
    expect(shown(inText(lines))).toBe('1=EN 2=GND 4=A0 3=A1');
    expect(inText(lines)[0].columns.description).toBe('Enable input.');
  });

  test('numbers for two packages go by the heading', () => {
    const lines = [
      'PIN FUNCTIONS (DFN/MSOP)',
      'EN (Pin 1/Pin 2): On.',
      'IN (Pin 2/Pin 1): In.',
      'SW (Pin 3/Pin 4): Out.',
    ];
    expect(shown(inText(lines))).toBe('1=EN@DFN 2=EN@MSOP 2=IN@DFN 1=IN@MSOP 3=SW@DFN 4=SW@MSOP');
  });

  test('a heading may wrap, and its description follows it', () => {
    const records = onPage([
      ...column(['A0, A1, A2', '(Pins 2, 4, 6)'], 60, 200),
      ...column(['The data inputs, which are sampled at each edge.'], 60, 230),
      ...column(['Y0, Y1 (Pins 3,', '5)'], 60, 260),
      ...column(['Select (Pin 1)'], 60, 300),
    ]);
    expect(shown(records)).toBe('2=A0 4=A1 6=A2 3=Y0 5=Y1 1=Select');
    expect(records[0].columns.description).toBe('The data inputs, which are sampled at each edge.');
  });

  test('a list needs no rules and no headers', () => {
    const rows = [
      ['1', 'VCC', 'Supply voltage'],
      ['2', 'EN', 'Enable input'],
      ['3', 'OUT', 'Regulated output'],
      ['4', 'GND', 'Ground'],
    ];
    const words = rows.flatMap((texts, row) => texts.flatMap((text, i) => set(text, 60 + 60 * i, 220 + 13 * row)));
    expect(shown(onPage([...set('Pin Description', 60, 200, { bold: true }), ...words]))).toBe(
      '1=VCC 2=EN 3=OUT 4=GND',
    );
  });

  test('sentences about pins are not a list', () => {
    const lines = [
      'Connect the output (Pin 1) to the load.',
      'Pin 2 is the input.',
      'Bypass the supply (Pin 3).',
      'Tie the enable (Pin 4): it floats.',
    ];
    expect(inText(lines)).toEqual([]);
  });

  test('a legend is used unless another contradicts it', () => {
    expect(shown(inText(['1. Base 2. Collector 3. Emitter']))).toBe('1=Base 2=Collector 3=Emitter');
    expect(inText(['1 = OUT, 2 = GND, 3 = VS', 'For NV272: 1 = OUT, 2 = VS, 3 = GND'])).toEqual([]);
  });
});

describe('bars and drawings', () => {
  const drawing = (right) => [
    ...set('Top View', 130, 170),
    ...['OE', 'IN A', 'GND'].flatMap((name, i) => [
      ...set(name, 112 - 4 * name.length, 200 + 16 * i),
      ...set(`${i + 1}`, 122, 200 + 16 * i),
    ]),
    ...right.flatMap(([number, name], i) => [...set(number, 170, 200 + 16 * i), ...set(name, 186, 200 + 16 * i)]),
    ...set('SOT-363', 130, 252),
  ];
  const bar = (x, y, width) => ({ x, y, width, height: 0.5 });

  test('a drawing is read whole or not at all', () => {
    const records = onPage(
      drawing([
        ['6', 'VCC'],
        ['5', 'NC'],
        ['4', 'Y'],
      ]),
      { rules: [bar(104, 199, 8)] },
    );
    expect(shown(records).replaceAll('@SOT-363', '*')).toBe('1=~{OE}* 2=IN A* 3=GND* 4=Y* 5=NC* 6=VCC*');
    expect(records.every(({ confidence }) => confidence < 0.9)).toBe(true);
    expect(
      onPage(
        drawing([
          ['6', 'VCC'],
          ['8', 'NC'],
          ['4', 'Y'],
        ]),
      ),
    ).toEqual([]);
  });

  test('a bar covers its own letters, and a table’s rule is not an overbar', () => {
    const words = [
      ['Pin', '1', '2', '3'],
      ['Name', '1OE', 'R/W', 'GND'],
      ['Description', 'Output enable', 'Read or write', 'Ground'],
    ].flatMap((texts, i) => texts.flatMap((text, row) => column([text], 64 + 60 * i, 203 + 15 * row)));
    const rules = [
      ...[0, 1, 2, 3, 4].map((row) => bar(60, 200 + 15 * row, 220)),
      ...[60, 120, 180, 280].map((x) => ({ x, y: 200, width: 0.5, height: 60 })),
      ...[bar(128, 217.5, 8), bar(132, 232.5, 4)],
    ];
    expect(shown(onPage(words, { rules }))).toBe('1=1~{OE} 2=R/~{W} 3=GND');
  });
});

test('runs of numbers and names read back, and no text breaks their readers', () => {
  const sign = fc.constantFrom('-', ' – ', ' to ', '~', '..');
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 90 }),
      fc.integer({ min: 2, max: 30 }),
      sign,
      fc.string(),
      (first, length, to, text) => {
        const run = Array.from({ length }, (_, i) => `${first + i}`);
        expect(pinNumbers(`${first}${to}${run.at(-1)}`)).toEqual(run);
        expect(signalNames(`IO${first}${to}IO${run.at(-1)}`)).toEqual(run.map((number) => `IO${number}`));
        expect([...(pinNumbers(text) ?? []), ...signalNames(text)]).not.toContain('');
      },
    ),
    { seed: 7 },
  );
  expect(['D[2:0]', 'OUTA-OUTC', 'OP1-IN', 'IN-', 'SS/TR'].map((name) => signalNames(name).join(' '))).toEqual([
    'D2 D1 D0',
    'OUTA OUTB OUTC',
    'OP1-IN',
    'IN-',
    'SS/TR',
  ]);
});
