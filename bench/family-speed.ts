// Milliseconds for questions about families, among generated documents. The folder keeps its graph between runs.
// With NEO4J_URI it fills that server instead.
//
//   npm run bench -- family-speed FOLDER DOCUMENTS
import { openGraph } from '#dist/index.js';
import { KnowledgeGraph } from '#dist/pipeline/knowledge-graph.js';
import { openStore } from '#dist/server/stores.js';
import { asExtracted, generatedDocument } from './graph/documents.js';
import { dataOf } from './harness/client.js';
import { median, range } from './harness/numbers.js';
import { printTable } from './harness/output.js';

const [data, size] = [process.argv[2], Number(process.argv[3])];
if (!data || !size) throw new Error('Give a folder and a number of documents.');
const [BATCH, RUNS] = [1000, 5];
/** Names and pages bear on none of these questions, and take most of the time to write. */
const KEPT = /^(?:title|\w+_number|filing_date|priority|parent_application|classification|model|cited_patent)$/;

function leanDocument(index: number) {
  const { facts, pages, ...document } = generatedDocument(index, false);
  const kept = facts.filter(({ label }) => KEPT.test(label));
  return asExtracted({ ...document, facts: kept, pages: [{ ...pages[0]!, words: [], text: '' }] });
}

const store = await openStore({ data });
const writer = await KnowledgeGraph.open(store);
for (let count = await store.countDocuments({}); count < size; count += BATCH)
  await writer.addDocuments(range(count, Math.min(size, count + BATCH)).map(leanDocument));
await store.close();

const family = (number: string) =>
  `{ entity(name: "${number}") { ... on Patent { family { totalCount nodes { title } } } } }`;
const PATENTS = 'class: "patent", onePerPatent: true';
const QUESTIONS = {
  'A family of two': family('US6002001'),
  'A family of about 1,000': family('US6000501'),
  'The count of all applications': '{ patentCounts { nodes { count } } }',
  'The count of all families': '{ patentCounts(unit: FAMILY) { nodes { count } } }',
  'A sorted page of patents, each once': `{ documents(${PATENTS}, orderBy: {label: "filing_date"}) { nodes { id } } }`,
  'Their count': `{ documents(${PATENTS}) { totalCount } }`,
};

const graph = await openGraph({ data });
const rows = [];
for (const [name, query] of Object.entries(QUESTIONS)) {
  const times = [];
  for (const run of range(0, RUNS)) {
    const start = performance.now();
    const answer = dataOf(await graph.query(query));
    times[run] = performance.now() - start;
    if (run === 0) console.error(name, /"(?:totalCount|count)":(\d+)/.exec(JSON.stringify(answer))?.[1] ?? '');
  }
  rows.push([name, median(times).toFixed(0)]);
}
await graph.close();
printTable(['Question', 'Median ms'], rows);
