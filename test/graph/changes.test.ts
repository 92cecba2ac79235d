import { expect, test } from '@jest/globals';
import type { Cluster } from '../../src/domain/entity.js';
import { Random } from '../../src/domain/random.js';
import type { GraphStore } from '../../src/graph/graph-store.js';
import {
  cluster,
  clusters,
  documents,
  drained,
  entity,
  everything,
  filled,
  itemsOf,
  spelling,
  SPELLING_IDS,
} from './fixture.js';
import { describeStores, sqliteStores } from './stores.js';

const regroup = (store: GraphStore, ...groups: Cluster[]) => store.write((transaction) => transaction.regroup(groups));
const remove = (store: GraphStore, id: string) => store.write((transaction) => transaction.removeDocument(id));

/** Some of the fixture's spellings, cut at random into entities of one type. */
function randomClusters(random: Random, ids: string[]): Cluster[] {
  const groups = new Map<string, string[]>();
  for (const id of random.shuffled(ids)) {
    const key = `${spelling(id).type} ${random.integer(0, 2)}`;
    groups.set(key, [...(groups.get(key) ?? []), id]);
  }
  return [...groups.values()].map((members) => cluster(...members));
}

describeStores((_, open) => {
  const openReference = sqliteStores();

  test('writing a document again changes nothing', async () => {
    const store = await filled(await open());
    const before = await everything(store);
    expect(before.counts).toEqual([7, 18, 49]);
    await filled(store);
    await store.write((transaction) =>
      transaction.addDocuments([...documents(), { ...documents()[0]!, name: 'other.pdf' }]),
    );
    expect(await everything(store)).toEqual(before);
  });

  test('a transaction that fails leaves nothing, and is not seen while it is open', async () => {
    const store = await open();
    const empty = await everything(store);
    const failing = store.write(async (transaction) => {
      await transaction.regroup(clusters());
      await transaction.addDocuments(documents());
      expect(await transaction.documentStates(['p1'])).toHaveLength(1);
      expect(await store.documents(['p1'])).toEqual([null]);
      throw new Error('given up');
    });
    await expect(failing).rejects.toThrow('given up');
    await expect(store.write((transaction) => transaction.addDocuments(documents()))).rejects.toThrow('in no entity');
    const [note] = documents().slice(-1);
    const twice = [cluster('ann'), { ...cluster('bob'), entity: entity('ann') }];
    const refused = store.write((transaction) =>
      transaction.regroup(twice).then(() => transaction.addDocuments([note!])),
    );
    await expect(refused).rejects.toThrow(/UNIQUE|already exists/);
    expect(await everything(store)).toEqual(empty);
  });

  test('an id keeps resolving through merges, and after its own spelling has gone', async () => {
    const store = await filled(await open());
    await regroup(store, cluster('bolt', 'bolt2'));
    await regroup(store, cluster('acme2', 'acme', 'bolt', 'bolt2'));
    await remove(store, 's2');
    expect(await store.spellings(['bolt2'])).toEqual([]);
    expect(await store.entities(['bolt2', 'bolt', 'acme'])).toEqual(Array(3).fill(entity('acme2')));
    await regroup(store, cluster('acme', 'acme2'), cluster('bolt'));
    expect(await store.entities(['bolt', 'acme2'])).toEqual([entity('bolt'), entity('acme')]);
  });

  test('deleting a document removes all that only it supported, and keeps decisions', async () => {
    const store = await filled(await open());
    const decision = { id: 'x', kind: 'split' as const, sides: [['ann'], ['bob']], decidedAt: '2020-01-01T00:00:00Z' };
    await store.write(async (transaction) => {
      await transaction.putDecisions([{ ...decision, id: 'undone' }, decision, decision]);
      await transaction.removeDecision('undone');
      await transaction.putSuggestions([{ first: 'ann', second: 'bob', score: 0.5, reasons: [] }]);
    });
    await regroup(store, cluster('bolt', 'bolt2'));
    const left = await remove(store, 's3');
    expect(left!.map(({ id, documents }) => [id, documents])).toEqual([
      ['acme2', 1],
      ['d1', 2],
      ['sot', 1],
    ]);
    const [made] = await store.relationsOf(['d1'], 'MAKES', 'in', { first: 1 });
    expect(itemsOf(made!)).toMatchObject([{ confidence: 0.9, evidence: [{ document: 's1' }] }]);
    expect(await remove(store, 's3')).toBeUndefined();

    for (const { id } of documents()) await remove(store, id);
    expect(await everything(store)).toEqual({ ...(await everything(await openReference())), decisions: [decision] });
    expect(await drained(store.allRedirects())).toEqual([]);
  });

  test('a spelling joins an entity without listing the others; an anchor attaches no document to it', async () => {
    const store = await filled(await open());
    const anchor = { ...spelling('bob'), id: 'bob2', context: ['o:bolt'] };
    const note = { ...documents().at(-1)!, id: 'n2', mentions: [{ spelling: 'bob2', facts: [] }] };
    await store.write(async (transaction) => {
      await transaction.addSpellings([{ ...anchor, entity: 'bob' }]);
      await transaction.addDocuments([note]);
    });
    expect(await store.spellings(['bob2'])).toEqual([{ ...anchor, entity: 'bob', documents: 1 }]);
    expect([await store.mentionedIn(['n2']), await store.countDocuments({ entity: 'bob' })]).toEqual([[[]], 1]);
  });

  test('a spelling gets new blocking keys, and an entity absorbs another without listing its own spellings', async () => {
    const store = await filled(await open());
    const [bob, other] = [
      { ...spelling('bob'), blocks: ['kept', 'left'] },
      { ...spelling('bob'), id: 'bob2' },
    ];
    const [host] = clusters().filter(({ entity }) => entity.type === 'Person' && entity.id !== 'bob');
    await store.write(async (transaction) => {
      await transaction.setBlockingKeys([bob]);
      await transaction.setBlockingKeys([{ ...bob, blocks: ['kept', 'new'] }]);
      await transaction.addSpellings([{ ...other, entity: 'bob' }]);
      await transaction.regroup([{ entity: entity('bob'), spellings: [bob, ...host!.spellings], isPartial: true }]);
    });
    const found = await Promise.all(['kept', 'left', 'new'].map((block) => store.spellingsInBlocks([block])));
    expect(found).toMatchObject([[{ id: 'bob', blocks: ['kept', 'new'] }], [], [{ id: 'bob' }]]);
    expect(await store.spellingsOf(['bob'])).toHaveLength(2 + host!.spellings.length);
    expect(await store.entities([host!.entity.id])).toEqual([entity('bob')]);
  });

  test('a revision replaces facts and links, and leaves the pages', async () => {
    const store = await filled(await open());
    const [graphs, review] = [documents(), { class: 'datasheet', rulings: [], extracted: [] }];
    const { pages, id, name } = graphs[2]!;
    const revised = { ...graphs[5]!, pages, id, name, review };
    const left = await store.write((transaction) => transaction.reviseDocument(revised));
    const gone = left.filter(({ documents }) => documents === 0).map(({ id }) => id);
    expect(gone).toEqual(['b08', 'bob', 'bolt', 'us3', 'us4']);

    const kept = clusters().filter(({ entity }) => !gone.includes(entity.id));
    expect(await everything(store)).toEqual(
      await everything(await filled(await openReference(), kept, graphs.with(2, revised))),
    );
    expect(await store.documentStates(['p3', 'none'])).toMatchObject([{ id, review }]);
    expect(itemsOf(await store.findDocuments({ reviewed: true }, { first: 9 }))).toMatchObject([
      { id, class: 'datasheet' },
    ]);
    expect(await store.countDocuments({ reviewed: true })).toBe(1);
  });

  test('odd characters and long values are kept', async () => {
    const store = await open();
    const odd = 'nul\0 half\ud800 emoji😀 ' + 'long '.repeat(4000);
    const [note] = documents().slice(-1);
    const fact = { ...documents()[0]!.facts[1]!, value: odd, text: odd };
    const graph = { ...note!, name: 'a"b\\c\n😀.pdf', facts: [fact], pages: [{ ...note!.pages[0]!, text: odd }] };
    await store.write((transaction) => transaction.addDocuments([graph]));
    expect(await drained(store.allDocuments())).toEqual([graph]);
    expect(await store.countDocuments({ facts: [{ label: fact.label, value: odd }] })).toBe(1);
    expect(await store.countHits({ text: 'half emoji', kinds: ['page', 'value'] })).toBe(2);
  });

  test('after any run of merges, splits and deletions it answers like a newly filled embedded store', async () => {
    const random = new Random(7);
    const store = await filled(await open(), randomClusters(random, SPELLING_IDS));
    for (let round = 0; round < 5; round++) {
      const absent = random.shuffled(documents()).slice(0, 2);
      for (const { id } of absent) await remove(store, id);
      const present = documents().filter(({ id }) => id !== absent[1]!.id);
      const groups = randomClusters(random, [
        ...new Set(present.flatMap(({ mentions }) => mentions.map(({ spelling }) => spelling))),
      ]);
      await store.write((transaction) =>
        transaction.regroup(groups).then(() => transaction.addDocuments([absent[0]!])),
      );
      expect(await everything(store)).toEqual(
        await everything(await filled(await openReference(), groups, random.shuffled(present))),
      );
      await filled(store, randomClusters(random, SPELLING_IDS), [absent[1]!]);
    }
  });

  test('writers on separate connections take turns', async () => {
    const stores = [await open(), await open({ again: true }), await open({ again: true })];
    const {
      entity: ann,
      spellings: [name],
    } = cluster('ann');
    const [note] = documents().slice(-1);
    const writes = Array.from({ length: 18 }, (_, index) =>
      stores[index % 3]!.write(async (transaction) => {
        const known = await transaction.spellingsOf(['ann']);
        const id = `ann${known.length}`;
        await transaction.regroup([{ entity: ann, spellings: [...known, { ...name!, id }] }]);
        await transaction.addDocuments([
          { ...note!, id: `n${index}`, mentions: [{ spelling: id, facts: [], describes: true }] },
        ]);
      }),
    );
    await Promise.all(writes);
    expect((await stores[0]!.spellingsOf(['ann'])).map(({ documents }) => documents)).toEqual(Array(18).fill(1));
    expect([await stores[1]!.countDocuments({}), await stores[2]!.countDocuments({ entity: 'ann' })]).toEqual([18, 18]);
  });
});
