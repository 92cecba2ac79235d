// The speed of writing: node bench/writes.mjs CORPUS [--graph DATA] [--against CHECKOUT --against-graph DATA]
//                                                   [--stores SQLite,Neo4j] [--scale 1]
// A graph is a data folder that `bench/graph.mjs --fill` of its own checkout has filled. Each run adds some thousands of
// documents to it. It exits with 1 if a target is missed.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packagePath } from '../dist/domain/package-path.js';
import { stopLocalNeo4j } from '../dist/graph/neo4j/local/local-neo4j.js';
import { serverProcess } from '../dist/graph/neo4j/local/process.js';
import { KnowledgeGraph } from '../dist/pipeline/knowledge-graph.js';
import { Pipeline } from '../dist/pipeline/pipeline.js';
import { checkGraphExists, openStore } from '../dist/server/stores.js';
import { readIntoMemory } from './graph-fill.mjs';
import { corpusFolder, filesIn, printTable, spread } from './measure.mjs';
import { sum, treeCpu } from './process-tree.mjs';

const TARGETS = { ratio: { SQLite: 3, Neo4j: 2 }, share: 0.25 };
/** Documents of each side. The JVM compiles its write path during the first few thousand. */
const WRITES = { SQLite: { warm: 600, turn: 1500 }, Neo4j: { warm: 3000, turn: 1000 } };
const WARMING_SHEETS = 16;

const { values: options } = parseArgs({
  allowPositionals: true,
  options: {
    graph: { type: 'string', default: join(tmpdir(), 'factloom-bench-graph', '100000') },
    against: { type: 'string' },
    'against-graph': { type: 'string' },
    stores: { type: 'string', default: 'SQLite,Neo4j' },
    scale: { type: 'string', default: '1' },
  },
});
if (Boolean(options.against) !== Boolean(options['against-graph']))
  throw new Error('Give --against and --against-graph together.');
const ours = { checkout: packagePath(''), data: resolve(options.graph) };
const sides = [ours];
if (options.against) sides.push({ checkout: resolve(options.against), data: resolve(options['against-graph']) });
const scaled = (count) => Math.ceil(count * Number(options.scale));

function checked(isMet, shown) {
  if (!isMet) process.exitCode = 1;
  return isMet ? shown : `${shown} (missed)`;
}

/** The seconds that `work` takes, and the CPU seconds of these processes and their descendants. */
async function timeOf(pids, work) {
  const cpu = () => sum(pids.map(treeCpu));
  const [before, start] = [cpu(), performance.now()];
  await work();
  return { seconds: (performance.now() - start) / 1000, cpu: cpu() - before };
}

/** One reader takes some sheets of train/ to warm up, and is then timed on dev/. */
async function readSheets() {
  const [train, dev] = ['train', 'dev'].map((part) => filesIn(join(corpusFolder(), 'parameters', part), '.pdf'));
  const pipeline = await Pipeline.open({ jobs: 1 });
  const [warming, timed] = [[], []];
  async function read(files, count, documents) {
    for await (const outcome of pipeline.extractAll(spread(files, Math.min(files.length, scaled(count))))) {
      if (outcome.error) throw new Error(`${outcome.file}: ${outcome.error.message}`);
      documents.push(...outcome.documents);
    }
  }
  await read(train, WARMING_SHEETS, warming);
  const time = await timeOf([process.pid], () => read(dev, dev.length, timed));
  await pipeline.close();
  return { warming, timed, time };
}

/** Each has a transaction to itself, as in an `ingest` that waits for its readers. They are deleted afterwards. */
async function writeSheets(kind, { warming, timed }) {
  const store = await openStore({ data: ours.data, neo4j: kind === 'Neo4j' });
  const graph = await KnowledgeGraph.open(store);
  const server = kind === 'Neo4j' ? [await serverProcess(join(ours.data, 'neo4j'))] : [];
  async function write(documents) {
    for (const document of documents) await graph.addDocument(document);
  }
  async function deleteAll() {
    for (const { id } of [...warming, ...timed]) await graph.deleteUnreviewed(id);
  }
  try {
    // A run that was stopped may have left some.
    await deleteAll();
    await write(warming);
    return await timeOf([process.pid, ...server], () => write(timed));
  } finally {
    await deleteAll().finally(() => store.close());
  }
}

async function startSide({ checkout, data }, kind) {
  const child = fork(packagePath('bench/writes-side.mjs'), [checkout, data, kind]);
  const ended = once(child, 'exit');
  const answer = () =>
    Promise.race([
      once(child, 'message').then(([message]) => message),
      ended.then(() => Promise.reject(new Error(`The writer of ${checkout} has ended.`))),
    ]);
  return {
    size: await answer(),
    seconds: [],
    write: (count) => (child.send(count), answer()),
    stop: () => (child.connected && child.disconnect(), ended),
  };
}

/** Each side's size before the run, and its documents a second. */
async function writeGenerated(kind) {
  const [warm, turn] = [scaled(WRITES[kind].warm), scaled(WRITES[kind].turn)];
  const writers = [];
  try {
    for (const side of sides) {
      writers.push(await startSide(side, kind));
      await readIntoMemory(side.data, kind);
    }
    for (const writer of writers) await writer.write(warm);
    // In this order, a machine or a server that is speeding up favours neither.
    for (const writer of [...writers, ...writers.toReversed()]) writer.seconds.push(await writer.write(turn));
    return writers.map(({ size, seconds }) => ({ size, rate: (turn * seconds.length) / sum(seconds) }));
  } finally {
    await Promise.all(writers.map(({ stop }) => stop()));
  }
}

const kinds = options.stores.split(',');
for (const kind of kinds) for (const { data } of sides) checkGraphExists({ data, neo4j: true }, kind.toLowerCase());

const sheets = await readSheets();
const pages = sum(sheets.timed.map((document) => document.pages.length));
const aPage = ({ seconds, cpu }) => [seconds, cpu].map((time) => ((1000 * time) / pages).toFixed(1));
const [rates, shares] = [[], [['Reading and extracting', ...aPage(sheets.time), '', '']]];
for (const kind of kinds) {
  console.error(`Measuring ${kind}`);
  try {
    const results = await writeGenerated(kind);
    const ratio = results[1] && results[0].rate / results[1].rate;
    rates.push([
      kind,
      ...results.flatMap(({ size, rate }) => [size, rate.toFixed(0)]),
      ...(ratio ? [checked(ratio >= TARGETS.ratio[kind], `${ratio.toFixed(2)}×`)] : []),
    ]);
    if (sides[1] && kind === 'Neo4j') await stopLocalNeo4j(sides[1].data);
    const time = await writeSheets(kind, sheets);
    const [share, cpuShare] = [time.seconds / sheets.time.seconds, time.cpu / sheets.time.cpu];
    const shown = checked(share <= TARGETS.share, share.toFixed(2));
    shares.push([`Writing and linking in ${kind}`, ...aPage(time), shown, cpuShare.toFixed(2)]);
  } finally {
    if (kind === 'Neo4j') for (const { data } of sides) await stopLocalNeo4j(data);
  }
}

console.log('Generated documents written and linked a second\n');
printTable(['Store', 'Documents', 'This checkout', ...(sides[1] ? ['Documents', 'The other', 'Ratio'] : [])], rates);
console.log(`\n${sheets.timed.length} whole datasheets of ${pages} pages. CPU time includes the Neo4j server's.\n`);
printTable(['', 'ms a page', 'CPU ms a page', 'Share of the time', 'Share of the CPU time'], shares);
