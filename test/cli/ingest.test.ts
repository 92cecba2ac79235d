import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/domain/package-path.js';
import { openSqliteStore } from '../../src/graph/sqlite/sqlite-store.js';
import { identify } from '../../src/pipeline/files.js';
import { ingestFile } from '../../src/pipeline/ingest.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { originalKey, storeOriginal } from '../../src/pipeline/originals.js';
import { Pipeline } from '../../src/pipeline/pipeline.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';

const { folder, write } = scratchFolder();
const DATASHEET = readFileSync(packagePath('samples/norvane-nsd340.pdf'));
const node = (...args) =>
  spawnSync(process.execPath, args, {
    cwd: packagePath('.'),
    encoding: 'utf8',
    env: { ...process.env, NEO4J_URI: undefined },
  });
const originalsIn = (data) =>
  readdirSync(join(data, 'originals'), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());

test('ingest stores each document once, privately, and nothing of a failed one', async () => {
  const { id } = await identify(write('in/a.pdf', DATASHEET));
  write('in/copy of a.pdf', DATASHEET);
  write('in/broken.pdf', DATASHEET.subarray(0, 300));
  const data = join(folder, 'data');
  const ingest = () => node('dist/cli/main.js', 'ingest', join(folder, 'in'), '--data', data);

  expect(ingest()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('1 document added, 1 already stored, 1 failed'),
  });
  expect(ingest().stderr).toContain('0 documents added, 2 already stored, 1 failed');
  expect(originalsIn(data).map(({ name }) => name)).toEqual([id]);
  expect(readFileSync(join(data, originalKey(id))).equals(DATASHEET)).toBe(true);
  expect([data, join(data, originalKey(id))].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
});

test('ingest counts each file once, says how many got no class, and groups equal errors', () => {
  write('many/sheet.pdf', DATASHEET);
  write('many/note.txt', 'Nothing that a class knows');
  for (const name of 'abcdef') write(`many/${name}.pdf`, '');
  const { status, stderr } = node('dist/cli/main.js', 'ingest', join(folder, 'many'), '--data', join(folder, 'm'));

  expect(status).toBe(1);
  expect(stderr.replaceAll(join(folder, 'many/'), '').trim().split('\n')).toEqual([
    ...['a', 'b', 'c'].map((name) => expect.stringMatching(`^${name}.pdf: EMPTY_FILE`)),
    expect.stringMatching(/^3 more: EMPTY_FILE.* They are: d.pdf; e.pdf; f.pdf$/),
    '2 documents added, 0 already stored, 6 failed, 0 other files skipped.',
    expect.stringMatching(/^1 document got no class.* Its text is stored. Choose a class for it in/),
  ]);

  // Only the new documents count.
  for (const name of 'xy') write(`many/${name}.txt`, `Another note, ${name}`);
  const again = node('dist/cli/main.js', 'ingest', join(folder, 'many'), '--data', join(folder, 'm'));
  expect(again.stderr).toMatch(/^2 documents got no class.* Their text is stored. Choose a class for them in/m);
});

test('a failed write leaves no original behind', async () => {
  const data = join(folder, 'refusing');
  const [store, pipeline] = [await openSqliteStore(join(folder, 'graph.db')), await Pipeline.open({ jobs: 1 })];
  const graph = Object.assign(await KnowledgeGraph.open(store, new FolderStore(data)), {
    addDocument: () => Promise.reject(new Error('disk full')),
  });
  await expect(
    ingestFile({ pipeline, graph, files: new FolderStore(data) }, write('note.txt', 'A note')),
  ).rejects.toThrow('disk full');
  await Promise.all([store.close(), pipeline.close()]);
  expect(originalsIn(data)).toEqual([]);
});

test('a file that changed after it was read is not kept under the old hash', async () => {
  const data = join(folder, 'changing');
  const file = await identify(write('draft.txt', 'first'));
  write('draft.txt', 'second');
  await expect(storeOriginal(new FolderStore(data), file)).rejects.toThrow(/changed while/);
  expect(readdirSync(data, { recursive: true })).toEqual(['scratch']);
  expect(() => originalKey('../graph.db')).toThrow(/no document id/);
});

test('the examples of docs/library.md run, and end by themselves', () => {
  const examples = [...readFileSync(packagePath('docs/library.md'), 'utf8').matchAll(/```js\n([^]*?)```/g)].map(
    ([, code]) =>
      node('--input-type=module', '-e', code.replace("'.factloom'", JSON.stringify(join(folder, 'library')))),
  );
  expect(examples).toMatchObject([
    { status: 0, stdout: expect.stringContaining('power_dissipation 1.4 W') },
    { status: 0, stdout: expect.stringContaining('norvane-nsd340.pdf') },
  ]);
});
