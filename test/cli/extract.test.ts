import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/domain/package-path.js';
import { pdf, scratchFolder, text } from '../ingest/formats/fixtures.js';

const { folder, write } = scratchFolder();
const DATASHEET = packagePath('samples/norvane-nsd340.pdf');
const extract = (...args) =>
  spawnSync(process.execPath, [packagePath('dist/cli/main.js'), 'extract', ...args], { cwd: folder, encoding: 'utf8' });

test('--json prints a line a file, in order, and a failure sets the exit status', () => {
  write('mixed/empty.pdf', '');
  write('mixed/torn é.pdf', pdf([text('first', 50, 700), null]));
  write('mixed/truth.json', '{}');
  const { stdout, stderr, status } = extract('--json', DATASHEET, 'mixed');
  const [datasheet, ...others] = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

  expect(Object.keys(datasheet)).toEqual(['file', 'id', 'class', 'pages', 'facts', 'records', 'tables']);
  expect(datasheet).toMatchObject({
    file: DATASHEET,
    id: createHash('sha256').update(readFileSync(DATASHEET)).digest('hex'),
    class: 'datasheet',
  });
  expect(datasheet.pages).toEqual([{ number: 1, text: expect.stringContaining('Trench Schottky Barrier Rectifier') }]);
  const power = datasheet.facts.find((fact) => fact.label === 'power_dissipation');
  expect(power).toMatchObject({
    value: '1.4 W',
    page: 1,
    score: expect.any(Number),
    box: { x: expect.closeTo(0.725, 2), y: expect.closeTo(0.45, 1) },
  });
  expect(power).not.toHaveProperty('status');

  expect(others).toMatchObject([
    { file: join('mixed', 'empty.pdf'), error: { code: 'EMPTY_FILE' } },
    { class: null, facts: [], pages: [{ text: 'first' }, { number: 2, error: { code: 'CORRUPT_FILE' } }] },
  ]);
  expect(stderr).toContain('torn é.pdf, page 2: CORRUPT_FILE');
  expect(stderr).toContain('2 documents read, 1 failed, 1 other file skipped. 1 file had unreadable pages.');
  expect(status).toBe(1);
  expect(existsSync(join(folder, '.factloom'))).toBe(false);
});

test('the table is readable, and control characters in it are escaped', () => {
  const { stdout, status } = extract(write('red\x1b[31m\u009b.pdf', readFileSync(DATASHEET)));
  expect(stdout).toContain('red\\u001b[31m\\u009b.pdf: datasheet, 1 page');
  expect(stdout).toMatch(/\n {2}storage_temperature +[01]\.\d\d +1 +-55 to 175 °C/);
  expect(status).toBe(0);
});

test.each([
  [['--class', 'recipe'], /NOT_FOUND.*datasheet/],
  [['--jobs', 'many'], /whole number from 1/],
  [['--page-timeout', '0.001'], /PAGE_TIMEOUT.*--page-timeout/],
])('%j fails with its cause', (args, message) => {
  expect(extract(DATASHEET, ...args)).toMatchObject({ stdout: '', stderr: expect.stringMatching(message), status: 1 });
});
