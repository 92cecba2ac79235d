import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { text } from 'node:stream/consumers';
import { packagePath } from '../../src/domain/package-path.js';
import { readClassFile } from '../../src/extract/class-file.js';
import { loadClasses, modelNamed } from '../../src/extract/model-file.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { Pipeline } from '../../src/pipeline/pipeline.js';
import { reextract } from '../../src/review/reextract.js';
import { Api } from '../../src/server/api.js';
import { copyGraph } from '../../src/transfer/copy.js';
import { exportGraph } from '../../src/transfer/export/export-graph.js';
import { withDecisions } from '../../src/train/reviewed-examples.js';
import { trainExtension } from '../../src/train/train-extension.js';
import { describeStores, sqliteStores } from '../graph/stores.js';

const CLASSES = loadClasses();
const openCopy = sqliteStores();
let pipeline, sheet;
beforeAll(async () => {
  pipeline = await Pipeline.open({ jobs: 1 });
  [sheet] = await pipeline.extract(packagePath('samples/norvane-nsd340.pdf'));
});
afterAll(() => pipeline.close());

describeStores((_, open) => {
  let graph, api;
  async function start(document = sheet) {
    graph = await KnowledgeGraph.open(await open());
    await graph.addDocuments([document]);
    api = new Api(graph, () => CLASSES);
  }
  beforeEach(() => start());

  async function ask(fields) {
    const { data, errors } = await api.query(`{ document(id: "${sheet.id}") { ${fields} } }`);
    return errors ? errors[0].extensions.code : JSON.parse(JSON.stringify(data.document));
  }
  async function mutate(call) {
    const { errors } = await api.query(`mutation { ${call} { id } }`);
    return errors && `${errors[0].extensions.code}: ${errors[0].message}`;
  }
  const FIGURES = 'id status confidence typ max unit conditions testConditions { symbol quantity { max } }';
  const keyed = async (key, more = '') =>
    (await ask(`parameters(key: "${key}" ${more}) { nodes { ${FIGURES} } }`)).parameters.nodes;
  const state = async (store = graph.store) => (await store.documentStates([sheet.id]))[0];
  async function extractAgain() {
    for await (const { changed, error } of reextract({ graph, pipeline })) return error ?? changed;
  }

  test('the keys that a person gives a parameter or takes from it become training examples for an extension', async () => {
    const [{ id }] = await keyed('reverse_current');
    expect(
      await mutate(`correctRecord(id: "${id}", columns: [{ name: "keys", text: "supply_current" }])`),
    ).toBeUndefined();
    const extension = readClassFile(packagePath('docs/tutorial/my-datasheet.yaml'));
    const { examples } = await withDecisions(graph.store, extension, []);
    const { learnedKeys } = await trainExtension(extension, modelNamed('datasheet'), examples, { seed: 1 });
    expect(learnedKeys).toMatchObject([
      { name: 'supply_current', aliases: ['Reverse current'], symbols: ['IR'] },
      { name: 'reverse_current', unlike: ['Reverse current'] },
    ]);
  });

  test('a datasheet lists its tables and parameters', async () => {
    expect(
      await ask(`tables(first: 1) { totalCount nodes { page headerRows continued cells { text } } }
        parameters(section: "characteristics", first: 1) { totalCount pageInfo { hasNextPage }
          nodes { name symbol keys min max unit page formulas { max } testConditions { symbol quantity { max unit } } } }
        records(kind: "parameters", first: 1) { nodes { kind columns { name value number } } } pins { totalCount }`),
    ).toMatchObject({
      tables: {
        totalCount: 2,
        nodes: [{ page: 1, headerRows: 1, continued: false, cells: expect.arrayContaining([{ text: 'VRRM' }]) }],
      },
      parameters: {
        totalCount: 3,
        pageInfo: { hasNextPage: true },
        nodes: [
          {
            ...{
              name: 'Forward voltage',
              symbol: 'VF',
              keys: ['forward_voltage'],
              min: null,
              max: 0.47,
              unit: 'V',
              page: 1,
              formulas: null,
            },
            testConditions: expect.arrayContaining([{ symbol: 'IF', quantity: { max: 3, unit: 'A' } }]),
          },
        ],
      },
      records: {
        nodes: [{ kind: 'parameters', columns: expect.arrayContaining([{ name: 'max', value: '40', number: 40 }]) }],
      },
      pins: { totalCount: 0 },
    });
    for (const field of ['parameters(key: "colour")', 'parameters(section: "x")', 'records(kind: "x")'])
      expect(await ask(`${field} { totalCount }`)).toBe('BAD_INPUT');
  });

  test('a correction keeps the id, is safe from a stale reviewVersion, and has one undo', async () => {
    const before = await state();
    const [{ id }] = await keyed('reverse_current');
    const columns =
      '[{ name: "typ", text: "20 µA" }, { name: "max", text: "0.1 mA" }, { name: "conditions", text: "VR = 30 V" }]';
    expect(await mutate(`correctRecord(id: "${id}", columns: ${columns})`)).toBeUndefined();
    const corrected = await keyed('reverse_current');
    expect(corrected).toMatchObject([
      { id, status: 'CONFIRMED', confidence: 1, typ: 2e-5, max: 1e-4, unit: 'A', conditions: 'VR = 30 V' },
    ]);
    expect(corrected[0].testConditions.filter(({ symbol }) => symbol === 'VR')).toEqual([
      { symbol: 'VR', quantity: { max: 30 } },
    ]);
    for (const call of ['confirmRecord(', 'rejectRecord(', 'correctRecord(columns: [{ name: "max", text: "1 A" }], '])
      expect(await mutate(`${call}id: "${id}")`)).toMatch(/^CONFLICT: .*already corrected/);

    await mutate(`rejectRecord(id: "${id}", reviewVersion: "${(await ask('reviewVersion')).reviewVersion}")`);
    expect([await keyed('reverse_current'), await keyed('reverse_current', 'rejected: true')]).toMatchObject([
      [],
      [{ status: 'REJECTED' }],
    ]);
    expect(await mutate(`rejectRecord(id: "${id}")`)).toBeUndefined();
    await mutate(`resetRecord(id: "${id}")`);
    expect(await keyed('reverse_current')).toEqual(corrected);
    await mutate(`resetRecord(id: "${id}")`);
    expect(await state()).toEqual(before);
  });

  test('a correction that cannot be read says why, and changes nothing', async () => {
    const [{ id }] = await keyed('reverse_current');
    for (const [name, text, message] of [
      ['max', '"120"', /no unit/],
      ['max', '"1,500 mA"', /two ways/],
      ['typ', '"3 V"', /one unit, not A and V/],
      ['max', '"1 to 2 A"', /not one figure/],
      ['max', '"4.7K"', /only a prefix/],
      ['max', '"48 m"', /only a prefix/],
      ['max', '"120 uA max"', /no known unit/],
      ['max', '"1e999 A"', /not one figure/],
      ['unit', '"mA"', /with each figure/],
      ['max', 'null', /reject it/],
      ['keys', '"colour"', /no key/],
      ['__proto__', '"x"', /no column/],
    ])
      expect(await mutate(`correctRecord(id: "${id}", columns: [{ name: "${name}", text: ${text} }])`)).toMatch(
        message,
      );
    expect(await mutate(`confirmRecord(id: "${sheet.id}:parameters/999")`)).toMatch(/^NOT_FOUND/);
    expect((await state()).review).toBeUndefined();
  });

  test('ids and decisions outlive a model that reads the rows otherwise, a change of class, and a copy', async () => {
    // An older model missed the first row, and misread the second and the third.
    const older = sheet.records
      .slice(1)
      .map((record, i) => ({ ...record, rank: i + 1, columns: { ...record.columns, ...(i < 2 && { max: 99 }) } }));
    await start({ ...sheet, records: older });
    const [[current], [surge], [power]] = [
      await keyed('forward_current'),
      await keyed('surge_current'),
      await keyed('power_dissipation'),
    ];
    await mutate(`correctRecord(id: "${current.id}", columns: [{ name: "max", text: "2.5 A" }])`);
    await mutate(`rejectRecord(id: "${surge.id}")`);
    expect([await extractAgain(), await extractAgain()]).toEqual([true, false]);
    const decided = async () => [await keyed('forward_current'), await keyed('surge_current', 'rejected: true')];
    const expected = [[{ id: current.id, max: 2.5, status: 'CONFIRMED' }], [{ id: surge.id, status: 'REJECTED' }]];
    expect(await decided()).toMatchObject(expected);
    expect([await keyed('power_dissipation'), await keyed('reverse_voltage')]).toMatchObject([
      [{ id: power.id }],
      [{ max: 40 }],
    ]);

    await mutate(`setDocumentClass(document: "${sheet.id}", class: null)`);
    expect(await decided()).toEqual([[], []]);
    await mutate(`resetDocumentClass(document: "${sheet.id}")`);
    expect(await decided()).toMatchObject(expected);
    const copy = await openCopy();
    await copyGraph(graph.store, copy);
    expect(await state(copy)).toEqual(await state());
    await mutate(`resetRecord(id: "${current.id}")`);
    expect(await keyed('forward_current')).toMatchObject([{ id: current.id, max: 3, status: 'ACCEPTED' }]);
  });

  test('a column keeps its own cell in a CSV, whatever its name, and a negative amount is a number', async () => {
    const line = { ...sheet.records[0], kind: 'lines', label: 'lines', columns: { amount: '-9.00', item: '-1+1' } };
    await start({ ...sheet, records: [line] });
    const kind = { name: 'lines', columns: ['amount', 'item', 'label'].map((name) => ({ name })) };
    const csv = await text(exportGraph(graph.store, { format: 'csv', only: [kind] }));
    expect(parse(csv, { columns: true, bom: true })).toMatchObject([{ amount: '-9.00', item: "'-1+1", label: '' }]);
  });

  test('every format exports the accepted and confirmed records', async () => {
    const [{ id }] = await keyed('surge_current');
    await mutate(`rejectRecord(id: "${id}")`);
    const exported = (options) => text(exportGraph(graph.store, options));
    const [only] = CLASSES.find(({ name }) => name === 'datasheet').records;
    const rows = parse(await exported({ format: 'csv', only: [only] }), { columns: true, bom: true });
    expect(rows).toHaveLength(sheet.records.length - 1);
    expect(rows.find(({ symbol }) => symbol === 'TSTG')).toMatchObject({
      min: '-55',
      max: '175',
      unit: '°C',
      keys: 'storage_temperature',
    });
    for (const format of ['jsonl', 'graphml', 'turtle']) {
      const whole = await exported({ format });
      expect([whole.includes(rows[0].id), whole.includes('TSTG'), whole.includes(id)]).toEqual([true, true, false]);
    }
  });
});
