import { expect, test } from '@jest/globals';
import { describeStores } from '../graph/stores.js';
import { datasheet, idOf, patent } from '../link/fixtures.js';
import { asker } from './ask.js';
import { apiOver, documented, names } from './library.js';

const mentioned = (entityType, ...values) => values.map((value) => ({ value, entityType, page: 3 }));
const orderable = (number, part) => ({
  ...{ kind: 'orderables', label: 'orderables', columns: { number, part }, text: number, rank: 1, status: 'accepted' },
  ...{ score: 3, confidence: 0.9, page: 1, box: { x: 0, y: 0, width: 0.1, height: 0.1 } },
});

const FLYBACK = patent('WO2019084417A1', {
  applicant: 'Quillon Power AB',
  classification: 'H02M 3/335',
  mention_part: mentioned('Part', 'NR206', 'MC6800', 'NSD340T3G'),
  mention_patent: mentioned('Patent', 'US6482117'),
});
const DOCUMENTS = [
  FLYBACK,
  patent('US6482117B1', { applicant: 'Tessarin Devices GmbH', inventor: 'Ilse Brandstetter' }),
  patent('US7000001B1', { inventor: 'Ilse Brandstetter', classification: 'H02M 3/335' }),
  datasheet('nr206', {
    manufacturer: 'Norvane',
    model: 'NR206',
    case: 'SMA',
    mention_part: mentioned('Part', 'NR207'),
  }),
  {
    ...datasheet('nsd340', { manufacturer: 'Norvane', model: 'NSD340', case: 'SMA', cited_patent: 'US6482117' }),
    records: [orderable('NSD340T3G', 'NSD340')],
  },
];

describeStores((_, open) => {
  let api;
  const ask = asker(() => api);
  const mentionersOf = async (part) =>
    (await ask(documented('MentionedBy', 'links'), { part })).entity.mentionedBy.edges;

  test.each([
    ['before', DOCUMENTS],
    ['after', DOCUMENTS.toReversed()],
  ])('a patent that arrives %s the datasheet meets its part', async (_, documents) => {
    const store = await open();
    for (const document of documents) api = await apiOver(store, [document]);
    const [{ node, relation }, ...others] = await mentionersOf('NR206');
    expect([node.name, others]).toEqual(['WO2019084417', []]);
    expect(relation.evidence[0].facts[0]).toMatchObject({ label: 'mention_part', page: 3, box: { x: 0.1, y: 0.2 } });
  });

  test('mentions are listed from both ends', async () => {
    const { from, to, facts } = await ask(`{
      from: entity(name: "WO 2019/084417") {
        ... on Patent { mentionedParts { nodes { name } } mentionedPatents { nodes { name } } cites { totalCount } } }
      to: entity(name: "US 6,482,117") { ... on Patent { mentionedBy { nodes { name } } } }
      facts(where: { refersTo: "MC6800", label: "mention_part" }) { nodes { page document { name } } } }`);
    expect(names(from.mentionedParts)).toEqual(['MC6800', 'NR206', 'NSD340T3G']);
    expect([names(from.mentionedPatents), from.cites.totalCount]).toEqual([['US6482117'], 0]);
    expect(names(to.mentionedBy)).toEqual(['WO2019084417']);
    expect(facts.nodes).toEqual([{ page: 3, document: { name: 'WO2019084417A1' } }]);
  });

  test('a mentioned part gets no sheet, maker or package, and hides no order number', async () => {
    const answer = await ask(`{
      partSheets { nodes { part { name } } }
      read: entities(type: Part, described: true) { totalCount nodes { name } }
      others: entities(type: Part, described: false) { totalCount nodes { name } }
      named: entities(name: "MC6800", described: true) { totalCount }
      sibling: entity(name: "NR207") { ... on Part { makers { totalCount } packages { totalCount } } }
      ordered: entity(name: "NSD340T3G") { name } }`);
    expect(answer.partSheets.nodes.map(({ part }) => part.name)).toEqual(['NR206', 'NSD340']);
    expect([answer.read.totalCount, names(answer.read)]).toEqual([2, ['NR206', 'NSD340']]);
    expect([answer.others.totalCount, names(answer.others)]).toEqual([3, ['MC6800', 'NR207', 'NSD340T3G']]);
    expect(answer.named.totalCount).toBe(0);
    expect(answer.sibling).toEqual({ makers: { totalCount: 0 }, packages: { totalCount: 0 } });
    expect(answer.ordered.name).toBe('NSD340');
  });

  test('paths through specific relations come first, then through a company, then through a hub', async () => {
    const between = async (from, to, more = '') => {
      const { path } = await ask(`{ path(from: "${from}", to: "${to}" ${more}) { nodes { steps { type } } } }`);
      return path.nodes.map(({ steps }) => steps.map(({ type }) => type).join(' '));
    };
    expect(await between('NR206', 'NSD340')).toEqual([
      'MENTIONS_PART MENTIONS_PATENT PROTECTED_BY',
      'MAKES MAKES',
      'PACKAGED_AS PACKAGED_AS',
    ]);
    expect(await between('WO2019084417', 'US7000001')).toEqual([
      'MENTIONS_PATENT INVENTED INVENTED',
      'CLASSIFIED_AS CLASSIFIED_AS',
    ]);
    expect(await between('NR206', 'NSD340', 'maxSteps: 2')).toEqual(['MAKES MAKES', 'PACKAGED_AS PACKAGED_AS']);
    expect(await between('NR206', 'NSD340', 'through: [PACKAGED_AS]')).toEqual(['PACKAGED_AS PACKAGED_AS']);
  });

  test('a person rejects a mention and adds one, and deleting the document takes the parts that only it named', async () => {
    const document = idOf('WO2019084417A1');
    await ask(`mutation { rejectFact(id: "${document}:mention_part:1") { id } }`);
    expect(await mentionersOf('NR206')).toEqual([]);
    await ask(`mutation { addFact(document: "${document}", label: "mention_part", value: { text: "NSD340" }) { id } }`);
    expect((await mentionersOf('NSD340')).map(({ node }) => node.name)).toEqual(['WO2019084417']);
    await ask(`mutation { deleteDocument(id: "${document}") }`);
    expect(names((await ask('{ entities(type: Part) { nodes { name } } }')).entities)).toEqual([
      'NR206',
      'NR207',
      'NSD340',
    ]);
  });
});
