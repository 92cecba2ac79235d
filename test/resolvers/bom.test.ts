import { beforeAll, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { annotatedCsv, BOM_QUERY } from '../../src/transfer/bom/annotated-csv.js';
import { readBomFile } from '../../src/transfer/bom/bom-file.js';
import { lookUpNumbers, summaryOf } from '../../src/transfer/bom/look-up.js';
import { describeStores } from '../graph/stores.js';
import { asker } from './ask.js';
import { rating, row, sheet } from './catalogue.js';
import { apiOver, documented } from './library.js';

const SHEETS = [
  sheet(
    'NV2950',
    { category: 'linear-regulator', case: ['SOT-23-5', 'TO-92'] },
    [
      row('output_voltage', 'V', { typ: 3.3 }),
      row('output_voltage', 'V', { typ: 5 }),
      row('output_current', 'A', { section: 'recommended', max: 0.1, packages: ['SOT-23-5'] }),
      row('output_current', 'A', { section: 'recommended', max: 0.15, packages: ['TO-92'], confidence: 0.3 }),
    ],
    {},
    { NV2950DBVR: 'SOT-23-5', 'NV2950LP+': 'TO-92', 'NV2950-3.3/NOPB': 'TO-92' },
  ),
  sheet('NM3045', { category: 'mosfet', case: 'SOT-23' }, [rating('drain_source_voltage', 'V', 30)]),
  sheet('TM3062', { manufacturer: 'Tessarin', category: 'mosfet', case: 'SOT-23' }, []),
  sheet('NV7912C', { case: 'D2PAK' }, [], {}, { NV7912CT: undefined, NV7912CD2T: undefined, 'NV7912C-TR': undefined }),
  sheet(
    'NS543X',
    { model: ['NS5430', 'NS5431'], case: ['SOIC-8', 'HSOP-8'] },
    [],
    {},
    { NS5430DDA: 'SO PowerPAD', NS5431DDA: 'SO PowerPAD' },
  ),
  sheet('ND4148-n', { model: 'ND4148', category: 'diode' }, [rating('reverse_voltage', 'V', 100)]),
  sheet('ND4148-t', { model: 'ND4148', category: 'diode', manufacturer: 'Tessarin' }, [
    rating('reverse_voltage', 'V', 75),
  ]),
  sheet('NT78XX', { category: 'linear-regulator' }, []),
];

describeStores((_name, open) => {
  let api;
  beforeAll(async () => void (api = await apiOver(await open(), SHEETS)));
  const ask = asker(() => api);
  const lines = async (numbers?) => (await ask(documented('Bom', 'bom'), numbers && { numbers })).bom;
  const matches = async (numbers) => (await lines(numbers)).map(({ match }) => match);

  test('an order number, a part’s name and a near miss', async () => {
    const [ordered, named, near] = await lines();
    expect(ordered).toEqual({
      ...{ number: 'NV2950DBVR', match: 'ORDER_NUMBER', part: { name: 'NV2950' }, makers: [{ name: 'Norvane' }] },
      ...{ package: 'SOT-23-5', packages: ['SOT-23-5'], sheets: [{ document: { name: 'NV2950' } }] },
      ...{ mainFigures: [{ key: 'output_current', text: '100 mA' }], nearMisses: [] },
    });
    expect(named).toMatchObject({ match: 'PART', package: 'SOT-23', mainFigures: [{ text: '30 V' }] });
    expect(near).toEqual({
      ...{ number: 'TM3063', match: 'NEAR_MISS', part: null, makers: [], package: null, packages: [], sheets: [] },
      ...{ mainFigures: [], nearMisses: [{ number: 'TM3062', reason: 'it differs after TM306' }] },
    });
  });

  test('matching ignores only case, spacing and punctuation', async () => {
    const same = ['nv2950dbvr', 'NV2950 DBVR', 'NV2950LP+', 'NV2950–3.3/NOPB'];
    const others = ['NV2950DBV', 'NV2950DBVRG4', 'NV2950LP', 'NV2950-33/NOPB', 'NM3045+', 'NM3045A', 'NT7805'];
    expect(await matches(same)).toEqual(same.map(() => 'ORDER_NUMBER'));
    expect(await matches(others)).toEqual(others.map(() => 'NEAR_MISS'));
    expect(await matches(['10k', '', '%', 'SOT-23'])).toEqual(['NONE', 'NONE', 'NONE', 'NONE']);
  });

  test('a suffix whose package was not read does not get that of another', async () => {
    expect(await lines(['NV7912CT', 'NV7912C-TR', 'NM3045-E3/61T', 'NM3045,215'])).toMatchObject([
      { package: null, packages: ['D2PAK'] },
      { package: 'D2PAK' },
      { nearMisses: [{ number: 'NM3045', reason: 'no sheet lists it with the suffix -E3/61T' }] },
      { nearMisses: [{ number: 'NM3045', reason: 'no sheet lists it with the suffix ,215' }] },
    ]);
  });

  test('parts that are all ordered in one package have it under the datasheet’s other names', async () => {
    const { partSheets } = await ask('{ partSheets(package: "HSOP-8") { nodes { part { name } } } }');
    expect(partSheets.nodes.map(({ part }) => part.name)).toEqual(['NS5430', 'NS5431']);
  });

  test('the annotated file shows ambiguous packages and low-confidence figures', async () => {
    const numbers = ['NV2950', 'NV2950LP+'];
    const { bom } = await ask(BOM_QUERY, { numbers });
    const csv = annotatedCsv(readBomFile(numbers.join('\n')), new Map(bom.map((line) => [line.number, line])));
    expect(parse(csv, { bom: true, columns: true })).toMatchObject([
      { 'Factloom package': 'SOT-23-5 or TO-92', 'Factloom figures': 'output_current max 100 mA (page 1)' },
      { 'Factloom package': 'TO-92', 'Factloom figures': 'output_current max 150 mA (page 1, unsure)' },
    ]);
  });

  test('a row has the figures of the maker that it names, and says where they are another’s', async () => {
    const file = readBomFile('MPN,Mfr.\nND4148,TESSARIN GmbH\nND4148,Norvane\nNM3045,Tessarin\nND4148,~\n');
    const found = await lookUpNumbers(file, async (variables) => (await ask(BOM_QUERY, variables)).bom);
    const rows = parse(annotatedCsv(file, found), { bom: true, columns: true });
    expect(rows.map((each) => ['match', 'maker', 'figures'].map((name) => each[`Factloom ${name}`]))).toEqual([
      ['part', 'Tessarin', 'reverse_voltage max 75 V (page 1)'],
      ['part', 'Norvane', 'reverse_voltage max 100 V (page 1)'],
      ['part, other maker', 'Norvane', 'drain_source_voltage max 30 V (page 1)'],
      ['part', 'Tessarin; Norvane', 'from ND4148-t; reverse_voltage max 75 V (page 1)'],
    ]);
    expect(summaryOf(file, found)).toContain('Matched: 4, 1 of them only in another maker’s sheet.');
    const { errors } = await api.query('{ bom(numbers: ["NM3045"], makers: []) { match } }');
    expect(errors[0].message).toMatch(/one maker for each number/);
  });

  test('an order number names its part, until its row is rejected', async () => {
    const query = '{ entity(name: "NV2950DBVR") { name ... on Part { orderables { nodes { id number } } } } }';
    const { name, orderables } = (await ask(query)).entity;
    expect([name, orderables.nodes.length]).toEqual(['NV2950', 3]);
    const { id } = orderables.nodes.find(({ number }) => number === 'NV2950DBVR');
    await ask('mutation ($id: ID!) { rejectRecord(id: $id) { __typename } }', { id });
    expect(await matches(['NV2950DBVR'])).toEqual(['NEAR_MISS']);
  });
});
