import { expect, test } from '@jest/globals';
import { packagePath } from '../../src/domain/package-path.js';
import { readClassFile } from '../../src/extract/class-file.js';
import { sourcePage } from '../../src/extract/documents/source-page.js';
import { readOrderNumbers } from '../../src/extract/records/order-numbers/read-order-numbers.js';
import { column, pageOf } from '../layout/pages.js';
import { tableOf } from './tables.js';

const DATASHEET = readClassFile(packagePath('classes/datasheet.yaml'));

/** Each as "number part package pins". */
function read(tables, lines = [], models = ['NV201'], rows = []) {
  const facts = models.map((value) => ({ label: 'model', entityType: 'Part', status: 'accepted', value }));
  const pages = lines.length > 0 ? [sourcePage(pageOf(column(lines, 50, 100)))] : [];
  const records = readOrderNumbers(DATASHEET, { facts, rows }, tables, pages);
  return records.map(({ columns }) => Object.values(columns).join(' '));
}
const ordering = (...rows) => [tableOf(rows, { title: 'Ordering Information' })];

test('an addendum gives packages and pins, and its markings are not order numbers', () => {
  const table = tableOf([
    'Orderable Device | Package Type | Package Drawing | Pins | Package Qty | Device Marking',
    'NV201AIM/NOPB | SOIC | D | 8 | 95 | NV201A',
    'NV201DGKR | VSSOP | DGK | 10 | 2500 | T00A',
  ]);
  expect(read([table])).toEqual(['NV201AIM/NOPB NV201 SOIC 8', 'NV201DGKR NV201 VSSOP 10']);
});

test('a matrix takes its packages from its header', () => {
  expect(read(ordering('Temperature | SOIC-8 | PDIP-8', '0 to 70 °C | NV201CD | NV201CP'))).toEqual([
    'NV201CD NV201 SOIC-8',
    'NV201CP NV201 PDIP-8',
  ]);
});

test('a board and another maker’s equivalent are left out', () => {
  const rows = ['Model | Package | Replaces', 'NV201BCPZ-RL7 | SOT-23 | TR555A', 'EVAL-NV201Z | Evaluation Board | '];
  expect(read(ordering(...rows))).toEqual(['NV201BCPZ-RL7 NV201 SOT-23']);
});

test('a number orders the longest part that it extends, and a placeholder is filled in', () => {
  const rows = ['Order Number | Package', 'NV201AD | SOIC', 'NV201D | SOIC', 'NV74HCXXXN | PDIP'];
  expect(read(ordering(...rows), [], ['NV201', 'NV201A', 'NV74HC240'])).toEqual([
    'NV201AD NV201A SOIC',
    'NV201D NV201 SOIC',
    'NV74HC240N NV74HC240 PDIP',
  ]);
});

test('a caption gives its numbers, and a sentence none', () => {
  const caption = ['Order Number NV201M or NV201MX', 'See NS Package Number M14A'];
  expect(read([], caption)).toEqual(['NV201M NV201 M14A', 'NV201MX NV201 M14A']);
  expect(read([], ['Ordering Information', 'For new designs we advise that you use the NV201B in its place.'])).toEqual(
    [],
  );
});

const rowsFor = (parts, columns = { keys: ['supply_voltage'] }) =>
  [1, 2].map(() => ({ columns: { ...columns, parts } }));

test('a template gives each part its suffix, also those that only the tables name', () => {
  const packing = (template) => ordering('Device | Packing', `${template} | Tape & Reel`);
  expect(read(packing('Part Number-TP'), [], ['NV201', 'NV202'])).toEqual(['NV201-TP NV201', 'NV202-TP NV202']);
  expect(read(packing('NZ55-series-TR'), [], ['NZ55'], rowsFor(['NZ55C10']))).toEqual(['NZ55C10-TR NZ55C10']);
  expect(read(packing('NV79XXCT'), [], ['NV7900'], rowsFor(['NV7912C']))).toEqual(['NV7912CT NV7912C']);
});

test('a number is a part of its own for its parameters, and not for the size of its reel', () => {
  const partOf = (rows) => read(ordering('Order Number | Package', 'NV201DR | SOIC'), [], ['NV201'], rows);
  expect(partOf(rowsFor(['NV201DR']))).toEqual(['NV201DR NV201DR SOIC']);
  expect(partOf(rowsFor(['NV201DR'], { name: 'Reel diameter' }))).toEqual(['NV201DR NV201 SOIC']);
});

test('a list without headers is known by its numbers and packages', () => {
  const list = tableOf(['NV201CN-L | 0 to 70 °C | 8-pin SOIC', 'NV201CP-L | 0 to 70 °C | 8-pin PDIP'], {
    headerRows: 0,
  });
  expect(read([list])).toEqual(['NV201CN-L NV201 SOIC 8', 'NV201CP-L NV201 PDIP 8']);
});

test('parts that an option is for, and what the titles share, are not order numbers', () => {
  expect(read([], ['Ordering Information', 'OT = SOT-23 (NV201R, NV201U)', 'MS = MSOP'])).toEqual([]);
  expect(read([], ['Order Number NV4042B'], ['NV4042BM', 'NV4042BC'])).toEqual([]);
});
