import { expect, test } from '@jest/globals';
import Database from 'libsql';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { openSqliteStore } from '../../src/graph/sqlite/sqlite-store.js';
import { hasLeftoverData } from '../../src/graph/sqlite/unused-space.js';
import { until } from '../servers/until.mjs';
import { scratchFolder } from './command.js';
import { cluster, documents } from './fixture.js';
import { RECORDS, TABLES } from './records.js';

const folder = scratchFolder();
const PLACES = ['name', 'page', 'fact', 'review', 'record', 'key', 'table', 'person'];

/** The text index shares the starts of words, so it is the end of one that is looked for. */
const wordOf = (n, place) => createHash('md5').update(`${n} ${place}`).digest('hex').slice(0, 16);
const wordsOf = (n) => PLACES.map((place) => wordOf(n, place).slice(5));

function documentOf(n) {
  const [name, page, value, reviewed, row, key, title, person] = PLACES.map((place) => wordOf(n, place));
  const [base] = documents();
  const spelling = { id: `e${n}`, type: 'Person', text: person, blocks: [person] };
  const fact = { ...base.facts[1], value, text: value };
  return {
    cluster: { entity: { ...cluster('ann').entity, id: spelling.id, name: person }, spellings: [spelling] },
    graph: {
      ...{ ...base, id: `d${n}`, name, facts: [fact], statements: [] },
      mentions: [{ spelling: spelling.id, facts: [], describes: true }],
      pages: [{ ...base.pages[0], text: `${page} ${'common words '.repeat(n % 17)}` }],
      review: { rulings: [], extracted: [{ ...fact, value: reviewed }] },
      records: [{ ...RECORDS[1], columns: { name: row, keys: [key] } }],
      tables: [{ ...TABLES[0], title }],
    },
  };
}

async function filled(name, count) {
  const store = await openSqliteStore(join(folder, name));
  for (let start = 0; start < count; start += 10) {
    const some = Array.from({ length: 10 }, (_, i) => documentOf(start + i));
    await store.write(async (transaction) => {
      await transaction.regroup(some.map((each) => each.cluster));
      await transaction.addDocuments(some.map((each) => each.graph));
    });
  }
  return store;
}

/** Another process reads the files, since closing one here would release the store's locks on it. */
function foundIn(name, words) {
  const bytes = execFileSync('sh', ['-c', 'cat "$0"*', name], { cwd: folder, encoding: 'latin1', maxBuffer: 2 ** 28 });
  return words.filter((word) => bytes.includes(word));
}

/** Counts what is not zero between the cell pointers and the cells of the pages that SQLite lists as b-tree pages. */
function strayBytesIn(name) {
  const database = new Database(join(folder, name));
  const query = `SELECT data, pagetype, ncell FROM dbstat JOIN sqlite_dbpage ON pgno = pageno
    WHERE pagetype <> 'overflow' AND pageno > 1`;
  const counts = database
    .prepare(query)
    .all()
    .map(({ data, pagetype, ncell }) => {
      const page = Buffer.from(data);
      return page.subarray((pagetype === 'leaf' ? 8 : 12) + 2 * ncell, page.readUInt16BE(5)).filter(Boolean).length;
    });
  database.close();
  return counts.reduce((a, b) => a + b);
}

test('deleted documents leave no word in the file, its log or its text index', async () => {
  await (await filled('many.db', 400)).close();
  // A row that has moved leaves copies in pages that its deletion does not touch, so the file may hold none.
  expect(strayBytesIn('many.db')).toBe(0);
  const store = await openSqliteStore(join(folder, 'many.db'));
  for (let start = 0; start < 200; start += 40) {
    const gone = Array.from({ length: 40 }, (_, i) => ((start + i) * 37) % 400);
    await store.write(async (transaction) => {
      for (const n of gone) await transaction.removeDocument(`d${n}`);
    });
    expect(foundIn('many.db', [...gone.flatMap(wordsOf), ...wordsOf(363)])).toEqual(wordsOf(363));
  }
  expect(await store.countHits({ text: wordOf(363, 'page'), kinds: ['page'] })).toBe(1);
  await store.close();
  const database = new Database(join(folder, 'many.db'));
  expect(database.prepare('PRAGMA integrity_check').raw().all()).toEqual([['ok']]);
  database.close();
});

test('a long log is checkpointed during commits, losing none and leaving no stray copy in the file', async () => {
  const store = await openSqliteStore(join(folder, 'long.db'));
  const bulk = { rulings: [], extracted: [{ value: 'x'.repeat(200_000) }] };
  const [count, atOnce] = [900, 30];
  for (let start = 0; start < count; start += atOnce) {
    const some = Array.from({ length: atOnce }, (_, i) => documentOf(start + i));
    await store.write(async (transaction) => {
      await transaction.regroup(some.map((each) => each.cluster));
      await transaction.addDocuments(some.map(({ graph }) => ({ ...graph, review: bulk })));
    });
  }
  const file = execFileSync('cat', ['long.db'], { cwd: folder, maxBuffer: 2 ** 28 });
  const pages = Array.from({ length: file.length >> 12 }, (_, i) => file.subarray(i << 12, (i + 1) << 12));
  expect(pages.length).toBeGreaterThan(20_000);
  expect(pages.filter(hasLeftoverData).length).toBe(0);
  expect(statSync(join(folder, 'long.db-wal')).size).toBeLessThan(count * 200_000);
  await store.close();
  const database = new Database(join(folder, 'long.db'));
  expect(database.prepare('SELECT count(*) FROM links').raw().all()).toEqual([[count]]);
  expect(database.prepare('PRAGMA integrity_check').raw().all()).toEqual([['ok']]);
  database.close();
});

test('a snapshot keeps a deleted document only until it is released', async () => {
  const store = await filled('held.db', 10);
  const snapshot = await store.snapshot();
  await store.write((transaction) => transaction.removeDocument('d3'));
  expect(await snapshot.documents(['d3'])).toMatchObject([{ name: wordOf(3, 'name') }]);
  await snapshot.release();
  await until(() => foundIn('held.db', wordsOf(3)).length === 0);
  await store.close();
});

test('among terms that begin alike, the text index keeps no key of a deleted one, and finds all the others', async () => {
  const store = await openSqliteStore(join(folder, 'alike.db'));
  const [base] = documents();
  const textOf = (n, place) =>
    Array.from({ length: 40 }, (_, i) => ['', 'x', 'xx'].map((end) => wordOf(n, `${place} ${i}`) + end)).flat();
  const ownWords = (n) => [...textOf(n, 'page'), ...textOf(n, 'claim')];
  const gone = [];
  // Each commit is a segment, so deletions meet segments at every stage of merging.
  for (let n = 0; n < 48; n++) {
    const pages = [{ ...base.pages[0], text: textOf(n, 'page').join(' ') }];
    const claim = {
      ...RECORDS[1],
      kind: 'claims',
      columns: { number: 1, text: textOf(n, 'claim').join(' '), dependsOn: [] },
    };
    const document = { ...base, id: `d${n}`, pages, records: [claim], facts: [], mentions: [], statements: [] };
    await store.write(async (transaction) => {
      await transaction.addDocuments([document]);
      if (n % 4 === 3) await transaction.removeDocument(`d${gone[gone.push(n >> 1) - 1]}`);
    });
  }
  const kept = Array.from({ length: 48 }, (_, n) => n).filter((n) => !gone.includes(n));
  const keptWords = kept.flatMap((n) => textOf(n, 'page'));
  expect(new Set(await store.documentFrequencies(keptWords, 2))).toEqual(new Set([1]));
  await store.close();
  expect(
    foundIn(
      'alike.db',
      gone
        .flatMap(ownWords)
        .filter((word) => !word.endsWith('x'))
        .map((word) => word.slice(5)),
    ),
  ).toEqual([]);
  const database = new Database(join(folder, 'alike.db'));
  expect(database.prepare('PRAGMA integrity_check').raw().all()).toEqual([['ok']]);
  database.close();
});
