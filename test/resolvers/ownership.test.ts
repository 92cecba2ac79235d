import { afterAll, expect, test } from '@jest/globals';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadClasses } from '../../src/extract/model-file.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { parseAliases } from '../../src/link/parse-aliases.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { Api } from '../../src/server/api.js';
import { copyGraph } from '../../src/transfer/copy.js';
import { exportGraph } from '../../src/transfer/export/export-graph.js';
import { describeStores, sqliteStores } from '../graph/stores.js';
import { datasheet, idOf, patent } from '../link/fixtures.js';
import { documented, names } from './library.js';

const sheet = (name, manufacturer, model) => datasheet(name, { manufacturer, model }, 'rectifier');
const held = (number, applicant, more = {}) => patent(number, { applicant, ...more }, 'rectifier');

const MAKERS = [
  sheet('fairchild', 'Fairchild', ['1N4001', 'FDN340P']),
  sheet('onsemi', 'onsemi', '1N 4001'),
  sheet('motorola', 'Motorola', ['1N4001', 'MC6800']),
  held('US6000001B1', 'Fairchild Semiconductor Corporation'),
  held('US6000002B1', ['ON Semiconductor Corporation', 'Fairchild Semiconductor Corporation']),
  held('US6000003B1', 'Motorola, Inc.'),
];
const INVENTED = [
  held('US7000001B1', 'Norvane Semiconductor, Inc.'),
  held('US7000002B1', 'Tessarin Devices GmbH', { inventor: 'Ilse Brandstetter' }),
  held('US7000003B1', 'Quillon Power AB'),
  held('US7000004B1', 'Quillon Power AB'),
];

const folder = mkdtempSync(join(tmpdir(), 'factloom-ownership-'));
afterAll(() => rmSync(folder, { recursive: true }));
const classes = loadClasses();
const others = sqliteStores();

describeStores((_, open, neo4j) => {
  let api, graph, files;
  async function reopen(store, aliases?: string) {
    if (aliases !== undefined) await files.write('aliases.yaml', aliases);
    graph = await KnowledgeGraph.open(store, files);
    api = new Api(graph, () => classes);
  }
  async function start(documents, aliases?: string) {
    files = new FolderStore(mkdtempSync(join(folder, 'data-')));
    await reopen(await open(), aliases);
    for (const document of documents) await graph.addDocument(document);
  }
  async function ask(query, variables?) {
    const answer = await api.query(query, variables);
    expect(answer.errors).toBeUndefined();
    return answer.data;
  }
  const refusal = async (query, variables?) => (await api.query(query, variables)).errors?.[0];
  const entity = async (name, fields = 'id name') => (await ask(`{ entity(name: "${name}") { ${fields} } }`)).entity;
  const id = async (name) => (await entity(name)).id;
  const company = (name, fields) => entity(name, `... on Organization { ${fields} }`);
  const predecessors = async (name) => names((await company(name, 'predecessors { nodes { name } }')).predecessors);
  const links = async () =>
    (await graph.store.successionLinks())
      .map(({ from, type, to, date }) => `${from.name} ${type} ${to.name} ${date}`)
      .sort();
  const recording = (predecessor, successor, date = '2019', kind = 'ACQUIRED') =>
    `mutation { recordSuccession(predecessor: "${predecessor}", kind: ${kind}, successor: "${successor}", date: "${date}") { id } }`;
  const record = async (...given: Parameters<typeof recording>) => (await ask(recording(...given))).recordSuccession.id;
  const undo = (decision) => ask(documented('Undo', 'linking'), { id: decision });
  const undoLatest = async (of) =>
    undo((await ask(`{ entity(id: "${of}") { decisions { nodes { id } } } }`)).entity.decisions.nodes[0].id);
  const merge = async (...all) =>
    (await ask(documented('Merge', 'linking'), { ids: await Promise.all(all.map(id)) })).mergeEntities;
  const split = async (name, spelling) =>
    (
      await ask(`mutation { splitEntity(id: "${await id(name)}", spellings: ["${spelling}"]) {
        separated { name } remaining { name } } }`)
    ).splitEntity;
  const naming = (of, name) => `mutation { nameEntity(id: "${of}", name: "${name}") { name } }`;
  const dismiss = (of) => ask(`mutation { dismissEntity(id: "${of}") { dismissed } }`);
  const organizations = async () => names((await ask('{ entities(type: Organization) { nodes { name } } }')).entities);
  const exported = async (options) => {
    let text = '';
    for await (const piece of exportGraph(graph.store, options)) text += piece;
    return text;
  };

  test.each([
    ['in one order', MAKERS],
    ['in the other', MAKERS.toReversed()],
  ])('onsemi takes in Fairchild on request, and never Motorola, %s', async (_, documents) => {
    await start(documents);
    const counts = (include) =>
      ask(`{
        entity(name: "onsemi") { ... on Organization {
          patents(includePredecessors: ${include}) { totalCount }
          parts(includePredecessors: ${include}) { totalCount }
          documents(includePredecessors: ${include}) { totalCount } } }
        documents(entity: "onsemi", class: "patent", onePerPatent: true, includePredecessors: ${include}) { nodes { name } }
        facts(where: { refersTo: "onsemi", includePredecessors: ${include} }) { totalCount }
        partSheets(maker: "onsemi", includePredecessors: ${include}) { totalCount }
        patentCounts(holder: "onsemi", includePredecessors: ${include}) { nodes { count } }
        search(text: "rectifier", entity: "onsemi", includePredecessors: ${include}) { totalCount }
      }`).then(({ entity, documents, patentCounts, ...rest }) => ({
        ...Object.fromEntries(Object.entries({ ...entity, ...rest }).map(([key, list]) => [key, list.totalCount])),
        listed: names(documents),
        counted: patentCounts.nodes[0].count,
      }));
    expect(await counts(false)).toEqual({
      ...{ patents: 1, parts: 1, documents: 2, facts: 2, partSheets: 1, search: 2 },
      ...{ listed: ['US6000002B1'], counted: 1 },
    });
    expect(await counts(true)).toEqual({
      ...{ patents: 2, parts: 2, documents: 4, facts: 5, partSheets: 3, search: 4 },
      ...{ listed: ['US6000001B1', 'US6000002B1'], counted: 2 },
    });
    expect((await entity('1N4001', '... on Part { makers { totalCount } }')).makers.totalCount).toBe(3);
  });

  test('a succession is a relation, in paths, exports and copies', async () => {
    await start(INVENTED);
    await record('Tessarin Devices', 'Norvane Semiconductor', '2019-05');
    const { path } = await ask(
      '{ path(from: "US7000002", to: "US7000001") { nodes { steps { type date evidence { confidence } } } } }',
    );
    expect(path.nodes[0].steps[1]).toEqual({ type: 'ACQUIRED_BY', date: '2019-05', evidence: [] });
    const { relations } = await entity(
      'Norvane Semiconductor',
      'relations(type: ACQUIRED_BY, direction: IN) { totalCount nodes { from { name } } }',
    );
    expect(relations).toEqual({ totalCount: 1, nodes: [{ from: { name: 'Tessarin Devices GmbH' } }] });
    if (neo4j) {
      expect(
        await neo4j.cypher('MATCH (a:Organization)-[r:ACQUIRED_BY]->() RETURN a.name AS name, r.date AS date'),
      ).toEqual([{ name: 'Tessarin Devices GmbH', date: '2019-05' }]);
    }
    expect(await exported({ format: 'csv', only: 'relation' })).toMatch(
      /Tessarin Devices GmbH,ACQUIRED_BY,.*,2019-05,/,
    );
    expect(await exported({ format: 'csv', only: 'decision' })).toMatch(/,acquired,.*,2019-05/);
    expect(await exported({ format: 'graphml' })).toMatch(/ACQUIRED_BY.*edge_date">2019-05/);
    expect(await exported({ format: 'turtle' })).toMatch(/:acquiredBy[^]*:since "2019-05"/);

    await ask(documented('Name', 'linking'), { id: await id('Norvane Semiconductor') });
    await dismiss(await id('Quillon Power'));
    const [before, copy] = [await exported({ format: 'jsonl' }), await others()];
    await copyGraph(graph.store, copy);
    expect(await copy.successionLinks()).toEqual(await graph.store.successionLinks());
    await reopen(copy);
    expect(await exported({ format: 'jsonl' })).toBe(before);
    expect(await links()).toEqual(['Tessarin Devices GmbH ACQUIRED_BY Norvane 2019-05']);
    expect(await organizations()).toEqual(['Norvane', 'Tessarin Devices GmbH']);
  });

  test('successions are transitive, refuse a cycle, give way to a later sale, and can be undone', async () => {
    await start(INVENTED);
    const first = await record('Quillon Power', 'Tessarin Devices', '2010', 'RENAMED');
    const second = await record('Tessarin Devices', 'Norvane Semiconductor');
    expect(await record('Tessarin Devices', 'Norvane Semiconductor')).toBe(second);
    expect(await predecessors('Norvane Semiconductor')).toEqual(['Quillon Power AB', 'Tessarin Devices GmbH']);

    const { extensions } = await refusal(recording('Norvane Semiconductor', 'Quillon Power'));
    expect(extensions.code).toBe('CONFLICT');
    expect(extensions.present.decisions.map((each) => each.id).sort()).toEqual([first, second].sort());
    expect((await refusal(recording('Quillon Power', 'Quillon Power AB'))).extensions.code).toBe('BAD_INPUT');
    expect((await refusal(recording('Quillon Power', 'Norvane Semiconductor', '2019-02-30'))).message).toMatch(
      /no date/,
    );

    await graph.addDocument(held('US7000005B1', 'Halvorsen Optics AS'));
    const resale = await record('Tessarin Devices', 'Halvorsen Optics', '2022');
    expect(await predecessors('Norvane Semiconductor')).toEqual([]);
    await undo(resale);
    await undo(first);
    expect(await links()).toEqual(['Tessarin Devices GmbH ACQUIRED_BY Norvane Semiconductor, Inc. 2019']);
  });

  test('a succession holds through deletion, merges and splits', async () => {
    await start(INVENTED);
    await record('Quillon Power', 'Tessarin Devices', '2010');
    await record('Tessarin Devices', 'Norvane Semiconductor');
    const whole = await links();

    await graph.deleteDocument(idOf('US7000002B1'));
    expect(await links()).toEqual(['Quillon Power AB ACQUIRED_BY Norvane Semiconductor, Inc. 2019']);
    await graph.addDocument(INVENTED[1]);
    expect(await links()).toEqual(whole);

    const merged = await merge('Quillon Power', 'Norvane Semiconductor');
    expect(await links()).toEqual(['Tessarin Devices GmbH ACQUIRED_BY Quillon Power AB 2019']);
    await undoLatest(merged.id);
    expect(await links()).toEqual(whole);
  });

  test('a company that was split from an acquired one is not acquired', async () => {
    await start([...INVENTED, sheet('logo', 'Tessarin', 'TD1')]);
    await record('Tessarin Devices', 'Norvane Semiconductor');
    await split('Tessarin Devices', 'Tessarin');
    expect(await predecessors('Norvane Semiconductor')).toEqual(['Tessarin Devices GmbH']);
  });

  test('a logo that was linked to another company does not hand that one over', async () => {
    await start([...MAKERS, held('US6000004B1', 'Fairchild Corporation')]);
    expect(await predecessors('onsemi')).toEqual(['Fairchild Semiconductor Corporation']);
  });

  test('a chain needs no document of the companies along it, nor of the last', async () => {
    await start([sheet('ds', 'Dallas Semiconductor', 'DS1307'), held('US5000001B1', 'Dallas Corporation')]);
    const { partSheets } = await ask(
      '{ partSheets(maker: "Analog Devices", includePredecessors: true) { nodes { part { name } } } }',
    );
    expect(partSheets.nodes).toEqual([{ part: { name: 'DS1307' } }]);
    await graph.addDocument(held('US5000002B1', 'Analog Devices, Inc.'));
    expect(await links()).toEqual(['Dallas Semiconductor ACQUIRED_BY Analog Devices, Inc. 2021-08-26']);
  });

  test('the aliases file adds a succession and switches a shipped one off, until the entry is taken out', async () => {
    await start([...INVENTED, ...MAKERS.slice(0, 2)]);
    const shipped = await links();
    expect(shipped).toEqual(['Fairchild ACQUIRED_BY onsemi 2016-09-19']);
    await reopen(
      graph.store,
      'acquired:\r\n\tFairchild Semiconductor: off\r\nRenamed:\r\n  Tessarin Devices: { to: "Norvane Semiconductor, Inc.", date: 2001 }',
    );
    expect(await links()).toEqual(['Tessarin Devices GmbH RENAMED_TO Norvane Semiconductor, Inc. 2001']);
    expect(await predecessors('onsemi')).toEqual([]);
    await reopen(graph.store, '');
    expect(await links()).toEqual(shipped);
  });

  test('a merge keeps the name with the most documents', async () => {
    await start(INVENTED);
    expect((await merge('Norvane Semiconductor', 'Quillon Power')).name).toBe('Quillon Power AB');
    for (const number of ['US7000003B1', 'US7000004B1']) await graph.deleteDocument(idOf(number));
    expect(await organizations()).toContain('Norvane Semiconductor, Inc.');
  });

  test('a display name is found, and holds through a merge, a split and the loss of every spelling that had it', async () => {
    await start([...INVENTED, sheet('logo', 'Norvane', 'NR1')]);
    const norvane = await id('Norvane Semiconductor');
    expect((await ask(naming(norvane, '  Acme  West '))).nameEntity.name).toBe('Acme West');
    expect(await id('acme west')).toBe(norvane);
    expect((await refusal(naming(norvane, 'Quillon Power'))).extensions.code).toBe('CONFLICT');
    expect((await refusal(naming(norvane, '--'))).extensions.code).toBe('BAD_INPUT');
    expect((await refusal(naming(await id('NR1'), 'NR2'))).message).toMatch(/own spellings: "NR1"/);

    expect((await merge('Acme West', 'Tessarin Devices')).name).toBe('Acme West');
    await undoLatest(norvane);
    expect(await split('Acme West', 'Norvane')).toEqual({
      separated: { name: 'Norvane' },
      remaining: { name: 'Acme West' },
    });
    await undoLatest(norvane);

    await graph.addDocument(held('US7000009B1', 'NORVANE SEMICONDUCTOR INC'));
    for (const name of ['US7000001B1', 'logo']) await graph.deleteDocument(idOf(name));
    expect((await entity('Norvane Semiconductor')).name).toBe('Acme West');
    await graph.deleteDocument(idOf('US7000009B1'));
    await graph.addDocument(INVENTED[0]);
    expect((await entity('Norvane Semiconductor')).name).toBe('Acme West');
    await undoLatest(await id('Acme West'));
    expect((await entity('Norvane Semiconductor')).name).toBe('Norvane Semiconductor, Inc.');
  });

  test('search and offers know a display name for as long as it holds, and no junk', async () => {
    await start(INVENTED);
    const found = async (text) =>
      (await ask(`{ search(text: "${text}", kinds: [NAME]) { nodes { snippet { text } } } }`)).search.nodes.map(
        ({ snippet }) => snippet.text,
      );
    const offer = async (name) => (await refusal(`{ entity(name: "${name}") { name } }`))?.message;
    const norvane = await id('Norvane Semiconductor');
    await ask(naming(norvane, 'Westerly Devices'));
    expect(await found('westerly')).toEqual(['Westerly Devices']);
    expect(await found('Westerley')).toEqual(['Westerly Devices']);
    expect(await found('norvane')).toEqual(['Norvane Semiconductor, Inc.']);
    expect(await offer('Westerley Devices')).toMatch(/Did you mean Organization "Westerly Devices"/);

    await dismiss(await id('Quillon Power'));
    expect([await found('quillon'), await found('Quilon'), await offer('Quilon Power')]).toEqual([[], [], undefined]);

    const [own, copy] = [graph.store, await others()];
    await copyGraph(own, copy);
    await reopen(copy);
    expect(await found('westerly')).toEqual(['Westerly Devices']);
    await reopen(own);
    await undoLatest(norvane);
    expect([await found('westerly'), await found('norvane')]).toEqual([[], ['Norvane Semiconductor, Inc.']]);
  });

  test('all three decisions follow a mention that is read anew', async () => {
    await start(INVENTED);
    await record('Tessarin Devices', 'Norvane Semiconductor');
    await ask(naming(await id('Ilse Brandstetter'), 'Dr. Ilse Brandstetter'));
    await dismiss(await id('Quillon Power'));
    const shouted = (fact) =>
      ['applicant', 'inventor'].includes(fact.label) ? { ...fact, value: fact.value.toUpperCase() } : fact;
    await graph.reviseDocuments(
      INVENTED.map((each) => each.id),
      (state) => ({ class: state.class, facts: state.facts.map(shouted) }),
    );
    expect(await links()).toEqual(['TESSARIN DEVICES GMBH ACQUIRED_BY NORVANE SEMICONDUCTOR, INC. 2019']);
    expect((await entity('Ilse Brandstetter')).name).toBe('Dr. Ilse Brandstetter');
    expect(await organizations()).toEqual(['NORVANE SEMICONDUCTOR, INC.', 'TESSARIN DEVICES GMBH']);
  });

  test('junk leaves every list, stays out when it is read again, and comes back whole', async () => {
    const junk = sheet('scrap', 'Tessarin', 'TD1');
    await start([junk, held('US7000006B1', 'Tessarin Motors AB')]);
    const view = () =>
      ask(`{
        entities(type: Organization) { totalCount } all: entities { totalCount }
        suggestions { totalCount } dismissedEntities { nodes { name dismissed documents { totalCount } } }
        search(text: "Tessarin", kinds: [NAME]) { totalCount }
        partSheets { nodes { maker { name } part { makers { totalCount } } } }
      }`);
    const [before, whole] = [await view(), await exported({ format: 'jsonl' })];
    expect(before).toMatchObject({
      entities: { totalCount: 2 },
      suggestions: { totalCount: 1 },
      search: { totalCount: 2 },
    });
    const scrap = await id('\\"Tessarin\\"');
    expect(await dismiss(scrap)).toEqual({ dismissEntity: { dismissed: true } });
    const hidden = {
      ...{ entities: { totalCount: 1 }, all: { totalCount: before.all.totalCount - 1 } },
      ...{ suggestions: { totalCount: 0 }, search: { totalCount: 1 } },
      dismissedEntities: { nodes: [{ name: 'Tessarin', dismissed: true, documents: { totalCount: 1 } }] },
      partSheets: { nodes: [{ maker: null, part: { makers: { totalCount: 0 } } }] },
    };
    expect(await view()).toEqual(hidden);
    expect(await exported({ format: 'jsonl' })).not.toContain(scrap);
    const ids = [scrap, await id('Tessarin Motors')];
    expect((await refusal(documented('Merge', 'linking'), { ids })).message).toMatch(/dismissed "Tessarin"/);

    await graph.deleteDocument(junk.id);
    await graph.addDocument(junk);
    expect(await view()).toEqual(hidden);
    // The rules would join this company to the scrap.
    await graph.addDocument(INVENTED[1]);
    expect(await organizations()).toEqual(['Tessarin Devices GmbH', 'Tessarin Motors AB']);
    await graph.deleteDocument(INVENTED[1].id);

    await undoLatest(scrap);
    expect([await view(), await exported({ format: 'jsonl' })]).toEqual([before, whole]);
  });
});

test.each([
  ['Acquired:\n  Norvane: { by: Tessarin }', /needs a date/],
  ['Acquired:\n  Norvane: { by: Tessarin, date: 19.09.2016 }', /needs a date/],
  ['Acquired:\n  Norvane: { by: Tessarin, Inc., date: 2016 }', /quote a name that has a comma/],
  ['Renamed:\n  Norvane: Tessarin', /Company: { to: Other company/],
  ['Acquired:\n  Fairchald: off', /no shipped case/],
  [
    'Acquired:\n  onsemi: { by: Fairchild Semiconductor Corp., date: 2020 }',
    /"onsemi", a company would succeed itself/,
  ],
  [
    'Acquired:\n  Norvane: { by: Tessarin, date: 2016 }\nRenamed:\n  Tessarin: { to: NORVANE, date: 2017 }',
    /succeed itself/,
  ],
])('the aliases file is refused for %j', (yaml, message) => {
  expect(() => parseAliases(yaml, 'aliases.yaml')).toThrow(message);
});
