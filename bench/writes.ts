// The speed of writing. It exits with 1 if a target is missed.
//
//   npm run bench -- writes CORPUS [--graph DATA] [--against CHECKOUT --against-graph DATA]
//                                  [--stores sqlite,neo4j] [--scale 1]
//
// A graph is a data folder that the `graph` benchmark of its own checkout has filled. Each run adds some thousands of
// documents to it.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { ExtractedDocument } from '#dist/domain/fact.js';
import { packagePath } from '#dist/domain/package-path.js';
import { stopLocalNeo4j } from '#dist/graph/neo4j/local/local-neo4j.js';
import { serverProcess } from '#dist/graph/neo4j/local/process.js';
import { KnowledgeGraph } from '#dist/pipeline/knowledge-graph.js';
import { Pipeline } from '#dist/pipeline/pipeline.js';
import { checkGraphExists, openStore } from '#dist/server/stores.js';
import { GRAPHS_FOLDER, readIntoMemory } from './graph/fill.js';
import { corpusFolder, filesIn, spread } from './harness/files.js';
import { type Store, STORES, storesNamed } from './harness/measure.js';
import { sum } from './harness/numbers.js';
import { againstTarget, printTable, type Row } from './harness/output.js';
import { treeCpu } from './harness/process-tree.js';

const TARGETS = { ratio: { sqlite: 3, neo4j: 2 }, share: 0.25 };
/** Documents of each side. The JVM compiles its write path during the first few thousand. */
const WRITES = { sqlite: { warm: 600, turn: 1500 }, neo4j: { warm: 3000, turn: 1000 } };
const WARMING_DATASHEETS = 16;

const { values: options } = parseArgs({
  allowPositionals: true,
  options: {
    graph: { type: 'string', default: join(GRAPHS_FOLDER, '100000') },
    against: { type: 'string' },
    'against-graph': { type: 'string' },
    stores: { type: 'string', default: 'sqlite,neo4j' },
    scale: { type: 'string', default: '1' },
  },
});
if (Boolean(options.against) !== Boolean(options['against-graph']))
  throw new Error('Give --against and --against-graph together.');
const ours = { checkout: packagePath(''), data: resolve(options.graph) };
const sides = [ours];
if (options.against) sides.push({ checkout: resolve(options.against), data: resolve(options['against-graph']!) });
const scaled = (count: number) => Math.ceil(count * Number(options.scale));

/** The seconds that `work` takes, and the CPU seconds of these processes and their descendants. */
async function timeOf(pids: number[], work: () => Promise<unknown>) {
  const cpu = () => sum(pids.map(treeCpu));
  const [before, start] = [cpu(), performance.now()];
  await work();
  return { seconds: (performance.now() - start) / 1000, cpu: cpu() - before };
}

/** One reader takes some datasheets of train/ to warm up, and is then timed on dev/. */
async function readDatasheets() {
  const filesOf = (split: string) => filesIn(join(corpusFolder(), 'parameters', split), '.pdf');
  const [train, dev] = [filesOf('train'), filesOf('dev')];
  const pipeline = await Pipeline.open({ jobs: 1 });
  const warming: ExtractedDocument[] = [];
  const timed: ExtractedDocument[] = [];
  async function read(files: string[], count: number, documents: ExtractedDocument[]) {
    for await (const outcome of pipeline.extractAll(spread(files, Math.min(files.length, scaled(count))))) {
      if (outcome.error) throw new Error(`${outcome.file}: ${outcome.error.message}`);
      documents.push(...outcome.documents);
    }
  }
  await read(train, WARMING_DATASHEETS, warming);
  const time = await timeOf([process.pid], () => read(dev, dev.length, timed));
  await pipeline.close();
  return { warming, timed, time };
}

/** Each has a transaction to itself, as in an `ingest` that waits for its readers. They are deleted afterwards. */
async function writeDatasheets(kind: Store, { warming, timed }: Record<'warming' | 'timed', ExtractedDocument[]>) {
  const store = await openStore({ data: ours.data, neo4j: kind === 'neo4j' });
  const graph = await KnowledgeGraph.open(store);
  const server = kind === 'neo4j' ? await serverProcess(join(ours.data, 'neo4j')) : undefined;
  async function write(documents: ExtractedDocument[]) {
    for (const document of documents) await graph.addDocument(document);
  }
  async function deleteAll() {
    for (const { id } of [...warming, ...timed]) await graph.deleteUnreviewed(id);
  }
  try {
    // A run that was stopped may have left some.
    await deleteAll();
    await write(warming);
    return await timeOf(server ? [process.pid, server] : [process.pid], () => write(timed));
  } finally {
    await deleteAll().finally(() => store.close());
  }
}

async function startSide({ checkout, data }: typeof ours, kind: Store) {
  const child = fork(new URL('writes/side.js', import.meta.url), [checkout, data, kind]);
  const ended = once(child, 'exit');
  const answer = (): Promise<number> =>
    Promise.race([
      once(child, 'message').then(([message]) => message),
      ended.then(() => Promise.reject(new Error(`The writer of ${checkout} has ended.`))),
    ]);
  return {
    size: await answer(),
    seconds: new Array<number>(),
    write: (count: number) => (child.send(count), answer()),
    stop: () => (child.connected && child.disconnect(), ended),
  };
}

/** Each side's size before the run, and its documents a second. */
async function writeGenerated(kind: Store) {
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

const kinds = storesNamed(options.stores.split(','));
for (const kind of kinds) for (const { data } of sides) checkGraphExists({ data, neo4j: true }, kind);

const datasheets = await readDatasheets();
const pages = sum(datasheets.timed.map((document) => document.pages.length));
const aPage = ({ seconds, cpu }: { seconds: number; cpu: number }) =>
  [seconds, cpu].map((time) => ((1000 * time) / pages).toFixed(1));
const rates: Row[] = [];
const shares: Row[] = [['Reading and extracting', ...aPage(datasheets.time), '', '']];
for (const kind of kinds) {
  console.error(`Measuring ${STORES[kind]}`);
  try {
    const results = await writeGenerated(kind);
    const ratio = results[1] && results[0]!.rate / results[1].rate;
    rates.push([
      STORES[kind],
      ...results.flatMap(({ size, rate }) => [size, rate.toFixed(0)]),
      ...(ratio ? [againstTarget(ratio >= TARGETS.ratio[kind], `${ratio.toFixed(2)}×`)] : []),
    ]);
    if (sides[1] && kind === 'neo4j') await stopLocalNeo4j(sides[1].data);
    const time = await writeDatasheets(kind, datasheets);
    const [share, cpuShare] = [time.seconds / datasheets.time.seconds, time.cpu / datasheets.time.cpu];
    const shown = againstTarget(share <= TARGETS.share, share.toFixed(2));
    shares.push([`Writing and linking in ${STORES[kind]}`, ...aPage(time), shown, cpuShare.toFixed(2)]);
  } finally {
    if (kind === 'neo4j') for (const { data } of sides) await stopLocalNeo4j(data);
  }
}

console.log('Generated documents written and linked a second\n');
printTable(['Store', 'Documents', 'This checkout', ...(sides[1] ? ['Documents', 'The other', 'Ratio'] : [])], rates);
console.log(`\n${datasheets.timed.length} whole datasheets of ${pages} pages. CPU time includes the Neo4j server's.\n`);
printTable(['', 'ms a page', 'CPU ms a page', 'Share of the time', 'Share of the CPU time'], shares);
