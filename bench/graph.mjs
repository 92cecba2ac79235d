// The speed of the graph: node bench/graph.mjs [--folder DIR] [--sizes 10000,100000] [--fill] [--seconds 2]
// The generated graphs are kept in the folder between runs; --fill only builds them. It exits with 1 if a target is missed.
import { deepStrictEqual } from 'node:assert';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openEmbeddedStore, startNeo4j } from '../dist/server/stores.js';
import { packagePath } from '../dist/domain/package-path.js';
import { Random } from '../dist/domain/random.js';
import { stopLocalNeo4j } from '../dist/graph/neo4j/local/local-neo4j.js';
import { openNeo4jStore } from '../dist/graph/neo4j/neo4j-store.js';
import { load, p95, startServer } from './graph-client.mjs';
import { fillEmbedded, fillNeo4j, fillPageCache, range, readIntoMemory } from './graph-fill.mjs';
import { argumentPools, QUERIES } from './graph-queries.mjs';
import { documentWithRecords } from './graph-records.mjs';
import { factloom, printTable } from './measure.mjs';

const TARGETS = { meanRatio: 3, worstRatio: 1.5, growth: 2 };
const CLIENTS = 8;
const ANSWERS_COMPARED = 30;
/** For each of `--seconds`. The JVM goes on compiling for tens of thousands of statements. */
const WARM_UP = { SQLite: 3, Neo4j: 12, besidePeer: 10 };
/** Node drops compiled code while it is idle, so servers and queries warm up in short turns. */
const WARM_UP_TURNS = 4;

const { values: options } = parseArgs({
  options: {
    folder: { type: 'string', default: join(tmpdir(), 'factloom-bench-graph') },
    sizes: { type: 'string', default: '10000,100000' },
    seconds: { type: 'string', default: '2' },
    fill: { type: 'boolean' },
  },
});
const [sizes, seconds] = [options.sizes.split(',').map(Number), Number(options.seconds)];
const dataOf = (size) => join(options.folder, String(size));
const missed = [];
const checked = (what, met, shown) => (met ? shown : (missed.push(what), `${shown} (missed)`));

const serve = (data, env) => startServer(factloom('serve', '--port', '0', '--data', data), env);
const asking = (server, query, side, pools, random) => () => server.ask(query[side], query.variables(random, pools));

/** Gives each side and each query the same time, so that a slow query does not take it from the others. */
async function warmUp(servers, queries, pools, share) {
  const random = new Random(2);
  const calls = Object.entries(servers).flatMap(([side, server]) =>
    queries.map((query) => asking(server, query, side, pools, random)),
  );
  // The first call of each waits for its plan.
  for (const call of calls) await call();
  for (const call of range(0, WARM_UP_TURNS).flatMap(() => calls))
    await load(call, CLIENTS, (share * seconds) / WARM_UP_TURNS / queries.length);
}

/** Both servers are new, so that each has had the same time to warm up. */
async function compareWithPeer(data, pools, env) {
  const ours = await serve(data, env);
  const peer = await startServer([process.execPath, packagePath('bench/graph-peer.mjs')], env);
  try {
    const queries = QUERIES.filter((query) => query.peer);
    const random = new Random(3);
    for (const query of queries) {
      for (const variables of range(0, ANSWERS_COMPARED).map(() => query.variables(random, pools))) {
        deepStrictEqual(await ours.ask(query.ours, variables), query.asOurs(await peer.ask(query.peer, variables)));
      }
    }
    await warmUp({ ours, peer }, queries, pools, WARM_UP.besidePeer);
    const rows = [];
    for (const query of queries) {
      // Each side draws its own arguments. With the same ones, the first would load the database's pages for the second.
      const calls = {
        ours: asking(ours, query, 'ours', pools, new Random(5)),
        peer: asking(peer, query, 'peer', pools, new Random(6)),
      };
      const rates = { ours: 0, peer: 0 };
      // In this order, a server that is still speeding up favours neither.
      for (const side of ['ours', 'peer', 'peer', 'ours'])
        rates[side] += (await load(calls[side], CLIENTS, 0.75 * seconds)).rate / 2;
      rows.push({ ...query, ...rates });
    }
    return rows;
  } finally {
    await Promise.all([ours.stop(), peer.stop()]);
  }
}

async function measure(kind, size) {
  console.error(`Measuring ${kind} with ${size} documents`);
  const data = dataOf(size);
  await readIntoMemory(data, kind);
  const local = kind === 'Neo4j' && (await startNeo4j(data));
  if (local) await fillPageCache(local);
  const env = {
    NEO4J_URI: local ? local.uri : '',
    NEO4J_USERNAME: 'neo4j',
    NEO4J_PASSWORD: local ? local.password : '',
  };
  const store = local ? await openNeo4jStore(local) : await openEmbeddedStore(data);
  const server = await serve(data, env);
  try {
    const pools = await argumentPools(store, size, server.ask);
    await warmUp({ ours: server }, QUERIES, pools, WARM_UP[kind]);
    const latencies = [];
    for (const query of QUERIES)
      latencies.push(p95((await load(asking(server, query, 'ours', pools, new Random(4)), 1, seconds / 3)).times));
    return { latencies, peer: local && size === sizes.at(-1) && (await compareWithPeer(data, pools, env)) };
  } finally {
    await Promise.all([server.stop(), store.close()]);
    if (local) await stopLocalNeo4j(data);
  }
}

function printGrowth(kind, results) {
  console.log(`\n${kind}: p95 in ms with one client\n`);
  printTable(
    ['', ...sizes.map((size) => `${size} documents`), 'Growth'],
    QUERIES.map(({ name }, index) => {
      const figures = results.map(({ latencies }) => latencies[index]);
      const growth = figures.at(-1) / figures[0];
      const shown = checked(`${kind}: growth of ${name}`, growth <= TARGETS.growth, `${growth.toFixed(2)}×`);
      return [name, ...figures.map((figure) => figure.toFixed(2)), shown];
    }),
  );
}

function printPeer(rows) {
  const ratios = rows.filter(({ isLeftOutOfMean }) => !isLeftOutOfMean).map(({ ours, peer }) => ours / peer);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(`\nRequests a second from ${CLIENTS} clients, over one Neo4j with ${sizes.at(-1)} documents\n`);
  printTable(
    ['Query', 'Factloom', '@neo4j/graphql', 'Ratio'],
    [
      ...rows.map(({ name, isLeftOutOfMean, ours, peer }) => [
        isLeftOutOfMean ? `${name} (not in the mean)` : name,
        ours.toFixed(0),
        peer.toFixed(0),
        checked(name, ours / peer >= TARGETS.worstRatio, `${(ours / peer).toFixed(2)}×`),
      ]),
      ['geometric mean', '', '', checked('the mean ratio', mean >= TARGETS.meanRatio, `${mean.toFixed(2)}×`)],
    ],
  );
}

for (const size of sizes) {
  await fillEmbedded(dataOf(size), size, documentWithRecords);
  await fillNeo4j(dataOf(size), size);
}
if (!options.fill) {
  for (const kind of ['SQLite', 'Neo4j']) {
    const results = [];
    for (const size of sizes) results.push(await measure(kind, size));
    printGrowth(kind, results);
    if (results.at(-1).peer) printPeer(results.at(-1).peer);
  }
  if (missed.length > 0) process.exitCode = 1;
}
