// Two workers against one, each held to a core, on scans, with Neo4j and Redis. It exits with 1 if the target is missed
// or the graph differs from a serial run's.
//
//   npm run bench -- scale-out CORPUS [--pages 60]
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { fileAt, type InputFile } from './harness/client.js';
import { Deployment, differenceOf, serialExport } from './harness/deployment.js';
import { corpusFolder, scratchFolder, trainingScans } from './harness/files.js';
import { sum } from './harness/numbers.js';
import { printTable } from './harness/output.js';
import { allowedCores, treeCpu, treeMegabytes } from './harness/process-tree.js';
import { Program, QUICK_JVM, Running } from './harness/program.js';
import { distinctCopy, sampleVariants, writeFiles } from './harness/sample-variants.js';

const MIN_RATIO = 1.7;
const PAGES_A_DAY = 1e6;
/** For each timed page. The JVM compiles its write path on the digital ones, and the workers warm up on the scans. */
const WARM_UP = { documents: 4, scanEvery: 40 };

const { values: options } = parseArgs({
  allowPositionals: true,
  options: { pages: { type: 'string', default: '60' } },
});
const [scratch, pages, program] = [scratchFolder(), Number(options.pages), new Program({ environment: QUICK_JVM })];
const scans = trainingScans(corpusFolder(), pages).map(fileAt);
const cores = allowedCores().slice(0, 2);
if (cores.length < 2) throw new Error('This needs two cores.');

const warmUp = await sampleVariants(WARM_UP.documents * pages, WARM_UP);
const serial = serialExport(
  program,
  join(scratch, 'serial'),
  writeFiles(join(scratch, 'files'), [...warmUp, ...scans]),
);
const deployment = await Deployment.start('neo4j', program, scratch);
const { client, workers, api, data } = deployment;
const [neo4j, redis] = [deployment.neo4j!, deployment.redis!];
for (const core of cores) deployment.startWorker({ prefix: ['taskset', '--cpu-list', String(core)] });
const [expected] = await Promise.all([serial, client.ingest(warmUp)]);

async function time(files: InputFile[], working: Running[]) {
  const parts = { 'the workers': working, Neo4j: [neo4j], Redis: [redis], 'the API': [api] };
  const cpuOf = (processes: { pid: number }[]) => sum(processes.map(({ pid }) => treeCpu(pid)));
  const [before, start] = [Object.values(parts).map(cpuOf), performance.now()];
  await client.ingest(files);
  return {
    rate: pages / ((performance.now() - start) / 1000),
    cpu: Object.fromEntries(
      Object.entries(parts).map(([name, part], at) => [name, (cpuOf(part) - before[at]!) / pages]),
    ),
    megabytes: Math.max(...working.map(({ pid }) => treeMegabytes(pid))),
  };
}

function bytesIn(folder: string) {
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) =>
    statSync(join(folder, name)),
  );
  return sum(entries.filter((entry) => entry.isFile()).map(({ size }) => size));
}

// The JVM is still speeding up, which in this order favours the single worker.
const two = await time(scans, workers);
const difference = differenceOf(await deployment.exported(), expected);
await workers.pop()!.stop();
const one = await time(
  scans.map((scan) => distinctCopy(scan, 'again')),
  workers,
);

// Neo4j writes its store out as it stops.
await neo4j.stop('SIGTERM');
await deployment.stop();
const storedPages = warmUp.length + 2 * pages;
const bytesAPage = {
  Originals: (bytesIn(join(data, 'originals')) - sum(warmUp.map(({ bytes }) => bytes.length))) / (2 * pages),
  'Neo4j’s store': bytesIn(join(neo4j.folder, 'data/databases/neo4j')) / storedPages,
};

const row = (name: string, cell: (run: typeof one, workers: number) => string) => [name, cell(one, 1), cell(two, 2)];
const ratio = two.rate / one.rate;
printTable(
  [`${pages} scans`, 'One worker', 'Two'],
  [
    row('Pages a second', ({ rate }) => rate.toFixed(2)),
    row('Against one worker', ({ rate }) => `${(rate / one.rate).toFixed(2)}×`),
    row('Pages a second for each worker', ({ rate }, count) => (rate / count).toFixed(2)),
    ...Object.keys(two.cpu).map((part) => row(`CPU ms a page in ${part}`, ({ cpu }) => (1000 * cpu[part]!).toFixed(1))),
    row('MB of a worker and its reader, at the end', ({ megabytes }) => megabytes.toFixed(0)),
  ],
);
if (difference) console.log(`\nThe two workers' graph differs from a serial run's. ${difference}\n`);
else console.log(`\nThe two workers' graph equals a serial run's, in all ${expected.length} exported records.\n`);

const needed = PAGES_A_DAY / (24 * 3600);
const workersNeeded = Math.ceil(needed / (two.rate / 2));
printTable(
  [`For ${needed.toFixed(1)} pages a second`, 'Needs'],
  [
    ['Workers', `${workersNeeded} cores and ${((workersNeeded * two.megabytes) / 1000).toFixed(1)} GB`],
    ...['Neo4j', 'Redis', 'the API'].map((part) => [`Cores for ${part}`, (needed * two.cpu[part]!).toFixed(2)]),
    ...Object.entries(bytesAPage).map(([name, bytes]) => [
      name,
      `${((bytes * PAGES_A_DAY) / 1e9).toFixed(0)} GB a day`,
    ]),
  ],
);
if (difference || ratio < MIN_RATIO) process.exitCode = 1;
