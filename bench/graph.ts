// The speed of the graph. It exits with 1 if a target is missed.
//
//   npm run bench -- graph [--folder DIR] [--sizes 10000,100000] [--fill]
//                          [--part growth|peer] [--store sqlite|neo4j] [--only PATTERN] [--seconds 2]
//
// The generated graphs are kept in the folder between runs, and --fill only builds them. The part `growth` compares each
// query's latency between the sizes. The part `peer` compares throughput with @neo4j/graphql, on the largest Neo4j graph.
// PATTERN chooses queries by name. Every warm-up and timing is a multiple of --seconds.
import { deepStrictEqual } from 'node:assert';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Random } from '#dist/domain/random.js';
import { stopLocalNeo4j } from '#dist/graph/neo4j/local/local-neo4j.js';
import { openNeo4jStore } from '#dist/graph/neo4j/neo4j-store.js';
import { openEmbeddedStore, startNeo4j } from '#dist/server/stores.js';
import { fillEmbedded, fillNeo4j, fillPageCache, GRAPHS_FOLDER, readIntoMemory } from './graph/fill.js';
import { argumentPools, QUERIES } from './graph/queries.js';
import type { BenchQuery, Pools } from './graph/query.js';
import { applyLoad, type Server, startServer } from './graph/server.js';
import { factloom, type Store, STORES, storesNamed } from './harness/measure.js';
import { mean, p95, range } from './harness/numbers.js';
import { againstTarget, printTable } from './harness/output.js';

const TARGETS = { meanRatio: 3, worstRatio: 1.5, growth: 2 };
const PARTS = ['growth', 'peer'];
const CLIENTS = 8;
const ANSWERS_COMPARED = 30;
/** For each server, in multiples of `--seconds`. The JVM goes on compiling for tens of thousands of statements. */
const WARM_UP = { sqlite: 3, neo4j: 12, besidePeer: 10 };
/** Node drops compiled code while it is idle, so servers and queries warm up in short turns. */
const WARM_UP_TURNS = 4;
/** For each query and size: its time in multiples of `--seconds`, and the turns that this is divided into. */
const GROWTH = { time: 2, turns: 16 };

const { values: options } = parseArgs({
  options: {
    folder: { type: 'string', default: GRAPHS_FOLDER },
    sizes: { type: 'string', default: '10000,100000' },
    fill: { type: 'boolean' },
    part: { type: 'string', multiple: true, default: PARTS },
    store: { type: 'string', multiple: true, default: Object.keys(STORES) },
    only: { type: 'string', default: '' },
    seconds: { type: 'string', default: '2' },
  },
});
const [sizes, seconds, stores] = [
  options.sizes.split(',').map(Number),
  Number(options.seconds),
  storesNamed(options.store),
];
const queries = QUERIES.filter(({ name }) => new RegExp(options.only, 'i').test(name));
const peerQueries = queries.filter(({ peer }) => peer);
const timesGrowth = options.part.includes('growth');
const timesPeer = (store: Store) => options.part.includes('peer') && store === 'neo4j' && peerQueries.length > 0;
if (options.part.some((part) => !PARTS.includes(part))) throw new Error(`--part is ${PARTS.join(' or ')}.`);
if (queries.length === 0 || !(timesGrowth || stores.some(timesPeer)))
  throw new Error('These options leave no query to time.');

const dataFolder = (size: number) => join(options.folder, String(size));
const serve = (data: string, env: NodeJS.ProcessEnv) =>
  startServer(factloom('serve', '--port', '0', '--data', data), env);

/** What to stop, latest first. */
const cleanUps: (() => Promise<unknown>)[] = [];
async function cleanUpTo(count: number) {
  while (cleanUps.length > count) await cleanUps.pop()!();
}

type ServedGraph = Awaited<ReturnType<typeof serveGraph>>;

async function serveGraph(store: Store, size: number) {
  const data = dataFolder(size);
  await readIntoMemory(data, store);
  const neo4j = store === 'neo4j' ? await startNeo4j(data) : undefined;
  if (neo4j) {
    cleanUps.push(() => stopLocalNeo4j(data));
    await fillPageCache(neo4j);
  }
  const env = { NEO4J_URI: neo4j?.uri ?? '', NEO4J_USERNAME: 'neo4j', NEO4J_PASSWORD: neo4j?.password ?? '' };
  const server = await serve(data, env);
  cleanUps.push(server.stop);
  const reader = neo4j ? await openNeo4jStore(neo4j) : await openEmbeddedStore(data);
  const pools = await argumentPools(reader, size, server.ask).finally(() => reader.close());
  return { data, env, server, pools };
}

/** Asks one query, with new arguments each time. */
type Call = () => Promise<unknown>;
function callOf(
  { server, pools }: { server: Server; pools: Pools },
  query: BenchQuery,
  seed: number,
  text = query.ours,
): Call {
  const random = new Random(seed);
  return () => server.ask(text, query.variables(random, pools));
}

/** Gives each call the same time, so that a slow query does not take it from the others. */
async function warmUp(callsByServer: Call[][], time: number) {
  // The first call of each waits for its plan.
  for (const call of callsByServer.flat()) await call();
  for (const calls of range(0, WARM_UP_TURNS).flatMap(() => callsByServer))
    for (const call of calls) await applyLoad(call, CLIENTS, (time * seconds) / WARM_UP_TURNS / calls.length);
}

/** The sizes take short turns over the whole run, so that a change in the machine's speed falls on all of them alike. */
async function printGrowth(store: Store, graphs: ServedGraph[]) {
  const rows = queries.map((query) => ({
    name: query.name,
    bySize: graphs.map((graph) => ({ call: callOf(graph, query, 4), times: new Array<number>() })),
  }));
  for (const turn of range(0, GROWTH.turns))
    for (const { bySize } of rows)
      for (const { call, times } of turn % 2 === 0 ? bySize : bySize.toReversed())
        times.push(...(await applyLoad(call, 1, (GROWTH.time * seconds) / GROWTH.turns)).times);

  console.log(`\n${STORES[store]}: p95 in ms with one client\n`);
  printTable(
    ['', ...sizes.map((size) => `${size} documents`), 'Growth'],
    rows.map(({ name, bySize }) => {
      const latencies = bySize.map(({ times }) => p95(times));
      const growth = latencies.at(-1)! / latencies[0]!;
      return [
        name,
        ...latencies.map((ms) => ms.toFixed(2)),
        againstTarget(growth <= TARGETS.growth, `${growth.toFixed(2)}×`),
      ];
    }),
  );
}

/** Both servers are new, so that each has had the same time to warm up. */
async function comparePeer({ data, env, pools }: ServedGraph) {
  const ours = await serve(data, env);
  cleanUps.push(ours.stop);
  const peer = await startServer([process.execPath, fileURLToPath(new URL('graph/peer.js', import.meta.url))], env);
  cleanUps.push(peer.stop);
  const random = new Random(3);
  for (const query of peerQueries) {
    for (const variables of range(0, ANSWERS_COMPARED).map(() => query.variables(random, pools)))
      deepStrictEqual(await ours.ask(query.ours, variables), query.asOurs!(await peer.ask(query.peer!, variables)));
  }
  // Each side draws its own arguments. With the same ones, the first would load the database's pages for the second.
  const rows = peerQueries.map((query, i) => ({
    query,
    calls: {
      ours: callOf({ server: ours, pools }, query, 100 + i),
      peer: callOf({ server: peer, pools }, query, 200 + i, query.peer),
    },
    rates: { ours: 0, peer: 0 },
  }));
  await warmUp([rows.map(({ calls }) => calls.ours), rows.map(({ calls }) => calls.peer)], WARM_UP.besidePeer);
  for (const { calls, rates } of rows) {
    // In this order, a server that is still speeding up favours neither.
    for (const side of ['ours', 'peer', 'peer', 'ours'] as const)
      rates[side] += (await applyLoad(calls[side], CLIENTS, 0.75 * seconds)).rate / 2;
  }
  return rows.map(({ query, rates }) => ({ query, ...rates, ratio: rates.ours / rates.peer }));
}

function printPeer(rows: Awaited<ReturnType<typeof comparePeer>>) {
  const ratios = rows.filter(({ query }) => !query.isLeftOutOfMean).map(({ ratio }) => ratio);
  const meanRatio = Math.exp(mean(ratios.map(Math.log)));
  // The target for the mean is set for all the queries together.
  const meanRow = ['geometric mean', '', ''];
  console.log(`\nRequests a second from ${CLIENTS} clients, over one Neo4j with ${sizes.at(-1)} documents\n`);
  printTable(
    ['Query', 'Factloom', '@neo4j/graphql', 'Ratio'],
    [
      ...rows.map(({ query: { name, isLeftOutOfMean }, ours, peer, ratio }) => [
        isLeftOutOfMean ? `${name} (not in the mean)` : name,
        ours.toFixed(0),
        peer.toFixed(0),
        againstTarget(ratio >= TARGETS.worstRatio, `${ratio.toFixed(2)}×`),
      ]),
      ...(options.only
        ? []
        : [[...meanRow, againstTarget(meanRatio >= TARGETS.meanRatio, `${meanRatio.toFixed(2)}×`)]]),
    ],
  );
}

async function measure(store: Store) {
  console.error(`Measuring ${STORES[store]}`);
  const largest = await serveGraph(store, sizes.at(-1)!);
  const cleanUpsOfLargest = cleanUps.length;
  const smaller = [];
  for (const size of timesGrowth ? sizes.slice(0, -1) : []) smaller.push(await serveGraph(store, size));
  const graphs = [...smaller, largest];
  await warmUp(
    graphs.map((graph) => queries.map((query, i) => callOf(graph, query, 10 + i))),
    WARM_UP[store],
  );
  if (timesGrowth) await printGrowth(store, graphs);
  await cleanUpTo(cleanUpsOfLargest);
  if (timesPeer(store)) printPeer(await comparePeer(largest));
}

for (const size of sizes) {
  await fillEmbedded(dataFolder(size), size);
  if (stores.includes('neo4j')) await fillNeo4j(dataFolder(size), size);
}
for (const store of options.fill ? [] : stores)
  if (timesGrowth || timesPeer(store)) await measure(store).finally(() => cleanUpTo(0));
