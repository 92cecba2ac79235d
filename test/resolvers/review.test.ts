import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { join } from 'node:path';
import { enclosing } from '../../src/domain/box.js';
import { displayBox } from '../../src/domain/page.js';
import { openExtractor } from '../../src/extract/extractor.js';
import { loadClasses, writeModel } from '../../src/extract/model-file.js';
import { untaughtModel } from '../../src/train/untaught-model.js';
import { copyGraph } from '../../src/transfer/copy.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { Pipeline } from '../../src/pipeline/pipeline.js';
import { reextract } from '../../src/review/reextract.js';
import { withDecisions } from '../../src/train/reviewed-examples.js';
import { trainClass } from '../../src/train/train-class.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { Api } from '../../src/server/api.js';
import { PERMIT, permitPage } from '../extract/forms.js';
import { describeStores, sqliteStores } from '../graph/stores.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';

const { folder: data } = scratchFolder();
const classesFolder = join(data, 'classes');
const openCopy = sqliteStores();
const PAGE = permitPage();
const boxOf = (...texts) => displayBox(PAGE, enclosing(PAGE.words.filter(({ text }) => texts.includes(text))));
const fact = (label, value, rank, status, more = {}) => ({
  ...{ label, value, text: value, score: 1, confidence: 0.6, rank, status, page: 1, box: boxOf('Permit') },
  ...more,
});
/** What a poor model made of the page. The real one finds the right values. */
const FACTS = [
  fact('holder', 'Street Works', 1, 'accepted', { entityType: 'Organization' }),
  fact('holder', 'Alder Pumps Ltd', 2, 'candidate', { entityType: 'Organization' }),
  fact('fee', '1.25 GBP', 1, 'accepted'),
  fact('trade', 'Scaffolding', 1, 'accepted'),
  fact('mention_date', 'Monday', 1, 'accepted'),
];

let pipeline;
beforeAll(async () => {
  await writeModel(classesFolder, untaughtModel(PERMIT));
  pipeline = await Pipeline.open({ jobs: 1, classesFolder });
});
afterAll(() => pipeline.close());

describeStores((_, open) => {
  let graph, api;
  beforeEach(async () => {
    graph = await KnowledgeGraph.open(await open(), new FolderStore(data));
    await graph.addDocuments([
      { id: 'd', name: 'a.pdf', mediaType: 'application/pdf', class: 'permit', pages: [PAGE], facts: FACTS },
    ]);
    api = new Api(graph, () => loadClasses(classesFolder));
  });

  async function mutate(call, variables?) {
    const { data: answer, errors } = await api.query(
      `mutation ${variables ? '($v: ValueInput!)' : ''} { done: ${call} { id class } }`,
      { v: variables },
    );
    return errors ? `${errors[0].extensions.code}: ${errors[0].message}` : { ...answer.done };
  }
  const version = async () => (await api.query('{ document(id: "d") { reviewVersion } }')).data.document.reviewVersion;
  const factsOf = async (label, store = graph.store) =>
    (await store.factsOf(['d']))[0].filter((each) => each.label === label);
  const stated = async (label, store?) =>
    (await factsOf(label, store))
      .filter(({ status }) => status !== 'candidate')
      .map(({ value, status }) => `${status} ${value}`);
  const organizations = async () =>
    (await graph.store.findEntities({ type: 'Organization' }, { first: 9 })).items.map(({ item }) => item.name);
  async function extractAgain(reclassify = false) {
    const outcomes = [];
    for await (const outcome of reextract({ graph, pipeline, reclassify }))
      outcomes.push(outcome.error ?? outcome.changed);
    return outcomes;
  }

  test('confirming a runner-up displaces the accepted value and relinks, and resetting undoes it', async () => {
    const before = await graph.store.documentStates(['d']);
    expect(await mutate('confirmFact(id: "d:holder:2", seen: "Alder Pumps Ltd")')).toEqual({
      id: 'd',
      class: 'permit',
    });
    expect(await factsOf('holder')).toMatchObject([
      { id: 'd:holder:1', status: 'candidate' },
      { id: 'd:holder:2', status: 'confirmed', confidence: 1 },
    ]);
    expect(await organizations()).toEqual(['Alder Pumps Ltd']);
    expect(await mutate('resetFact(id: "d:holder:2", seen: "Street Works")')).toMatch(/^CONFLICT/);
    await mutate('resetFact(id: "d:holder:2")');
    expect(await graph.store.documentStates(['d'])).toEqual(before);
    expect(await organizations()).toEqual(['Street Works']);
  });

  test('an amount that is corrected without its currency keeps it', async () => {
    await mutate('correctFact(id: "d:fee:1", to: $v)', { text: '33.70' });
    expect((await factsOf('fee')).at(-1)).toMatchObject({ value: '33.70 GBP', quantity: { min: 33.7, unit: 'GBP' } });
  });

  test('a request undoes the decisions that it took, and never a colleague’s', async () => {
    const taken = async (call) => (await api.query(`mutation { ${call} { id } decisionsTaken }`)).data.decisionsTaken;
    const undo = async (ids) =>
      (await api.query('mutation ($ids: [ID!]!) { undoDecisions(ids: $ids) }', { ids })).errors?.[0].extensions.code;
    const own = await taken('rejectFacts(facts: [{ id: "d:fee:1" }, { id: "d:trade:1" }])');
    expect(own).toHaveLength(2);
    expect(await taken('rejectFact(id: "d:fee:1")')).toEqual([]);
    await taken('confirmFact(id: "d:holder:1")');
    const overruling = await taken(`confirmFact(id: "d:fee:1", reviewVersion: "${await version()}")`);
    expect(await undo(own)).toBe('CONFLICT');
    expect(await stated('trade')).toEqual(['rejected Scaffolding']);
    expect([await undo(overruling), await undo(own), await undo(own)]).toEqual([undefined, undefined, 'NOT_FOUND']);
    expect((await Promise.all(['fee', 'trade', 'holder'].map((label) => stated(label)))).flat()).toEqual([
      'accepted 1.25 GBP',
      'accepted Scaffolding',
      'confirmed Street Works',
    ]);
  });

  test('several facts are decided all or none', async () => {
    await mutate('rejectFact(id: "d:trade:1")');
    expect(await mutate('confirmFacts(facts: [{ id: "d:fee:1" }, { id: "d:trade:1" }])')).toMatch(/^CONFLICT/);
    expect(await mutate('confirmFacts(facts: [{ id: "d:fee:1" }, { id: "e:fee:1" }])')).toMatch(/^BAD_INPUT/);
    expect(await stated('fee')).toEqual(['accepted 1.25 GBP']);
  });

  test.each([
    ['typed text', { text: '101,5' }],
    ['the words in a box', { page: 1, box: boxOf('£101.50') }],
    ['a box that takes in the caption', { page: 1, box: boxOf('Fee:', '£101.50') }],
  ])('a fact is corrected by %s', async (_, value) => {
    await mutate('correctFact(id: "d:fee:1", to: $v)', value);
    expect(await factsOf('fee')).toMatchObject([
      { value: '1.25 GBP', status: 'rejected' },
      { value: '101.50 GBP', status: 'confirmed', quantity: { min: 101.5 }, box: boxOf('£101.50') },
    ]);
  });

  test.each([
    ['fee', 'confirmFact(id: "d:fee:1", seen: "1.25 GBP"#)'],
    ['fee', 'correctFact(id: "d:fee:1", seen: "1.25 GBP", to: { text: "7.00" }#)'],
    ['fee', 'addFact(document: "d", label: "fee", value: { text: "7.00" }#)'],
    ['trade', 'confirmFact(id: "d:trade:1"#)'],
    ['trade', 'correctFact(id: "d:trade:1", to: { text: "Paving" }#)'],
    ['trade', 'addFact(document: "d", label: "trade", value: { text: "Scaffolding" }#)'],
  ])('after a correction of %s, a stale reviewVersion cannot %s', async (label, call) => {
    const older = await version();
    await mutate(`correctFact(id: "d:${label}:1", to: $v)`, { text: label === 'fee' ? '£101.50' : 'Roofing' });
    const [corrected, reviewVersion] = [await factsOf(label), await version()];
    const facts = corrected.map(({ id, value, status }) => ({ id, label, value, status: status.toUpperCase() }));
    for (const proof of ['', `, reviewVersion: "${older}"`]) {
      const { errors } = await api.query(`mutation { ${call.replace('#', proof)} { id } }`);
      expect(errors[0].extensions).toEqual({ code: 'CONFLICT', present: { reviewVersion, class: 'permit', facts } });
    }
    expect(await factsOf(label)).toEqual(corrected);

    expect(await mutate(call.replace('#', `, reviewVersion: "${reviewVersion}"`))).toMatchObject({ id: 'd' });
    const latest = (await graph.store.documentStates(['d']))[0].review.rulings.at(-1).fact;
    const { id } = (await factsOf(label)).find(({ value }) => value === latest.value);
    expect(await mutate(`resetFact(id: "${id}", reviewVersion: "${reviewVersion}")`)).toMatch(/^CONFLICT/);
    await mutate(`resetFact(id: "${id}")`);
    expect(await factsOf(label)).toEqual(corrected);
  });

  test('a stale reviewVersion cannot displace a confirmed runner-up, and agreeing with a decision changes nothing', async () => {
    await mutate('correctFact(id: "d:holder:1", to: { runnerUp: "d:holder:2" })');
    const decided = await graph.store.documentStates(['d']);
    expect(await mutate('rejectFact(id: "d:holder:2")')).toMatch(/^CONFLICT: .*"Alder Pumps Ltd" is confirmed/);
    for (const call of ['confirmFact(id: "d:holder:2")', 'rejectFact(id: "d:holder:1")'])
      expect(await mutate(call)).toMatchObject({ id: 'd' });
    expect(await graph.store.documentStates(['d'])).toEqual(decided);
  });

  test.each(['rejected', 'confirmed'])('one undo of its %s value takes back a whole correction', async (status) => {
    const before = await graph.store.documentStates(['d']);
    const idOf = async (value) => (await factsOf('trade')).find((each) => each.value === value).id;
    await mutate('correctFact(id: "d:trade:1", to: { text: "Roofing" })');
    await mutate(`correctFact(id: "${await idOf('Roofing')}", to: { text: "Paving" })`);
    expect(await mutate('resetFact(id: "d:trade:1")')).toMatch(/^CONFLICT: .*Undo that first/);
    await mutate(`resetFact(id: "${await idOf(status === 'rejected' ? 'Roofing' : 'Paving')}")`);
    expect(await stated('trade')).toEqual(['rejected Scaffolding', 'confirmed Roofing']);
    await mutate(`resetFact(id: "${await idOf(status === 'rejected' ? 'Scaffolding' : 'Roofing')}")`);
    expect(await graph.store.documentStates(['d'])).toEqual(before);
  });

  test('a re-extraction keeps the ids of values that it finds again, and reuses none', async () => {
    const surcharge = { ...FACTS[2], quantity: { min: 1.25, max: 1.25, unit: 'GBP' } };
    const misread = fact('expiry', '1999-01-01', 1, 'accepted');
    await graph.reviseDocuments(['d'], () => ({
      class: 'permit',
      facts: [...FACTS.with(2, surcharge), misread],
    }));
    await mutate('addFact(document: "d", label: "number", value: { text: "P-1001" })');
    const ids = async () => new Map((await graph.store.factsOf(['d']))[0].map((f) => [`${f.label} ${f.value}`, f.id]));
    const before = await ids();
    await extractAgain();
    const after = await ids();
    expect(await factsOf('holder')).toContainEqual(expect.objectContaining({ id: 'd:holder:2', rank: 1 }));
    expect(after.has('expiry 1999-01-01')).toBe(false);
    for (const [value, id] of after) expect([...before.values()].includes(id)).toBe(before.get(value) === id);
    for (const [value, id] of before) expect(after.get(value) ?? id).toBe(id);
    expect(await mutate('confirmFact(id: "d:expiry:1", seen: "1999-01-01")')).toMatch(/^CONFLICT: .*"1999-01-01"/);
    // By its serial number the first is a runner-up now, and by its rank the other is meant.
    expect(await mutate('confirmFact(id: "d:fee:1")')).toMatch(/^CONFLICT: .*Say which/);
  });

  test('a chosen class is undone, but not with a stale reviewVersion', async () => {
    const older = await version();
    await mutate('setDocumentClass(document: "d", class: null)');
    for (const call of ['setDocumentClass(class: "permit", ', 'resetDocumentClass('])
      expect(await mutate(`${call}document: "d", reviewVersion: "${older}")`)).toMatch(/^CONFLICT/);
    expect(await mutate('resetDocumentClass(document: "d")')).toEqual({ id: 'd', class: 'permit' });
    expect([await version(), await graph.store.countDocuments({ reviewed: true })]).toEqual([older, 0]);
  });

  test('a runner-up of another part corrects the value of this one', async () => {
    const facts = [
      fact('fee', '1.00 GBP', 1, 'accepted', { parts: ['A1'] }),
      fact('fee', '2.00 GBP', 2, 'candidate', { parts: ['B2'] }),
    ];
    await graph.addDocuments([
      { id: 'e', name: 'b.pdf', mediaType: 'application/pdf', class: 'permit', pages: [PAGE], facts },
    ]);
    await mutate('correctFact(id: "e:fee:1", to: { runnerUp: "e:fee:2" })');
    const confirmed = (await graph.store.factsOf(['e']))[0].filter(({ status }) => status === 'confirmed');
    expect(confirmed).toMatchObject([{ value: '2.00 GBP', parts: ['A1'] }]);
  });

  test('a decision on a mention makes no training example, and a document moved out of the class stops being one', async () => {
    await mutate('rejectFact(id: "d:mention_date:1")');
    expect((await withDecisions(graph.store, PERMIT, [])).examples).toEqual([]);
    await mutate('setDocumentClass(document: "d", class: null)');
    const given = { id: 'd', name: 'a.pdf', pages: [PAGE], truth: { fields: {} } };
    expect((await withDecisions(graph.store, PERMIT, [given])).examples).toEqual([]);
  });

  test('amounts can be filtered, with a currency or without', async () => {
    await mutate('addFact(document: "d", label: "fee", value: $v)', { text: '£101.50' });
    const count = async (atLeast) =>
      (await api.query(`{ documents(where: [{ label: "fee", atLeast: "${atLeast}" }]) { totalCount } }`)).data.documents
        .totalCount;
    expect(await Promise.all(['100', '100 GBP', '100 EUR', '102'].map(count))).toEqual([1, 1, 0, 0]);
  });

  test('an added value joins others only where its label has many', async () => {
    await mutate('addFact(document: "d", label: "trade", value: $v)', { text: 'Roofing' });
    for (const text of ['2 Jan 2030', '2030-01-03'])
      await mutate(`addFact(document: "d", label: "expiry", value: $v, reviewVersion: "${await version()}")`, { text });
    expect(await stated('trade')).toEqual(['accepted Scaffolding', 'confirmed Roofing']);
    expect(await stated('expiry')).toEqual(['confirmed 2030-01-03']);
  });

  test('a decision that cannot be taken says why, and changes nothing', async () => {
    const add = (label, value) => mutate(`addFact(document: "d", label: "${label}", value: $v)`, value);
    expect([
      await mutate('confirmFact(id: "d:fee:1", seen: "2.00")'),
      await add('holder', { runnerUp: 'd:holder:2', seen: 'Birch Ltd' }),
      await mutate('rejectFact(id: "d:fee:9")'),
      await mutate('rejectFact(id: "x")'),
      await mutate('setDocumentClass(document: "d", class: "deed")'),
      await add('colour', { text: 'red' }),
      await add('fee', { text: 'a lot' }),
      await add('number', { text: 'Q-1' }),
      await add('expiry', { text: '03/04/2030' }),
      await add('fee', {}),
      await add('fee', { runnerUp: 'd:holder:2' }),
      await add('fee', { page: 2, box: boxOf('Fee:') }),
      await add('fee', { page: 1, box: { x: 0.9, y: 0.9, width: 0.05, height: 0.05 } }),
      await add('fee', { page: 1, box: { x: 50, y: 60, width: 80, height: 10 } }),
    ]).toEqual(
      [
        /^CONFLICT: .*now "1.25 GBP"/,
        /^CONFLICT: .*now "Alder Pumps Ltd"/,
        /^NOT_FOUND: .*no fact/,
        /^NOT_FOUND: .*no document/,
        /^NOT_FOUND: .*no class "deed"/,
        /^BAD_INPUT: .*no label of permit/,
        /^BAD_INPUT: .*like "1234.50 EUR"/,
        /^BAD_INPUT: .*must match P-/,
        /^BAD_INPUT: .*year-month-day/,
        /^BAD_INPUT: Give "runnerUp"/,
        /^BAD_INPUT: .*not of fee/,
        /^BAD_INPUT: .*no page 2/,
        /^BAD_INPUT: .*no word in that box/,
        /^BAD_INPUT: .*fractions/,
      ].map((message) => expect.stringMatching(message)),
    );
    expect(await graph.store.countDocuments({ reviewed: true })).toBe(0);
  });

  test('decisions outlive a re-extraction and a copy, while the other facts follow the model', async () => {
    await mutate('confirmFact(id: "d:fee:1")');
    await mutate('rejectFact(id: "d:trade:1")');
    expect([...(await extractAgain()), ...(await extractAgain())]).toEqual([true, false]);
    const copy = await openCopy();
    await copyGraph(graph.store, copy);
    expect(await Promise.all(['fee', 'trade', 'holder', 'mention_date'].map((label) => stated(label, copy)))).toEqual([
      ['confirmed 1.25 GBP'],
      ['rejected Scaffolding'],
      ['accepted Alder Pumps Ltd'],
      ['accepted Monday'],
    ]);
    expect(await copy.documentStates(['d'])).toEqual(await graph.store.documentStates(['d']));
    expect(await organizations()).toEqual(['Alder Pumps Ltd']);
  });

  test('a chosen class stays through re-extraction, and decisions come back with their class', async () => {
    await mutate('confirmFact(id: "d:fee:1")');
    expect(await mutate('setDocumentClass(document: "d", class: null)')).toEqual({ id: 'd', class: null });
    expect([await extractAgain(true), await factsOf('fee'), await organizations()]).toEqual([[false], [], []]);
    expect(await withDecisions(graph.store, PERMIT, [])).toMatchObject({
      examples: [],
      counterexamples: [{ number: 1 }],
    });
    await mutate('setDocumentClass(document: "d", class: "permit")');
    expect([await stated('fee'), await stated('number')]).toEqual([['confirmed 1.25 GBP'], ['accepted P-1001']]);
  });

  test('decisions are examples, outrank a truth file, and change what the next model finds', async () => {
    await mutate('correctFact(id: "d:holder:1", to: $v)', { runnerUp: 'd:holder:2' });
    await mutate('confirmFact(id: "d:fee:1")');
    await mutate('rejectFact(id: "d:trade:1")');
    const given = { id: 'd', name: 'a.pdf', pages: [PAGE], truth: { fields: { fee: ['101.50'], number: ['P-1001'] } } };
    const { examples } = await withDecisions(graph.store, PERMIT, [given]);
    expect(examples.map(({ truth }) => truth)).toEqual([
      {
        fields: { holder: ['Alder Pumps Ltd'], fee: ['1.25 GBP'], number: ['P-1001'] },
        decided: { trade: { confirmed: [], rejected: ['Scaffolding'] } },
      },
    ]);
    const elsewhere = join(data, 'retrained');
    await writeModel(elsewhere, (await trainClass(PERMIT, examples, { seed: 1 })).model);
    const { facts } = openExtractor({ classesFolder: elsewhere }).extract([permitPage('Reed Ltd', 7)], 'permit');
    const found = Object.fromEntries(
      facts.filter(({ status }) => status === 'accepted').map(({ label, value }) => [label, value]),
    );
    expect([found.fee, found.trade, found.expiry]).toEqual(['7.25 GBP', undefined, '2025-06-07']);
  });
});
