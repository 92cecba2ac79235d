import { beforeAll, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { DataFactory, Parser, Store } from 'n3';
import { SaxesParser } from 'saxes';
import { exportGraph } from '../../src/transfer/export/export-graph.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { describeStores } from '../graph/stores.js';
import { datasheet } from '../link/fixtures.js';
import { LIBRARY } from '../resolvers/library.js';

const AWKWARD = '=SUM(A1);"Müller" <b> & \\ \r\n\u0001😀';
const DOCUMENTS = [...LIBRARY, datasheet('@odd', { type: [AWKWARD, ' =1+1'] })];
const FACTS = DOCUMENTS.flatMap(({ facts }) => facts);
const ACCEPTED = FACTS.filter(({ status }) => status === 'accepted').length;

describeStores((_, open) => {
  let store;
  beforeAll(async () => void (await (await KnowledgeGraph.open((store = await open()))).addDocuments(DOCUMENTS)));

  async function exported(options) {
    let text = '';
    for await (const piece of exportGraph(store, options)) text += piece;
    return text;
  }

  test('CSV holds one table, in which no text is a formula', async () => {
    const table = async (only?) => parse(await exported({ format: 'csv', only }), { columns: true, bom: true });
    const facts = await table();
    expect(facts).toHaveLength(ACCEPTED);
    expect(facts).toContainEqual(expect.objectContaining({ documentName: "'@odd", value: `'${AWKWARD}` }));
    expect(facts).toContainEqual(expect.objectContaining({ value: "' =1+1" }));
    expect(facts).toContainEqual(expect.objectContaining({ value: "'-45 V", min: '-45', unit: 'V', parts: 'NT2' }));
    expect(facts).toContainEqual(
      expect.objectContaining({ value: 'Norvane', 'entity.name': 'Norvane Semiconductor, Inc.' }),
    );
    expect(await table('document')).toHaveLength(DOCUMENTS.length);
    expect(await table('entity')).toContainEqual(
      expect.objectContaining({ spellings: 'Tessarin Devices; Tessarin Devices GmbH' }),
    );
    expect(await table('relation')).toContainEqual(
      expect.objectContaining({ 'from.name': 'US9914302', type: 'CITES', 'to.name': 'US6482117', confidence: '0.8' }),
    );
  });

  test('JSON Lines has every record, and candidates when asked', async () => {
    const records = (await exported({ format: 'jsonl', candidates: true }))
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    const count = (kind) => records.filter(({ record }) => record === kind).length;
    expect(['document', 'fact', 'entity'].map(count)).toEqual([
      DOCUMENTS.length,
      FACTS.length,
      await store.countEntities({}),
    ]);
    expect(records.map(({ id }) => id)).toEqual(expect.arrayContaining(records.flatMap(({ facts }) => facts ?? [])));
    expect(records.map(({ value }) => value)).toContain(AWKWARD);
  });

  test('GraphML is well formed, and refers only to nodes and keys that it declares', async () => {
    const [parser, tags, texts] = [new SaxesParser(), { key: [], node: [], edge: [], data: [] }, []];
    parser.on('opentag', ({ name, attributes }) => tags[name]?.push(attributes));
    parser.on('text', (text) => texts.push(text));
    parser.write(await exported({ format: 'graphml' })).close();
    const [nodes, keys] = [tags.node, tags.key].map((list) => new Set(list.map(({ id }) => id)));
    expect(nodes.size).toBe(DOCUMENTS.length + ACCEPTED + (await store.countEntities({})));
    expect(tags.edge.filter(({ source, target }) => !nodes.has(source) || !nodes.has(target))).toEqual([]);
    expect(tags.data.filter(({ key }) => !keys.has(key))).toEqual([]);
    expect(texts).toEqual(expect.arrayContaining([AWKWARD.replace('\u0001', '\ufffd'), 'CITES', 'APPLIES_TO']));
  });

  test('Turtle parses, with relations and their evidence', async () => {
    const graph = new Store(new Parser({ format: 'text/turtle' }).parse(await exported({ format: 'turtle' })));
    const term = (name) => DataFactory.namedNode(`urn:factloom:vocabulary:${name}`);
    expect(graph.countQuads(null, null, term('Fact'), null)).toBe(ACCEPTED);
    expect(graph.countQuads(null, term('value'), DataFactory.literal(AWKWARD), null)).toBe(1);
    const [citation] = graph.getSubjects(null, term('cites'), null);
    const values = graph
      .getObjects(citation, term('supportedBy'), null)
      .flatMap((fact) => graph.getObjects(fact, term('value'), null));
    expect(values.map(({ value }) => value).sort()).toEqual(['US6482117', 'US9914302B2']);
    expect(graph.countQuads(null, term('cites'), null, null)).toBe(1);
  });
});
