import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Random } from '../../src/domain/random.js';
import { parseAliases } from '../../src/link/parse-aliases.js';
import { applyAliases } from '../../src/pipeline/alias-file.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { originalKey } from '../../src/pipeline/originals.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { EntityDecisions } from '../../src/review/entity-decisions.js';
import { describeStores, sqliteStores } from '../graph/stores.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { all, datasheet, groupsOf, idOf, patent } from './fixtures.js';

const { folder, write } = scratchFolder();

/** Few names, and many that fit several others, so that entities merge and fall apart as documents come and go. */
const company = fc.constantFrom(
  'Quillon',
  'QUILLON AG',
  'Quillon AG',
  'Quillon Inc.',
  'Quillon Devices',
  'NRC',
  'Norvane Radio Components',
  'Nordic Relay Controls',
);
const person = fc.constantFrom(
  'Maren Okafor',
  'Maren T. Okafor',
  'OKAFOR, Maren T.',
  'Maren K. Okafor',
  'M. Okafor',
  'Wei Wang',
  'Sofia Lindgren',
);
const fields = fc.oneof(
  fc.record({
    applicant: company,
    inventor: fc.uniqueArray(person, { maxLength: 2 }),
    cited_patent: fc.constantFrom('US1000000', 'US1000001'),
  }),
  fc.record({
    manufacturer: company,
    model: fc.constantFrom('LM1-N', 'LM1N', 'LM 1/N'),
    case: fc.constantFrom('SOT-23', 'TO-236AB'),
  }),
);
const documents = fc
  .array(fields, { minLength: 4, maxLength: 10 })
  .map((list) => list.map((each, i) => ('model' in each ? datasheet(`${i}`, each) : patent(`US100000${i}B1`, each))));

async function stateOf({ store }) {
  const clusters = await all(store.allClusters());
  const ids = clusters.map(({ entity }) => entity.id);
  const suggestions = (await store.findSuggestions({}, { first: 500 })).items.map(({ item }) => [
    item.entities.map(({ id }) => id),
    item.score,
  ]);
  const [held, mentioning] = [
    await store.relationsOf(ids, 'HOLDS', 'out', { first: 20 }),
    await store.documentsOf(ids, { first: 20 }),
  ];
  return {
    clusters,
    suggestions,
    held: held.map(({ total }) => total),
    mentioning: mentioning.map(({ total }) => total),
  };
}

describeStores((name, open) => {
  const settings = { seed: 7, numRuns: name === 'sqlite' ? 20 : 2 };
  const graphOf = async (list, data?) => {
    const graph = await KnowledgeGraph.open(await open(), data && new FolderStore(data));
    await graph.addDocuments(list);
    return graph;
  };
  const idNamed = async (graph, text) => (await graph.entitiesNamed(text))[0].id;

  test('any order, from parallel writers, gives the same entities, and every id keeps resolving', () =>
    fc.assert(
      fc.asyncProperty(documents, fc.nat(), async (list, seed) => {
        const expected = await stateOf(await graphOf(list));
        const writers = [await graphOf([]), await KnowledgeGraph.open(await open({ again: true }))];
        const seen = new Set<string>();
        const shuffled = new Random(seed).shuffled(list);
        await Promise.all(
          writers.map(async (graph, w) => {
            for (const document of shuffled.filter((_, i) => i % 2 === w)) {
              await graph.addDocuments([document]);
              for (const { entity } of (await graph.store.factsOf([document.id]))[0]) if (entity) seen.add(entity.id);
            }
          }),
        );
        expect(await stateOf(writers[0])).toEqual(expected);
        expect(await writers[0].store.entities([...seen])).not.toContain(null);
        expect(await writers[0].addDocuments(list)).not.toContain(true);
      }),
      settings,
    ));

  test('deleting documents leaves the graph as if they had never been added', () =>
    fc.assert(
      fc.asyncProperty(documents, async (list) => {
        const [kept, deleted] = [list.slice(0, 3), list.slice(3)];
        const expected = await stateOf(await graphOf(kept));
        const graph = await graphOf(list);
        for (const { id } of deleted) await graph.deleteDocument(id);
        expect(await stateOf(graph)).toEqual(expected);
        for (const { id } of kept) await graph.deleteDocument(id);
        const { store } = graph;
        expect(
          await Promise.all(
            [store.allDocuments(), store.allClusters(), store.allSuggestions(), store.allRedirects()].map(all),
          ),
        ).toEqual([[], [], [], []]);
      }),
      settings,
    ));

  test('deleting a document deletes its original', async () => {
    const graph = await graphOf([datasheet('a', {})], folder);
    const original = `${folder}/${originalKey(idOf('a'))}`;
    mkdirSync(dirname(original), { recursive: true });
    writeFileSync(original, 'a');
    await graph.deleteDocument(idOf('a'));
    expect(existsSync(original)).toBe(false);
    await expect(graph.deleteDocument(idOf('a'))).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  test('a merge and a split are recorded, outlive their documents, and undo each other', async () => {
    const list = ['Quillon, Inc.', 'Quillon Motors, Inc.', 'QUILLON MOTORS INC'].map((manufacturer) =>
      datasheet(manufacturer, { manufacturer }),
    );
    const graph = await graphOf(list.slice(0, 2));
    const ids = [await idNamed(graph, 'Quillon Inc'), await idNamed(graph, 'Quillon Motors')];
    const merged = await new EntityDecisions(graph).merge(ids);
    expect(await graph.store.entities(ids)).toEqual([merged, merged]);
    await graph.deleteDocument(list[0].id);
    await graph.addDocuments(list);
    expect(await groupsOf(graph.store, 'Organization')).toHaveLength(1);

    const { separated, remaining } = await new EntityDecisions(graph).split(merged.id, {
      spellings: ['Quillon, Inc.'],
    });
    expect([separated.name, remaining.name]).toEqual(['Quillon, Inc.', 'Quillon Motors, Inc.']);
    expect((await graph.store.findSuggestions({}, { first: 1 })).total).toBe(0);
    const split = (await all(graph.store.allDecisions())).find(({ kind }) => kind === 'split');
    await new EntityDecisions(graph).merge([separated.id, remaining.id], [split.id]);
    expect(await groupsOf(graph.store, 'Organization')).toHaveLength(1);
    await expect(new EntityDecisions(graph).split(merged.id, { spellings: ['Other'] })).rejects.toMatchObject({
      code: 'BAD_INPUT',
    });
    await expect(new EntityDecisions(graph).merge([merged.id, 'nothing'])).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  test('a spelling that is split off takes its variants along, unless nothing would remain', async () => {
    const names = ['Quillon', 'Quillon Devices, Inc.', 'QUILLON DEVICES INC'];
    const graph = await graphOf(names.map((manufacturer) => datasheet(manufacturer, { manufacturer })));
    const { separated } = await new EntityDecisions(graph).split(await idNamed(graph, 'Quillon'), {
      spellings: [names[1]],
    });
    expect(await groupsOf(graph.store, 'Organization')).toEqual([
      'QUILLON DEVICES INC | Quillon Devices, Inc.',
      'Quillon',
    ]);
    await new EntityDecisions(graph).split(separated.id, { spellings: [names[1]] });
    expect(await groupsOf(graph.store, 'Organization')).toHaveLength(3);
  });

  test('namesakes are split by their documents', async () => {
    const list = ['Norvane', 'Norvane', 'Quillon'].map((firm, i) =>
      patent(`US100000${i}`, { applicant: `${firm} Inc.`, inventor: 'Maren Okafor' }),
    );
    const graph = await graphOf(list);
    const id = await idNamed(graph, 'Okafor, Maren');
    await expect(new EntityDecisions(graph).split(id, { documents: [list[0].id] })).rejects.toThrow(
      'cannot be told apart',
    );
    const { separated, remaining } = await new EntityDecisions(graph).split(id, { documents: [list[2].id] });
    await graph.addDocuments([patent('US1000003', { applicant: 'Tessarin AG', inventor: 'Maren Okafor' })]);
    const mentioning = await graph.store.documentsOf([separated.id, remaining.id], { first: 9 });
    expect(mentioning.map(({ items }) => items.map(({ item }) => item.name))).toEqual([
      ['US1000002'],
      ['US1000000', 'US1000001', 'US1000003'],
    ]);
    expect(await graph.entitiesNamed('Maren Okafor')).toHaveLength(2);
  });

  test('aliases apply to stored and new documents until they are removed', async () => {
    const sheet = (manufacturer, model) => datasheet(manufacturer, { manufacturer, model });
    const { store } = await graphOf([sheet('Nexa B.V.', '0402'), sheet('Quillon Semiconductors', 'R-402')], folder);
    write(
      'aliases.yaml',
      '\ufefforganization:\r\n  Nexa: [Quillon Semiconductor, Tessarin]\r\nPart:\r\n  0402: R402\r\n',
    );
    const graph = await KnowledgeGraph.open(store, new FolderStore(folder));
    await graph.addDocuments([sheet('TESSARIN AG', 'X1')]);
    expect(await groupsOf(store, 'Organization')).toEqual(['Nexa B.V. | Quillon Semiconductors | TESSARIN AG']);
    expect(await groupsOf(store, 'Part')).toEqual(['0402 | R-402 | R402', 'X1']);
    expect((await graph.entitiesNamed('tessarin'))[0].name).toBe('Nexa');
    write('aliases.yaml', '');
    await KnowledgeGraph.open(store, new FolderStore(folder));
    expect(await groupsOf(store, 'Organization')).toHaveLength(3);
    expect(await groupsOf(store, 'Part')).toHaveLength(3);
  });

  test('an entry’s name is shown and linked, though no document prints it', async () => {
    const sheets = ['UP Semiconductor', 'Tessarin Semiconductor Corp.', 'Norvane'].map((manufacturer) =>
      datasheet(manufacturer, { manufacturer, case: 'SST3' }),
    );
    const entries = 'Organization:\n  upsemi: [Tessarin Semiconductor]\nPackage:\n  Small three: [SST3]\n';
    write('aliases.yaml', '');
    const { store } = await graphOf(sheets, folder);
    const before = await all(store.allClusters());
    write('aliases.yaml', entries);
    const graph = await KnowledgeGraph.open(store, new FolderStore(folder));
    const after = await all(store.allClusters());
    expect(await groupsOf(store, 'Organization')).toEqual([
      'Norvane',
      'Tessarin Semiconductor Corp. | UP Semiconductor',
    ]);
    expect(after.map(({ entity }) => entity.name).sort()).toEqual(['Norvane', 'Small three', 'upsemi']);
    expect(await graph.entitiesNamed('upsemi')).toMatchObject([{ name: 'upsemi' }]);
    write('aliases.yaml', '');
    await KnowledgeGraph.open(store, new FolderStore(folder));
    expect(await all(store.allClusters())).toEqual(before);

    write('aliases.yaml', entries);
    const later = await graphOf([sheets[0]], folder);
    expect(await later.entitiesNamed('Tessarin Semiconductor')).toMatchObject([{ name: 'upsemi' }]);
    for (const sheet of sheets) await later.addDocuments([sheet]);
    expect(await all(later.store.allClusters())).toEqual(after);
  });
});

test.each([
  ['Company:\n  A: [B]', 'no entity type'],
  ['Organization: [A, B]', 'Write it as'],
  ['Organization:\n  A: ["?"]', 'not a name'],
  ['Organization:\n  A: [B; C]', 'semicolon'],
  ['Organization:\nA: [B]', 'indent the entries'],
  ['Organization:\n  A: *B', 'Correct the YAML'],
  ['Organization:\n  A: [B', 'line 2'],
  ['- A', 'begin with an entity type'],
])('the alias file %j is refused', (yaml, message) =>
  expect(() => parseAliases(yaml, 'aliases.yaml')).toThrow(message),
);

describe('an alias file', () => {
  const open = sqliteStores();
  const CLEAN = 'Organization:\n  Müller Werke: [Nexa, Tessarin]\n';
  async function groupsIn(content: string | Buffer) {
    write('aliases.yaml', content);
    const { groups } = await applyAliases(await open(), new FolderStore(folder));
    return groups.map((group) => group.map(({ type, text }) => `${type} ${text}`));
  }

  test.each([
    ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
    ['split accents and fixed spaces', CLEAN.normalize('NFD').replaceAll(' ', '\u00a0')],
    [
      'tabs, capitals and empty rows',
      '\nORGANIZATION:\n\t\n\tMüller Werke:\n\t\t- Nexa\n\t\t-\n\n\t\t- Tessarin\t\nPart:\n',
    ],
  ])('with %s reads as a clean one', async (_, content) => {
    expect(await groupsIn(content)).toEqual([
      ['Organization Müller Werke', 'Organization Nexa', 'Organization Tessarin'],
    ]);
  });

  async function groupsUnder(...names: string[]) {
    const data = mkdtempSync(`${folder}/data`);
    for (const name of names) writeFileSync(`${data}/${name}`, CLEAN);
    return (await applyAliases(await open(), new FolderStore(data))).groups;
  }

  test.each(['aliases.YAML', 'Aliases.yml', 'alias.yaml', 'aliases.yaml.txt'])('is read as %s', async (name) =>
    expect(await groupsUnder(name, 'aliases (1).yaml')).toHaveLength(1),
  );

  test('is never silently ignored, unless it was renamed to disable it', async () => {
    await expect(groupsUnder('aliases.yaml', 'aliases.yml')).rejects.toThrow('both aliases.yaml and aliases.yml');
    for (const name of ['aliases', 'aliases.txt', 'aliases (1).yaml'])
      await expect(groupsUnder(name)).rejects.toThrow(`has ${name}, but`);
    expect(await groupsUnder('aliases.yaml.bak', 'aliases.yaml~')).toEqual([]);
  });

  test('in a code page is refused', () =>
    expect(groupsIn(Buffer.from(CLEAN, 'latin1'))).rejects.toThrow(/^aliases.yaml is not UTF-8/));
});
