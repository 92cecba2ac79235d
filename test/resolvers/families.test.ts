import { beforeAll, expect, test } from '@jest/globals';
import { describeStores } from '../graph/stores.js';
import { idOf, patent } from '../link/fixtures.js';
import { doubleAsker } from './ask.js';
import { apiOver, documented, names } from './library.js';

const filed = (value, office, date, more = {}) => ({ value, qualifiers: { office, date }, ...more });
const provisional = filed('61/648,123', 'US', '2012-05-18');
const alder = { applicant: 'Alder Pumps Ltd' };

const GRANT = patent('US9000001B2', {
  ...alder,
  title: 'Pump',
  application_number: '13/800,001',
  filing_date: '2013-03-13',
  parent_application: provisional,
  earlier_publication: 'US20130300001A1',
  classification: 'G06F 1/16',
  cpc_classification: ['G06F 1/163', 'Y02E 10/50'],
});
const SECOND_FILE = patent('US9000001', {
  ...alder,
  title: 'Pump',
  filing_date: '2013-03-13',
  classification: 'H01L 1/00',
});

const DOCUMENTS = [
  patent('CN104000001A', { filing_date: '2013-05-10', international_application: 'PCT/US13/40581' }),
  patent('US9000002B2', {
    ...alder,
    filing_date: '2015-01-26',
    parent_application: filed('13/800,001', 'US', '2013-03-13'),
    parent_patent: { value: 'US8000009', qualifiers: { date: '2011-01-01' } },
    classification: 'G06F 11/07',
    cited_patent: ['US20130300001', 'US9000001'],
  }),
  patent('EP2800001B1', { ...alder, filing_date: '2013-05-10', priority: filed('201261648123 P', 'US', '2012-05-18') }),
  GRANT,
  { ...SECOND_FILE, id: idOf('second file') },
  patent('WO2013170001A1', {
    application_number: 'PCT/US2013/040581',
    filing_date: '2013-05-10',
    priority: provisional,
  }),
  // Unrelated patents: a misread number with its own date, and a doubtful one with none.
  patent('US9000003B2', { ...alder, title: 'Valve', parent_application: filed('61/648,123', 'US', '2012-05-17') }),
  patent('US9000004B2', {
    priority: filed('61/648,123', 'US', undefined, { confidence: 0.6 }),
    cited_patent: 'US20130300001A1',
    classification: 'G06F 1/00',
  }),
];
const FAMILY = ['CN104000001', 'EP2800001', 'US9000001', 'US9000002', 'WO2013170001'];

describeStores((_, open) => {
  let api, store;
  beforeAll(async () => void (api = await apiOver((store = await open()), DOCUMENTS)));

  const ask = doubleAsker(() => api);
  const about = async (name, fields) =>
    (await ask(`{ entity(name: "${name}") { ... on Patent { ${fields} } } }`)).entity;
  const familyOf = async (name) => names((await about(name, 'family { nodes { name } }')).family);
  const counted = async (filter) =>
    (await ask(`{ patentCounts(${filter}) { nodes { count } } }`)).patentCounts.nodes[0]?.count;
  const listed = async (filter) => {
    const { documents } = await ask(`{ documents(onePerPatent: true, ${filter}) { totalCount nodes { name } } }`);
    expect(documents.totalCount).toBe(documents.nodes.length);
    return documents.nodes.map(({ name }) => name);
  };

  test('a family is joined across offices, and says why', async () => {
    for (const member of FAMILY) expect(await familyOf(member)).toEqual(FAMILY);
    const { family } = (await ask(documented('Family', 'families'), { patent: 'US9000002' })).entity;
    expect(family.edges.map(({ relation }) => relation.reason)).toEqual([
      'CN104000001 is a national or regional phase of PCT/US2013/040581, and WO2013170001 was filed as PCT/US2013/040581.',
      'EP2800001 claims the priority of US 61/648,123, and US9000001 derives from US 61/648,123.',
      'US9000001 was filed as US 13/800,001, and US9000002 derives from US 13/800,001.',
      'It is the patent that was asked about.',
      'WO2013170001 claims the priority of US 61/648,123, and US9000001 derives from US 61/648,123.',
    ]);
    const fields =
      'relation { through { name } shared { name } confidence steps { type evidence { facts { label } } } }';
    const [{ relation }] = (await about('US9000002', `family(first: 1) { edges { ${fields} } }`)).family.edges;
    expect(relation).toMatchObject({
      through: { name: 'WO2013170001' },
      shared: { name: 'PCT/US2013/040581' },
      confidence: 0.95,
      steps: [{ type: 'NATIONAL_PHASE_OF' }, { type: 'PUBLISHED_AS' }],
    });
  });

  test('publications that were not read are members on request, and have the family', async () => {
    const { family } = await about('EP2800001', 'family(unread: true) { nodes { name } }');
    expect(names(family)).toEqual([...FAMILY, 'US20130300001', 'US8000009'].sort());
    expect(await familyOf('US8000009')).toEqual([...FAMILY, 'US8000009'].sort());
  });

  test('counts by family, and by any level of the IPC and the CPC', async () => {
    expect([await counted('unit: FAMILY'), await counted('ipc: "G06F", unit: FAMILY')]).toEqual([3, 2]);
    const { patentCounts } = await ask(documented('FamiliesByApplicant', 'families'));
    expect(patentCounts.nodes).toContainEqual({ applicant: { name: 'Alder Pumps Ltd' }, count: 2 });
    expect([await counted('ipc: "G06F 1"'), await counted('ipc: "G06F 1", cpc: "y02"')]).toEqual([2, 1]);
    const within = (label, symbol) => listed(`where: [{label: "${label}", within: "${symbol}"}]`);
    expect(await within('classification', 'g06f1')).toEqual(['US9000001B2', 'US9000004B2']);
    expect(await within('classification', 'G06F 11/00')).toEqual(['US9000002B2']);
    expect(names((await ask(documented('InGroup', 'families'))).documents)).toEqual(['US9000001B2']);
    const { errors } = await api.query(
      '{ documents(where: [{label: "classification", within: "G6"}]) { totalCount } }',
    );
    expect(errors[0].extensions.code).toBe('BAD_INPUT');
  });

  test('two files of a publication are listed once, whichever of them fits', async () => {
    expect(await listed('class: "patent"')).toHaveLength(DOCUMENTS.length - 1);
    expect(await listed('where: [{label: "classification", within: "H"}]')).toEqual(['US9000001']);
    expect(await listed('where: [{refersTo: "Alder Pumps Ltd"}], orderBy: {label: "title"}')).toEqual([
      'US9000001B2',
      'US9000003B2',
      'EP2800001B1',
      'US9000002B2',
    ]);
    expect(await listed('entity: "H01L 1/00"')).toEqual(['US9000001']);
  });

  test('an earlier publication resolves to its grant and adds its citations to it, until it is read itself', async () => {
    const fields = 'number citedBy(first: 1) { totalCount nodes { name } pageInfo { endCursor } }';
    const grant = await about('US 2013/0300001 A1', fields);
    expect(grant).toMatchObject({ citedBy: { totalCount: 2, nodes: [{ name: 'US9000002' }] } });
    expect(grant.number).toMatch(/^US9000001/);
    const rest = await about('US9000001', `citedBy(after: "${grant.citedBy.pageInfo.endCursor}") { nodes { name } }`);
    expect(names(rest.citedBy)).toEqual(['US9000004']);

    await apiOver(store, [patent('US20130300001A1', { title: 'Pump as filed', filing_date: '2013-03-13' })]);
    expect(await about('US 2013/0300001 A1', 'title grants { nodes { name } } family { totalCount }')).toEqual({
      title: 'Pump as filed',
      grants: { nodes: [{ name: 'US9000001' }] },
      family: { totalCount: FAMILY.length + 1 },
    });
    await ask(`mutation { deleteDocument(id: "${idOf('US20130300001A1')}") }`);
  });

  test('a patent has the number, title and date of its latest publication, until a person confirms another’s', async () => {
    const documents = ['A1', 'B1'].map((kind, i) =>
      patent(`EP1000001${kind}`, { title: { value: `Pump ${kind}`, confidence: 0.99 - i / 10 } }),
    );
    await apiOver(store, documents);
    expect(await about('EP1000001', 'number title')).toEqual({ number: 'EP1000001B1', title: 'Pump B1' });
    await ask(`mutation { confirmFact(id: "${documents[0].id}:title:1") { id } }`);
    expect(await about('EP1000001', 'title')).toEqual({ title: 'Pump A1' });
    for (const { id } of documents) await ask(`mutation { deleteDocument(id: "${id}") }`);
  });

  test('a family follows confirmations, corrections, rejections and deletions', async () => {
    const change = (mutation) => ask(`mutation { ${mutation} { id } }`);
    await change(`confirmFact(id: "${idOf('US9000003B2')}:parent_application:1")`);
    await change(`correctFact(id: "${idOf('US9000004B2')}:priority:1", to: { text: "13/800,001" })`);
    expect(await familyOf('US9000001')).toEqual([...FAMILY, 'US9000003', 'US9000004'].sort());
    await change(`rejectFact(id: "${idOf('WO2013170001A1')}:priority:1")`);
    expect(await familyOf('CN104000001')).toEqual(['CN104000001', 'WO2013170001']);
    await ask(`mutation { deleteDocument(id: "${GRANT.id}") }`);
    expect(await familyOf('US9000002')).toEqual(['US9000002', 'US9000004']);
    expect(await counted('unit: FAMILY')).toBe(4);
  });
});
