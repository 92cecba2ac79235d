import { beforeAll, expect, test } from '@jest/globals';
import { BUILT_IN_RELATIONS } from '../../src/domain/document-graph.js';
import type { GraphStore } from '../../src/graph/graph-store.js';
import type * as Q from '../../src/graph/queries.js';
import { documents, entity, filled, itemsOf, spelling, walked } from './fixture.js';
import { describeStores } from './stores.js';

const HELD = ['accepted', 'confirmed'] as const;
const ALL_KINDS = ['page', 'value', 'name'] as const;
const ids = (items: { id: string }[]) => items.map(({ id }) => id);

describeStores((_, open) => {
  let store: GraphStore;
  beforeAll(async () => {
    store = await filled(await open());
    await store.write(async (transaction) => {
      await transaction.putSuggestions([
        { first: 'acme', second: 'acme2', score: 0.97, reasons: ['joined already'] },
        { first: 'acme', second: 'bolt', score: 0.3, reasons: ['weaker'] },
        { first: 'acme2', second: 'bolt', score: 0.4, reasons: ['stronger'] },
        { first: 'bolt', second: 'bolt2', score: 0.7, reasons: ['a group', 'one word'] },
        { first: 'ann', second: 'bob', score: 0.9, reasons: ['ruled out'] },
      ]);
      await transaction.putDecisions([
        { id: 'x', kind: 'keep_apart', sides: [['ann'], ['bob']], decidedAt: '2020-01-01T00:00:00Z' },
      ]);
    });
  });

  test('answers a batch of ids in order, with gaps and repeats', async () => {
    const note = { id: 'n1', name: 'note.png', mediaType: 'application/pdf', class: null, pageCount: 1 };
    expect(await store.documents(['n1', 'none', 'n1'])).toEqual([note, null, note]);
    expect(await store.entities(['bolt', 'none', 'acme2'])).toEqual([entity('bolt'), null, entity('acme')]);
    expect(await store.pagesOf(['none', 'p1'])).toEqual([[], documents()[0]!.pages]);
    expect(await store.factsOf(['n1', 'none'])).toEqual([[], []]);
    expect(await store.describing(['d1', 'us4']).then((all) => all.map(ids))).toEqual([['s2', 's3', 's1'], []]);
    expect(await store.documents([])).toEqual([]);
  });

  test('gives back each fact whole, with its entity', async () => {
    const [facts] = await store.factsOf(['p2']);
    expect(facts!.map(({ label }) => label)).toEqual(
      documents()[1]!
        .facts.map(({ label }) => label)
        .sort(),
    );
    const applicant = documents()[1]!.facts.find(({ label }) => label === 'applicant');
    expect(facts![0]).toEqual({ ...applicant, id: 'p2:applicant:1', document: 'p2', entity: entity('acme') });
    expect((await store.mentionedIn(['s2']))[0]).toEqual([
      { entity: entity('bolt2'), describes: false },
      { entity: entity('d1'), describes: true },
      { entity: entity('do35'), describes: false },
    ]);
  });

  test('gives each of several callers at once its own answer', async () => {
    const answers = await Promise.all(
      [['p1'], ['s1', 'p1'], ['none'], ['p1']].map((wanted) => store.factsOf(wanted, 'held')),
    );
    expect(answers.map((lists) => lists.map(({ length }) => length))).toEqual([[8], [14, 8], [0], [8]]);
    expect(answers[0]![0]![0]).not.toBe(answers[3]![0]![0]);
  });

  test('lists a fact with its document and its entity', async () => {
    const [listed] = itemsOf(await store.findFacts({ statuses: HELD, label: 'applicant' }, 'score', { first: 1 }));
    expect(listed).toEqual({ ...(await store.factsOf(['p1']))[0]![0], source: (await store.documents(['p1']))[0] });
  });

  test('finds spellings by id, block and entity', async () => {
    const acme = [
      { ...spelling('acme'), entity: 'acme', documents: 2 },
      { ...spelling('acme2'), entity: 'acme', documents: 2 },
    ];
    expect(await store.spellings(['acme2', 'none', 'acme'])).toEqual(acme);
    expect(await store.spellingsInBlocks(['k:acme', 'none'])).toEqual(acme);
    expect(await store.spellingsOf(['acme'])).toEqual(acme);
    expect(await store.decisionsOn(['bob', 'ann'])).toMatchObject([{ kind: 'keep_apart', sides: [['ann'], ['bob']] }]);
  });

  test.each<[Q.DocumentFilter, string[]]>([
    [{}, ['s2', 's3', 'n1', 'p1', 'p2', 'p3', 's1']],
    [{ class: 'datasheet' }, ['s2', 's3', 's1']],
    [{ class: null }, ['n1']],
    [{ class: 'receipt' }, []],
    [{ entity: 'acme' }, ['s3', 'p1', 'p2', 's1']],
    [{ entity: 'acme', class: 'patent' }, ['p1', 'p2']],
    [{ entity: 'none' }, []],
    [{ facts: [{ label: 'filing_date', date: { from: '2001-03-05' } }] }, ['p3']],
    [{ facts: [{ label: 'filing_date', date: { to: '2001-03-04' } }, { refersTo: 'h21' }] }, ['p1']],
    [{ facts: [{ label: 'title', value: 'Trench gate' }], class: 'patent' }, ['p1']],
    [{ facts: [{ label: 'title', value: 'Abstract' }] }, []],
    [{ facts: [{ label: 'classification', startsWith: 'H01L 21' }] }, ['p1', 'p3']],
    [{ facts: [{ startsWith: 'SOT' }] }, ['s3', 's1']],
    [{ class: 'patent', lacking: 'title' }, ['p2']],
    [{ facts: [{ label: 'power', unit: 'W', max: { from: 0.4 } }] }, ['s2']],
  ])('lists and counts documents where %j', async (filter, expected) => {
    expect(ids(await walked((slice) => store.findDocuments(filter, slice)))).toEqual(expected);
    expect(await store.countDocuments(filter)).toBe(expected.length);
  });

  test.each<[Q.DocumentFilter, Q.DocumentOrder, string[]]>([
    [{}, { label: 'filing_date', by: 'value', descending: true }, ['p3', 'p2', 'p1', 's2', 's3', 'n1', 's1']],
    [{ class: 'patent' }, { label: 'title', by: 'value' }, ['p3', 'p1', 'p2']],
    [{ class: 'patent' }, { label: 'classification', by: 'value' }, ['p3', 'p1', 'p2']],
    [{ class: 'datasheet' }, { label: 'voltage', by: 'magnitude' }, ['s2', 's1', 's3']],
    [{ entity: 'acme' }, { label: 'storage', by: 'magnitude', descending: true }, ['s1', 's3', 'p1', 'p2']],
    [
      { facts: [{ label: 'classification', startsWith: 'H' }] },
      { label: 'filing_date', by: 'value' },
      ['p1', 'p2', 'p3'],
    ],
  ])('sorts documents where %j by %j', async (filter, order, expected) => {
    expect(ids(await walked((slice) => store.findDocuments(filter, slice, order)))).toEqual(expected);
  });

  test('leaves out the pages and facts that are not asked for', async () => {
    expect(await store.pagesOf(['p1'], { from: 2 })).toEqual([[]]);
    expect(await store.pagesOf(['p1'], { from: 1, to: 1 })).toEqual([documents()[0]!.pages]);
    const held = (await store.factsOf(['p1', 'p3'])).map((facts) =>
      facts.filter(({ status }) => status !== 'candidate'),
    );
    expect(await store.factsOf(['p1', 'p3'], 'held')).toEqual(held);
  });

  test.each<[Q.FactFilter, Q.FactOrder, string[]]>([
    [
      { document: 'p1', label: 'title', statuses: ['accepted', 'candidate'] },
      'score',
      ['p1:title:1', 'p1:title:3', 'p1:title:2'],
    ],
    [{ statuses: ['candidate'] }, 'doubt', ['p1:title:2', 'p1:title:3']],
    [{ statuses: HELD, confidence: { to: 0.5 } }, 'doubt', ['p1:title:1', 'p3:title:1']],
    [{ statuses: HELD, label: 'title' }, 'score', ['p1:title:1', 'p3:title:1']],
    [{ statuses: ['accepted'], label: 'applicant' }, 'doubt', ['p1:applicant:1', 'p2:applicant:1', 'p3:applicant:1']],
    [{ statuses: HELD, refersTo: 'us2' }, 'score', ['p2:publication_number:1', 'p3:cited_patent:1']],
    [{ statuses: HELD, label: 'case', value: 'SOT-23' }, 'score', ['s1:case:1', 's3:case:1']],
    [{ statuses: HELD, label: 'voltage', magnitude: { from: 45, to: 75 } }, 'score', ['s1:voltage:2', 's2:voltage:1']],
    [{ statuses: [] }, 'score', []],
  ])('lists and counts facts where %j by %s', async (filter, order, expected) => {
    expect(ids(await walked((slice) => store.findFacts(filter, order, slice)))).toEqual(expected);
    expect(await store.countFacts(filter)).toBe(expected.length);
  });

  test.each<[Q.EntityFilter, string[]]>([
    [{ type: 'Organization' }, ['acme', 'bolt', 'bolt2']],
    [{ namePrefix: 'B' }, ['b08', 'q1', 'q2', 'bob', 'bolt', 'bolt2']],
    [{ namePrefix: 'acme corp.' }, ['acme']],
    [{ type: 'IpcClass', namePrefix: 'H01L 2' }, ['h21', 'h29']],
    [{ namePrefix: '%' }, []],
  ])('lists and counts entities where %j', async (filter, expected) => {
    expect(ids(await walked((slice) => store.findEntities(filter, slice)))).toEqual(expected);
    expect(await store.countEntities(filter)).toBe(expected.length);
  });

  test('pages the documents and relations of several entities at once', async () => {
    const pages = await store.documentsOf(['us2', 'none', 'acme'], { first: 3 });
    expect(pages.map((page) => [ids(itemsOf(page)), page.total, page.hasMore])).toEqual([
      [['p2', 'p3'], 2, false],
      [[], 0, false],
      [['s3', 'p1', 'p2'], 4, true],
    ]);
    expect(ids(await walked(async (slice) => (await store.documentsOf(['acme'], slice))[0]!))).toEqual([
      's3',
      'p1',
      'p2',
      's1',
    ]);

    const made = await walked(async (slice) => (await store.relationsOf(['acme'], 'MAKES', 'out', slice))[0]!);
    expect(made.map(({ to }) => to.id)).toEqual(['d1', 'q1', 'q2']);
    expect(made[0]).toEqual({
      type: 'MAKES',
      from: entity('acme'),
      to: entity('d1'),
      confidence: 0.95,
      evidence: [
        { document: 's3', facts: ['s3:manufacturer:1'], confidence: 0.95 },
        { document: 's1', facts: ['s1:manufacturer:1'], confidence: 0.9 },
      ],
    });
    const makers = await store.relationsOf(['d1', 'q1', 'bob'], 'MAKES', 'in', { first: 1 });
    expect(makers.map((page) => [itemsOf(page).map(({ from }) => from.id), page.total])).toEqual([
      [['acme'], 2],
      [['acme'], 1],
      [[], 0],
    ]);
    const [citing, cited] = await Promise.all(
      (['in', 'out'] as const).map((way) => store.relationsOf(['us2'], 'CITES', way, { first: 5 })),
    );
    expect([itemsOf(citing![0]!).map(({ from }) => from.id), cited![0]!.total]).toEqual([['us3'], 0]);
  });

  const hot: Q.FactCondition = { label: 'storage', min: { to: 175 }, max: { from: 175 } };
  test.each<[Q.PartSheetFilter, Q.PartSheetOrder | undefined, string[]]>([
    [{}, undefined, ['d1 s1', 'd1 s2', 'd1 s3', 'q1 s1', 'q2 s1']],
    [
      { ratings: [{ refersTo: 'sot' }, { label: 'power', max: { from: 0.3 } }, hot] },
      { label: 'voltage', by: 'magnitude' },
      ['q1 s1', 'd1 s1'],
    ],
    [{ ratings: [hot] }, { label: 'voltage', by: 'magnitude', descending: true }, ['d1 s1', 'd1 s2', 'q1 s1', 'q2 s1']],
    [{ parts: ['q2', 'd1', 'us1'] }, { label: 'weight', by: 'magnitude' }, ['d1 s1', 'd1 s2', 'd1 s3', 'q2 s1']],
    [{}, { by: 'value', descending: true }, ['q2 s1', 'q1 s1', 'd1 s3', 'd1 s2', 'd1 s1']],
    [{}, { label: 'case', by: 'value' }, ['d1 s2', 'd1 s1', 'd1 s3', 'q1 s1', 'q2 s1']],
    [{}, { label: 'case', by: 'value', descending: true }, ['q2 s1', 'q1 s1', 'd1 s3', 'd1 s1', 'd1 s2']],
    [{ parts: ['d1'], ratings: [{ refersTo: 'bolt2' }] }, undefined, ['d1 s2']],
  ])('judges each part by its own ratings where %j by %j', async (filter, order, expected) => {
    const sheets = await walked((slice) => store.findPartSheets(filter, order, slice));
    expect(sheets.map(({ part, document }) => `${part.id} ${document}`)).toEqual(expected);
    expect(await store.countPartSheets(filter)).toBe(expected.length);
  });

  test('keeps the facts of each datasheet of a part separate', async () => {
    const [sheets, none] = await store.sheetsOf(['q1', 'none']);
    const facts = ['case:1', 'manufacturer:1', 'power:2', 'storage:2', 'voltage:2'].map((key) => `s1:${key}`);
    expect([sheets, none]).toEqual([[{ part: entity('q1'), document: 's1', facts }], []]);
  });

  test('counts an application and its grant once', async () => {
    const counts = async (filter: Q.PatentFilter, applicant: boolean, year: boolean, limit = 10) =>
      itemsOf(await store.countPatents(filter, { applicant, year }, { first: limit })).map((row) => [
        row.applicant?.id ?? null,
        row.year,
        row.count,
      ]);
    expect(await counts({ ipcPrefix: 'H01L' }, true, true)).toEqual([
      ['acme', 2001, 1],
      ['bolt', 2003, 1],
    ]);
    expect(await counts({ ipcPrefix: 'H01L' }, true, false, 1)).toEqual([['acme', null, 1]]);
    expect(await counts({ ipcPrefix: 'H01L 29/' }, false, true)).toEqual([[null, 2001, 1]]);
    expect(await counts({}, false, false)).toEqual([[null, null, 2]]);
    expect(await counts({ filed: { from: '2003-12-31', to: '2003-12-31' } }, true, false)).toEqual([['bolt', null, 1]]);
    expect(await counts({ ipcPrefix: 'B', holder: 'acme' }, false, false)).toEqual([]);
  });

  test('finds the shortest paths, the most confident first', async () => {
    const paths = async (from: string, to: string, more: Partial<Q.PathQuery> = {}) =>
      (await store.shortestPaths({ from, to, maxSteps: 6, limit: 10, through: BUILT_IN_RELATIONS, ...more })).map(
        (path) => path.map((step) => `${step.from.id} ${step.type} ${step.to.id}`),
      );
    expect(await paths('acme', 'ann')).toEqual([
      ['acme HOLDS us1', 'ann INVENTED us1'],
      ['acme HOLDS us2', 'ann INVENTED us2'],
    ]);
    expect(await paths('acme', 'ann', { limit: 1 })).toHaveLength(1);
    expect(await paths('bob', 'acme')).toEqual([['bob INVENTED us3', 'us3 CITES us2', 'acme HOLDS us2']]);
    expect(await paths('bob', 'acme', { maxSteps: 2 })).toEqual([]);
    expect(await paths('bob', 'acme', { through: ['INVENTED', 'CLASSIFIED_AS', 'HOLDS'] })).toEqual([
      ['bob INVENTED us3', 'us3 CLASSIFIED_AS h21', 'us1 CLASSIFIED_AS h21', 'acme HOLDS us1'],
    ]);
    expect([await paths('bob', 'bob'), await paths('bob', 'none'), await paths('none', 'none')]).toEqual([
      [[]],
      [],
      [],
    ]);
  });

  test.each<[string, string[]]>([
    ['NAIVE etalon', ['page p1: naïve,ÉTALON']],
    ['trench gate', ['page p1: trench,gate', 'page p2: trench,gate', 'value p1:title:1: Trench,gate']],
    ['weiss', ['name ann: Weiß', 'value p1:inventor:1: Weiß', 'value p2:inventor:1: Weiß']],
    ['signal sot-23', ['page s1: signal,SOT-23', 'page s3: signal,SOT-23']],
    ['23-sot', []],
    ['導体', ['page p3: 導体']],
    ['abstract', []],
    ['note OR 導体', ['page n1: note', 'page p3: 導体']],
    [' *?', []],
    ['"note*" (nothing) terms:\\', []],
    ['+note~ nothing^', ['page n1: Nothing,note']],
  ])('searches for %s', async (text, expected) => {
    const hits = await walked((slice) => store.search({ text, kinds: ALL_KINDS }, slice));
    const shown = hits.map((hit) => {
      const marked = hit.snippet.highlights.map(({ start, end }) => hit.snippet.text.slice(start, end));
      return `${hit.kind} ${hit.kind === 'name' ? hit.entity.id : hit.kind === 'value' ? hit.fact : hit.document}: ${marked}`;
    });
    expect(shown.sort()).toEqual(expected);
    expect(hits.map(({ score }) => score)).toEqual(hits.map(({ score }) => score).sort((a, b) => b - a));
    expect(await store.countHits({ text, kinds: ALL_KINDS })).toBe(expected.length);
  });

  test('finds an entity once, whichever of its spellings match', async () => {
    expect(itemsOf(await store.search({ text: 'acme', kinds: ['name'] }, { first: 9 }))).toMatchObject([
      { entity: entity('acme') },
    ]);
  });

  test('suggests each open pair of entities once', async () => {
    expect(await walked((slice) => store.findSuggestions({}, slice))).toEqual([
      {
        first: 'bolt',
        second: 'bolt2',
        score: 0.7,
        reasons: ['a group', 'one word'],
        entities: [entity('bolt'), entity('bolt2')],
      },
      { first: 'acme2', second: 'bolt', score: 0.4, reasons: ['stronger'], entities: [entity('acme'), entity('bolt')] },
    ]);
    const totals = [['acme'], ['acme', 'bolt'], ['ann'], []].map(
      async (entities) => (await store.findSuggestions({ entities }, { first: 1 })).total,
    );
    expect(await Promise.all(totals)).toEqual([1, 2, 0, 0]);
  });

  test('refuses a bad position, page size or search', async () => {
    const refused = { code: 'BAD_INPUT' };
    for (const after of [[], ['a', 'b'], [0], [0, 1], [NaN, 'a']]) {
      await expect(store.findDocuments({}, { first: 1, after })).rejects.toMatchObject(refused);
    }
    await expect(store.findEntities({}, { first: -1 })).rejects.toMatchObject(refused);
    await expect(store.search({ text: 'a '.repeat(33), kinds: ALL_KINDS }, { first: 1 })).rejects.toMatchObject(
      refused,
    );
  });

  test('never treats input as SQL, Cypher or search syntax', async () => {
    for (const text of [`'"\`}) DETACH DELETE n //`, "'; DROP TABLE fact; --", 'p1\0x', '\ud800', 'x'.repeat(20_000)]) {
      expect([await store.documents([text]), await store.entities([text])]).toEqual([[null], [null]]);
      expect(await store.pagesOf([text])).toEqual([[]]);
      expect(await store.countDocuments({ class: text, facts: [{ label: text, value: text }] })).toBe(0);
      expect(await store.countEntities({ namePrefix: text })).toBe(0);
      expect(
        itemsOf(
          await store.countPatents({ ipcPrefix: text, holder: text }, { applicant: true, year: true }, { first: 1 }),
        ),
      ).toEqual([]);
    }
  });
});
