import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ENTITY_TYPES } from '../../src/domain/fact.js';
import { RULES, spellingOf } from '../../src/link/spelling.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { sqliteStores } from '../graph/stores.js';
import { datasheet, groupsOf, linksOf, patent } from './fixtures.js';

const open = sqliteStores();

async function linked(documents) {
  const graph = await KnowledgeGraph.open(await open());
  for (const document of documents) await graph.addDocuments([document]);
  return graph.store;
}

async function verdict(label, names, shared = {}) {
  const store = await linked(names.map((name, i) => datasheet(`${i}`, { [label]: name, ...shared })));
  const [a, b] = (await store.findFacts({ label, statuses: ['accepted'] }, 'score', { first: 2 })).items.map(
    ({ item }) => item.entity.id,
  );
  return a === b ? 'same' : (await store.findSuggestions({}, { first: 1 })).total > 0 ? 'suggest' : 'different';
}

describe('organizations', () => {
  test.each([
    ['same', 'Norvane Instruments, Incorporated', 'NORVANE INSTRUMENTS INC.'],
    ['same', 'Norvane lnstruments lncorporated', 'Norvane Instruments'],
    ['same', 'Quil1on Serniconductor', 'Quillon Semiconductors'],
    ['same', 'Tessarin Semiconductor', 'Tcssarin Semi'],
    ['different', 'Tessarin Semiconductor', 'Tassarin Semiconductor'],
    ['same', 'Kurotani Co.,Ltd', 'Kurotani Company Limited'],
    ['same', 'Kabushiki Kaisha Kurotani', 'KUROTANI CORPORATION'],
    ['same', 'Société Générale des Eaux S.A.', 'SOCIETE GENERALE DES EAUX SA'],
    ['same', 'Dräger & Söhne GmbH & Co. KG', 'DRAEGER UND SOEHNE GMBH & CO KG'],
    ['same', 'Sainte-Claire Optics', 'SainteClaire Optics'],
    ['same', 'NWM Nord Wiener Maschinen AG', 'Nord Wiener Maschinen Aktiengesellschaft'],
    ['same', 'Tessarin', 'Tessarin Technologies AG'],
    ['same', 'Tessarin, Inc.', 'Tessarin Semiconductor Products'],
    ['same', 'UP Semiconductor', 'upsemi'],
    ['same', 'Lakeside Radio Valve Company', 'LRVC'],
    ['same', 'Texas Instruments Inc.', 'TI'],
    ['same', 'Kurotani Denki Kabushiki Kaisha', 'Kurotani Electric Corporation'],
    ['same', 'Kurotani Electric Industrial Co., Ltd.', 'Kurotani Electric Ind. Co., Lid.'],
    ['same', 'Tessarin AG & Co. KGaA', 'TESSARIN AG & CO KGAA'],
    ['same', 'Quillon AB (publ)', 'Aktiebolaget Quillon'],
    ['same', 'Quillon Pvt. Ltd.', 'Quillon Private Limited'],
    ['same', 'TESSON', 'Tess-On Semiconductor Corp.'],
    ['same', 'RCA Corporation', 'Radio Corporation of America'],
    ['suggest', 'Quillon AB', 'Quillon Oy'],
    ['suggest', 'Quillon Ltd', 'Quillon Pte. Ltd.'],
    ['suggest', 'Quillon d.o.o.', 'Quillon s.r.o.'],
    ['suggest', 'Kurotani Corporation', 'Kurotani Electric'],
    ['suggest', 'Lakeside Radio Company', 'LRC'],
    ['suggest', 'Norvane Radio Components', 'N.R.C.'],
    ['suggest', 'QEC', 'Quillon Electronic Co., Ltd.'],
    ['suggest', 'TI GmbH', 'Texas Instruments Inc.'],
    ['suggest', 'Suzhou Huaxing Electronic Technology Co., Ltd.', 'Huaxing Technology'],
    ['different', 'Beijing Huaxing Technology', 'Suzhou Huaxing Technology'],
    ['different', 'Quillon IP B.V.', 'Quillon B.V.'],
    ['different', 'Stern, Inc.', 'Stem, Inc.'],
    ['suggest', 'Quillon, Inc.', 'Quillon Aerospace, Inc.'],
    ['suggest', 'Quillon Power Inc.', 'Quillon Power France SAS'],
    ['suggest', 'Quillon AG', 'Quillon Corporation'],
    ['suggest', 'Osaka Glass Ltd.', 'Osaka Glass & Kurotani Chemical Ltd.'],
    ['suggest', 'Quillon Dental S.A.', 'Quillon Holdings Inc.'],
    ['suggest', 'KWB GmbH', 'KWB Antriebstechnik GmbH'],
    ['different', 'Quillon, Inc.', 'Quillon Bakeries, Inc.'],
    ['different', 'Shenzhen Huaxing Electronics', 'Shenzhen Huaxiang Electronics'],
    ['different', 'AIC Semiconductor', 'ALC Semiconductor'],
    ['different', 'United Semiconductor', 'Unitec Semiconductor'],
    ['different', 'General', 'General Semiconductor'],
    ['different', 'Kurotani Electronics Co., Ltd.', 'Kurotani Heavy Industries Co., Ltd.'],
    ['different', 'Dräger und Tessarin Geräte GmbH', 'Tessarin AG'],
  ])('%s: %s | %s', async (expected, ...names) => expect(await verdict('manufacturer', names)).toBe(expected));

  test('a law firm is not the logo of a maker', async () => {
    const store = await linked([
      patent('US1000001', { representative: 'Ash and Elm' }),
      datasheet('a', { manufacturer: 'Ash & Elm Semiconductor' }),
    ]);
    expect(await groupsOf(store, 'Organization')).toHaveLength(2);
  });

  test.each([
    [
      ['Quillon', 'Quillon AG', 'Quillon Inc.'],
      ['Quillon', 'Quillon AG', 'Quillon Inc.'],
    ],
    [
      ['Quillon', 'Quillon Electronics', 'Quillon Devices'],
      ['Quillon', 'Quillon Devices', 'Quillon Electronics'],
    ],
    [
      ['Quillon', 'Quillon AG', 'Quillon Systems GmbH'],
      ['Quillon Systems GmbH', 'Quillon | Quillon AG'],
    ],
    [
      ['NRC', 'Norvane Radio Components', 'Nordic Relay Controls'],
      ['NRC', 'Nordic Relay Controls', 'Norvane Radio Components'],
    ],
  ])('no chain of matches joins %j', async (names, expected) => {
    const store = await linked(names.map((name) => datasheet(name, { manufacturer: name })));
    expect(await groupsOf(store, 'Organization')).toEqual(expected);
    expect((await store.findSuggestions({}, { first: 9 })).total).toBeGreaterThan(0);
  });

  test('a name that may be misread is only suggested', async () => {
    expect(await verdict('manufacturer', ['Norvane', { value: 'Norvane', ambiguous: true }])).toBe('suggest');
    expect(await verdict('inventor', ['Maren Okafor', { value: 'Maren Okafor', ambiguous: true }])).toBe('suggest');
  });
});

describe('people', () => {
  const applicant = { applicant: 'Norvane, Inc.' };

  test.each([
    ['Piet J. Van Doorn', 'Piet J. VanDoorn'],
    ['OKAFOR, Maren, T.', 'Maren T. Okafor'],
    ['DE LA CRUZ MORA, Inés', 'Ines de la Cruz Mora'],
    ['Tessarin Ottavio', 'Tessarin, Ottavio'],
    ['Dr. Jürgen Süß', 'SUESS, Juergen'],
  ])('one person anywhere: %s | %s', async (...names) => expect(await verdict('inventor', names)).toBe('same'));

  test.each([
    ['Maren Okafor', 'Maren T. Okafor'],
    ['Maren T. Okafor', 'Maren Thea Okafor'],
    ['M. T. Okafor', 'Maren T. Okafor'],
    ['WHITCOMBE, Geoffery H.', 'Geoffrey Hale Whitcombe'],
    ['Rennert, Astrid', 'Rennert, Asrid'],
    ['Bill Whitcombe', 'William Whitcombe'],
    ['Paul Rennell', 'Paul Rennel'],
    ['Ilse Brandstlein', 'Ilse Brandstein'],
    ['Harlan T. Pell, J.', 'Harlan T. Pell, Jr.'],
    ['Wei Wang', 'WANG, Wei'],
    ['John Smith', 'John Smith'],
    ['John A. Smith', 'SMITH, John A.'],
    ['Yasuhiro Tanaka', 'TANAKA, Yasuhiro'],
  ])('one person only in a shared context: %s | %s', async (...names) => {
    expect(await verdict('inventor', names)).not.toBe('same');
    expect(await verdict('inventor', names, applicant)).toBe('same');
    const store = await linked(
      names.map((name, i) =>
        patent(`US100000${i}`, { applicant: `Firm${i} Inc.`, inventor: [name, 'Sofia Lindgren'] }),
      ),
    );
    expect(await groupsOf(store, 'Person')).toHaveLength(2);
  });

  test.each([
    ['Maren T. Okafor', 'Maren K. Okafor'],
    ['Mario Tessarin', 'Maria Tessarin'],
    ['Daniel Rennert', 'Daniela Rennert'],
    ['KUROTANI, Masaki', 'KUROTANI, Masaaki'],
    ['KUROTANI, Yukio', 'KUROTANI, Yukiko'],
    ['Hiroshi Yamada', 'Hiroshi Hamada'],
    ['Sang Min Lee', 'Min Sang Lee'],
    ['Sang Lee', 'Sang Min Lee'],
    ['S. Lee', 'Sang Lee'],
    ['Thomas, Martin', 'Martin, Thomas'],
    ['Tobias Rennert, Jr.', 'Tobias Rennert, Sr.'],
  ])('two people even in one company: %s | %s', async (...names) =>
    expect(await verdict('inventor', names, applicant)).not.toBe('same'),
  );

  test('a short name that fits two people joins neither', async () => {
    const names = ['Maren K. Okafor', 'Maren Okafor', 'Maren T. Okafor'];
    const store = await linked(names.map((inventor, i) => patent(`US100000${i}`, { inventor, ...applicant })));
    expect(await groupsOf(store, 'Person')).toEqual(names);
  });

  test('two inventors of one patent are two people', async () => {
    const store = await linked([
      patent('US1000001', { inventor: ['Tobias Rennert', 'Tobias Rennert, Jr.'], ...applicant }),
    ]);
    expect(await groupsOf(store, 'Person')).toHaveLength(2);
  });

  test.each([
    ['applicant', 'RENNERT, Tobias', 'Person'],
    ['applicant', 'Sang Min Lee', 'Person'],
    ['applicant', 'Ottavio Tessarin', 'Person'],
    ['applicant', 'Nova Quillon', 'Organization'],
    ['applicant', 'Quillon, nc.', 'Organization'],
    ['applicant', 'TESSARIN O. S.N.C.', 'Organization'],
    ['applicant', 'Universität Wien', 'Organization'],
    ['representative', 'Harlan T. Pell, Jr.', 'Person'],
    ['representative', 'Ilse Kastl', 'Person'],
    ['representative', 'Harrow, Pell, Marsh', 'Organization'],
    ['representative', 'Cabinet Lavoie', 'Organization'],
  ])('the %s %s is a %s', (label, name, type) => {
    const { mentions, spellings } = linksOf(patent('US1000001', { [label]: name, inventor: 'Tessarin, Ottavio' }));
    const { spelling } = mentions.find(({ facts }) => facts.includes(`${label}:1`));
    expect(spellings.find(({ id }) => id === spelling).type).toBe(type);
  });
});

test.each([
  ['cited_patent', 'same', 'U.S. Pat. No. 4,123,456', 'US4123456A'],
  ['cited_patent', 'same', 'WO 98/01234', 'WO1998001234A1'],
  ['cited_patent', 'same', 'US 2011/0123456 A1', 'US2011123456'],
  ['cited_patent', 'different', 'EP 1 234 567 A1', 'US 1,234,567'],
  ['cited_patent', 'different', 'Des. 412,345', 'US 412,345'],
  ['cited_patent', 'different', '1234567', '1234567'],
  ['cited_patent', 'same', 'KR 10-2005-0012345 A', 'KR20050012345'],
  ['cited_patent', 'same', 'JP 2003-123456 A', 'JP2003123456'],
  ['cited_patent', 'same', 'JP H11-123456 A', 'JP 11-123456 A'],
  ['cited_patent', 'same', 'CN 101234567 A', 'CN101234567B'],
  ['cited_patent', 'different', 'CN 1234567 A', 'CN 1234567 C'],
  ['cited_patent', 'different', 'FI 10234 U1', 'FI 10234 A'],
  ['priority', 'same', '14/668,215', 'US 14/668,215'],
  ['priority', 'same', 'US 14/668,215', { value: '201514668215', qualifiers: { office: 'US' } }],
  [
    'priority',
    'different',
    { value: '1234/98', qualifiers: { office: 'CH' } },
    { value: '1234/98', qualifiers: { office: 'DK' } },
  ],
  ['priority', 'different', '1234/98', '1234/98'],
  ['priority', 'same', '06/039,759', { value: '39,759', qualifiers: { office: 'US', date: '1979-05-16' } }],
  ['model', 'same', 'µA741', 'uA741'],
  ['model', 'different', 'µA741', 'MA741'],
  ['model', 'same', 'LM317-N', 'lm 317n'],
  ['model', 'different', '1.5KE6.8', '1.5KE68'],
  ['model', 'different', 'BC547', 'BC547B'],
  ['case', 'same', 'SC-70', 'SOT323'],
  ['case', 'same', 'SMC (DO-214AB)', 'DO214AB package'],
  ['case', 'same', '8-pin SOIC', 'SO-8'],
  ['case', 'different', '14-Lead SOIC', 'SO-8'],
  ['case', 'different', 'SOT-23 (SOT-323)', 'SOT-23'],
  ['case', 'different', 'SOD-323', 'SOD-323F'],
  ['classification', 'same', 'H 02 M 003/335', 'H02M 3/335'],
  ['classification', 'different', 'H02M 3/33', 'H02M 3/335'],
])('%s is %s: %j | %j', async (label, expected, ...names) => expect(await verdict(label, names)).toBe(expected));

test.each([
  [['QT1', 'QT1W'], ['SOT-23', 'SOT-323'], 0],
  [
    ['QT1', 'QT1W'],
    [
      { value: 'SOT-23', parts: ['QT1'] },
      { value: 'SOT-323', parts: ['QT1W'] },
    ],
    2,
  ],
  [['QT1', 'QT2'], ['TO-220', 'TO-220AB', 'CASE 221A'], 6],
  [['QT1'], ['SOT-23', 'SOT-323'], 2],
])('the parts %j, on a datasheet with the packages %j, are packaged in %i ways', (model, packages, count) => {
  const { statements } = linksOf(datasheet('sheet', { model, case: packages }));
  expect(statements.filter(({ type }) => type === 'PACKAGED_AS')).toHaveLength(count);
});

test('a Japanese priority from before 2000 is one on European and US pages', async () => {
  const claiming = (number, value) =>
    patent(number, { priority: { value, qualifiers: { office: 'JP', date: '1999-04-30' } } });
  const store = await linked([claiming('EP1050001A2', '12345699'), claiming('US6400001B1', '11-123456')]);
  const { items } = await store.findEntities({ type: 'Application' }, { first: 5 });
  expect(items.map(({ item }) => item.name)).toEqual(['JP H11123456']);
});

test('old US patents with one serial number share a filing only within a series', async () => {
  const filings = {
    US4200001: '1980-04-14',
    USRE30001: '1980-04-14',
    US4800001: '1987-12-30',
    USD400001: '1996-03-01',
  };
  const store = await linked(
    Object.entries(filings).map(([number, date]) =>
      patent(number, { application_number: '139,759', filing_date: date }),
    ),
  );
  const { items } = await store.findEntities({ type: 'Application' }, { first: 5 });
  expect(items.map(({ item }) => item.name)).toEqual(['US 06/139,759', 'US 07/139,759', 'US 29/139,759']);
});

test.each([
  [['QT1', 'QT2'], { QT1B: 1, 'QT1-E3': 1, QT12: 0 }],
  [['QT1', 'QT1A'], { QT1B: 0 }],
])('the columns %j give the parts in the title these many ratings: %j', (columns, expected) => {
  const voltage = columns.map((part, i) => ({ value: `${i + 1}0 V`, parts: [part] }));
  const { mentions } = linksOf(datasheet('sheet', { model: Object.keys(expected), voltage }));
  const ratingsOf = (name) => mentions.find(({ spelling }) => spelling === spellingOf('Part', name).id).ratings;
  expect(Object.keys(expected).map((name) => ratingsOf(name).length)).toEqual(Object.values(expected));
});

test('an entity is named as documents print it, and a micro sign is not shown as M', async () => {
  const graph = await KnowledgeGraph.open(await open());
  await graph.addDocuments([
    datasheet('one', { model: ['QT-1', 'µA741'], case: '1.5KE' }),
    datasheet('other', { model: 'QT1', priority: '09/722,382' }),
  ]);
  const printed = async (name, type) => {
    const [{ id }] = await graph.entitiesNamed(name, type);
    return (await graph.printedSpellings([id], graph.store)).map(({ text }) => text).sort();
  };
  expect(await printed('1.5KE', 'Package')).toEqual(['1.5KE']);
  expect(await printed('US 09/722,382', 'Application')).toEqual(['US 09/722,382']);
  expect(await printed('QT1', 'Part')).toEqual(['QT-1', 'QT1']);
  expect(await graph.entitiesNamed('µA741', 'Part')).toMatchObject([{ name: 'UA741' }]);
});

test('any two texts can be compared, and the result is symmetric', () => {
  const words = fc.array(
    fc.constantFrom(
      'Van',
      'A.',
      'Lee',
      'Inc',
      '&',
      ',',
      'Jr',
      'Dr',
      'Tech',
      'Co',
      'ü',
      'constructor',
      '中',
      '1',
      'The',
    ),
    { maxLength: 5 },
  );
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    words.map((each) => each.join(' ')),
  );
  fc.assert(
    fc.property(fc.constantFrom(...ENTITY_TYPES, 'Person', 'Organization'), text, text, (type, ...texts) => {
      const [a, b] = texts.map((each) => spellingOf(type, each, ['o:shared']));
      if (a && b)
        expect(RULES[type].similarity?.compare(a, b)?.score).toBe(RULES[type].similarity?.compare(b, a)?.score);
    }),
    { seed: 5, numRuns: 3000 },
  );
});
