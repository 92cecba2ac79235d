import { expect, test } from '@jest/globals';
import { classLinks } from '../../src/extract/class-links.js';
import { readClassFile } from '../../src/extract/class-file.js';
import { loadClasses } from '../../src/extract/model-file.js';
import { documentLinks } from '../../src/link/document-links.js';
import { Aliases } from '../../src/link/aliases.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { Api } from '../../src/server/api.js';
import { describeStores } from '../graph/stores.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { datasheet, linksOf, patent } from './fixtures.js';

const { write } = scratchFolder();
const classOf = (yaml) => readClassFile(write('class.yaml', yaml));

const ORDER = `name: order
labels:
  buyer: { type: name, entity: Organization }
  total: { type: money }
records:
  lines:
    columns:
      part: { type: part-number, entity: Part }
      maker: { entity: Organization }
  notes:
    columns:
      author: { entity: Person }
relations:
  - buyer ORDERS lines.part
  - lines.maker MAKES lines.part
`;

const line = (rank, part, maker, status = 'accepted') => ({
  ...{ kind: 'lines', label: 'lines', text: part, score: 1, confidence: 0.8, page: 1, rank, status },
  box: { x: 0, y: 0, width: 1, height: 1 },
  columns: { part, ...(maker && { maker }) },
});
const ORDERED = {
  ...datasheet('order', { buyer: { value: 'Alder Ltd', entityType: 'Organization' } }),
  class: 'order',
  records: [
    line(1, 'QT1', 'Quillon'),
    line(2, 'NV2', 'Norvane'),
    line(3, 'X3', undefined),
    line(4, 'Z4', 'Zeta', 'rejected'),
  ],
};

function sentencesOf({ statements, spellings }) {
  const textOf = (id) => spellings.find((spelling) => spelling.id === id).text;
  return statements.map(({ from, type, to }) => `${textOf(from)} ${type} ${textOf(to)}`);
}

test('a class relates a label to every row, and two columns row by row', () => {
  const links = documentLinks(ORDERED, classLinks('order', [classOf(ORDER)]));
  expect(sentencesOf(links)).toEqual([
    ...['QT1', 'NV2', 'X3'].map((part) => `Alder Ltd ORDERS ${part}`),
    'Quillon MAKES QT1',
    'Norvane MAKES NV2',
  ]);
  expect(links.statements[1]).toMatchObject({ facts: ['buyer:1', 'lines/2'], confidence: 0.8 });
  expect(links.mentions.filter(({ describes }) => describes)).toEqual([]);
});

describeStores((_, open) => {
  test('a relation of a class’s own is stored, listed, followed and removed', async () => {
    const classes = [classOf(ORDER)];
    const graph = new KnowledgeGraph(await open(), new Aliases(), undefined, undefined, () => classes);
    await graph.addDocuments([ORDERED]);
    const ask = (query) => new Api(graph, () => classes).query(query);
    const ordered = `{ entity(name: "Alder Ltd") { relations(name: "ORDERS", first: 2) { totalCount nodes { type name to { name } } } } }`;
    expect((await ask(ordered)).data.entity.relations).toEqual({
      totalCount: 3,
      nodes: ['NV2', 'QT1'].map((name) => ({ type: 'OTHER', name: 'ORDERS', to: { name } })),
    });
    const { data } = await ask(`{
      path(from: "Alder Ltd", to: "Quillon") { nodes { steps { name evidence { facts { value } } } } }
      entity(name: "QT1") { relations(name: "ORDERS", direction: IN) { nodes { from { name } } } } }`);
    expect(data.path.nodes[0].steps).toEqual([
      { name: 'ORDERS', evidence: [{ facts: [{ value: 'Alder Ltd' }] }] },
      { name: 'MAKES', evidence: [{ facts: [] }] },
    ]);
    expect(data.entity.relations.nodes).toEqual([{ from: { name: 'Alder Ltd' } }]);
    const declared = await ask('{ classes { nodes { relations { from name to } } } }');
    expect(declared.data.classes.nodes[0].relations[0]).toEqual({ from: 'buyer', name: 'ORDERS', to: 'lines.part' });
    expect((await ask(ordered.replace('ORDERS', 'a]-()'))).errors[0].extensions.code).toBe('BAD_INPUT');

    // A re-extraction that changes no fact still applies a changed class.
    classes[0] = classOf(ORDER.replace('ORDERS', 'BUYS'));
    await graph.reviseDocuments([ORDERED.id], () => undefined);
    const totals = ['ORDERS', 'BUYS'].map(
      async (name) => (await ask(ordered.replace('ORDERS', name))).data.entity.relations.totalCount,
    );
    expect(await Promise.all(totals)).toEqual([0, 3]);
    await graph.deleteDocument(ORDERED.id);
    expect(await graph.store.countEntities({})).toBe(0);
  });
});

test('a class with names of its own is linked as a patent by its roles', () => {
  const documentClass = classOf(`name: schutzrecht
describes: Patent
labels:
  nummer: { type: patent-number, entity: Patent, role: publication_number }
  inhaber: { type: name, entity: Organization, role: applicant }
  erfinder: { type: name, entity: Person, role: inventor }
relations: [inhaber HOLDS Patent, erfinder INVENTED Patent, erfinder INVENTED_FOR inhaber]`);
  const names = { publication_number: 'nummer', applicant: 'inhaber', inventor: 'erfinder' };
  const shipped = patent('US1000001', { applicant: ['Norvane AG', 'Okafor, Maren'], inventor: 'Wei Wang' });
  const facts = shipped.facts.map((fact) => ({ ...fact, label: names[fact.label] }));
  const links = documentLinks({ ...shipped, facts }, classLinks('schutzrecht', [documentClass]));
  expect(sentencesOf(links)).toEqual([
    'Norvane AG HOLDS US1000001',
    'Okafor, Maren HOLDS US1000001',
    'Wei Wang INVENTED US1000001',
    'Wei Wang INVENTED_FOR Norvane AG',
  ]);
  expect(new Set(links.spellings.map(({ id }) => id))).toEqual(new Set(linksOf(shipped).spellings.map(({ id }) => id)));
});

test('a class that declares nothing, as none of format 1 does, gets the links of its labels’ names', () => {
  const older = loadClasses().map((each) => ({
    ...each,
    describes: undefined,
    relations: undefined,
    labels: each.labels.map((label) => ({ ...label, role: undefined })),
  }));
  const documents = [
    patent('US1000001', {
      ...{ applicant: 'Norvane AG', inventor: ['Wei Wang', 'Maren Okafor'], representative: 'Ash and Elm' },
      ...{ application_number: '139,759', filing_date: '1980-04-14', priority: 'DE 19801234' },
      ...{ cited_patent: 'US1000000', classification: 'H01L 29/06' },
    }),
    datasheet('sheet', {
      manufacturer: 'Norvane',
      model: ['QT1', 'QT2'],
      case: 'SOT-23',
      voltage: '50 to 100 V',
      cited_patent: 'US1000000',
    }),
  ];
  for (const document of documents)
    expect(documentLinks(document, classLinks(document.class, older))).toEqual(linksOf(document));
  expect(new Set(documents.flatMap((each) => linksOf(each).statements.map(({ type }) => type))).size).toBe(11);
});

test.each([
  ['- buyer ORDERS', /line 16: relations.2: write it as "label RELATION label"/],
  ['- buyer PAYS total', /line 16: .*"total" names no entity; use one of buyer, lines.part/],
  ['- buyer MAKES Part', /"Part" names no entity/],
  ['- lines.part MAKES buyer', /MAKES leads from Organization to Part, and "lines.part" is Part/],
  ['- notes.author CHECKED lines.part', /nothing pairs the rows/],
  ['- buyer orders lines.part', /in capitals/],
  ['- buyer A`]-() lines.part', /in capitals/],
  ['- buyer MENTIONS lines.part', /reserved/],
  ['- buyer LISTS lines.part', /reserved/],
])('the relation %j is refused', (relation, message) =>
  expect(() => classOf(`${ORDER}  ${relation}`)).toThrow(message),
);

test('a role needs its kind of entity', () =>
  expect(() => classOf(ORDER.replace('type: money', 'type: name, role: inventor'))).toThrow(
    /line 4: .*needs the entity Person/,
  ));

test.each([
  ['rejected', [{ value: 'QT1', status: 'rejected' }], { QT2: ['voltage:2', 'case:1'] }],
  [
    'corrected',
    [
      { value: 'QT1', status: 'rejected' },
      { value: 'QT7', status: 'confirmed', replaces: 'QT1' },
    ],
    { QT2: ['voltage:2', 'case:1'], QT7: ['voltage:1', 'case:1'] },
  ],
])('a part that was %s does not come back through its figures', (_, decided, expected) => {
  const voltage = [
    { value: '10 V', parts: ['QT-1'] },
    { value: '20 V', parts: ['QT2'] },
  ];
  const { mentions, spellings } = linksOf(datasheet('sheet', { model: ['QT2', ...decided], voltage, case: 'SOT-23' }));
  const described = mentions.filter(({ describes }) => describes);
  const textOf = (id) => spellings.find((spelling) => spelling.id === id).text;
  expect(Object.fromEntries(described.map(({ spelling, ratings }) => [textOf(spelling), ratings]))).toEqual(expected);
});

test('an operating range is a rating of each part, and a package’s rating only of the parts that come in it', () => {
  const { mentions } = linksOf(
    datasheet('sheet', {
      model: ['QT1', 'QT2'],
      case: [
        { value: 'SOT-23', parts: ['QT1'] },
        { value: 'TO-92', parts: ['QT2'] },
      ],
      voltage: [
        { value: '2 to 6 V', quantity: { min: 2, max: 6, unit: 'V' }, qualifiers: { condition: 'operating range' } },
      ],
      power_dissipation: [{ value: '625 mW', packages: ['TO92'] }],
    }),
  );
  expect(mentions.flatMap(({ ratings }) => (ratings ? [ratings] : []))).toEqual([
    ['case:1', 'voltage:1'],
    ['case:2', 'power_dissipation:1', 'voltage:1'],
  ]);
});
