// The documented questions on an idle server, against the same while ingestion takes every core. It exits with 1 if
// the target is missed.
//
//   npm run bench -- busy CORPUS [--store sqlite|neo4j] [--seconds 6]
import { once } from 'node:events';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { until } from '#test/servers/until.mjs';
import { Client, fileAt, idOf, type InputFile, type Nodes } from './harness/client.js';
import { Deployment } from './harness/deployment.js';
import { corpusFolder, scratchFolder, trainingScans } from './harness/files.js';
import { type Store, STORES, storesNamed } from './harness/measure.js';
import { p95, sum } from './harness/numbers.js';
import { againstTarget, printTable } from './harness/output.js';
import { Program } from './harness/program.js';
import { distinctCopy, sampleVariants, writeFiles } from './harness/sample-variants.js';

const MAX_RATIO = 3;
/** Between two questions, so that the asking leaves the cores to the ingestion. */
const PAUSE_MILLISECONDS = 10;
const FEED_MILLISECONDS = 100;
const WAITING = '{ jobs(state: [QUEUED], first: 1) { totalCount } }';
const UNFINISHED = '{ jobs(state: [QUEUED, RUNNING], first: 500) { nodes { id } } }';

const { values: options } = parseArgs({
  allowPositionals: true,
  options: {
    store: { type: 'string', multiple: true, default: Object.keys(STORES) },
    seconds: { type: 'string', default: '6' },
  },
});
const [scratch, seconds, cores] = [scratchFolder(), Number(options.seconds), availableParallelism()];
const documents = await sampleVariants(50 * seconds);

interface Kind {
  name: string;
  files: InputFile[];
  /** More files a second than one core can ingest. */
  rate: number;
}
const KINDS: Kind[] = [
  { name: 'scans', files: trainingScans(corpusFolder(), 50).map(fileAt), rate: 6 },
  { name: 'digital PDFs', files: documents, rate: 80 },
];
let copies = 0;
const fresh = ({ files }: Kind, count: number) =>
  Array.from({ length: count }, () => distinctCopy(files[copies % files.length]!, copies++));

/** Each starts ingesting, and returns what stops it. */
const WAYS: Record<string, (deployment: Deployment, kind: Kind) => () => Promise<unknown>> = {
  'uploads of'({ client }, kind) {
    let feeding = true;
    const fed = (async () => {
      for (const backlog = Math.ceil((cores * kind.rate) / 4); feeding; await sleep(FEED_MILLISECONDS)) {
        const { jobs } = await client.ask<{ jobs: { totalCount: number } }>(WAITING);
        await client.uploadAll(fresh(kind, Math.max(0, backlog - jobs.totalCount)));
      }
    })();
    return () => ((feeding = false), fed);
  },
  '`ingest` of'({ program, folder, data }, kind) {
    const source = join(folder, kind.name);
    writeFiles(source, fresh(kind, cores * kind.rate * (seconds + 2)));
    const ingest = program.start('ingest', '--data', data, source);
    return () => {
      if (!ingest.alive) throw new Error(`The ingest ended before the timing did. ${ingest.stderr}`);
      return ingest.killGroup();
    };
  },
};

async function cancelAllJobs(client: Client) {
  const cancel = ({ id }: { id: string }) =>
    client.ask('mutation ($id: ID!) { cancelJob(id: $id) { id } }', { id }).catch(() => undefined);
  await until(async () => {
    const { jobs } = await client.ask<{ jobs: Nodes<{ id: string }> }>(UNFINISHED);
    await pLimit(4).map(jobs.nodes, cancel);
    return jobs.nodes.length === 0;
  });
}

function coreTimes() {
  const times = cpus().map(({ times }) => times);
  return { idle: sum(times.map(({ idle }) => idle)), all: sum(times.flatMap(Object.values<number>)) };
}

async function measure(store: Store) {
  const deployment = await Deployment.start(store, new Program(), join(scratch, store));
  const { client } = deployment;
  if (store === 'neo4j') deployment.startWorker({ readers: cores });
  await client.ingest(documents);
  const workerData = { url: client.url, document: idOf(documents[0]!.bytes) };
  const asker = new Worker(new URL('busy/asker.js', import.meta.url), { workerData });
  async function ask(seconds: number, pause = PAUSE_MILLISECONDS): Promise<number[]> {
    asker.postMessage({ seconds, pause });
    return (await once(asker, 'message'))[0];
  }
  const stored = async () =>
    (await client.ask<{ documents: { totalCount: number } }>('{ documents { totalCount } }')).documents.totalCount;

  await ask(store === 'neo4j' ? 2 * seconds : seconds / 2, 0);
  const rows = [];
  let before = await ask(seconds / 2);
  for (const kind of KINDS) {
    for (const [way, start] of Object.entries(WAYS)) {
      const [atRest, stop] = [await stored(), start(deployment, kind)];
      await until(async () => (await stored()) > atRest);
      const [first, times] = [await stored(), coreTimes()];
      const busy = await ask(seconds);
      const [{ idle, all }, added] = [coreTimes(), (await stored()) - first];
      await stop();
      await cancelAllJobs(client);
      // The graph has grown meanwhile, so the idle time is taken on both sides.
      const after = await ask(seconds / 2);
      const idleP95 = (p95(before) + p95(after)) / 2;
      const ratio = p95(busy) / idleP95;

      rows.push([
        `${STORES[store]}: ${way} ${kind.name}`,
        (added / seconds).toFixed(1),
        `${(100 - (100 * (idle - times.idle)) / (all - times.all)).toFixed(0)}%`,
        idleP95.toFixed(1),
        p95(busy).toFixed(1),
        againstTarget(ratio <= MAX_RATIO, `${ratio.toFixed(2)}×`),
      ]);
      before = after;
    }
  }
  await Promise.all([asker.terminate(), deployment.stop()]);
  return rows;
}

const rows = [];
for (const store of storesNamed(options.store)) rows.push(...(await measure(store)));
printTable(
  ['Beside the questions', 'Documents a second', 'Cores in use', 'Idle p95, ms', 'Busy p95, ms', 'Ratio'],
  rows,
);
