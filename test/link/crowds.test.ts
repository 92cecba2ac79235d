import { describe, expect, test } from '@jest/globals';
import { Random } from '../../src/domain/random.js';
import { relink } from '../../src/link/linker.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { EntityDecisions } from '../../src/review/entity-decisions.js';
import { describeStores, sqliteStores } from '../graph/stores.js';
import { all, patent } from './fixtures.js';

const HUB = 'Norvane Inc.';
const word = (i: number) => [...`${1000 + i * 7}`].map((digit) => 'bdfgkmprtz'[+digit] + 'aiu'[+digit % 3]).join('');
const colleague = (i: number) => `Maria ${word(i)}`;
const numbered = (i: number, fields) => patent(`US${6_000_000 + i}B1`, fields);
const range = (from: number, to: number) => Array.from({ length: to - from }, (_, i) => from + i);
const personIn = async ({ store }, { id }) =>
  (await store.factsOf([id]))[0].find(({ entity }) => entity?.type === 'Person').entity.id;

/** Adds up the spellings that a graph's transactions read. */
function counted(store) {
  const count = { rows: 0 };
  const counting = (lookup) => async (keys) => {
    const found = await lookup(keys);
    count.rows += found.length;
    return found;
  };
  const write = (work) =>
    store.write((own) =>
      work({ ...own, spellingsInBlocks: counting(own.spellingsInBlocks), spellingsOf: counting(own.spellingsOf) }),
    );
  return { count, store: new Proxy(store, { get: (_, name) => (name === 'write' ? write : store[name]) }) };
}

const SHAPES = {
  'one Wei Wang at one company': (i) => ({ applicant: HUB, inventor: ['Wei Wang', colleague(i)] }),
  'Wei Wang at many companies': (i) => ({
    applicant: `${word(i >> 1)} Inc.`,
    inventor: ['Wei Wang', colleague((i + 1) >> 1)],
  }),
  'many Wangs at one company': (i) => ({ applicant: HUB, inventor: i % 9 ? `X${word(i)} Wang` : 'Wei Wang' }),
  'two forms of one name': (i) => ({ applicant: HUB, inventor: [i % 2 ? 'M. Okafor' : 'Maren Okafor', colleague(i)] }),
  'companies with one first word': (i) => ({ applicant: `Norvane ${word(i)} GmbH` }),
};

describeStores((_, open) => {
  test.each(Object.entries(SHAPES))(
    '%s: adding a document reads no more spellings in a large graph',
    async (_, fields) => {
      const { count, store } = counted(await open());
      const graph = await KnowledgeGraph.open(store);
      const add = (numbers: number[]) => graph.addDocuments(numbers.map((i) => numbered(i, fields(i))));
      await add(range(0, 80));
      count.rows = 0;
      for (const i of range(80, 84)) await add([i]);
      expect(count.rows / 4).toBeLessThan(20);
    },
  );
});

describe('a crowd of namesakes', () => {
  const open = sqliteStores();
  const clustersOf = ({ store }) => all(store.allClusters());
  const NAMES = [
    ['Wei Wang'],
    ['Wei Wang', 'Wei Wang', 'WANG, Wei', 'W. Wang', 'Wei A. Wang', 'Wei B. Wang'],
    ['Maren Okafor', 'Maren T. Okafor', 'M. Okafor', 'M. K. Okafor'],
  ];
  function documentsOf(random: Random, names: string[]) {
    const companies = random.pick([0, 2, 12]);
    return range(0, 30).map((i) =>
      numbered(i, {
        applicant: `${word(random.integer(0, companies))} Inc.`,
        inventor: [random.pick(names), colleague(random.integer(0, 14))],
      }),
    );
  }

  test.each(range(0, 3))('is linked the same way incrementally as all at once (seed %i)', async (seed) => {
    const random = new Random(seed * 7919 + 1);
    const [graph, reference] = [await KnowledgeGraph.open(await open()), await KnowledgeGraph.open(await open())];
    const [waiting, stored] = [documentsOf(random, NAMES[seed % NAMES.length]!), []];
    while (waiting.length > 0) {
      const batch = waiting.splice(0, random.pick([1, 1, 4]));
      await graph.addDocuments(batch);
      stored.push(...batch);
      if (random.chance(0.3)) await graph.deleteDocument(stored.splice(random.integer(0, stored.length - 1), 1)[0].id);
    }
    await reference.addDocuments(stored);
    expect(await clustersOf(graph)).toEqual(await clustersOf(reference));
    const suggested = async ({ store }) => (await store.findSuggestions({}, { first: 500 })).items;
    expect(await suggested(graph)).toEqual(await suggested(reference));
  });

  test('stays split, gets suggestions on both sides, and equals a full clustering', async () => {
    const { count, store } = counted(await open());
    const graph = await KnowledgeGraph.open(store);
    const wang = (i: number, name = 'Wei Wang') => numbered(i, { applicant: HUB, inventor: [name, colleague(i)] });
    await graph.addDocuments(range(0, 20).map((i) => wang(i)));
    await new EntityDecisions(graph).split(await personIn(graph, wang(7)), { documents: [wang(7).id] });
    await graph.addDocuments(range(20, 60).map((i) => wang(i)));
    count.rows = 0;
    await graph.addDocuments([wang(60)]);
    expect(count.rows).toBeLessThan(20);
    await graph.addDocuments([wang(70, 'W. Wang')]);
    const [left, stayed, initial] = await Promise.all([7, 8, 70].map((i) => personIn(graph, wang(i))));
    expect(left).not.toBe(stayed);
    const { items } = await graph.store.findSuggestions({ entities: [initial] }, { first: 9 });
    const suggested = items.flatMap(({ item }) => item.entities.map(({ id }) => id));
    expect(suggested).toEqual(expect.arrayContaining([left, stayed]));

    const before = await clustersOf(graph);
    await graph.store.write(async (own) => relink(own, graph.aliases, await own.spellingsOf([left, stayed])));
    expect(await clustersOf(graph)).toEqual(before);
  });

  test('is not affected by an unrelated namesake who was dismissed', async () => {
    const graph = await KnowledgeGraph.open(await open());
    const smith = (i: number, applicant: string, inventor: string) => numbered(i, { applicant, inventor });
    const first = smith(0, HUB, 'John Smith');
    await graph.addDocuments([first]);
    await new EntityDecisions(graph).dismiss(await personIn(graph, first));
    const others = [smith(1, 'Quillon AG', 'John Smith'), smith(2, 'Quillon AG', 'John A. Smith')];
    const near = numbered(3, { applicant: HUB, inventor: ['Smith, John', colleague(3)] });
    await graph.addDocuments([...others, near]);
    expect(await personIn(graph, others[0])).toBe(await personIn(graph, others[1]));
    const dismissed = (await clustersOf(graph)).filter(({ entity }) => entity.dismissed);
    expect(dismissed.map(({ spellings }) => spellings.length)).toEqual([2]);
  });

  test('loses a small piece that only a deleted document connected, without reading the rest', async () => {
    const { count, store } = counted(await open());
    const [graph, reference] = [await KnowledgeGraph.open(store), await KnowledgeGraph.open(await open())];
    const kept = range(0, 100).map((i) =>
      numbered(i, { applicant: i < 94 ? HUB : 'Quillon AG', inventor: ['Wei Wang', colleague(i)] }),
    );
    const bridge = numbered(100, { applicant: [HUB, 'Quillon AG'], inventor: 'Wei Wang' });
    await graph.addDocuments([...kept, bridge]);
    expect(await personIn(graph, kept[0])).toBe(await personIn(graph, kept[99]));
    count.rows = 0;
    await graph.deleteDocument(bridge.id);
    expect(count.rows).toBeLessThan(50);
    await reference.addDocuments(kept);
    expect(await clustersOf(graph)).toEqual(await clustersOf(reference));
  });

  test('loses a member without reading the rest', async () => {
    const { count, store } = counted(await open());
    const graph = await KnowledgeGraph.open(store);
    const documents = range(0, 80).map((i) => numbered(i, SHAPES['one Wei Wang at one company'](i)));
    await graph.addDocuments(documents);
    count.rows = 0;
    await graph.deleteDocument(documents[70]!.id);
    expect(count.rows).toBeLessThan(20);
  });
});
