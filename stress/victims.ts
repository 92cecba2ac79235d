// What the `kills` part kills.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '#dist/domain/random.js';
import { until } from '#test/servers/until.mjs';
import { Refusal } from '../bench/harness/client.js';
import { Deployment } from '../bench/harness/deployment.js';

/** Long enough for the jobs in hand to meet the outage. */
const OUTAGE_MILLISECONDS = 1000;

export interface Victim {
  name: string;
  /** Finds a child process, which may not be there yet. */
  pid?(deployment: Deployment): number | undefined;
  /** Sends its signal before it first waits, and returns once the service is back. `pid` is what `pid()` has found. */
  kill?(deployment: Deployment, pid: number | undefined, random: Random): void | Promise<void>;
  /** It is Neo4j or Redis, and not a process of Factloom. */
  isOutage?: boolean;
  /** The queue loses its finished jobs. */
  losesJobs?: boolean;
}

const child = (name: string, namePrefix: string): Victim => ({
  name,
  pid: (deployment) => deployment.processes().find((process) => process.name.startsWith(namePrefix))?.pid,
  kill: (_, pid) => void process.kill(pid!, 'SIGKILL'),
});

export const EVERYTHING: Victim = {
  name: 'Every process of Factloom at once',
  async kill(deployment) {
    await Promise.all([deployment.api, ...deployment.workers].map((running) => running.killGroup()));
    deployment.workers.forEach((_, at) => deployment.startWorker({ at }));
    await deployment.startApi();
  },
};

export const API: Victim = {
  name: 'The API process alone',
  async kill(deployment) {
    deployment.api.child.kill('SIGKILL');
    await deployment.startApi();
  },
};

export const JOB_PROCESS = child('The job process alone', 'job process');
export const READER = child('A reader', 'reader');

export const WORKER: Victim = {
  name: 'A worker alone',
  kill(deployment, _, random) {
    const at = random.integer(0, deployment.workers.length - 1);
    deployment.workers[at]!.child.kill('SIGKILL');
    deployment.startWorker({ at });
  },
};

/** The round's files go through the command line, and that is killed. */
export const INGEST: Victim = { name: 'The command `ingest`' };

async function expectOutage({ client }: Deployment, query: string) {
  const error = await client.ask(query).then(
    () => new Refusal('It was answered.', undefined),
    (error: Refusal) => error,
  );
  if (error.code !== 'STORE_UNAVAILABLE') throw new Error(`${query} during an outage: ${error.code} ${error.message}`);
  await sleep(OUTAGE_MILLISECONDS);
}

const neo4j = (name: string, signal: NodeJS.Signals): Victim => ({
  name,
  isOutage: true,
  async kill(deployment) {
    await deployment.neo4j!.stop(signal);
    await expectOutage(deployment, '{ documents { nodes { id } } }');
    await deployment.neo4j!.startAgain();
    await until(() => deployment.client.get('/readyz'));
  },
});

const redis = (name: string, losesJobs: boolean): Victim => ({
  name,
  isOutage: true,
  losesJobs,
  async kill(deployment) {
    await deployment.redis!.stop();
    await expectOutage(deployment, '{ jobs { nodes { id } } }');
    if (losesJobs) rmSync(deployment.redis!.folder, { recursive: true });
    await deployment.startRedis();
    await until(() => deployment.client.get('/readyz'));
  },
});

/** Taken in turn. */
export const NEO4J_OUTAGES = [neo4j('Neo4j', 'SIGKILL'), neo4j('Neo4j, by SIGTERM', 'SIGTERM')];
export const REDIS_OUTAGES = [redis('Redis', false), redis('Redis, losing all its data', true)];
