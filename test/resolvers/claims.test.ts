import { beforeAll, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { text } from 'node:stream/consumers';
import { loadClasses } from '../../src/extract/model-file.js';
import { extractionReport } from '../../src/pipeline/extraction-report.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { Pipeline } from '../../src/pipeline/pipeline.js';
import { Api } from '../../src/server/api.js';
import { exportGraph } from '../../src/transfer/export/export-graph.js';
import { describeStores } from '../graph/stores.js';
import { pdf, scratchFolder } from '../ingest/formats/fixtures.js';
import { claim, uspto } from '../ingest/formats/office-fixtures.js';
import { lines, patent } from '../pipeline/bundles.js';
import { documented } from './library.js';

const { write } = scratchFolder();
const CLASSES = loadClasses();
const ROW = 'has to be held shut against the wind and the cattle and';
const BODY = [
  ...['BACKGROUND', '', `[0001] A gate ${ROW}`, ROW, ROW, 'the sheep.', '', 'What is claimed is:'],
  ...[
    '1. A latch with a bar.',
    '2. (canceled)',
    '3. The latch of claim 1, of steel.',
    '4. The latch of claim 2 or 3, in red.',
  ],
];
const SECTIONS = [
  {
    heading: 'BACKGROUND',
    page: 2,
    paragraphs: [{ number: '0001', text: `A gate ${ROW} ${ROW} ${ROW} the sheep.`, page: 2 }],
  },
];

let grant, frontPage, stated;
beforeAll(async () => {
  const pipeline = await Pipeline.open({ jobs: 1 });
  const front = patent('9,871,101', 'Alder Gates Inc.');
  [grant] = await pipeline.extract(write('whole.pdf', pdf([front, lines(BODY, 60, 650)])));
  [frontPage] = await pipeline.extract(write('front.pdf', pdf([front])));
  const claims = claim('00001', '1. A latch with a rod.');
  [stated] = await pipeline.extract(
    write('grant.xml', uspto({ number: '09871101', claims }).replace('20150407', '20180116')),
  );
  await pipeline.close();
});

test('a line of extract has the claims and the description', () => {
  const { records, description } = extractionReport('whole.pdf', grant);
  expect(records.claims[1]).toMatchObject({
    number: 3,
    text: 'The latch of claim 1, of steel.',
    dependsOn: [1],
    page: 2,
  });
  expect(description).toEqual(SECTIONS);
  expect(extractionReport('front.pdf', frontPage)).not.toHaveProperty('description');
});

describeStores((_, open, neo4j) => {
  let graph, api;
  beforeAll(async () => {
    graph = await KnowledgeGraph.open(await open());
    await graph.addDocuments([frontPage, grant]);
    api = new Api(graph, () => CLASSES);
  });
  async function ask(query, variables?) {
    const { data, errors } = await api.query(query, variables);
    return errors ? errors[0].message : JSON.parse(JSON.stringify(data));
  }
  const claims = async (args, fields) =>
    (await ask(`{ document(id: "${grant.id}") { claims(first: 9 ${args}) { nodes { ${fields} } } } }`)).document.claims
      .nodes;
  async function expectEdges(expected) {
    const nodes = await claims('', 'number dependsOn { number }');
    expect(nodes.flatMap(({ number, dependsOn }) => dependsOn.map((parent) => `${number}>${parent.number}`))).toEqual(
      expected,
    );
    const cypher = `MATCH (a:Claim)-[:DEPENDS_ON]->(b:Claim) RETURN a.number + '>' + b.number AS result ORDER BY result`;
    if (neo4j) expect((await neo4j.cypher(cypher)).map(({ result }) => result)).toEqual(expected);
  }

  test('a patent answers with the claims and the description of its whole publication', async () => {
    const patent = { patent: 'US 9,871,101' };
    expect((await ask(documented('IndependentClaims', 'patents'), patent)).entity.claims.nodes).toEqual([
      { number: 1, text: 'A latch with a bar.', page: 2, confidence: 0.99, dependents: [{ number: 3 }] },
    ]);
    expect((await ask(documented('Description', 'patents'), patent)).entity.description.nodes).toEqual(SECTIONS);
    expect(await claims('independent: false', 'number refersTo')).toEqual([
      { number: 3, refersTo: [1] },
      { number: 4, refersTo: [2, 3] },
    ]);
    expect(await claims('set: CANCELLED', 'number set')).toEqual([{ number: 2, set: 'CANCELLED' }]);
    expect(await claims('language: "de"', 'number')).toEqual([]);
    await expectEdges(['3>1', '4>3']);
  });

  test('dependencies between claims follow people’s decisions', async () => {
    const [, third, fourth] = await claims('', 'id');
    const correct = (name, value) =>
      ask(`mutation { correctRecord(id: "${fourth.id}", columns: [{ name: "${name}", text: "${value}" }]) { id } }`);
    expect(await correct('dependsOn', 'one')).toBe('"one" is no list of numbers. Write it like "1-3, 5".');
    expect(await correct('dependsOn', '4')).toBe('Claim 4 cannot depend on itself. Check the numbers.');
    await correct('dependsOn', '1-3');
    await expectEdges(['3>1', '4>1', '4>3']);
    await ask(`mutation { rejectRecord(id: "${third.id}") { id } }`);
    await expectEdges(['4>1']);
    for (const { id } of [third, fourth]) await ask(`mutation { resetRecord(id: "${id}") { id } }`);
    await expectEdges(['3>1', '4>3']);
  });

  test('claims are exported with their dependencies', async () => {
    const only = CLASSES.flatMap(({ records = [] }) => records.filter(({ name }) => name === 'claims'));
    const rows = parse(await text(exportGraph(graph.store, { format: 'csv', only })), { columns: true, bom: true });
    expect(rows.at(-1)).toMatchObject({ number: '4', text: 'The latch of claim 2 or 3, in red.', dependsOn: '2; 3' });
    expect((await text(exportGraph(graph.store, { format: 'graphml' }))).match(/DEPENDS_ON/g)).toHaveLength(2);
    expect((await text(exportGraph(graph.store, { format: 'turtle' }))).match(/fl:dependsOn/g)).toHaveLength(2);
  });

  test('the office’s XML of a publication gives its claims, unless a person has reviewed its PDF', async () => {
    const first = async () =>
      (await ask(documented('IndependentClaims', 'patents'), { patent: 'US 9,871,101' })).entity.claims.nodes[0].text;
    await graph.addDocuments([stated]);
    expect(await first()).toBe('A latch with a rod.');
    const [{ id }] = await claims('', 'id');
    await ask(`mutation { confirmRecord(id: "${id}") { id } }`);
    expect(await first()).toBe('A latch with a bar.');
    await graph.deleteDocument(stated.id);
  });

  test('a page without spans is laid out for the description', async () => {
    const pages = grant.pages.map((page) => ({ ...page, spans: undefined }));
    await graph.store.write((transaction) => transaction.replaceLayout(grant.id, { pages }));
    expect(
      (await ask(documented('Description', 'patents'), { patent: 'US 9,871,101' })).entity.description.nodes,
    ).toEqual(SECTIONS);
  });
});
