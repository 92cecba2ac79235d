import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { text } from 'node:stream/consumers';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { EntityDecisions } from '../../src/review/entity-decisions.js';
import { copyGraph } from '../../src/transfer/copy.js';
import { exportGraph } from '../../src/transfer/export/export-graph.js';
import { describeStores, sqliteStores } from '../graph/stores.js';
import { all, datasheet, patent } from './fixtures.js';

/** Each is one person or company, in the forms that a correction or another model may give. */
const PEOPLE = [
  ['Maren Okafor', 'OKAFOR, Maren', 'Maren T. Okafor'],
  ['Wei Wang', 'WANG, Wei'],
  ['Sofia Lindgren', 'S. Lindgren'],
  ['John Smith', 'John A. Smith'],
];
const COMPANIES = [
  ['Quillon Devices Inc.', 'QUILLON DEVICES, INC.', 'Quillon Devices'],
  ['Norvane AG', 'Norvane'],
  ['Tessarin Pumps Ltd.', 'Tessarin Pumps Limited'],
];

/** For each person and company, the form that a patent prints, or nothing. */
const forms = (names) => fc.tuple(...names.map((each) => fc.option(fc.constantFrom(...each), { freq: 2 })));
const draft = fc.record({ inventor: forms(PEOPLE), applicant: forms(COMPANIES) });
const pick = fc.nat(99);
const step = fc.oneof(
  { weight: 3, arbitrary: fc.record({ do: fc.constant('edit'), document: pick, name: pick, form: pick }) },
  fc.record({ do: fc.constant('extract'), document: pick, draft }),
  { weight: 2, arbitrary: fc.record({ do: fc.constantFrom('declassify', 'delete'), document: pick }) },
  { weight: 4, arbitrary: fc.record({ do: fc.constantFrom('merge', 'split', 'keepApart'), a: pick, b: pick }) },
  fc.record({ do: fc.constant('undo'), decision: pick }),
);

const documentOf = (index, { inventor, applicant, unclassed = false }) => {
  const document = patent(`US100000${index}`, {
    inventor: inventor.filter(Boolean),
    applicant: applicant.filter(Boolean),
  });
  return unclassed ? { ...document, class: null, facts: [] } : document;
};
const revise = (graph, { id, class: name, facts }) =>
  graph.reviseDocuments([id], () => ({ class: name, facts, review: undefined }));

/** The entity of each mention, which is named by its document and by whom it means, whatever the form. */
async function mentionsIn({ store }, ids) {
  const names = [...PEOPLE, ...COMPANIES];
  const mentions = (await store.factsOf(ids)).flatMap((facts, i) =>
    facts
      .map(({ value, entity }) => ({ who: names.findIndex((each) => each.includes(value)), entity }))
      .filter(({ who }) => who >= 0)
      .map(({ who, entity }) => [`${i}:${who}`, { ...entity, document: ids[i] }] as const),
  );
  return new Map(mentions);
}

describeStores((name, open) => {
  const openReference = sqliteStores();
  // These try the rules above the store, which are the same for both.
  const onSqlite = name === 'sqlite' ? test : () => undefined;
  const graphOf = async (documents, store = open()) => {
    const graph = await KnowledgeGraph.open(await store);
    await graph.addDocuments(documents);
    return { graph, decisions: new EntityDecisions(graph), store: graph.store };
  };
  const entityIn = async ({ store }, document, value) =>
    (await store.factsOf([document.id]))[0].find((fact) => fact.value === value).entity.id;
  const clustersOf = ({ store }) => all(store.allClusters());

  onSqlite('no run of edits and deletions undoes a decision, and undoing all decisions leaves no trace', async () => {
    const seen = { decisions: 0, overruled: 0, checkedAfterEdit: 0, checkedAfterDeletion: 0 };
    const runs = fc.asyncProperty(
      fc.array(draft, { minLength: 3, maxLength: 5 }),
      fc.array(step, { minLength: 12, maxLength: 20 }),
      async (given, steps) => {
        const drafts = structuredClone(given) as any[]; // eslint-disable-line @typescript-eslint/no-explicit-any
        const documents = () => drafts.map((each, i) => documentOf(i, each));
        const ids = documents().map(({ id }) => id);
        const { graph, decisions, store } = await graphOf(documents());
        /** What the standing decisions say of pairs of mentions, oldest first. */
        let standing: { id: string; pairs: [string, string, boolean][]; overrules: string[] }[] = [];

        async function decide({ do: action, a, b }) {
          const before = await mentionsIn(graph, ids);
          const [clusters, keys] = [await clustersOf(graph), [...before.keys()]];
          const first = before.get(keys[a % keys.length]);
          const others = keys
            .map((key) => before.get(key))
            .filter(({ type, id }) => type === first.type && id !== first.id);
          if (!first || (action !== 'split' && others.length === 0)) return;
          const pair = [first.id, others[b % others.length]?.id];
          const take = (overrule = []) =>
            action === 'split'
              ? decisions.split(first.id, { documents: [first.document] }, overrule)
              : decisions[action](pair, overrule);
          let overrules = [];
          const attempt = () =>
            take().catch(async (error) => {
              if (error.code === 'BAD_INPUT' && action === 'split') return;
              expect([error.code, await clustersOf(graph)]).toEqual(['CONFLICT', clusters]);
              seen.overruled++;
              await take((overrules = error.present.decisions.map(({ id }) => id)));
            });
          const latest = async () =>
            (await all(store.allDecisions())).find(({ id }) => !standing.some((each) => each.id === id));
          await attempt();
          if (!(await latest())) return;
          await decisions.undo((await latest()).id);
          expect(await clustersOf(graph)).toEqual(clusters);
          await attempt();

          const concerned = keys.filter((key) => (action === 'split' ? [first.id] : pair).includes(before.get(key).id));
          const sideOf = (key) =>
            action === 'split' ? before.get(key).document === first.document : before.get(key).id;
          const pairs = concerned.flatMap((x) =>
            concerned
              .filter((y) => action === 'merge' || sideOf(x) !== sideOf(y))
              .map((y) => [x, y, action === 'merge']),
          );
          // A split may take a merged entity out again without naming the merge.
          const reversed = standing.filter((each) =>
            each.pairs.some(([x, y, same]) => same && pairs.some(([p, q, now]) => !now && p === x && q === y)),
          );
          standing.push({ id: (await latest()).id, pairs, overrules: [...overrules, ...reversed.map(({ id }) => id)] });
          seen.decisions++;
        }

        async function edit(change) {
          const index = change.document % drafts.length;
          const edited = drafts[index];
          if (change.do === 'delete') {
            // Decisions on its mentions need not hold when it is added again.
            const isElsewhere = (key) => !key.startsWith(`${index}:`);
            for (const each of standing) each.pairs = each.pairs.filter(([x, y]) => isElsewhere(x) && isElsewhere(y));
            edited.deleted = !edited.deleted;
            return edited.deleted ? graph.deleteDocument(ids[index]) : graph.addDocuments([documents()[index]]);
          }
          if (edited.deleted) return;
          if (change.do === 'declassify') edited.unclassed = !edited.unclassed;
          else if (change.do === 'extract') Object.assign(edited, structuredClone(change.draft));
          else {
            const [label, names] = change.name % 3 ? ['inventor', PEOPLE] : ['applicant', COMPANIES];
            const who = change.name % names.length;
            edited[label][who] = names[who][change.form % (names[who].length + 1)] ?? null;
          }
          await revise(graph, documents()[index]);
        }

        for (const each of steps) {
          if ('a' in each) await decide(each);
          else if ('document' in each) await edit(each);
          else if (standing.length > 0) {
            const { id } = standing[each.decision % standing.length];
            await decisions.undo(id).then(
              () => (standing = standing.filter((other) => other.id !== id)),
              (error) => expect(error.code).toBe('CONFLICT'),
            );
          }
          const now = await mentionsIn(graph, ids);
          const inForce = standing.filter(({ id }) => !standing.some(({ overrules }) => overrules.includes(id)));
          const pairs = inForce.flatMap(({ pairs }) => pairs).filter(([x, y]) => now.has(x) && now.has(y));
          expect(pairs.filter(([x, y, same]) => (now.get(x).id === now.get(y).id) !== same)).toEqual([]);
          if ('document' in each)
            seen[each.do === 'delete' ? 'checkedAfterDeletion' : 'checkedAfterEdit'] += pairs.length;
          const named = (await clustersOf(graph)).filter(({ entity }) => entity.type !== 'Patent');
          expect(new Set(named.map(({ entity }) => entity.id))).toEqual(new Set([...now.values()].map(({ id }) => id)));
        }

        for (const { id } of standing.toReversed()) await decisions.undo(id);
        const left = documents().filter((_, i) => !drafts[i].deleted);
        expect(await clustersOf(graph)).toEqual(await clustersOf(await graphOf(left, openReference())));
      },
    );
    await fc.assert(runs, { seed: 11, numRuns: 10, endOnFailure: true });
    expect(Object.values(seen)).not.toContain(0);
  });

  test('namesakes who were split stay two, even once their patents name the same team', async () => {
    const teams = ['Sofia Lindgren', 'Tomas Brevik'].map((colleague) => ({ inventor: ['Maren Okafor', colleague] }));
    const [first, second] = teams.map((team, i) => patent(`US100000${i}`, team));
    const { graph, decisions } = await graphOf([first, second]);
    const { separated, remaining } = await decisions.split(await entityIn(graph, first, 'Maren Okafor'), {
      documents: [second.id],
    });
    await revise(graph, patent('US1000001', teams[0]));
    expect(await entityIn(graph, first, 'Maren Okafor')).toBe(remaining.id);
    const now = await entityIn(graph, second, 'Maren Okafor');
    expect([now === remaining.id, (await graph.store.entities([separated.id]))[0].id]).toEqual([false, now]);
    expect(await graph.entitiesNamed('Maren Okafor')).toHaveLength(2);

    await revise(graph, second);
    expect(await entityIn(graph, second, 'Maren Okafor')).toBe(separated.id);
  });

  onSqlite(
    'a decision follows no correction to another name, and an edit that is taken back moves nobody',
    async () => {
      const fields = (inventor, applicant) => ({ inventor, applicant: `${applicant} Inc.` });
      const list = [
        patent('US1000000', fields('Wei Wang', 'Norvane')),
        patent('US1000001', fields('Wei Wang', 'Quillon')),
      ];
      const { graph, decisions } = await graphOf(list);
      const merged = await decisions.merge(await Promise.all(list.map((each) => entityIn(graph, each, 'Wei Wang'))));
      const third = patent('US1000002', fields('Wei Wang', 'Tessarin'));
      await graph.addDocuments([third]);
      const before = await clustersOf(graph);
      await revise(graph, patent('US1000002', fields('Wei Wang', 'Quillon')));
      expect((await graph.store.entities([merged.id]))[0].id).toBe(await entityIn(graph, third, 'Wei Wang'));
      await revise(graph, third);
      await revise(graph, patent('US1000001', fields('Sofia Lindgren', 'Quillon')));
      expect(await entityIn(graph, list[1], 'Sofia Lindgren')).not.toBe(await entityIn(graph, list[0], 'Wei Wang'));
      await revise(graph, list[1]);
      expect(await clustersOf(graph)).toEqual(before);
    },
  );

  onSqlite('a namesake who comes back is still apart from one who was merged meanwhile', async () => {
    const list = ['Maren Okafor', 'Maren Okafor', 'Sofia Lindgren'].map((inventor, i) =>
      patent(`US100000${i}`, { inventor }),
    );
    const { graph, decisions } = await graphOf(list);
    const okafor = (i) => entityIn(graph, list[i], 'Maren Okafor');
    await decisions.split(await okafor(0), { documents: [list[0].id] });
    await revise(graph, { ...list[1], class: null, facts: [] });
    await decisions.merge([await okafor(0), await entityIn(graph, list[2], 'Sofia Lindgren')]);
    await revise(graph, list[1]);
    expect(await okafor(1)).not.toBe(await okafor(0));
  });

  onSqlite('a merge holds when a number is read anew from the same print, and not when it is corrected', async () => {
    const citing = (value, text) => patent('US1000000', { cited_patent: [{ value, text }, 'US2000000'] });
    const first = citing('JP5123456A', 'JP 51-23456 A');
    const { graph, decisions } = await graphOf([first]);
    await decisions.merge([await entityIn(graph, first, 'JP5123456A'), await entityIn(graph, first, 'US2000000')]);
    await revise(graph, citing('JPS5123456A', 'JP 51-23456 A'));
    expect(await entityIn(graph, first, 'JPS5123456A')).toBe(await entityIn(graph, first, 'US2000000'));
    await revise(graph, citing('JPS5123457A', 'JP 51-23457 A'));
    expect(await entityIn(graph, first, 'JPS5123457A')).not.toBe(await entityIn(graph, first, 'US2000000'));
  });

  test('numbers that are kept apart and then read alike leave no entity without a document', async () => {
    const citing = (i, value, text = value) => patent(`US100000${i}`, { cited_patent: { value, text } });
    const [first, second] = [citing(0, 'US2000001', 'US 2,000,00l'), citing(1, 'US2000000')];
    const { graph, decisions } = await graphOf([first, second]);
    await decisions.keepApart([await entityIn(graph, first, 'US2000001'), await entityIn(graph, second, 'US2000000')]);
    await revise(graph, citing(0, 'US2000000', 'US 2,000,00l'));
    const [before, own] = [await clustersOf(graph), await entityIn(graph, first, 'US2000000')];
    expect(await graph.entitiesNamed('US 2,000,000')).toHaveLength(2);

    await graph.deleteDocument(second.id);
    expect(await clustersOf(graph)).toHaveLength(2);
    expect(await graph.entitiesNamed('US 2,000,000')).toMatchObject([{ id: own }]);
    await graph.addDocuments([second]);
    expect(await clustersOf(graph)).toEqual(before);
  });

  test('a decision on an outdated view is refused with the current state, and can be overruled or undone', async () => {
    const names = ['Quillon, Inc.', 'Quillon Motors, Inc.', 'Quillon Motors'];
    const list = names.map((manufacturer) => datasheet(manufacturer, { manufacturer }));
    const { graph, decisions, store } = await graphOf(list);
    const ids = await Promise.all([0, 1].map((i) => entityIn(graph, list[i], names[i])));
    const refusalOf = (attempt) =>
      attempt.then(
        () => undefined,
        ({ code, present }) => ({ code, ...present }),
      );
    const suggested = async () => (await store.findSuggestions({}, { first: 1 })).total;

    const apart = await decisions.keepApart(ids);
    await decisions.keepApart(ids);
    const kept = await refusalOf(decisions.merge(ids));
    expect(kept).toMatchObject({ code: 'CONFLICT', entities: apart, decisions: [{ kind: 'KEEP_APART' }] });
    await revise(graph, { ...datasheet('', { manufacturer: 'QUILLON INC' }), id: list[0].id });
    expect(await suggested()).toBe(0);
    await revise(graph, list[0]);

    const merged = await decisions.merge(ids, [kept.decisions[0].id]);
    const joined = await refusalOf(decisions.keepApart(ids));
    expect(joined).toMatchObject({ code: 'CONFLICT', entities: [merged], decisions: [{ kind: 'MERGE' }] });
    expect(await refusalOf(decisions.split(ids[1], { spellings: [names[2]] }))).toEqual(joined);
    expect(await refusalOf(decisions.undo(kept.decisions[0].id))).toEqual(joined);

    expect(await decisions.undo(joined.decisions[0].id)).toEqual(expect.arrayContaining(apart));
    expect(await suggested()).toBe(0);
    await decisions.undo(kept.decisions[0].id);
    expect(await suggested()).toBe(1);
    expect(await refusalOf(decisions.undo(kept.decisions[0].id))).toEqual({ code: 'NOT_FOUND' });
  });

  test('a copy keeps decisions, their stand-ins and their undo, and an export lists them', async () => {
    const list = ['Norvane', 'Quillon'].map((firm, i) =>
      patent(`US100000${i}`, { inventor: 'Wei Wang', applicant: `${firm} Inc.` }),
    );
    const { graph, decisions, store } = await graphOf(list, openReference());
    const merged = await decisions.merge(await Promise.all(list.map((each) => entityIn(graph, each, 'Wei Wang'))));
    await revise(graph, patent('US1000001', { inventor: ['WANG, Wei', 'Sofia Lindgren'], applicant: 'Quillon Inc.' }));
    const copy = await graphOf([]);
    await copyGraph(store, copy.store);

    const lines = await text(exportGraph(copy.store, { format: 'jsonl', only: 'decision' }));
    const sides = lines
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const [{ id }] = await copy.store.entities([merged.id]);
    expect(sides).toMatchObject(
      ['Wei Wang', 'WANG, Wei'].map((name) => ({ kind: 'merge', spellings: [name], entities: [id] })),
    );
    await decisions.undo(sides[0].id);
    await expect(copyGraph(store, copy.store)).rejects.toThrow('another graph');
    await copy.decisions.undo(sides[0].id);
    expect(await clustersOf(copy)).toEqual(await clustersOf(graph));
    expect(await copy.graph.entitiesNamed('Wei Wang')).toHaveLength(2);
  });

  test('a former id goes back with its entity when a merge is undone', async () => {
    const names = ['Norvane AG', 'Norvane', 'NORVANE A.G.', 'Quillon Inc.', 'Quillon', 'QUILLON INC'];
    const list = names.map((manufacturer) => datasheet(manufacturer, { manufacturer }));
    const { graph, decisions, store } = await graphOf(list);
    const ids = await Promise.all([0, 3].map((i) => entityIn(graph, list[i], names[i])));
    const states = await store.documentStates(list.map(({ id }) => id));
    for (const { id, mentions } of states) if (ids.includes(mentions[0].spelling)) await graph.deleteDocument(id);
    const before = await store.entities(ids);
    await decisions.merge(ids);
    await decisions.undo((await all(store.allDecisions()))[0].id);
    expect([await store.entities(ids), before.some(({ id }) => ids.includes(id))]).toEqual([before, false]);
  });
});
