import { describe, expect, test } from '@jest/globals';
import Database from 'libsql';
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { packagePath } from '../../src/domain/package-path.js';
import { loadClasses } from '../../src/extract/model-file.js';
import { openSqliteStore } from '../../src/graph/sqlite/sqlite-store.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { Aliases } from '../../src/link/aliases.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { Api } from '../../src/server/api.js';
import { Backup } from '../../src/transfer/backup/restore.js';
import { exportGraph } from '../../src/transfer/export/export-graph.js';
import { contentsOf, factloom, scratchFolder } from '../graph/command.js';
import { drained } from '../graph/fixture.js';
import { datasheet } from '../graph/records.js';
import { describeNeo4j } from '../graph/stores.js';
import { server } from '../service/programs.js';
import { EXPECTED, loadNeo4j, unpack } from './format-1.js';
import { comparable } from './neo4j-dump.mjs';

const root = scratchFolder();
const newFolder = () => mkdtempSync(join(root, 'data'));
const classes = loadClasses(join(unpack('data', newFolder()), 'classes'));

/** Gives the signal that ended the process, or its exit status. */
const opening = (place, killedBefore = 'no statement') =>
  new Promise((resolve) =>
    execFile(process.execPath, [packagePath('test/migration/killed-opener.mjs'), killedBefore, place], (error) =>
      resolve(error?.signal ?? error?.message ?? 0),
    ),
  );

/** Cypher's collect() promises no order either. */
const sortedLists = (_key, value) => (Array.isArray(value) && typeof value[0] === 'string' ? value.toSorted() : value);
const inAnyOrder = (rows) => rows.map((row) => JSON.stringify(row, sortedLists)).sort();
const unscored = (hits) => inAnyOrder(hits.map((hit) => ({ ...hit, score: 0 })));
/** A snippet is now cut elsewhere, around the same words. */
const marked = ({ snippet: { text, highlights }, ...hit }) => ({
  ...hit,
  marked: highlights.map(({ start, end }) => text.slice(start, end)),
});
const lines = (jsonl) => jsonl.trimEnd().split('\n').map(JSON.parse);

/** The graph is not opened in the usual way, which would link its documents again by the present rules. */
async function expectWhole(store, kind) {
  const api = new Api(new KnowledgeGraph(store, new Aliases()), () => classes);
  for (const [name, { query, variables, data }] of Object.entries(EXPECTED[kind])) {
    const answer = await api.query(query, variables);
    if (name === 'Search')
      expect(unscored(answer.data.search.nodes.map(marked))).toEqual(unscored(data.search.nodes.map(marked)));
    // The same paths, now with the most telling first.
    else if (data.path) expect(inAnyOrder(answer.data.path.nodes)).toEqual(inAnyOrder(data.path.nodes));
    else expect({ name, ...answer }).toEqual({ name, data });
  }
  // Format 1 had no stems, no closed-up numbers and no slips in its index.
  const newTerms = { page: ['rectifying', 'US6482117'], value: ['rectifying', '4148'], name: ['4148', 'Norvaine'] };
  for (const [kind, texts] of Object.entries(newTerms))
    for (const text of texts) expect([kind, text, await store.countHits({ text, kinds: [kind] })]).not.toContain(0);
  expect(await store.matchingPages('diodes', [EXPECTED.ids.documents['norvane-1n4148w.pdf']])).toMatchObject([
    [{ page: 1 }],
  ]);
  // Its look-up keys had case.
  expect(await store.countDocuments({ facts: [{ label: 'model', value: '1N4148W' }] })).toBeGreaterThan(0);
  const exported = lines(await text(exportGraph(store, { format: 'jsonl', candidates: true })));
  expect(exported).toMatchObject(lines(EXPECTED.export));

  const documents = await drained(store.allDocuments());
  expect(documents.map(({ versions }) => versions)).toEqual(Array(18).fill({ layout: 1, extraction: 1, linking: 1 }));
  expect(documents.flatMap(({ review }) => review?.rulings.map(({ verdict }) => verdict) ?? []).sort()).toEqual([
    ...['confirmed', 'confirmed', 'confirmed', 'rejected', 'rejected'],
  ]);
  expect(documents.filter(({ review }) => review?.class !== undefined)).toHaveLength(2);
  expect(await drained(store.allDecisions())).toHaveLength(4);
}

describe('SQLite', () => {
  const newFile = () => join(unpack('data', newFolder()), 'graph.db');

  async function expectMigrated(file) {
    const store = await openSqliteStore(file);
    const folder = join(file, '..');
    const stored = readdirSync(folder).filter((name) => name.startsWith('graph.db'));
    // Another process has to read them: closing a file would release this one's locks on it.
    const grep = new Promise((resolve) =>
      execFile('grep', ['-ail', 'zymurgic\\|xanthakis', ...stored], { cwd: folder }, resolve),
    );
    expect(await grep).toMatchObject({ code: 1 });
    await expectWhole(store, 'sqlite').finally(() => store.close());
  }

  test('a graph is migrated whole by several processes at once, without what was deleted from it', async () => {
    const file = newFile();
    expect(readFileSync(file, 'latin1')).toMatch(/zymurgic/i);
    expect(await Promise.all([opening(file), opening(file)])).toEqual([0, 0]);
    await expectMigrated(file);
  });

  test('a kill leaves the graph in one format or the other, and the next opening finishes', async () => {
    const file = newFile();
    const steps = { 'DROP TABLE json_fact': 1, COMMIT: 1, VACUUM: 3, 'DROP TABLE IF EXISTS': 3, wal_checkpoint: 3 };
    for (const [statement, format] of Object.entries(steps)) {
      expect(await opening(file, statement)).toBe('SIGKILL');
      const database = new Database(`file:${encodeURI(file)}?mode=ro`);
      const state = `SELECT user_version, (SELECT count(*) FROM pragma_table_info('fact') WHERE name = 'json') FROM pragma_user_version`;
      expect(database.prepare(state).raw().all()).toEqual([[format, format === 1 ? 1 : 0]]);
      database.close();
    }
    await expectMigrated(file);
  });

  test('a backup of version 1 is restored, and left as it was', async () => {
    const [backup, data] = [unpack('backup', newFolder()), newFolder()];
    const before = contentsOf(backup);
    const store = await openSqliteStore(join(data, 'graph.db'));
    await (await Backup.open(backup)).restore({ store, files: new FolderStore(data), kind: 'sqlite' }, data);
    await expectWhole(store, 'sqlite').finally(() => store.close());
    const files = Object.entries(before).filter(([path]) => !['graph.db', 'backup.json'].includes(path));
    expect([contentsOf(data), contentsOf(backup)]).toMatchObject([Object.fromEntries(files), before]);
  });

  test('reextract gives its sheets parameters and keeps every decision, and a correction is undone whole', async () => {
    const data = unpack('data', newFolder());
    expect(await factloom(['reextract', '-j', '1', '--data', data])).toMatchObject({ status: 0 });
    const store = await openSqliteStore(join(data, 'graph.db'));
    const api = new Api(await KnowledgeGraph.open(store, new FolderStore(data)), () => classes);
    const decided = ({ documents }) =>
      documents.nodes.map(({ name, class: className, facts }) => ({
        ...{ name, className },
        facts: inAnyOrder(
          facts
            .filter(({ status }) => /CONFIRMED|REJECTED/.test(status))
            .map(({ id, value, status }) => [id, value, status]),
        ),
      }));
    const { query, data: before } = EXPECTED.sqlite.Documents;
    expect(decided((await api.query(query)).data)).toEqual(decided(before));
    expect([
      await store.countDocuments({ outdated: 'extraction' }),
      await store.countDocuments({ outdated: 'linking' }),
    ]).toEqual([0, 0]);
    expect(await drained(store.allDecisions())).toHaveLength(4);
    expect(await store.entities([EXPECTED.ids.retired])).toMatchObject([{ id: EXPECTED.ids.merged }]);

    const id = EXPECTED.ids.documents['norvane-nsd340.pdf'];
    const sheet = `{ reviewVersion facts(labels: ["weight"]) { id value } parameters(key: "reverse_current") { nodes { max unit } } }`;
    const { document } = (await api.query(`{ document(id: "${id}") ${sheet} }`)).data;
    expect(document).toMatchObject({
      facts: [{ value: '65 mg' }],
      parameters: { nodes: [{ max: 0.00012, unit: 'A' }] },
    });
    const reset = `mutation { resetFact(id: "${document.facts[0].id}", reviewVersion: "${document.reviewVersion}") ${sheet} }`;
    expect((await api.query(reset)).data.resetFact.facts).toEqual([{ id: `${id}:weight:1`, value: '64 mg' }]);
    await store.close();
  });

  test('a server resumes the queue, and reads the waiting order with the trained class', async () => {
    const { settled, ask, output } = await server(['--data', unpack('data', newFolder()), '-j', '1']);
    // The failed job is forgotten once it is 30 days old.
    const jobs = (await settled()).filter(({ name }) => name !== 'broken.pdf');
    expect(jobs).toMatchObject([
      { name: 'juniper.pdf', state: 'DONE', document: { class: null } },
      { name: 'larkmoor.pdf', state: 'DONE', document: { class: 'order' } },
    ]);
    const { data } = await ask(`{ document(id: "${jobs[1].document.id}") { facts { label value } } }`);
    expect(inAnyOrder(data.document.facts)).toEqual(
      inAnyOrder(EXPECTED.order.map(({ label, value }) => ({ label, value }))),
    );
    expect(output.stderr).toContain('Upgrading the graph');
  });
});

describeNeo4j('Neo4j', ({ open, address, cypher }) => {
  test('a graph is migrated whole, through kills and by several processes at once', async () => {
    await loadNeo4j(cypher);
    const place = JSON.stringify(address());
    const state = `MATCH (g:Factloom) RETURN g.format AS format, g.tallies IS NOT NULL AS writable, EXISTS { (v:Value WHERE v.json IS NOT NULL) } AS json`;
    for (const [statement, format] of Object.entries({ 'MERGE (x:Decision': 1, 'SET g.migratedTo = $last': 3 })) {
      expect(await opening(place, statement)).toBe('SIGKILL');
      expect(await cypher(state)).toEqual([{ format, writable: format === 1, json: true }]);
    }
    expect(await Promise.all([opening(place), opening(place)])).toEqual([0, 0]);
    expect(await cypher(state)).toEqual([{ format: 3, writable: false, json: false }]);
    await expectWhole(await open({ again: true }), 'neo4j');
  });

  test('the Cypher of its guide gives the same answers, also beside parameters whose keys are labels', async () => {
    const store = await open({ again: true });
    const [sheet] = await store.documentStates([EXPECTED.ids.documents['norvane-1n4148w.pdf']]);
    const [, voltage, storage] = datasheet().records;
    const records = [
      voltage,
      storage,
      { ...storage, rank: 3, label: 'power_dissipation', columns: { keys: ['power_dissipation'], max: 9, unit: 'W' } },
    ];
    const byLabel = `MATCH (:Label {name: 'power_dissipation'})-[:IS]->(v) RETURN v.max ORDER BY v.max`;
    const before = await cypher(byLabel);
    await store.write((transaction) => transaction.reviseDocument({ ...sheet, records }));
    expect(await cypher(byLabel)).toEqual(before);
    for (const [name, { query, rows }] of Object.entries(EXPECTED.guide)) {
      const found = (await cypher(query)).map(comparable);
      const compared =
        name === 'search'
          ? (all) => unscored(all.map((row) => ({ ...row, snippet: row.snippet.split(' ·')[0].trim() })))
          : inAnyOrder;
      expect({ name, rows: compared(found) }).toEqual({ name, rows: compared(rows) });
    }
  });
});
