// How the cost of a page of hits grows with the graph.
//
//   npm run bench -- search [DOCUMENTS…]
//
// Pages are made-up words with Zipf's frequencies. It fills a temporary embedded store, or the empty database at
// NEO4J_URI.
import { join } from 'node:path';
import type { DocumentGraph } from '#dist/domain/document-graph.js';
import type { GraphStore } from '#dist/graph/graph-store.js';
import { openNeo4jStore } from '#dist/graph/neo4j/neo4j-store.js';
import { openSqliteStore } from '#dist/graph/sqlite/sqlite-store.js';
import { scratchFolder } from './harness/files.js';
import { ownCpuMs } from './harness/measure.js';
import { median } from './harness/numbers.js';
import { acceptedFact, pageWithoutWords } from './harness/stubs.js';

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
const [VOCABULARY, WORDS_A_PAGE, DOCUMENTS_A_WRITE, RUNS] = [50_000, 60, 500, 7];

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const word = (rank: number) => `w${[...String(rank)].map((digit) => 'bcdfghjkmp'[Number(digit)]).join('')}o`;
const words = (count: number) =>
  Array.from({ length: count }, () => word(Math.floor(VOCABULARY ** random()))).join(' ');

function documentOf(n: number): DocumentGraph {
  const filed = `${1980 + (n % 40)}-01-01`;
  const text = `${words(WORDS_A_PAGE)} US ${(5_000_000 + n).toLocaleString('en')}`;
  return {
    ...{ id: `d${n}`, name: `d${n}`, mediaType: 'text/plain', class: n % 2 ? 'patent' : 'datasheet' },
    pages: [pageWithoutWords(text)],
    facts: [acceptedFact('title', words(6)), acceptedFact('filing_date', filed, { date: filed })],
    mentions: [],
    statements: [],
  };
}

const [common, usual, rare] = [word(1), word(60), word(20_000)];
const recent = { class: 'patent', facts: [{ label: 'filing_date', date: { from: '2010-01-01' } }] };
type SearchQuery = Parameters<GraphStore['search']>[0];
const search = (text: string, options?: Partial<SearchQuery>) => (store: GraphStore) =>
  store.search({ text, kinds: ['page', 'value', 'name'], ...options }, { first: 20 });
const QUESTIONS = {
  'a patent’s number': search('US5000123'),
  'a rare word': search(rare),
  'a word on a tenth of the pages': search(usual),
  'a word on every page': search(common),
  'a rare and a common word': search(`${rare} ${common}`),
  'a phrase of common words': search(`"${common} ${word(2)}"`),
  'a prefix': search(`${usual.slice(0, -1)}*`),
  titles: search(common, { sections: ['title'] }),
  'filtered, one a document': search(common, { filter: recent, onePerDocument: true }),
  'one a document, without a word': search(`${common} -${usual}`, { onePerDocument: true }),
  'best pages of 20 documents': (store: GraphStore) =>
    store.matchingPages(
      common,
      Array.from({ length: 20 }, (_, n) => `d${n}`),
    ),
};

const folder = scratchFolder();
const { NEO4J_URI: uri, NEO4J_USERNAME: username = 'neo4j', NEO4J_PASSWORD: password = '' } = process.env;
const store = await (uri ? openNeo4jStore({ uri, username, password }) : openSqliteStore(join(folder, 'graph.db')));
/** In milliseconds. The embedded store's work is this process's own, whatever else the machine does. */
const clock = uri ? () => performance.now() : ownCpuMs;
const table: Record<string, Record<string, number>> = {};
try {
  let count = 0;
  for (const size of sizes) {
    while (count < size) {
      const documents = Array.from({ length: Math.min(DOCUMENTS_A_WRITE, size - count) }, () => documentOf(count++));
      await store.write((transaction) => transaction.addDocuments(documents));
    }
    for (const [name, ask] of Object.entries(QUESTIONS)) {
      const times = [];
      for (let run = 0; run < RUNS; run++) {
        const start = clock();
        await ask(store);
        times.push(clock() - start);
      }
      (table[name] ??= {})[`ms at ${size}`] = Number(median(times).toFixed(1));
    }
  }
  console.table(table);
} finally {
  await store.close();
}
