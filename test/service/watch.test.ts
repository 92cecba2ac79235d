import { expect, jest, test } from '@jest/globals';
import { appendFileSync, closeSync, openSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { until } from '../servers/until.mjs';
import { factloom, finished } from './programs.js';

jest.setTimeout(240_000);
const { folder, write } = scratchFolder();

test('--watch reads each file once it is whole, and keeps no half of one', async () => {
  const [inbox, data] = [join(folder, 'boîte à lettres'), join(folder, 'data')];
  write('boîte à lettres/there.txt', 'There already');
  const stalled = write('boîte à lettres/stalled.txt', 'Closed early');
  const download = write('boîte à lettres/download.txt.part', '%PDF-1.4 and no more');
  const slow = openSync(join(inbox, 'slow.txt'), 'w');
  writeSync(slow, 'Held open');

  const watcher = factloom(['ingest', '--watch', inbox, '--data', data, '-j', '1']);
  const added = () =>
    [...watcher.output.stderr.matchAll(/(\d+) documents? added/g)].reduce((sum, [, n]) => sum + +n, 0);
  await until(() => added() > 0);
  if (process.platform === 'linux') expect(added()).toBe(2);
  writeSync(slow, ', and finished');
  closeSync(slow);
  appendFileSync(stalled, ', and went on');
  renameSync(write('boîte à lettres/download.txt.part', 'Downloaded'), download.replace('.part', ''));
  write('boîte à lettres/new folder/deep.txt', 'Deep');
  await until(() => added() >= 6);
  expect(await watcher.signal('SIGINT')).toBe(0);

  const { stdout } = await finished(['query', '{ documents { nodes { pages { nodes { text } } } } }', '--data', data]);
  expect(
    JSON.parse(stdout)
      .data.documents.nodes.map(({ pages }) => pages.nodes[0].text)
      .sort(),
  ).toEqual(['Closed early, and went on', 'Deep', 'Downloaded', 'Held open, and finished', 'There already']);
});
