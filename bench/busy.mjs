// The documented questions on an idle server, against the same while ingestion takes every core. It exits with 1 if
// the target is missed.
//
//   node bench/busy.mjs CORPUS [--store sqlite|neo4j] [--seconds 6]
import { once } from 'node:events';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { until } from '../test/servers/until.mjs';
import { fileAt, idOf, mapAtOnce } from './client.mjs';
import { Deployment, STORES } from './deployment.mjs';
import { p95 } from './graph-client.mjs';
import { corpusFolder, printTable, scratchFolder, trainingScans } from './measure.mjs';
import { sum } from './process-tree.mjs';
import { Program } from './program.mjs';
import { marked, sampleVariants, writeFiles } from './sample-variants.mjs';

const MOST_RATIO = 3;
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
/** `rate` is more files a second than a core can ingest. */
const KINDS = [
  { name: 'scans', files: trainingScans(corpusFolder(), 50).map(fileAt), rate: 6 },
  { name: 'digital PDFs', files: documents, rate: 80 },
];
let marks = 0;
const fresh = ({ files }, count) => Array.from({ length: count }, () => marked(files[marks % files.length], marks++));

/** Each starts ingesting, and returns what stops it. */
const WAYS = {
  'uploads of'({ client }, kind) {
    let feeding = true;
    const fed = (async () => {
      for (const backlog = Math.ceil((cores * kind.rate) / 4); feeding; await sleep(FEED_MILLISECONDS))
        await client.uploadAll(fresh(kind, Math.max(0, backlog - (await client.ask(WAITING)).jobs.totalCount)));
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

async function calm(client) {
  const cancel = ({ id }) =>
    client.ask('mutation ($id: ID!) { cancelJob(id: $id) { id } }', { id }).catch(() => undefined);
  await until(async () => (await mapAtOnce(4, (await client.ask(UNFINISHED)).jobs.nodes, cancel)).length === 0);
}

function coreTimes() {
  const times = cpus().map(({ times }) => times);
  return { idle: sum(times.map(({ idle }) => idle)), all: sum(times.flatMap(Object.values)) };
}

async function measure(store) {
  const deployment = await Deployment.start(store, new Program(), join(scratch, store));
  const { client } = deployment;
  if (store === 'neo4j') deployment.startWorker({ readers: cores });
  await client.ingest(documents);
  const workerData = { url: client.url, document: idOf(documents[0].bytes) };
  const asker = new Worker(new URL('busy-asker.mjs', import.meta.url), { workerData });
  async function ask(seconds, pause = PAUSE_MILLISECONDS) {
    asker.postMessage({ seconds, pause });
    return (await once(asker, 'message'))[0];
  }
  const stored = async () => (await client.ask('{ documents { totalCount } }')).documents.totalCount;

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
      await calm(client);
      // The graph has grown meanwhile, so the idle figure is taken on both sides.
      const after = await ask(seconds / 2);
      const idleP95 = (p95(before) + p95(after)) / 2;
      const ratio = p95(busy) / idleP95;
      if (ratio > MOST_RATIO) process.exitCode = 1;
      rows.push([
        `${STORES[store]}: ${way} ${kind.name}`,
        (added / seconds).toFixed(1),
        `${(100 - (100 * (idle - times.idle)) / (all - times.all)).toFixed(0)}%`,
        idleP95.toFixed(1),
        p95(busy).toFixed(1),
        ratio > MOST_RATIO ? `**${ratio.toFixed(2)}×**` : `${ratio.toFixed(2)}×`,
      ]);
      before = after;
    }
  }
  await Promise.all([asker.terminate(), deployment.stop()]);
  return rows;
}

const rows = [];
for (const store of options.store) rows.push(...(await measure(store)));
printTable(
  ['Beside the questions', 'Documents a second', 'Cores in use', 'Idle p95, ms', 'Busy p95, ms', 'Ratio'],
  rows,
);
