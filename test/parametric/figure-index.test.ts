import { expect, test } from '@jest/globals';
import { Random } from '../../src/domain/random.js';
import { loadClasses } from '../../src/extract/model-file.js';
import { EVERY_ITEM, UNRANKED } from '../../src/graph/listing.js';
import { isOfKinds, kindsIn, kindsOf } from '../../src/parametric/kinds.js';
import { evaluatePart, isMatch, rankOf, selectionFor } from '../../src/parametric/part-query.js';
import { readProfiles } from '../../src/parametric/profile.js';
import { PartSearch } from '../../src/parametric/search.js';
import { Vocabulary } from '../../src/parametric/vocabulary.js';
import { criteriaOf } from '../../src/resolvers/criteria.js';
import { describeStores, sqliteStores } from '../graph/stores.js';
import { row, sheet } from '../resolvers/catalogue.js';
import { apiOver } from '../resolvers/library.js';
import { randomSearch, randomSheet } from './random-datasheets.js';

const vocabulary = new Vocabulary(loadClasses());
const nameOf = ({ part, document }) => `${part.name} ${document}`;
const lowered = ({ limit, ...others }) => ({ ...others, limit: limit?.toLowerCase() });

async function queryOf(graph, { category, parameters = [], orderBy, packages, maker, ratings, kinds = [] }) {
  const idsOf = async (name, type) => (await graph.entitiesNamed(name, type)).map(({ id }) => id);
  const declared = vocabulary.categories.get(category);
  const tests = [
    category && { label: 'category', value: category },
    maker && { refersTo: await idsOf(maker, 'Organization') },
    ratings && { label: 'voltage', magnitude: { from: 30 } },
  ];
  return {
    filter: { ratings: tests.filter(Boolean), packages: packages && (await idsOf(packages[0], 'Package')) },
    ...{ category: declared, kinds: kindsIn(declared).filter(({ name }) => kinds.includes(name)) },
    criteria: criteriaOf(vocabulary, parameters.map(lowered)),
    order: orderBy.parameter
      ? { ...lowered(orderBy), key: vocabulary.key(orderBy.parameter) }
      : { by: 'value', ...orderBy },
  };
}

/** Evaluates every part sheet by its stored facts and records, with no help from the indexes that are under test. */
async function judgeAll(store, profilesFor, query) {
  const { filter, criteria, kinds, order } = query;
  const { keys } = selectionFor(query);
  const profiles = await profilesFor([...new Set([...keys, ...(kinds.length > 0 ? ['drain_source_voltage'] : [])])]);
  const own = kinds.length > 0 && (await kindsOf(store, profiles));
  const matches = profiles.flatMap((profile) => {
    const evaluations = evaluatePart(profile, query).filter(isMatch);
    const isPackaged = !filter.packages || profile.packages.some(({ id }) => filter.packages.includes(id));
    if (evaluations.length === 0 || !isPackaged || (own && !isOfKinds(own.get(profile), kinds))) return [];
    return { name: nameOf(profile.sheet), rank: order.key ? rankOf(evaluations, criteria, order) : UNRANKED };
  });
  if (!order.key && order.descending) matches.reverse();
  return matches.sort((a, b) => Math.sign(a.rank - b.rank)).map(({ name }) => name);
}

describeStores((name, open) => {
  test('pages from the indexes equal a full scan, also after changes', async () => {
    const random = new Random(19);
    const documents = Array.from({ length: 50 }, (_, number) => randomSheet(random, number));
    const store = await open();
    const api = await apiOver(store, documents);
    const mutate = async (mutation) => expect((await api.query(`mutation { ${mutation} }`)).errors).toBeUndefined();
    const partOf = async (at) => (await store.findPartSheets({}, undefined, EVERY_ITEM)).items[at].item.part;
    const [first, second, third, fourth] = documents.filter(({ facts }) =>
      facts.some(({ label }) => label === 'category'),
    );
    await mutate(`rejectRecord(id: "${first.id}:parameters/1") { id }`);
    await mutate(
      `correctRecord(id: "${first.id}:parameters/2", columns: [{ name: "conditions", text: "VGS = 10 V" }]) { id }`,
    );
    await mutate(`rejectFact(id: "${second.id}:category:1") { id }`);
    await mutate(`correctFact(id: "${third.id}:category:1", to: { text: "diode" }) { id }`);
    await mutate(`deleteDocument(id: "${fourth.id}")`);
    const merged = [await partOf(10), await partOf(60)];
    await mutate(`mergeEntities(ids: ["${merged[0].id}", "${merged[1].id}"]) { id }`);
    const [{ name: shown }] = await store.entities([merged[0].id]);
    await mutate(`nameEntity(id: "${merged[0].id}", name: "${merged.find(({ name }) => name !== shown).name}") { id }`);
    await mutate(`dismissEntity(id: "${(await partOf(20)).id}") { id }`);

    const sheets = (await store.findPartSheets({}, undefined, EVERY_ITEM)).items.map(({ item }) => item);
    const read = new Map();
    const profilesFor = (keys) =>
      read.get(`${keys}`) ?? read.set(`${keys}`, readProfiles(store, vocabulary, sheets, { keys })).get(`${keys}`);
    let matches = 0;
    // Neo4j takes long to plan each new statement.
    const [rounds, leastMatches] = name === 'sqlite' ? [250, 100] : [6, 20];
    for (let round = 0; round < rounds; round++) {
      const asked = round === 0 ? { category: 'diode', orderBy: {} } : randomSearch(random);
      const query = await queryOf(api.graph, asked);
      const search = new PartSearch(store, vocabulary, query);
      const found = [];
      // A first page of one makes the stores walk in order, and a long one makes them sort.
      for (let page, first = 1; page?.hasMore ?? true; first *= 5) {
        page = await search.find({ first, after: page?.items.at(-1).position });
        found.push(...page.items.map(({ item }) => nameOf(item)));
      }
      const expected = await judgeAll(store, profilesFor, query);
      expect({ asked, found, count: await search.count() }).toEqual({ asked, found: expected, count: expected.length });
      matches += found.length;
    }
    expect(matches).toBeGreaterThan(leastMatches);
  });
});

const open = sqliteStores();

test('a page reads few more part sheets than it shows', async () => {
  const random = new Random(1);
  const resistance = (gate) => row('on_resistance', 'Ω', { typ: 0.1, max: random.integer(1, 999) }, `VGS = ${gate} V`);
  const store = await open();
  const { graph } = await apiOver(
    store,
    Array.from({ length: 200 }, (_, at) => sheet(`NM${at + 100}`, { category: 'mosfet' }, [10, 4.5].map(resistance))),
  );
  const atLowGate = { key: 'on_resistance', below: '200 Ω', conditions: [{ symbol: 'VGS', atMost: '4.5 V' }] };
  const orders = [
    {},
    ...[false, true].map((descending) => ({ parameter: 'on_resistance', orTypical: true, descending })),
  ];
  for (const orderBy of orders) {
    for (const parameters of [[atLowGate], [{ key: 'on_resistance', below: '900 Ω' }], []]) {
      let read = 0;
      const findPartSheets = (...query) =>
        store.findPartSheets(...query).then((page) => ((read += page.items.length), page));
      const query = await queryOf(graph, { category: 'mosfet', parameters, orderBy });
      const { items } = await new PartSearch({ ...store, findPartSheets }, vocabulary, query).find({ first: 10 });
      expect([items.length, read <= 13]).toEqual([10, true]);
    }
  }
});
