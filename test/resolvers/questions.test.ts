import { beforeAll, expect, test } from '@jest/globals';
import { describeStores } from '../graph/stores.js';
import { idOf, patent } from '../link/fixtures.js';
import { doubleAsker } from './ask.js';
import { apiOver, documented, names } from './library.js';

describeStores((_, open) => {
  let api, store;
  beforeAll(async () => void (api = await apiOver((store = await open()))));

  const ask = doubleAsker(() => api);

  test('1. everything about one company', async () => {
    const { entity } = await ask(documented('Company'));
    expect(entity.name).toBe('Norvane Semiconductor, Inc.');
    expect(entity.spellings).toEqual(['NORVANE SEMICONDUCTOR INC.', 'Norvane', 'Norvane Semiconductor, Inc.']);
    expect(entity.documents.totalCount).toBe(6);
    expect(names(entity.patents)).toEqual(['EP3118894', 'US20160284871', 'US9914302']);
    expect(entity.patents.nodes).toContainEqual({
      name: 'EP3118894',
      title: 'Diode package',
      filingDate: '2016-07-07',
    });
    expect(names(entity.parts)).toEqual(['1N4148W', 'NSD340', 'NT1', 'NT2', 'NT3', 'NT4']);
    expect(names(entity.inventors)).toEqual(['Daniel Whitcombe', 'Maren T. Okafor']);
  });

  test('2. parts by package and ratings, each with its own values', async () => {
    const { partSheets } = await ask(documented('PartsByRatings'));
    expect(partSheets.totalCount).toBe(3);
    expect(partSheets.nodes.map(({ part, ratings }) => [part.name, ...ratings.map(({ value }) => value)])).toEqual([
      ['NT3', '350 mW', '30 V'],
      ['NT2', '350 mW', '-45 V'],
      ['NT1', '350 mW', '80 V'],
    ]);
    const between = await ask(
      '{ partSheets(maker: "norvane", ratings: [{label: "voltage", atLeast: "40 V", atMost: "0.08 kV"}]) { nodes { part { name } } } }',
    );
    expect(between.partSheets.nodes.map(({ part }) => part.name)).toEqual(['NT1', 'NT2']);
  });

  test('parts are sorted by number, maker and package, across pages', async () => {
    async function sorted(orderBy) {
      const query = `query ($orderBy: RatingOrder, $after: String) { partSheets(orderBy: $orderBy, first: 4, after: $after) {
        nodes { part { name } ratings { label value } } pageInfo { endCursor } } }`;
      const { nodes, pageInfo } = (await ask(query, { orderBy })).partSheets;
      const rest = (await ask(query, { orderBy, after: pageInfo.endCursor })).partSheets.nodes;
      return [...nodes, ...rest].map(
        ({ part, ratings }) => ratings.find(({ label }) => label === orderBy.label)?.value ?? part.name,
      );
    }
    expect(await sorted({ descending: true })).toEqual(['NT4', 'NT3', 'NT2', 'NT1', 'NSD340', '1N4148W', '1N4148W']);
    expect((await sorted({ label: 'manufacturer', descending: true }))[0]).toBe('Tessarin Devices');
    expect((await sorted({ label: 'case' })).join(' ')).toMatch(/^SMA (SOT-?23 ){2}(TO-236AB ?){4}$/);
  });

  test('3. the makers of a part, with disagreements marked', async () => {
    const { entity } = await ask(documented('Makers'));
    expect(names(entity.makers)).toEqual(['Norvane Semiconductor, Inc.', 'Tessarin Devices GmbH']);
    expect(entity.comparison.map(({ label }) => label)).toEqual([
      'case',
      'forward_voltage',
      'power_dissipation',
      'storage_temperature',
      'thermal_resistance',
      'voltage',
    ]);
    const [disputed, ...others] = entity.comparison.filter(({ disagree }) => disagree);
    expect(others).toEqual([]);
    expect(disputed.values.map(({ sheet, facts }) => `${sheet.maker.name}: ${facts[0].value}`).sort()).toEqual([
      'Norvane Semiconductor, Inc.: 100 V',
      'Tessarin Devices GmbH: 75 V',
    ]);
  });

  test('4. an application and its grant count once', async () => {
    const applicant = { name: 'Norvane Semiconductor, Inc.' };
    const { nodes } = (await ask(documented('Filings'))).patentCounts;
    expect(nodes.toSorted((a, b) => a.year - b.year)).toEqual(
      [2015, 2016].map((year) => ({ applicant, year, count: 1 })),
    );
    const total = async (ipc) =>
      (await ask(`{ patentCounts(ipc: "${ipc}") { totalCount nodes { count } } }`)).patentCounts.nodes[0].count;
    expect([await total('H'), await total('h01l 29/00'), await total('H01L 029/861')]).toEqual([4, 2, 1]);
  });

  test('patents are counted under the conditions that list their documents', async () => {
    async function counts(args) {
      const { nodes } = (await ask(`{ patentCounts(${args}, by: [YEAR]) { nodes { year count } } }`)).patentCounts;
      return nodes.map(({ year, count }) => `${year}: ${count}`).sort();
    }
    const inventor = '{ label: "inventor", refersTo: "Maren T. Okafor" }';
    expect(await counts(`where: [${inventor}]`)).toEqual(['2015: 1', '2016: 1']);
    expect(await counts(`where: [${inventor}, { label: "classification", within: "H01L 23" }]`)).toEqual(['2016: 1']);
    expect(await counts('where: [{ label: "filing_date", from: "2016-01-01" }], ipc: "H01L"')).toEqual(['2016: 1']);
    expect(await counts('where: [{ label: "title", startsWith: "Trench" }], unit: FAMILY')).toEqual(['2015: 1']);
    expect(await counts(`where: [${inventor}], holder: "Tessarin Devices GmbH"`)).toEqual([]);
    expect(await counts('where: []')).toHaveLength(4);
  });

  test('an entity lists the kinds of relation that it has', async () => {
    const { entity } = await ask(`{ entity(name: "US6482117") {
      relationGroups { name direction relations(first: 1) { totalCount nodes { from { name } } } } } }`);
    expect(
      entity.relationGroups.map(({ name, direction, relations }) => [name, direction, relations.nodes[0].from.name]),
    ).toEqual([
      ['HOLDS', 'IN', 'Tessarin Devices GmbH'],
      ['CITES', 'IN', 'US9914302'],
      ['CLASSIFIED_AS', 'OUT', 'US6482117'],
    ]);
  });

  test('5. the most specific paths, with the evidence of each step', async () => {
    const { nodes } = (await ask(documented('Connection'))).path;
    expect(nodes.map(({ confidence, entities }) => [confidence, ...entities.map(({ name }) => name)])).toEqual([
      [0.8, 'NSD340', 'US9914302', 'US6482117', 'Tessarin Devices GmbH'],
      [0.95, 'NSD340', 'Norvane Semiconductor, Inc.', '1N4148W', 'Tessarin Devices GmbH'],
    ]);
    expect(nodes[0].steps[1]).toEqual({
      type: 'CITES',
      from: { name: 'US9914302' },
      to: { name: 'US6482117' },
      confidence: 0.8,
      evidence: [
        {
          document: { name: 'US9914302B2' },
          facts: [
            { label: 'cited_patent', text: 'US6482117', page: 1 },
            { label: 'publication_number', text: 'US9914302B2', page: 1 },
          ],
        },
      ],
    });
  });

  test('6. who cites a patent, and which datasheets name it', async () => {
    const named = await ask(documented('Citations'));
    expect([named.entity.citedBy, named.entity.protects, named.documents].map(names)).toEqual([
      [],
      ['NSD340'],
      ['nsd340'],
    ]);
    const cited = await ask(documented('Citations'), { patent: 'US 6,482,117' });
    expect(cited.entity.citedBy.nodes).toEqual([
      { name: 'US9914302', holders: { nodes: [{ name: 'Norvane Semiconductor, Inc.' }] } },
    ]);
  });

  test('7. search ignores case and accents', async () => {
    const { search } = await ask(documented('Search'));
    const found = search.nodes.map(
      ({ kind, snippet: { text, highlights } }) => `${kind} ${text.slice(highlights[0].start, highlights[0].end)}`,
    );
    expect(found.sort()).toEqual(['NAME Jürgen', 'PAGE JÜRGEN', 'VALUE Jürgen']);
    expect(search.totalCount).toBe(3);
  });

  test('8. candidates by score, and the facts that most need review', async () => {
    const { candidates, doubtful } = await ask(documented('Review'), { document: idOf('US9914302B2') });
    expect(candidates.nodes).toEqual([
      { value: '2015-03-25', score: 9, status: 'ACCEPTED' },
      { value: '2018-03-13', score: 8, status: 'CANDIDATE' },
    ]);
    expect(doubtful.nodes.slice(0, 2)).toMatchObject([
      {
        label: 'filing_date',
        box: { x: 0.1, y: 0.2, width: 0.3, height: 0.01 },
        evidence: { text: 'Filed:' },
        runnersUp: [{ value: '2018-03-13' }],
      },
      { label: 'cited_patent', confidence: 0.8 },
    ]);
  });

  test('applications, agents and classes are related too', async () => {
    const { application, grant } = await ask(`{
      application: entity(name: "US 14/668,215", type: Application) { ... on Application { publications { nodes { name } } claimedBy { nodes { name } } } }
      grant: entity(name: "US9914302B2") { ... on Patent { number representatives { nodes { type } } classifications(first: 1) { nodes { hierarchy } } } }
    }`);
    expect([application.publications, application.claimedBy].map(names)).toEqual([
      ['US20160284871', 'US9914302'],
      ['EP3118894'],
    ]);
    expect(grant.number).toBe('US9914302B2');
    expect(grant.representatives.nodes.map(({ type }) => type).sort()).toEqual(['Organization', 'Person']);
    expect(grant.classifications.nodes).toEqual([{ hierarchy: ['H', 'H01', 'H01L', 'H01L 29/00'] }]);
  });

  test.each([
    'documents(',
    'facts(',
    'entities(',
    'classes(',
    'partSheets(orderBy: {label: "voltage"},',
    'search(text: "norvane",',
    'patentCounts(by: [YEAR],',
  ])('the pages of %s…) make up the whole list', async (root) => {
    const query = `query($first: Int!, $after: String) { list: ${root} first: $first, after: $after) { totalCount edges { cursor } pageInfo { hasNextPage endCursor } } }`;
    const whole = (await ask(query, { first: 500 })).list;
    const edges = [];
    for (let page; !page || page.pageInfo.hasNextPage; edges.push(...page.edges)) {
      page = (await ask(query, { first: Math.ceil(whole.totalCount / 3), after: page?.pageInfo.endCursor })).list;
    }
    expect(edges).toEqual(whole.edges);
    expect(edges).toHaveLength(whole.totalCount);
    expect((await ask(query, { first: 0 })).list).toMatchObject({
      totalCount: whole.totalCount,
      edges: [],
      pageInfo: { hasNextPage: true },
    });
  });

  test('the store is asked once for each field, not for each row', async () => {
    const calls = [];
    const counting = new Proxy(store.until(Date.now() + 60_000), {
      get:
        (target, method) =>
        (...args) => (calls.push(method), target[method](...args)),
    });
    const counted = await apiOver({ ...store, until: () => counting }, []);
    const { errors } = await counted.query(
      '{ documents { nodes { facts { document { name } entity { spellings documents { totalCount } } } } } }',
    );
    expect(errors).toBeUndefined();
    expect(calls.sort()).toEqual(['documents', 'documentsOf', 'factsOf', 'findDocuments', 'spellingsOf']);
  });

  test('suggestions are merged and split, and documents deleted', async () => {
    await api.graph.addDocuments([patent('EP1000001A1', { applicant: 'Norvane Semiconductor GmbH' })]);
    const { nodes } = (await ask(documented('Suggestions', 'linking'))).suggestions;
    const { entities, reasons } = nodes.find(({ reasons }) => reasons.includes('different legal forms'));
    expect(reasons[0]).toBe('the same name');
    const { mergeEntities } = await ask(documented('Merge', 'linking'), { ids: entities.map(({ id }) => id) });
    expect(mergeEntities.spellings).toContain('Norvane Semiconductor GmbH');
    const { splitEntity } = await ask(documented('Split', 'linking'), { id: entities[1].id });
    expect(splitEntity.separated.name).toBe('Norvane Semiconductor GmbH');
    const { decisions } = (await ask(`{ entity(id: "${entities[1].id}") { decisions { nodes { id kind } } } }`)).entity;
    expect(decisions.nodes.map(({ kind }) => kind)).toEqual(['SPLIT', 'MERGE']);
    const undone = async ({ id }) => (await ask(documented('Undo', 'linking'), { id })).undoEntityDecision;
    expect(await undone(decisions.nodes[0])).toEqual([{ id: mergeEntities.id, name: mergeEntities.name }]);
    expect(await undone(decisions.nodes[1])).toEqual(expect.arrayContaining(entities));
    await ask(documented('Delete', 'linking'), { id: idOf('EP1000001A1') });
    expect(await ask(`{ entity(id: "${splitEntity.separated.id}") { id } }`)).toEqual({ entity: null });
  });
});
