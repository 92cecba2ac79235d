import { expect, test } from '@jest/globals';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createDurably, writeAtomically } from '../../src/domain/atomic-write.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';

const { folder } = scratchFolder();

test('missing folders are made for their owner only, and a write that fails leaves the old file alone', async () => {
  const path = join(folder, 'a/b/file');
  await createDurably(path, () => writeAtomically(path, ['old', Uint8Array.of(33)]));
  expect(statSync(dirname(path)).mode & 0o777).toBe(0o700);

  async function* failing() {
    yield 'new';
    await new Promise((resolve) => setTimeout(resolve, 20));
    throw new Error('Cut off');
  }
  await expect(writeAtomically(path, failing())).rejects.toThrow('Cut off');
  expect([readFileSync(path, 'utf8'), readdirSync(dirname(path))]).toEqual(['old!', ['file']]);
});
