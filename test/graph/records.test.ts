import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import Database from 'libsql';
import { join } from 'node:path';
import { RULE_VERSIONS } from '../../src/domain/rule-versions.js';
import { openSqliteStore } from '../../src/graph/sqlite/sqlite-store.js';
import { copyGraph } from '../../src/transfer/copy.js';
import { scratchFolder } from './command.js';
import { clusters, documents, drained, everything, filled, itemsOf, walked } from './fixture.js';
import { BOX, datasheet, RECORDS, TABLES } from './records.js';
import { describeNeo4j, describeStores, sqliteStores } from './stores.js';

const ALL = { first: 99 };
const withSheet = (sheet = datasheet()) => documents().map((graph) => (graph.id === sheet.id ? sheet : graph));

const text = fc.oneof(fc.string({ unit: 'binary', maxLength: 6 }), fc.constantFrom('', '\0', '\ud800', `"'}) --`));
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const box = fc.record({ x: number, y: number, width: number, height: number });
const quantity = fc.record({ min: number, max: number, unit: text });
const scored = { text, score: number, confidence: number, page: fc.nat(), box };
const record = (required, optional) => fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) });
const anyFact = record(
  { ...scored, value: text, status: fc.constantFrom('candidate', 'accepted', 'confirmed', 'rejected') },
  {
    ...{
      date: text,
      quantity,
      parts: fc.array(text),
      packages: fc.array(text),
      ambiguous: fc.boolean(),
      replaces: text,
      future: fc.nat(),
    },
    ...{ serial: fc.constant(0), entityType: fc.constant('Part'), evidence: fc.record({ text, box }) },
    qualifiers: record({}, { condition: text, office: text, date: text }),
  },
);
const columnName = fc.constantFrom('min', 'keys', 'name', 'unit', 'text', 'key', 'rank', 'a-b', 'column_x', '`}) x');
const anyRecord = record(
  {
    ...{ ...scored, label: text, status: fc.constantFrom('accepted', 'rejected') },
    columns: fc.dictionary(columnName, fc.oneof(text, number, fc.array(text), fc.array(number))),
  },
  { serial: fc.constant(0), testConditions: fc.array(fc.record({ symbol: text, quantity })), future: fc.nat() },
);
const ranked = (items, more) =>
  items.map((item, i) => ({ ...item, ...more, rank: i + 1, ...('serial' in item && { serial: 1000 + i }) }));

describeStores((_, open) => {
  const openReference = sqliteStores();

  test('a document keeps its origin, versions, records and tables, also through a copy', async () => {
    const [store, copy] = [await filled(await open(), clusters(), withSheet()), await openReference()];
    await copyGraph(store, copy);
    const { origin, facts, ...sheet } = datasheet();
    for (const each of [store, copy]) {
      const stored = (await drained(each.allDocuments())).find(({ id }) => id === 's1');
      expect(stored).toEqual({ ...sheet, origin, facts: expect.arrayContaining(facts) });
    }
    const listed = { id: 's1', origin, pageCount: 1 };
    expect(await store.documents(['s1'])).toMatchObject([listed]);
    expect(await store.describing(['q1'])).toMatchObject([[listed]]);
    expect(itemsOf((await store.documentsOf(['q1'], ALL))[0])).toMatchObject([listed]);
    expect(itemsOf(await store.findDocuments({ entity: 'q1' }, ALL))).toMatchObject([listed]);
    const [{ source }] = itemsOf(await store.findFacts({ statuses: ['accepted'], refersTo: 'q1' }, 'score', ALL));
    expect(source).toMatchObject(listed);
    expect(await store.pagesOf(['s1'], { from: 7, to: 7 })).toEqual([sheet.pages]);
  });

  test('records are not listed as facts, even if a key is also a label', async () => {
    const { graphs, ...answers } = await everything(await filled(await open(), clusters(), withSheet()));
    const bare = { ...datasheet(), records: undefined };
    const { graphs: without, ...expected } = await everything(
      await filled(await openReference(), clusters(), withSheet(bare)),
    );
    expect(answers).toEqual(expected);
    expect(graphs).not.toEqual(without);
  });

  test('records and tables are listed in slices, with their totals', async () => {
    const store = await filled(await open(), clusters(), withSheet());
    const listed = async (filter) => {
      const list = async (slice) => (await store.recordsOf(['s1'], { kind: 'parameters', ...filter }, slice))[0];
      const ranks = (await walked(list)).map(({ rank }) => rank);
      expect((await list({ first: 0 })).total).toBe(ranks.length);
      return ranks;
    };
    expect(await listed({})).toEqual([1, 2, 3, 4, 5]);
    expect(await listed({ held: true })).toEqual([1, 2, 3, 4]);
    expect(await listed({ section: 'absolute' })).toEqual([1, 2]);
    expect(await listed({ keys: ['storage_temperature', 'junction_temperature', 'voltage'] })).toEqual([1, 2]);
    expect(await listed({ keys: ['on_resistance'], held: true })).toEqual([3]);
    expect(await listed({ keys: ['Hold-off', 'Hold-off\0'] })).toEqual([]);
    expect(await listed({ kind: "lines' OR 1=1" })).toEqual([]);

    const [none, lines, absent] = await store.recordsOf(['s2', 's1', 'none'], { kind: 'lines' }, ALL);
    expect(itemsOf(lines)).toEqual([{ ...RECORDS[0], id: 's1:lines/1', document: 's1' }]);
    expect([none, absent]).toEqual(Array(2).fill({ items: [], hasMore: false, total: 0 }));
    expect(await walked(async (slice) => (await store.tablesOf(['s1'], slice))[0])).toEqual(TABLES);
    expect((await store.tablesOf(['s2', 's1'], { first: 0 })).map(({ total }) => total)).toEqual([0, 3]);
  });

  test('a query gets the fields that it selects, and no others', async () => {
    const store = await filled(await open(), clusters(), withSheet());
    const [[fact, ...others]] = await store.factsOf(['s1'], 'held', { labels: ['case'], fields: ['value'] });
    const always = { id: 's1:case:1', document: 's1', label: 'case', rank: 1, status: 'accepted' };
    expect([fact, others]).toEqual([{ ...always, value: 'SOT-23', entity: null }, []]);
    const found = await store.findFacts({ statuses: ['accepted'], document: 's1', label: 'case' }, 'score', ALL, [
      'box',
      'entity',
    ]);
    expect(found.items).toEqual([
      {
        item: { ...always, box: BOX, entity: expect.objectContaining({ id: 'sot' }), source: expect.anything() },
        position: [-3, 's1:case:1'],
      },
    ]);
    const [rows] = await store.recordsOf(['s1'], { kind: 'parameters', keys: ['on_resistance'], held: true }, ALL, [
      'max',
    ]);
    expect(itemsOf(rows)).toEqual([
      {
        id: 's1:parameters/9',
        document: 's1',
        kind: 'parameters',
        rank: 3,
        serial: 9,
        status: 'accepted',
        columns: { max: 0.065 },
      },
    ]);
  });

  test('outdated documents are found and counted, until they are revised', async () => {
    const linkedLongAgo = { ...documents()[0], versions: { ...RULE_VERSIONS, linking: 1 } };
    const store = await filled(await open(), clusters(), withSheet().with(0, linkedLongAgo));
    const outdated = async (by) => {
      const ids = await store.outdatedDocuments(by, 9);
      expect(itemsOf(await store.findDocuments({ outdated: by }, ALL)).map(({ id }) => id)).toEqual(ids);
      expect(await store.countDocuments({ outdated: by })).toBe(ids.length);
      return ids;
    };
    expect([await outdated('linking'), await outdated('extraction')]).toEqual([['p1'], ['s1']]);
    await store.write(async (transaction) => {
      for (const graph of [linkedLongAgo, datasheet()])
        await transaction.reviseDocument({ ...graph, versions: undefined });
    });
    expect([await outdated('linking'), await outdated('extraction')]).toEqual([[], []]);
  });

  test('a new layout replaces the text, what is found by it and the tables', async () => {
    const store = await filled(await open(), clusters(), withSheet());
    const layout = { pages: [{ ...datasheet().pages[0], text: 'Rejoined paragraphs' }], tables: TABLES.slice(2) };
    // The last step changes a page and none of its words.
    for (const pages of [layout.pages.map((page) => ({ ...page, text: 'rejoined PARAGRAPHS' })), layout.pages])
      await store.write((transaction) => transaction.replaceLayout('s1', { ...layout, pages }));
    const fresh = await filled(await openReference(), clusters(), withSheet({ ...datasheet(), ...layout }));
    expect(await everything(store)).toEqual(await everything(fresh));
    expect(await store.countHits({ text: 'rejoined', kinds: ['page'] })).toBe(1);
    await expect(store.write((transaction) => transaction.replaceLayout('none', layout))).rejects.toMatchObject({
      code: 'NOT_FOUND',
    });
  });

  test('any facts and records come back as they were written, and after any revision', async () => {
    const store = await filled(await open(), clusters(), withSheet());
    const [facts, records] = [
      fc.sample(anyFact, { seed: 1, numRuns: 90 }),
      fc.sample(anyRecord, { seed: 1, numRuns: 90 }),
    ];
    for (const [from, to] of [
      [0, 60],
      [0, 30],
      [20, 90],
      [0, 0],
    ]) {
      const sheet = datasheet();
      // The label is also a kind of record.
      sheet.facts.push(...ranked(facts.slice(from, to), { label: 'lines' }));
      sheet.records = [...RECORDS, ...ranked(records.slice(from, to), { kind: 'rows' })];
      await store.write((transaction) => transaction.reviseDocument(sheet));
      const [state] = await store.documentStates(['s1']);
      expect(state.facts.filter(({ label }) => label === 'lines')).toEqual(
        sheet.facts.filter(({ label }) => label === 'lines'),
      );
      expect(state.records).toEqual(sheet.records);
      expect(await everything(store)).toEqual(
        await everything(await filled(await openReference(), clusters(), withSheet(sheet))),
      );
    }
  });

  test('facts keep their ids and their entities when their ranks and statuses change', async () => {
    const store = await filled(await open(), clusters(), withSheet());
    const sheet = datasheet();
    sheet.facts = sheet.facts.map((fact) => {
      if (fact.label === 'case') return { ...fact, status: 'confirmed', confidence: 1 };
      return ['model', 'voltage'].includes(fact.label) ? { ...fact, serial: fact.rank, rank: 4 - fact.rank } : fact;
    });
    sheet.statements[1].confidence = 1;
    sheet.mentions[2].ratings.pop();
    await store.write((transaction) => transaction.reviseDocument(sheet));
    const fresh = await filled(await openReference(), clusters(), withSheet(sheet));
    expect(await everything(store)).toEqual(await everything(fresh));
    const [[first]] = await store.factsOf(['s1'], 'held', { labels: ['model'] });
    expect(first).toMatchObject({ id: 's1:model:3', rank: 1, value: 'BC808', entity: { id: 'q2' } });
    const byModel = itemsOf(await store.findDocuments({ class: 'datasheet' }, ALL, { label: 'model', by: 'value' }));
    expect(byModel.map(({ id }) => id)).toEqual(['s2', 's3', 's1']);
  });
});

/** Corrects one rating and one parameter. */
function correct(store) {
  const sheet = datasheet();
  sheet.facts.find(({ label }) => label === 'power').value = '1 W';
  sheet.records = RECORDS.with(4, { ...RECORDS[4], status: 'confirmed' });
  return store.write((transaction) => transaction.reviseDocument(sheet));
}

const folder = scratchFolder();

test('SQLite writes only the rows that a correction changes', async () => {
  const store = await filled(await openSqliteStore(join(folder, 'graph.db')), clusters(), withSheet());
  const database = new Database(join(folder, 'graph.db'));
  database.exec('CREATE TABLE written (name)');
  for (const table of [
    'fact',
    'record',
    'parameter_key',
    'key_rows',
    'figure',
    'sheet',
    'mention',
    'relation',
    'spelling',
    'links',
    'page',
  ]) {
    for (const event of ['INSERT', 'UPDATE'])
      database.exec(
        `CREATE TRIGGER ${table}${event} AFTER ${event} ON ${table} BEGIN INSERT INTO written VALUES ('${table}'); END`,
      );
  }
  await correct(store).finally(() => store.close());
  expect(database.prepare('SELECT name FROM written').raw().all().flat()).toEqual(['fact', 'record']);
  database.close();
});

describeNeo4j('Neo4j’s own shape', ({ open, cypher }) => {
  test('a parameter is a triplet that an index finds by any of its keys', async () => {
    await filled(await open(), clusters(), withSheet());
    const byKey = `MATCH (:Document)-[:HAS_FIELD]->(l:RowLabel {key: $key})-[i:IS]->(v:Value) USING INDEX l:RowLabel(key)
      WHERE i.status <> 'rejected' RETURN l.name AS name, i.score AS score, v.max AS max, v.conditionMaxes AS at`;
    expect(await cypher(byKey, { key: 'on_resistance' })).toEqual([
      { name: 'on_resistance', score: 2, max: 0.065, at: [4.5] },
    ]);
    expect(await cypher(byKey, { key: 'storage_temperature' })).toMatchObject([
      { name: 'parameters/storage_temperature', max: 150 },
    ]);
    const line = `MATCH (:Label {name: 'lines'})-[:IS]->(v) RETURN v {.value, .unit, .column_value, .column_unit} AS v`;
    expect(await cypher(line)).toEqual([{ v: { value: null, unit: null, column_value: 12.5, column_unit: 4 } }]);
  });

  test('a correction leaves the other nodes and edges alone, and a deletion leaves none', async () => {
    const store = await open({ again: true });
    await cypher('MATCH (n)-[r]-() SET n.old = true, r.old = true');
    await correct(store);
    const written = await cypher(
      'MATCH (n)-[r]->(m) WHERE r.old IS NULL OR m.old IS NULL RETURN type(r) AS type, m.key AS key ORDER BY key, type',
    );
    expect(written).toEqual([
      { type: 'IS', key: 'parameters/4' },
      { type: 'IS', key: 'power:1' },
      { type: 'HAS_FIELD', key: null },
    ]);
    for (const { id } of documents()) await store.write((transaction) => transaction.removeDocument(id));
    expect(await cypher('MATCH (n) RETURN labels(n) AS labels')).toEqual([{ labels: ['Factloom'] }]);
  });
});
