// What is killed. A victim's `kill` sends its signal before it first waits, and returns once the service is whole again.
// `pid` finds a process that may not be there yet.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../test/servers/until.mjs';

/** Long enough for the jobs in hand to meet the outage. */
const OUTAGE_MILLISECONDS = 1000;

const child = (name, start) => ({
  name,
  pid: (deployment) => deployment.processes().find((process) => process.name.startsWith(start))?.pid,
  kill: (_, pid) => process.kill(pid, 'SIGKILL'),
});

export const EVERYTHING = {
  name: 'Every process of Factloom at once',
  async kill(deployment) {
    await Promise.all([deployment.api, ...deployment.workers].map((running) => running.killGroup()));
    deployment.workers.forEach((_, at) => deployment.startWorker({ at }));
    await deployment.startApi();
  },
};

export const API = {
  name: 'The API process alone',
  async kill(deployment) {
    deployment.api.child.kill('SIGKILL');
    await deployment.startApi();
  },
};

export const JOB_PROCESS = child('The job process alone', 'job process');
export const READER = child('A reader', 'reader');

export const WORKER = {
  name: 'A worker alone',
  kill(deployment, _, random) {
    const at = random.integer(0, deployment.workers.length - 1);
    deployment.workers[at].child.kill('SIGKILL');
    deployment.startWorker({ at });
  },
};

/** The round's files go through the command line, and that is killed. */
export const INGEST = { name: 'The command `ingest`' };

async function expectOutage({ client }, query) {
  const error = await client.ask(query).then(
    () => new Error('It was answered.'),
    (error) => error,
  );
  if (error.code !== 'STORE_UNAVAILABLE') throw new Error(`${query} during an outage: ${error.code} ${error.message}`);
  await sleep(OUTAGE_MILLISECONDS);
}

const neo4j = (name, signal) => ({
  name,
  isOutage: true,
  async kill(deployment) {
    await deployment.neo4j.stop(signal);
    await expectOutage(deployment, '{ documents { nodes { id } } }');
    await deployment.neo4j.startAgain();
    await until(() => deployment.client.get('/readyz'));
  },
});

const redis = (name, forgets) => ({
  name,
  isOutage: true,
  forgets,
  async kill(deployment) {
    await deployment.redis.stop();
    await expectOutage(deployment, '{ jobs { nodes { id } } }');
    if (forgets) rmSync(deployment.redis.folder, { recursive: true });
    await deployment.startRedis();
    await until(() => deployment.client.get('/readyz'));
  },
});

/** Taken in turn. */
export const NEO4J_OUTAGES = [neo4j('Neo4j', 'SIGKILL'), neo4j('Neo4j, by SIGTERM', 'SIGTERM')];
export const REDIS_OUTAGES = [redis('Redis', false), redis('Redis, losing all its data', true)];
