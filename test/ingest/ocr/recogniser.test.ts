import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { once } from 'node:events';
import { spawnSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../../src/domain/package-path.js';
import { decode, METRICS } from '../../../src/ingest/ocr/decode.js';
import { Recogniser } from '../../../src/ingest/ocr/recogniser.js';

const ALPHABET = '\0 abl';
const framesOf = (rows) => ({
  probabilities: Float32Array.from(rows.flat()),
  metrics: new Float32Array(rows.length * METRICS),
});
const certain = (character) => [...ALPHABET].map((other) => Number(other === character));

test('a certain path decodes to its text without repeats and blanks', () => {
  const property = fc.property(fc.array(fc.constantFrom(...ALPHABET), { maxLength: 40 }), (path) => {
    const expected = path
      .join('')
      .replace(/(.)\1+/g, '$1')
      .replaceAll('\0', '')
      .split(' ')
      .filter(Boolean);
    const words = decode(framesOf(path.map(certain)), ALPHABET);
    expect(words.map(({ text, confidence }) => [text, confidence])).toEqual(expected.map((text) => [text, 1]));
  });
  fc.assert(property, { seed: 1 });
});

test('a letter that wins no frame is found, and its confidence sums its alignments', () => {
  const faint = [0.6, 0, 0, 0, 0.4];
  const [word] = decode(framesOf([certain('a'), faint, faint]), ALPHABET);
  expect(word.text).toBe('al');
  expect(word.confidence).toBeCloseTo(1 - 0.6 * 0.6);
});

const blank = (count) => Array(count).fill({ ink: new Uint8Array(32 * 2000), width: 2000 });
const MODULE = JSON.stringify(pathToFileURL(packagePath('dist/ingest/ocr/recogniser.js')));
const isRunning = (id) => /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', id], { encoding: 'utf8' }).stdout.trim());

test('a crash fails the lines in hand with its cause, and the next are read', async () => {
  const recogniser = new Recogniser();
  const lost = recogniser.read(blank(500));
  await setTimeout(0);
  recogniser.child.kill('SIGKILL');
  await expect(lost).rejects.toMatchObject({ code: 'READER_CRASHED', message: expect.stringContaining('SIGKILL') });
  expect(await recogniser.read(blank(1))).toEqual([[]]);
  await recogniser.close();
});

test('terminating a thread in the middle of its work stops its recogniser and no other', async () => {
  const work = `import(${MODULE}).then(async ({ Recogniser }) => {
    const { parentPort, workerData } = require('node:worker_threads');
    const recogniser = new Recogniser();
    await recogniser.read(workerData.slice(0, 1));
    parentPort.postMessage(recogniser.child.pid);
    await recogniser.read(workerData);
  })`;
  const other = new Recogniser();
  const thread = new Worker(work, { eval: true, workerData: blank(100_000) });
  const [id] = await once(thread, 'message');
  await setTimeout(100);
  expect(isRunning(id)).toBe(true);
  await thread.terminate();
  while (isRunning(id)) await setTimeout(50);
  expect(await other.read(blank(1))).toEqual([[]]);
  await other.close();
});

test('a recogniser that was never closed lets its program end', () => {
  const program = `import(${MODULE}).then(({ Recogniser }) => new Recogniser().read([{ ink: new Uint8Array(320 * 4), width: 40 }])).then(console.log)`;
  expect(spawnSync(process.execPath, ['-e', program], { encoding: 'utf8', timeout: 50_000 })).toMatchObject({
    status: 0,
    stdout: '[ [] ]\n',
  });
});
