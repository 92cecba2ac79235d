import { expect, test } from '@jest/globals';
import { createHash } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { decisionOf } from '../../src/domain/decision.js';
import { RULE_VERSIONS } from '../../src/domain/rule-versions.js';
import { decisionsOfPairs } from '../../src/graph/pair-decisions.js';
import { openSqliteStore } from '../../src/graph/sqlite/sqlite-store.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { makeSpelling } from '../../src/link/spelling.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { Api } from '../../src/server/api.js';
import { describeNeo4j, describeStores } from '../graph/stores.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { EXPECTED, loadNeo4j, unpack } from '../migration/format-1.js';
import { all, datasheet, groupsOf } from './fixtures.js';

const { folder } = scratchFolder();
const newData = () => unpack('data', mkdtempSync(join(folder, 'data')));

/** The release's graph, with a merge, two splits and two numbers kept apart that the present rules read as one. */
async function expectCaughtUp(store, data) {
  const formerIds = (await all(store.allClusters())).map(({ entity }) => entity.id);
  const graph = await KnowledgeGraph.open(store, new FolderStore(data));
  expect(await store.outdatedDocuments('linking', 1)).toEqual([]);
  expect(await store.outdatedDocuments('extraction', 99)).toHaveLength(18);
  expect(await store.entities([...formerIds, EXPECTED.ids.retired])).not.toContain(null);

  const api = new Api(graph, () => []);
  const ask = async (query) => {
    const { data, errors } = await api.query(query);
    expect(errors).toBeUndefined();
    return data;
  };
  const patents = ['us-9955101-b2.pdf', 'us-9955102-b2.pdf'].map((name) => EXPECTED.ids.documents[name]);
  /** The entities that the two patents name under a label, by how the page prints them. */
  const named = async (label) =>
    (await store.factsOf(patents, 'held')).map((facts) => facts.filter((fact) => fact.label === label));
  const areOne = async (label, ...texts) => {
    const [a, b] = (await named(label)).map((facts, i) => facts.find(({ text }) => text.includes(texts[i])).entity.id);
    return a === b;
  };
  expect(await areOne('cited_patent', '2005-12345', '2005-012345')).toBe(true);
  expect(await areOne('cited_patent', '05-123456', '51-23456')).toBe(false);
  expect(await areOne('cited_patent', 'H07-45678', '07-045678')).toBe(false);
  expect(await graph.entitiesNamed('Daniel Whitcombe')).toHaveLength(2);
  expect(await graph.entitiesNamed('Orrery Fluid Systems')).toMatchObject([{ id: EXPECTED.ids.merged }]);
  expect(await graph.entitiesNamed('uA741')).toHaveLength(1);

  const listed = await ask(
    '{ entities(first: 200) { nodes { decisions(first: 3) { nodes { id sides { spellings } } } } } }',
  );
  const decisions = [...new Set(listed.entities.nodes.flatMap(({ decisions }) => decisions.nodes.map(({ id }) => id)))];
  expect(decisions).toHaveLength(4);
  for (const id of decisions) await ask(`mutation { undoEntityDecision(id: "${id}") { id } }`);
  expect(await areOne('cited_patent', 'H07-45678', '07-045678')).toBe(true);

  const fresh = await KnowledgeGraph.open(await openSqliteStore(join(data, 'fresh.db')), new FolderStore(data));
  await fresh.addDocuments(await all(store.allDocuments()));
  expect(await all(store.allClusters())).toEqual(await all(fresh.store.allClusters()));
  expect(await all(store.allSuggestions())).toEqual(await all(fresh.store.allSuggestions()));
  await fresh.store.close();
}

test('SQLite: a graph from an older release is relinked, and without its decisions equals a new one', async () => {
  const data = newData();
  const store = await openSqliteStore(join(data, 'graph.db'));
  await expectCaughtUp(store, data).finally(() => store.close());
});

describeNeo4j('Neo4j', ({ open, cypher }) => {
  test('a graph from an older release is relinked, and without its decisions equals a new one', async () => {
    await loadNeo4j(cypher);
    await expectCaughtUp(await open({ again: true }), newData());
  });
});

/** Stores datasheets as older rules might have: `groups` lists each entity's spellings, one for each one's fact. */
async function storeOlder(store, label, type, groups) {
  const spellingFor = (text) => ({
    ...makeSpelling(type, text, type === 'Part' ? undefined : [label]),
    blocks: ['older'],
  });
  const clusters = groups.map((texts) => ({
    entity: { id: spellingFor(texts[0]).id, type, name: texts[0] },
    spellings: texts.map(spellingFor),
  }));
  const documents = groups.flat().map((text) => ({
    ...datasheet(text, { [label]: text }),
    mentions: [{ spelling: spellingFor(text).id, facts: [`${label}:1`] }],
    statements: [],
    versions: { ...RULE_VERSIONS, linking: 2 },
  }));
  await store.write((transaction) => transaction.regroup(clusters).then(() => transaction.addDocuments(documents)));
  return clusters;
}

describeStores((name, open) => {
  test('three initials become a suggestion unless a person merged them, and a micro sign is a U', async () => {
    const store = await open();
    const companies = await storeOlder(store, 'manufacturer', 'Organization', [
      ['NRC', 'Norvane Radio Components'],
      ['QPW', 'Quillon Pump Works'],
    ]);
    const parts = await storeOlder(store, 'model', 'Part', [['ΜA741'], ['UA741']]);
    const merge = decisionOf(
      'merge',
      companies[1].spellings.map(({ id }) => [id]),
      '2026-01-01T00:00:00.000Z',
    );
    await store.write((transaction) => transaction.putDecisions([merge]));

    const graph = await KnowledgeGraph.open(store);
    await graph.addDocuments([datasheet('later', { manufacturer: 'Norvane Radio Components, Inc.' })]);
    expect(await groupsOf(store, 'Organization')).toEqual([
      'NRC',
      'Norvane Radio Components | Norvane Radio Components, Inc.',
      'QPW | Quillon Pump Works',
    ]);
    expect((await store.findSuggestions({}, { first: 9 })).items).toMatchObject([{ item: { score: 0.5 } }]);
    const [first, second] = await store.entities(parts.map(({ entity }) => entity.id));
    expect([first.name, second]).toEqual(['UA741', first]);
  });

  if (name === 'neo4j') return;
  test('interrupted relinking keeps its batches, and two runs at once finish it', async () => {
    const store = await open();
    await storeOlder(
      store,
      'model',
      'Part',
      Array.from({ length: 450 }, (_, i) => [`${i % 2 ? 'Μ' : 'U'}A${i >> 1}`]),
    );
    let writes = 0;
    const dying = {
      ...store,
      write: (work) =>
        store.write((transaction) => work(transaction).then(() => ++writes > 1 && Promise.reject(new Error('killed')))),
    };
    await expect(KnowledgeGraph.open(dying)).rejects.toThrow('killed');
    expect(await store.outdatedDocuments('linking', 999)).toHaveLength(250);
    await Promise.all([store, await open({ again: true })].map((each) => KnowledgeGraph.open(each)));
    expect([await store.outdatedDocuments('linking', 1), await store.countEntities({})]).toEqual([[], 225]);
  });
});

// A stored spelling is found only under the keys that it was indexed with, until its documents are relinked.
test('blocking keys change only with the version of the linking rules', () => {
  const companies = ['Norvane', 'Norvane Radio Components, Inc.', 'Shenzhen Quillon Technology Group Co., Ltd.'];
  const persons = ['Maren Okafor', 'M. Okafor', 'John Smith', 'Wei Wang', 'Xiaolong Wang', 'Kim Jongmin'];
  const keys = [
    ...companies.map((text) => makeSpelling('Organization', text, ['applicant'])),
    ...persons.flatMap((text) => [makeSpelling('Person', text), makeSpelling('Person', text, ['o:norvane'])]),
  ].map(({ blocks }) => blocks.toSorted());
  const digest = createHash('sha256').update(JSON.stringify(keys)).digest('hex').slice(0, 12);
  expect([RULE_VERSIONS.linking, digest]).toEqual([3, '893c17365aa1']);
});

test('format 1’s verdicts on pairs give back the decisions that wrote them', () => {
  const pairs = (some, others, verdict, time) =>
    [...some].flatMap((first) =>
      [...others].map((second) => ({ first, second, verdict, decidedAt: new Date(time).toISOString() })),
    );
  const decisions = decisionsOfPairs([
    ...[...pairs('c', 'ab', 'same', 0), ...pairs('d', 'abc', 'same', 1)],
    ...[...pairs('xyz', 'uv', 'different', 1000), ...pairs('x', 'yz', 'same', 1001)],
    ...pairs('ab', 'u', 'different', 2000),
  ]);
  expect(decisions.map(({ kind, sides }) => [kind, ...sides.map((side) => side.join(''))])).toEqual([
    ['merge', 'ab', 'c', 'd'],
    ['split', 'xyz', 'uv'],
    ['keep_apart', 'ab', 'u'],
  ]);
});
