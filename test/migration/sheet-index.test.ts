import { expect, test } from '@jest/globals';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Connection } from '../../src/graph/sqlite/connection.js';
import { migrateToFormat2 } from '../../src/graph/sqlite/format-2.js';
import { MIGRATIONS } from '../../src/graph/sqlite/migrations.js';
import { createSheetIndex } from '../../src/graph/sqlite/sheet-index.js';
import { openSqliteStore } from '../../src/graph/sqlite/sqlite-store.js';
import { describeNeo4j } from '../graph/stores.js';
import { CATALOGUE } from '../resolvers/catalogue.js';
import { apiOver } from '../resolvers/library.js';

/** Rows of one key may be packed in any order. */
const comparable = (rows) =>
  rows
    .map(({ at, rows: text, ...row }) =>
      JSON.stringify([
        row,
        JSON.parse(text ?? '[]')
          .map(String)
          .sort(),
      ]),
    )
    .sort();

test('SQLite: the migration indexes part sheets as writing them does', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'factloom-migration-'));
  const store = await openSqliteStore(join(folder, 'graph.db'));
  await apiOver(store, CATALOGUE);
  await store.close();
  const db = new Connection(join(folder, 'graph.db'));
  try {
    const tables = ['sheet', 'key_rows', 'figure'];
    const indexed = () => tables.map((table) => comparable(db.all(`SELECT * FROM ${table}`)));
    const written = indexed();
    db.exec(`DROP TRIGGER part_renamed; ${tables.map((table) => `DROP TABLE ${table}`).join(';')}`);
    createSheetIndex(db);
    expect(written.every(({ length }) => length > 20)).toBe(true);
    expect(indexed()).toEqual(written);
  } finally {
    db.close();
    rmSync(folder, { recursive: true });
  }
});

test('SQLite: a program of format 2 that is still running can start no write after the migration', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'factloom-migration-'));
  const older = new Connection(join(folder, 'graph.db'));
  try {
    older.exec(MIGRATIONS[0] as string);
    await older.transaction(() => migrateToFormat2(older));
    older.exec('PRAGMA user_version = 2');
    const startWrite = () => older.transaction(() => older.all('SELECT json FROM tallies'));
    await startWrite();
    await (await openSqliteStore(join(folder, 'graph.db'))).close();
    await expect(startWrite()).rejects.toThrow('no such table');
  } finally {
    older.close();
    rmSync(folder, { recursive: true });
  }
});

describeNeo4j('Neo4j', ({ open, cypher }) => {
  test('the migration indexes part sheets as writing them does, also where it has done some already', async () => {
    await apiOver(await open(), CATALOGUE);
    const indexed = async () =>
      comparable(
        await cypher(`MATCH (d:Document)-[r:LISTS|FIGURE_OF]-(n) RETURN d.id AS document, n.name AS name, n.rows AS rows,
          [r.category, r.key, r.ratings, r.series, r.size, r.lower, r.higher, r.units, r.ends] AS entry`),
      );
    const written = await indexed();
    await cypher(`MATCH (g:Factloom) SET g.indexedTo = '' WITH g
      MATCH (d:Document)-[r:LISTS|HAS_KEY]->(n) WHERE d.id > '4' DELETE r WITH n WHERE n:KeyRows DETACH DELETE n`);
    expect((await indexed()).length).toBeLessThan(written.length);
    await open({ again: true });
    expect(await indexed()).toEqual(written);
  });
});
