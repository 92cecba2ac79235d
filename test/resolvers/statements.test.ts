import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { Server } from '../../src/graph/neo4j/server.js';
import { describeStores } from '../graph/stores.js';
import { patent } from '../link/fixtures.js';
import { asker } from './ask.js';
import { apiOver, LIBRARY } from './library.js';

const PATENT = 'name ... on Patent { holders { nodes { name } } inventors { totalCount } citedBy { nodes { name } } }';

const withClaims = (number, count) => ({
  ...patent(number, {}),
  records: Array.from({ length: count }, (_, i) => ({
    ...{ kind: 'claims', label: 'claims', columns: { number: i + 1, text: 'A latch.', dependsOn: i ? [i] : [] } },
    ...{ text: 'A latch.', score: 3, confidence: 0.9, rank: i + 1, status: 'accepted', page: 1 },
    box: { x: 0, y: 0, width: 1, height: 0.1 },
  })),
});
const CLAIMS = `query($id: ID!) { entity(id: $id) { ... on Patent {
  claims(first: 2) { totalCount nodes { number dependents { number confidence } } } } } }`;

describeStores((_, open, neo4j) => {
  let api, entities, documents;
  const idOf = (name) => entities.find((entity) => entity.name.startsWith(name)).id;
  const ask = asker(() => api);
  beforeAll(async () => {
    api = await apiOver(await open(), [...LIBRARY, withClaims('US7000001B1', 3), withClaims('US7000002B1', 101)]);
    const data = await ask('{ entities(first: 99) { nodes { id name } } documents { nodes { id } } }');
    [entities, documents] = [data.entities.nodes, data.documents.nodes];
  });

  test('prefetched fields equal those in a list, under any id of the entity', async () => {
    const fields = `id ... on Organization { one: patents(first: 1) { totalCount nodes { name } }
      patents { nodes { name } } patents @include(if: $why) { edges { relation { confidence evidence { confidence } } } } }`;
    const spellings = await api.graph.store.spellingsOf([idOf('Norvane')]);
    expect(spellings.length).toBeGreaterThan(1);
    for (const why of [false, true, false]) {
      const list = `query($why: Boolean!) { entities(name: "Norvane Semiconductor") { nodes { ${fields} } } }`;
      const [listed] = (await ask(list, { why })).entities.nodes;
      expect(listed.patents.edges?.[0].relation.evidence.length > 0).toBe(why);
      const one = `query($id: ID!, $why: Boolean!) { entity(id: $id) { ${fields} } }`;
      for (const { id } of spellings) expect((await ask(one, { id, why })).entity).toEqual(listed);
    }
  });

  test('the error of a prefetched field is given only if the field is reached', async () => {
    const query = 'query($id: ID!) { entity(id: $id) { ... on Patent { holders(first: -1) { totalCount } } } }';
    expect(await ask(query, { id: 'none' })).toEqual({ entity: null });
    expect(await ask(query, { id: idOf('Norvane') })).toEqual({ entity: {} });
    expect((await api.query(query, { id: idOf('US6482117') })).errors).toMatchObject([
      { path: ['entity', 'holders'], extensions: { code: 'BAD_INPUT' } },
    ]);
  });

  test.each([
    ['US7000001', 3],
    ['US7000002', 101],
  ])('%s has its %i claims, with what is selected of those that refer to them', async (name, totalCount) => {
    const nodes = [1, 2].map((number) => ({ number, dependents: [{ number: number + 1, confidence: 0.9 }] }));
    expect(await ask(CLAIMS, { id: idOf(name) })).toEqual({ entity: { claims: { totalCount, nodes } } });
  });

  if (!neo4j) return;
  let sessions;
  beforeAll(() => void (sessions = jest.spyOn(Server.prototype, 'inSession')));
  afterAll(() => sessions.mockRestore());
  async function statementsOf(work) {
    sessions.mockClear();
    await work();
    return sessions.mock.calls.length;
  }

  const SHAPES = [
    () => [CLAIMS, { id: idOf('US7000001') }],
    (at) => [`query($id: ID!) { entity(id: $id) { ${PATENT} } }`, { id: entities[at % entities.length].id }],
    (at) => [
      'query($id: ID!) { document(id: $id) { name facts { label value entity { name } } } }',
      { id: documents[at % documents.length].id },
    ],
    (at) => [
      'query($least: Float!) { facts(orderBy: DOUBT, first: 3, where: { minConfidence: $least }) { nodes { id } } }',
      { least: at / 100 },
    ],
  ];

  test('requests that come together share statements, and get the answers that they would alone', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(SHAPES.length - 1), fc.nat(100)), { minLength: 8 }), async (drawn) => {
        const requests = drawn.map(([shape, at]) => SHAPES[shape](at));
        const alone = [];
        for (const request of requests)
          expect(await statementsOf(async () => alone.push(await ask(...request)))).toBe(1);
        const together = async () => expect(await Promise.all(requests.map((each) => ask(...each)))).toEqual(alone);
        expect(await statementsOf(together)).toBeLessThan(requests.length);
      }),
      { seed: 1, numRuns: 4 },
    ));

  test('a property that may be absent is not taken for a deletion', async () => {
    const { store } = api.graph;
    await ask('mutation($ids: [ID!]!) { mergeEntities(ids: $ids) { id } }', { ids: ['Norvane', 'Tessarin'].map(idOf) });
    for (const read of [() => store.spellingsOf([idOf('Harrow')]), () => store.decisionsOfKind(['merge'])])
      expect(await statementsOf(async () => expect(await read()).not.toEqual([]))).toBe(1);
  });
});
