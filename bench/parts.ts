// Times the queries of docs/parts.md on generated datasheets of 100 rows each.
//   npm run bench -- parts FOLDER [--sheets 10000] [--neo4j]
import { createHash } from 'node:crypto';
import { parseArgs } from 'node:util';
import type { EntityType } from '#dist/domain/fact.js';
import type { DocumentRecord } from '#dist/domain/record.js';
import { loadClasses } from '#dist/extract/model-file.js';
import { openNeo4jStore } from '#dist/graph/neo4j/neo4j-store.js';
import { Vocabulary } from '#dist/parametric/vocabulary.js';
import { KnowledgeGraph } from '#dist/pipeline/knowledge-graph.js';
import { Api } from '#dist/server/api.js';
import { openEmbeddedStore, startNeo4j } from '#dist/server/stores.js';
import { exportParts } from '#dist/transfer/export/export-graph.js';
import { asExtracted } from './graph/documents.js';
import { dataOf, documentedQuery, type Nodes, type Variables } from './harness/client.js';
import { ownCpuMs } from './harness/measure.js';
import { range } from './harness/numbers.js';
import { acceptedFact, pageWithoutWords } from './harness/stubs.js';

const {
  values,
  positionals: [folder],
} = parseArgs({
  allowPositionals: true,
  options: { sheets: { type: 'string', default: '10000' }, neo4j: { type: 'boolean' } },
});
if (!folder) throw new Error('Give a data folder. It keeps the graph between runs.');
const [ROWS, KEYED_ROWS, BATCH] = [100, 40, 100];
const CATEGORIES = [
  'linear-regulator',
  'mosfet',
  'diode',
  'bjt',
  'amplifier',
  'logic',
  'interface',
  'sensor',
  'led',
  'memory',
];
const PACKAGES = ['SOT-23', 'SOT-223', 'SOT-23-5', 'TO-92', 'TO-220', 'DPAK', 'SOT-89'];
const SCORED = {
  text: 'A row of about the length that a real one has 12 34 56 mA',
  score: 2,
  confidence: 0.9,
  status: 'accepted' as const,
  page: 1,
  box: { x: 0.1, y: 0.2, width: 0.3, height: 0.01 },
};

const classes = loadClasses();
const vocabulary = new Vocabulary(classes);

/** Its category's main keys come first, in three rows each, and a figure is from a tenth to ten times the usual one. */
function generatedDatasheet(n: number) {
  const id = createHash('sha256').update(`${n}`).digest('hex');
  const category = CATEGORIES[n % CATEGORIES.length]!;
  const { main } = vocabulary.categories.get(category)!;
  const keys = [...main.flatMap((key) => [key, key, key]), ...vocabulary.keys.keys()].slice(0, KEYED_ROWS);
  const usual: Record<string, number> = { input_voltage: 12, supply_current: 1e-4, on_resistance: 0.1 };
  const parameters = range(0, ROWS).map((i): DocumentRecord => {
    const key = keys[i];
    const max = Number(
      ((usual[key ?? ''] ?? 1) * 10 ** (parseInt(id.slice(i % 60, (i % 60) + 2), 16) / 128 - 1)).toPrecision(2),
    );
    const gate = [10, 4.5, 2.5][i % 3]!;
    const columns = { section: 'characteristics', name: `Row ${i}`, conditions: `VGS = ${gate} V`, typ: max / 2, max };
    return {
      ...{ ...SCORED, kind: 'parameters', rank: i + 1, label: key ?? columns.name },
      columns: { ...columns, ...(key ? { keys: [key], unit: vocabulary.key(key).units[0] ?? '' } : { unit: 'V' }) },
      testConditions: [{ symbol: 'VGS', quantity: { min: gate, max: gate, unit: 'V' } }],
    };
  });
  const pins = ['G', 'S', 'D'].map((name, i) => ({
    ...SCORED,
    kind: 'pins',
    label: 'pins',
    rank: i + 1,
    columns: { number: `${i + 1}`, name },
  }));
  const fact = (label: string, value: string, entityType?: EntityType) =>
    acceptedFact(label, value, { ...SCORED, text: value, entityType });
  const facts = [
    fact('manufacturer', `${['Norvane', 'Tessarin', 'Quillon'][n % 3]} Inc.`, 'Organization'),
    fact('model', `NV${n}`, 'Part'),
    fact('case', PACKAGES[n % PACKAGES.length]!, 'Package'),
    fact('type', category === 'mosfet' ? 'N-Channel MOSFET' : category),
    fact('category', category),
  ];
  return asExtracted({
    id,
    name: `nv${n}.pdf`,
    mediaType: 'application/pdf',
    class: 'datasheet',
    pages: [pageWithoutWords()],
    facts,
    records: [...parameters, ...pins],
  });
}

const store = values.neo4j ? await openNeo4jStore(await startNeo4j(folder)) : await openEmbeddedStore(folder);
const graph = await KnowledgeGraph.open(store);
for (let count = await store.countDocuments({}); count < Number(values.sheets); count += BATCH)
  await graph.addDocuments(range(count, count + BATCH).map(generatedDatasheet));

const documented = (name: string) => documentedQuery('parts', name);
const api = new Api(graph, () => classes);

/** Each query has one of these lists. */
interface Lists {
  partSheets?: Nodes<unknown> & { totalCount?: number };
  entity?: { alternatives: Nodes<unknown> };
}
const asking = (query: string, variables?: Variables) => async () => {
  const { partSheets, entity }: Lists = dataOf(await api.query(query, variables));
  return partSheets?.totalCount ?? (partSheets ?? entity?.alternatives)?.nodes.length;
};
const TASKS = {
  Regulators: asking(documented('Regulators')),
  Mosfets: asking(documented('Mosfets')),
  Facets: asking(documented('Facets')),
  Pin: asking(documented('Pin'), { part: 'NV21', package: 'SOT-23' }),
  Alternatives: asking(documented('Alternatives'), { part: 'NV21' }),
  'All parts, by a parameter': asking(
    '{ partSheets(orderBy: {parameter: "supply_current"}) { totalCount nodes { part { name } } } }',
  ),
  'All parts, with all facets': asking(
    '{ partSheets { totalCount facets { categories { count } parameters { text } } } }',
  ),
  async 'Export of one category'() {
    let lines = -1;
    for await (const piece of exportParts(store, 'csv', { vocabulary, category: 'mosfet' }))
      lines += piece.split('\n').length - 1;
    return lines;
  },
};
for (const [name, task] of Object.entries(TASKS)) {
  // Neo4j plans a statement at its first run.
  if (values.neo4j) await task();
  const [cpu, start] = [ownCpuMs(), performance.now()];
  const items = await task();

  console.log(
    `${name}: ${items} items, ${Math.round(ownCpuMs() - cpu)} ms of CPU, ${Math.round(performance.now() - start)} ms in all`,
  );
}
await store.close();
