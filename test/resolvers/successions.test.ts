import { expect, test } from '@jest/globals';
import { parseAliases } from '../../src/link/parse-aliases.js';
import { copyGraph } from '../../src/transfer/copy.js';
import { describeStores, sqliteStores } from '../graph/stores.js';
import { idOf } from '../link/fixtures.js';
import { companyFixture, held, INVENTED, sheet } from './companies.js';
import { documented, names } from './library.js';

const MAKERS = [
  sheet('fairchild', 'Fairchild', ['1N4001', 'FDN340P']),
  sheet('onsemi', 'onsemi', '1N 4001'),
  sheet('motorola', 'Motorola', ['1N4001', 'MC6800']),
  held('US6000001B1', 'Fairchild Semiconductor Corporation'),
  held('US6000002B1', ['ON Semiconductor Corporation', 'Fairchild Semiconductor Corporation']),
  held('US6000003B1', 'Motorola, Inc.'),
];
const others = sqliteStores();

describeStores((_, open, neo4j) => {
  const {
    graph,
    reopen,
    start,
    ask,
    refusal,
    entity,
    id,
    predecessors,
    links,
    recording,
    record,
    undo,
    undoLatest,
    merge,
    split,
    dismiss,
    organizations,
    exported,
  } = companyFixture(open);

  test.each([
    ['in one order', MAKERS],
    ['in the other', MAKERS.toReversed()],
  ])('includePredecessors adds Fairchild to onsemi, but never Motorola, %s', async (_, documents) => {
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
    await copyGraph(graph().store, copy);
    expect(await copy.successionLinks()).toEqual(await graph().store.successionLinks());
    await reopen(copy);
    expect(await exported({ format: 'jsonl' })).toBe(before);
    expect(await links()).toEqual(['Tessarin Devices GmbH ACQUIRED_BY Norvane 2019-05']);
    expect(await organizations()).toEqual(['Norvane', 'Tessarin Devices GmbH']);
  });

  test('successions are transitive, refuse a cycle, are replaced by a later sale, and can be undone', async () => {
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

    await graph().addDocument(held('US7000005B1', 'Halvorsen Optics AS'));
    const resale = await record('Tessarin Devices', 'Halvorsen Optics', '2022');
    expect(await predecessors('Norvane Semiconductor')).toEqual([]);
    await undo(resale);
    await undo(first);
    expect(await links()).toEqual(['Tessarin Devices GmbH ACQUIRED_BY Norvane Semiconductor, Inc. 2019']);
  });

  test('a succession survives deletion, merges and splits', async () => {
    await start(INVENTED);
    await record('Quillon Power', 'Tessarin Devices', '2010');
    await record('Tessarin Devices', 'Norvane Semiconductor');
    const whole = await links();

    await graph().deleteDocument(idOf('US7000002B1'));
    expect(await links()).toEqual(['Quillon Power AB ACQUIRED_BY Norvane Semiconductor, Inc. 2019']);
    await graph().addDocument(INVENTED[1]);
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

  test('a logo that was linked to another company does not make that company a predecessor', async () => {
    await start([...MAKERS, held('US6000004B1', 'Fairchild Corporation')]);
    expect(await predecessors('onsemi')).toEqual(['Fairchild Semiconductor Corporation']);
  });

  test('a chain needs no document of the companies along it, nor of the last', async () => {
    await start([sheet('ds', 'Dallas Semiconductor', 'DS1307'), held('US5000001B1', 'Dallas Corporation')]);
    const { partSheets } = await ask(
      '{ partSheets(maker: "Analog Devices", includePredecessors: true) { nodes { part { name } } } }',
    );
    expect(partSheets.nodes).toEqual([{ part: { name: 'DS1307' } }]);
    await graph().addDocument(held('US5000002B1', 'Analog Devices, Inc.'));
    expect(await links()).toEqual(['Dallas Semiconductor ACQUIRED_BY Analog Devices, Inc. 2021-08-26']);
  });

  test('the aliases file adds a succession and switches a shipped one off, until the entry is taken out', async () => {
    await start([...INVENTED, ...MAKERS.slice(0, 2)]);
    const shipped = await links();
    expect(shipped).toEqual(['Fairchild ACQUIRED_BY onsemi 2016-09-19']);
    await reopen(
      graph().store,
      'acquired:\r\n\tFairchild Semiconductor: off\r\nRenamed:\r\n  Tessarin Devices: { to: "Norvane Semiconductor, Inc.", date: 2001 }',
    );
    expect(await links()).toEqual(['Tessarin Devices GmbH RENAMED_TO Norvane Semiconductor, Inc. 2001']);
    expect(await predecessors('onsemi')).toEqual([]);
    await reopen(graph().store, '');
    expect(await links()).toEqual(shipped);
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
