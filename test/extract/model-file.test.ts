import { expect, test } from '@jest/globals';
import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadClasses, loadModels, writeModel } from '../../src/extract/model-file.js';
import { untaughtModel } from '../../src/train/untaught-model.js';
import { pruned } from '../../src/train/fitting/vocabulary.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { PERMIT } from './forms.js';

const { folder, write } = scratchFolder();
const model = untaughtModel(PERMIT);

test('a model file is readable only by its owner, and is replaced atomically', async () => {
  const classes = join(folder, 'classes');
  const path = await writeModel(classes, model);
  expect([path, dirname(path)].map((each) => statSync(each).mode & 0o777)).toEqual([0o600, 0o700]);

  const description = 'A header longer than one read. '.repeat(5000);
  let written = false;
  void writeModel(classes, { ...model, documentClass: { ...PERMIT, description } }).then(() => (written = true));
  const seen = new Set();
  for (let last = false; !last; await new Promise(setImmediate)) {
    last = written;
    seen.add(loadClasses(classes).find(({ name }) => name === 'permit').description);
  }
  expect([...seen]).toEqual([undefined, description]);
  expect(readdirSync(dirname(path))).toEqual(['model.ntn']);
});

test('a model that cannot be written leaves nothing behind', async () => {
  mkdirSync(join(folder, 'blocked/permit/model.ntn'), { recursive: true });
  await expect(writeModel(join(folder, 'blocked'), model)).rejects.toMatchObject({ code: 'WRITE_FAILED' });
  expect(readdirSync(join(folder, 'blocked/permit'))).toEqual(['model.ntn']);
});

test('a model of a newer format, or a damaged one, is refused', async () => {
  const sound = readFileSync(await writeModel(join(folder, 'sound'), model));
  const cases = [
    ['NEWER_FORMAT', '{"format":3,"tensors":[]}\n'],
    ...[sound.subarray(0, -1), sound.subarray(0, 40), '', 'null\n', '{"format":1}\n'].map((bytes) => [
      'INVALID_MODEL',
      bytes,
    ]),
  ];
  for (const [code, bytes] of cases) {
    write('odd/permit/model.ntn', bytes);
    for (const load of [loadClasses, loadModels])
      expect(() => load(join(folder, 'odd'))).toThrow(expect.objectContaining({ code }));
  }
});

test('pruning drops the negligible features, and the others keep their vectors', () => {
  const rows = new Map([7, 8, 9].map((hash, row) => [hash, row]));
  expect(pruned({ size: 2, rows, vectors: Float32Array.of(1, 2, 0.01, -0.01, 0, -3) })).toEqual({
    size: 2,
    rows: new Map([7, 9].map((hash, row) => [hash, row])),
    vectors: Float32Array.of(1, 2, 0, -3),
  });
});
