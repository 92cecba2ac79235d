import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/domain/package-path.js';
import { tableCsv } from '../../src/transfer/export/table-csv.js';
import { pdf, scratchFolder, text } from '../ingest/formats/fixtures.js';

const { folder, write } = scratchFolder();
const extract = (...args) =>
  spawnSync(process.execPath, [packagePath('dist/cli/main.js'), 'extract', ...args], { cwd: folder, encoding: 'utf8' });

/** A ruled table whose top is at `y`. */
const grid = (rows, y) =>
  [['Parameter', 'Min', 'Unit'], ...rows]
    .flatMap((row, i) =>
      row.map((cell, column) => {
        const [x, foot] = [60 + 150 * column, y - 16 * (i + 1)];
        return `${x} ${foot} 150 16 re S ${text(cell, x + 4, foot + 4, { font: i ? 'F' : 'B' })}`;
      }),
    )
    .join('');
const DATASHEET = pdf([
  text('Ratings', 60, 158, { font: 'B', size: 12 }) +
    grid(
      [
        ['Input voltage', '-0.3', 'V'],
        ['Input current', '20', 'mA'],
      ],
      150,
    ),
  grid(
    [
      ['Power', '350', 'mW'],
      ['Temperature', '-55', 'K'],
    ],
    720,
  ),
]);
const CSV =
  'Parameter,Min,Unit\r\nInput voltage,-0.3,V\r\nInput current,20,mA\r\nPower,350,mW\r\nTemperature,-55,K\r\n';

test('--json has each page’s part of a table, with its cells and their boxes', () => {
  const { tables } = JSON.parse(extract('--json', write('sheet.pdf', DATASHEET)).stdout);
  expect(tables).toMatchObject([
    { page: 1, title: 'Ratings', headerRows: 1 },
    { page: 2, continued: true },
  ]);
  expect(tables[1].cells[4]).toEqual({
    row: 1,
    column: 1,
    rowSpan: 1,
    columnSpan: 1,
    text: '350',
    box: { x: expect.closeTo(0.35, 3), y: expect.closeTo(0.12, 3), width: 0.25, height: 0.02 },
  });
});

test('--tables prints a continued table as one, under its source', () => {
  write('sheet.pdf', DATASHEET);
  expect(extract('--tables', 'sheet.pdf').stdout).toBe(`\ufeff"sheet.pdf, page 1: Ratings"\r\n${CSV}`);
});

test('--output writes a file for each table, also where two documents share a name', () => {
  for (const name of ['a/sheet.pdf', 'b/sheet.pdf']) write(name, DATASHEET);
  const paths = [1, 2].map((number) => join('csv', `sheet-page-1-table-${number}.csv`));
  expect(extract('--tables', '--output', 'csv', 'a', 'b').stdout).toBe(`${paths.join('\n')}\n`);
  for (const path of paths) expect(readFileSync(join(folder, path), 'utf8')).toBe(`\ufeff${CSV}`);
  expect(extract('--output', 'a/sheet.pdf/csv', 'b')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot be written (ENOTDIR)'),
  });
});

const cell = (row, column, text, rowSpan = 1, columnSpan = 1) => ({ row, column, rowSpan, columnSpan, text });

test.each([
  ['−0.50', '-0.50'],
  ['– 65', '-65'],
  ['+150', '+150'],
  ['-', '-'],
  ['-55 to 150', "'-55 to 150"],
  ['=1+1', "'=1+1"],
  ['-2+3', "'-2+3"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['two\nlines; one cell', '"two lines; one cell"'],
])('in CSV, %j is %s', (printed, written) => {
  expect(tableCsv([{ headerRows: 0, cells: [cell(0, 0, printed)] }])).toBe(`${written}\r\n`);
});

test('in CSV, a merged cell fills its rows and columns, but a section’s heading does not', () => {
  const cells = [cell(0, 0, 'Static', 1, 3), cell(1, 0, 'Gain', 2), cell(1, 1, '40', 1, 2), cell(2, 2, '70')];
  expect(tableCsv([{ headerRows: 0, cells }])).toBe('Static,,\r\nGain,40,40\r\nGain,,70\r\n');
});
