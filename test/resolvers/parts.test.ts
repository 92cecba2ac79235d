import { beforeAll, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { text } from 'node:stream/consumers';
import { loadClasses } from '../../src/extract/model-file.js';
import { Vocabulary } from '../../src/parametric/vocabulary.js';
import { exportParts } from '../../src/transfer/export/export-graph.js';
import { describeStores } from '../graph/stores.js';
import { doubleAsker } from './ask.js';
import { CATALOGUE, sheet } from './catalogue.js';
import { apiOver, documented } from './library.js';

const texts = (figures) => figures.map((figure) => figure.text);
const partsOf = ({ nodes }) => nodes.map(({ part }) => part.name);

describeStores((name, open) => {
  let api, store;
  beforeAll(async () => void (api = await apiOver((store = await open()), CATALOGUE)));
  /** The search rules do not depend on the store, and Neo4j is slow to plan each new statement. */
  const onSqlite = name === 'sqlite' ? test : Object.assign(() => {}, { each: () => () => {} });

  const ask = doubleAsker(() => api);
  const found = async (filter) =>
    partsOf((await ask(`{ partSheets(${filter}) { nodes { part { name } } } }`)).partSheets);

  test('regulators by their operating input and their maximum quiescent current', async () => {
    const { partSheets } = await ask(documented('Regulators', 'parts'));
    expect([partSheets.totalCount, partsOf(partSheets)]).toEqual([2, ['NV1616', 'NV2950']]);
    expect(partSheets.nodes[1].matches).toMatchObject([
      { key: 'input_voltage', figures: [{ text: '30 V' }], failing: [] },
      {
        key: 'supply_current',
        figures: [{ text: '80 µA', parameter: { conditions: 'IOUT = 0 mA', page: 1 } }],
        failing: [{ text: '2 mA', parameter: { conditions: 'IOUT = 100 mA' } }],
      },
    ]);
  });

  test('MOSFETs by their on-resistance at a low gate voltage, in either of two packages', async () => {
    const { nodes } = (await ask(documented('Mosfets', 'parts'))).partSheets;
    expect(
      nodes.map(({ part, packages, matches }) => [part.name, packages[0].name, ...texts(matches[0].figures)]),
    ).toEqual([
      ['NM2', 'SOT-223', '38 mΩ'],
      ['NM1', 'SOT-23', '45 mΩ'],
    ]);
  });

  onSqlite('a column shows the figure that passed, with its prefix and its conditions', async () => {
    const column = async (filter) =>
      (
        await ask(`{ partSheets(part: "NV2950" ${filter}) {
          nodes { figures(keys: ["supply_current", "gate_charge"]) { parameter { texts { max conditions } } } } } }`)
      ).partSheets.nodes[0].figures.map(({ parameter }) => parameter.texts);
    expect(await column('')).toEqual([{ max: '2 mA', conditions: 'IOUT = 100 mA' }]);
    expect(await column('parameters: [{ key: "supply_current", below: "1 mA" }]')).toEqual([
      { max: '80 µA', conditions: 'IOUT = 0 mA' },
    ]);
  });

  onSqlite('the categories of all parts are counted by the store as they are by judging', async () => {
    const counts = async (filter) =>
      (await ask(`{ partSheets(${filter}) { facets { categories { name count } } } }`)).partSheets;
    const judged = await counts('orderBy: { parameter: "on_resistance" }');
    expect(judged.facets.categories.length).toBeGreaterThan(2);
    expect(await counts('first: 1')).toEqual(judged);
  });

  test('kinds narrow a category: any within one respect, and all across respects', async () => {
    expect(await found('category: "mosfet" kinds: ["P-channel"]')).toEqual(['NM2', 'NM4']);
    expect(await found('category: "diode" kinds: ["zener", "junction"] package: "SOT-23"')).toEqual([
      'ND16',
      'NZ84B3V3',
      'NZ84C3V3',
      'NZ84C5V1',
    ]);
    expect(await found('category: "mosfet" kinds: ["P-channel", "jfet"]')).toEqual([]);
    const { errors } = await api.query('{ partSheets(category: "diode", kinds: ["PNP"]) { totalCount } }');
    expect(errors[0].message).toMatch(/no kind "PNP".*zener/);
  });

  test('facets describe the matches, and count what lacks the figure', async () => {
    const { totalCount, facets } = (await ask(documented('Facets', 'parts'))).partSheets;
    expect(totalCount).toBe(4);
    expect(facets.categories).toEqual([
      { name: 'linear-regulator', count: 3 },
      { name: 'amplifier', count: 1 },
    ]);
    expect(facets.packages).toEqual([
      { name: 'SOT-23-5', count: 4 },
      { name: 'TO-92', count: 1 },
    ]);
    expect(facets.parameters.filter(({ key, limit }) => key === 'input_voltage' && limit === 'MAX')).toMatchObject([
      { section: 'absolute', count: 1, text: '20 V' },
      { section: 'recommended', count: 2, text: '12 V to 30 V' },
    ]);
    expect(facets.leftOut).toMatchObject({ count: 27, keys: [{ name: 'supply_current', count: 27 }] });
    expect(facets.leftOut.parts.filter((part) => part.startsWith('NV'))).toEqual(['NV2TYP', 'NV4NONE']);
  });

  test('a part without a package is left out of a search for one, unless it fails another test', async () => {
    const leftOut = async (filter) =>
      (await ask(`{ partSheets(${filter}) { facets { leftOut { count keys { name count } parts } } } }`)).partSheets
        .facets.leftOut;
    expect(await leftOut('package: "SOT-23" part: "NA271"')).toEqual({
      count: 1,
      keys: [{ name: 'package', count: 1 }],
      parts: ['NA271'],
    });
    expect((await leftOut('package: "SOT-23" part: "NM6"')).count).toBe(0);
    expect((await leftOut('package: "SOT-23" part: "NA271" category: "mosfet"')).count).toBe(0);
  });

  onSqlite('a maker’s name in quotation marks may have such marks of its own', async () => {
    const quoting = await apiOver(await open(), [sheet('KT315', {}, [])]);
    const { id } = (await quoting.query('{ entity(name: "Norvane") { id } }')).data.entity;
    const name = 'OOO "Kvant"';
    await quoting.query('mutation ($id: ID!, $name: String!) { nameEntity(id: $id, name: $name) { id } }', {
      id,
      name,
    });
    const { data } = await quoting.query('query ($maker: String) { partSheets(maker: $maker) { totalCount } }', {
      maker: `"${name}"`,
    });
    expect(data).toEqual({ partSheets: { totalCount: 1 } });
  });

  test('a pin in a package', async () => {
    const pin = async (part, outline) =>
      (await ask(documented('Pin', 'parts'), { part, package: outline })).partSheets.nodes[0].pins.map(
        (one) => one.name,
      );
    expect(await pin('NV2950', 'SOT-23-5')).toEqual(['EN']);
    expect(await pin('NV2950', 'to92')).toEqual(['IN']);
    expect(await pin('NV2950', 'SOT-23')).toEqual([]);
    expect(await pin('NV1616', 'SOT23-5')).toEqual(['CE']);
    expect(await pin('NV1616', 'TO-92')).toEqual([]);
  });

  onSqlite('a part has its own pins, and not those of the sheet’s other parts', async () => {
    const { partSheets } = await ask('{ partSheets(part: "NA272") { nodes { pins(number: "1") { name parts } } } }');
    expect(partSheets.nodes).toEqual([{ pins: [{ name: 'OUTA', parts: ['NA272'] }] }]);
  });

  const alternatives = async (part) => (await ask(documented('Alternatives', 'parts'), { part })).entity.alternatives;

  test('alternatives have the same output and pins, and show what is worse', async () => {
    const [best, ...others] = (await alternatives('NV2950')).nodes;
    expect(best).toMatchObject({
      part: { name: 'NV1616' },
      package: { name: 'SOT-23-5' },
      doubts: [],
      worse: ['input_voltage'],
    });
    expect(best.reasons).toEqual(expect.arrayContaining(['same output_voltage', 'same pins: 5']));
    expect(best.parameters.map((one) => [one.key, one.original.text, one.alternative.text, one.standing])).toEqual([
      ['output_voltage', '3.3 V', '3.3 V', 'SAME'],
      ['input_voltage', '2.5 V', '2.5 V', 'SAME'],
      ['input_voltage', '30 V', '16 V', 'WORSE'],
      ['supply_current', '80 µA', '5 µA', 'BETTER'],
    ]);
    expect(others).toMatchObject([{ part: { name: 'NV3BOLD' }, doubts: ['pins not known of both'] }]);
  });

  onSqlite(
    'alternatives keep their polarity, their kind and their nominal value, and are judged like with like',
    async () => {
      const { nodes } = await alternatives('NM1');
      expect(nodes.map(({ part, parameters }) => [part.name, ...parameters.map(({ standing }) => standing)])).toEqual([
        ['NM3', 'BETTER', 'WORSE'],
        ['NM7', 'WORSE'],
        ['NM5', 'INCOMPARABLE'],
      ]);
      expect(partsOf(await alternatives('NM4'))).toEqual([]);
      expect(partsOf(await alternatives('NT3055'))).toEqual([]);
      expect(partsOf(await alternatives('NZ84C3V3'))).toEqual(['NZ84B3V3']);
      expect(partsOf(await alternatives('ND16'))).toEqual([]);
    },
  );

  onSqlite('a series’ higher grade comes before a part whose speed is not known', async () => {
    const { nodes } = await alternatives('NU4004');
    expect(nodes.map(({ part, doubts }) => [part.name, ...doubts])).toEqual([
      ['NU4007', 'pins not known of both'],
      ['NB127', 'pins not known of both', 'reverse_recovery_time not known'],
    ]);
  });

  test('datasheets are compared under equal conditions, and revisions in order', async () => {
    const { parameterComparison, revisions } = (await ask(documented('Compare', 'parts'), { part: 'ND4148' })).entity;
    const said = ({ values }) => values.flatMap(({ figures }) => texts(figures)).sort();
    expect(parameterComparison.nodes.map((one) => [one.key, one.disagree, ...said(one)])).toEqual([
      ['forward_voltage', true, '0.9 V', '1 V'],
      ['forward_voltage', false, '0.7 V', '0.7 V'],
      ['reverse_voltage', false, '75 V', '75 V'],
    ]);
    expect(revisions.map(({ sheet }) => sheet.revision)).toEqual(['9', '10']);
    expect(
      revisions
        .flatMap(({ changes }) => changes)
        .map((one) => [one.kind, one.conditions, texts(one.before), texts(one.after)]),
    ).toEqual([
      ['CHANGED', 'IF = 10 mA', ['1 V'], ['0.9 V']],
      ['CONDITIONS', 'IF = 60 mA', ['1.1 V'], ['1.1 V']],
      ['ADDED', 'IF = 100 mA', [], ['1.25 V']],
      ['REMOVED', 'IF = 1 mA', ['0.7 V'], []],
    ]);
    const headline = await ask(
      '{ entity(name: "ND4148") { ... on Part { comparison(labels: ["voltage"]) { disagree values { facts { value } } } } } }',
    );
    expect(headline.entity.comparison).toMatchObject([{ disagree: false, values: { length: 3 } }]);
  });

  const REGULATORS = 'category: "linear-regulator"';
  onSqlite.each([
    ['parameters: {key: "input_voltage", section: "absolute", atLeast: "16 V"}', ['NV1STRESS', 'NV4NONE']],
    ['parameters: {key: "input_voltage", atLeast: "30 V"}', ['NV2950']],
    ['parameters: {key: "input_voltage", covers: "3 to 24 V"}', ['NV2950', 'NV2TYP', 'NV3BOLD']],
    ['parameters: {key: "supply_current", limit: TYP}', ['NV2TYP']],
    [
      `${REGULATORS} parameters: {key: "supply_current", atMost: "0.1mA", every: true}`,
      ['NV1616', 'NV1STRESS', 'NV3BOLD'],
    ],
    ['parameters: {key: "supply_current", atMost: "5uA", minConfidence: 0.9}', ['NV1STRESS']],
    ['parameters: {key: "supply_current", conditions: {symbol: "IO", above: "0 A"}}', ['NV2950']],
    ['parameters: {key: "drain_source_voltage", atLeast: "30 V"}', ['NM2']],
    [
      'parameters: {key: "on_resistance", atMost: "20 mohm", conditions: {symbol: "Vgs", covers: "10 V"}}',
      ['NM3', 'NM4'],
    ],
    ['package: "DPAK" parameters: {key: "on_resistance", below: "50 mΩ"}', ['NM7']],
    ['parameters: {key: "collector_emitter_voltage", atLeast: "45 V"}', ['NT237B', 'NT237C']],
    ['parameters: {key: "current_gain", atLeast: "100"}', ['NT237B']],
    ['parameters: {key: "zener_voltage", atLeast: "5 V", atMost: "5.2 V"}', ['NZ84C5V1']],
    ['parameters: {key: "forward_voltage", atMost: "1.1 V", conditions: {symbol: "T", atLeast: "100 °C"}}', ['ND4148']],
    ['parameters: {key: "reverse_voltage", symbol: "VRM"}', ['ND4148']],
    ['package: "SOT-23" ratings: {label: "power_dissipation", atLeast: "0.5 W"}', []],
    ['package: "TO-92" ratings: {label: "power_dissipation", atLeast: "0.5 W"}', ['NT114E']],
  ])('%s', async (filter, expected) => expect(await found(filter)).toEqual(expected));

  onSqlite.each([
    ['parameters: {key: "rds_on"}', /no key "rds_on". Did you mean on_resistance\?.* on_resistance,/],
    ['parameters: {key: "quiescent_current"}', /Did you mean supply_current\?/],
    ['category: "ldo"', /no category "ldo". Did you mean linear-regulator\?.* linear-regulator,/],
    ['parameters: {key: "on_resistance", section: "max"}', /no section "max".* absolute,/],
    ['parameters: {key: "on_resistance", atMost: "50 mV"}', /a unit of Ω/],
    ['parameters: {key: "on_resistance", atMost: "0.05"}', /a unit of Ω/],
    ['parameters: {key: "on_resistance", atMost: "1,500 mΩ"}', /Write 1500 or 1.500/],
    ['parameters: {key: "on_resistance", conditions: {symbol: "VGS", atMost: "4.5"}}', /with VGS.* a unit of V/],
    ['parameters: {key: "current_gain", atLeast: "9 V"}', /a plain number/],
    ['parameters: {key: "output_voltage", atLeast: "-6 V", atMost: "-4 V"}', /without their sign/],
    ['parameters: {key: "output_voltage", minConfidence: 90}', /from 0 to 1/],
    ['orderBy: {parameter: "on_resistance", label: "voltage"}', /Leave one out/],
  ])('%s is refused', async (filter, message) => {
    const { errors } = await api.query(`{ partSheets(${filter}) { totalCount } }`);
    expect(errors).toMatchObject([{ message: expect.stringMatching(message), extensions: { code: 'BAD_INPUT' } }]);
  });

  onSqlite('alternatives to each of many parts cost as many searches', async () => {
    const { errors } = await api.query('{ partSheets(first: 200) { nodes { part { alternatives { totalCount } } } } }');
    expect(errors[0].extensions.code).toBe('QUERY_TOO_COSTLY');
  });

  onSqlite.each([
    ['orderBy: {parameter: "on_resistance", descending: true}', ['NM1', 'NM3', 'NM7', 'NM2', 'NM4', 'NM5', 'NM6']],
    [
      'parameters: {key: "on_resistance", atMost: "30 mΩ"} orderBy: {descending: true}',
      ['NM6', 'NM5', 'NM4', 'NM3', 'NM1'],
    ],
  ])('pages follow %s', async (order, expected) => {
    const query = `query ($after: String) { partSheets(category: "mosfet" ${order} first: 3 after: $after) {
      totalCount nodes { part { name } } pageInfo { hasNextPage endCursor } } }`;
    const pages = [(await ask(query)).partSheets];
    while (pages.at(-1).pageInfo.hasNextPage)
      pages.push((await ask(query, { after: pages.at(-1).pageInfo.endCursor })).partSheets);
    expect([pages.flatMap(partsOf), pages.at(-1).totalCount]).toEqual([expected, expected.length]);
  });

  test('the table of parts has a line for each package, and plain numbers', async () => {
    const vocabulary = new Vocabulary(loadClasses());
    const lines = parse(await text(exportParts(store, 'csv', { vocabulary })), { bom: true, columns: true });
    const cells = (part, ...columns) =>
      lines.filter((line) => line.part === part).map((line) => columns.map((one) => line[one]));
    expect(cells('NM7', 'package', 'on_resistance max (Ω)', 'on_resistance conditions')).toEqual([
      ['SOT-23', '0.055', 'VGS = 4.5 V, ID = 2 A'],
      ['DPAK', '0.04', 'VGS = 4.5 V, ID = 2 A'],
    ]);
    expect(cells('NV1STRESS', 'input_voltage max (V)', 'input_voltage absolute max (V)')).toEqual([['12', '20']]);
    expect(cells('NM2', 'drain_source_voltage max (V)', 'slew_rate max (V/s)')).toEqual([['-30', undefined]]);
    expect(cells('ND16', 'description')).toEqual([["'=Switching Diode"]]);
  });

  test('a rejected row never matches, and a corrected one does', async () => {
    const rowOf = async (part) =>
      (await ask(`{ partSheets(part: "${part}") { nodes { parameters(key: "on_resistance") { id } } } }`)).partSheets
        .nodes[0].parameters[1].id;
    await ask(`mutation { rejectRecord(id: "${await rowOf('NM1')}") { id } }`);
    await ask(
      `mutation { correctRecord(id: "${await rowOf('NM3')}", columns: [{name: "max", text: "16 mΩ"}]) { id } }`,
    );
    expect(partsOf((await ask(documented('Mosfets', 'parts'))).partSheets)).toEqual(['NM3', 'NM2']);
  });
});

describeStores((_, open) => {
  test('texts are sorted without case or accents, and still tested exactly', async () => {
    const types = ['Zener diode', 'bridge', 'Écrêteur', 'MOSFET'];
    const api = await apiOver(
      await open(),
      types.map((type, i) => sheet(`NV10${i}`, { type }, [])),
    );
    const { data } = await api.query(`{
      partSheets(orderBy: { label: "type" }) { nodes { part { name } } }
      documents(orderBy: { label: "type", descending: true }) { nodes { facts(labels: ["type"]) { value } } }
      exact: documents(where: [{ label: "type", startsWith: "MOS" }]) { totalCount }
      other: documents(where: [{ label: "type", value: "mosfet" }]) { totalCount } }`);
    expect(partsOf(data.partSheets)).toEqual(['NV101', 'NV102', 'NV103', 'NV100']);
    expect(data.documents.nodes.map(({ facts }) => facts[0].value)).toEqual([
      'Zener diode',
      'MOSFET',
      'Écrêteur',
      'bridge',
    ]);
    expect([data.exact.totalCount, data.other.totalCount]).toEqual([1, 0]);
  });
});
