import { existsSync } from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { unavailable } from '../../outages.js';
import type { Neo4jAddress } from '../server.js';
import { type Distribution, distribution } from './distribution.js';
import { inHome, START_STOP_TIMEOUT_MS, POLL_MS, writePrivately } from './home.js';
import { passwordFile, activatePassword, setUpOnce } from './password.js';
import { claimPorts, HOST, type Ports } from './ports.js';
import { serverProcess, spawnServer } from './process.js';
import { browserAddress, settings } from './settings.js';

export interface LocalNeo4j extends Neo4jAddress {
  /** Null where Neo4j Browser could not be fetched. */
  browser: string | null;
  passwordFile: string;
  /** False where it was running already. */
  started: boolean;
}

/** The contents of `server.json`. It has no `pid` if the last start was killed while spawning the server. */
interface ServerState {
  pid?: number;
  ports: Ports;
  hasBrowser: boolean;
}
type RunningServer = Required<ServerState>;

/** Another program can still take a port in the seconds before the server binds it. */
const PORT_TAKEN = /Address already in use/;
const MAX_LAUNCHES = 3;

const stateFile = (home: string): string => join(home, 'server.json');
const logFile = (home: string): string => join(home, 'console.log');
const logOf = (home: string): Promise<string> => readFile(logFile(home), 'utf8');

/** A file that a crash has truncated counts as missing. */
const lastState = (home: string): Promise<ServerState | undefined> =>
  readFile(stateFile(home), 'utf8')
    .then((text) => JSON.parse(text) as ServerState)
    .catch(() => undefined);

async function runningServer(home: string): Promise<RunningServer | undefined> {
  const state = await lastState(home);
  const pid = state && (await serverProcess(home, state.pid));
  return pid ? { ...state, pid } : undefined;
}

/**
 * Returns false if the server exits instead. It watches the log and not the port, so that the password is only ever
 * sent to a port that this server has bound.
 */
async function waitUntilStarted(home: string, pid: number): Promise<boolean> {
  for (const deadline = Date.now() + START_STOP_TIMEOUT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    if (!(await serverProcess(home, pid))) return false;
    const log = await logOf(home);
    if (/INFO +Started\./.test(log) && !/INFO +(Stopping\.|Neo4j Server shutdown initiated)/.test(log)) return true;
  }
  throw unavailable(`Neo4j is still starting. Its log is ${logFile(home)}; try again later.`);
}

async function launch(home: string, { classPath, hasBrowser }: Distribution): Promise<RunningServer | undefined> {
  const { claimed: ports, release } = await claimPorts((await lastState(home))?.ports);
  try {
    await setUpOnce(home, classPath);
    await writePrivately(join(home, 'conf', 'neo4j.conf'), settings(ports));
    await writePrivately(logFile(home), '');
    await writePrivately(stateFile(home), JSON.stringify({ ports, hasBrowser }));
    const log = await open(logFile(home), 'a');
    const server = { pid: await spawnServer(home, classPath, log.fd).finally(() => log.close()), ports, hasBrowser };
    await writePrivately(stateFile(home), JSON.stringify(server));
    return (await waitUntilStarted(home, server.pid)) ? server : undefined;
  } finally {
    release();
  }
}

async function startServer(home: string, report: (message: string) => void): Promise<RunningServer> {
  const jars = await distribution(report);
  report(`Starting Neo4j in ${home}`);
  for (let launches = 1; ; launches++) {
    const server = await launch(home, jars);
    if (server) return server;
    const log = await logOf(home);
    if (PORT_TAKEN.test(log) && launches < MAX_LAUNCHES) continue;
    const cause = [...log.matchAll(/(?:ERROR|Exception:|Error:) +(.*)/g)].at(-1)?.[1] ?? 'it gave no reason.';
    throw unavailable(`Neo4j stopped while starting: ${cause} Its log is ${logFile(home)}.`);
  }
}

/** Starts the Neo4j of a data folder unless it is running, fetching it first if need be. It outlives this process. */
export const startLocalNeo4j = (data: string, report: (message: string) => void): Promise<LocalNeo4j> =>
  inHome(data, async (home) => {
    const running = await runningServer(home);
    const isUp = running !== undefined && (await waitUntilStarted(home, running.pid));
    const { ports, hasBrowser } = isUp ? running : await startServer(home, report);
    return {
      uri: `bolt://${HOST}:${ports.bolt}`,
      username: 'neo4j',
      password: await activatePassword(home),
      passwordFile: passwordFile(home),
      browser: hasBrowser ? browserAddress(ports) : null,
      started: !isUp,
    };
  });

/** Waits until the server has shut down cleanly. Returns false where none was running. */
export async function stopLocalNeo4j(data: string): Promise<boolean> {
  if (!existsSync(join(data, 'neo4j'))) return false;
  return inHome(data, async (home) => {
    const { pid } = (await runningServer(home)) ?? {};
    if (!pid) return false;
    process.kill(pid, 'SIGTERM');
    for (const deadline = Date.now() + START_STOP_TIMEOUT_MS; await serverProcess(home, pid); await sleep(POLL_MS)) {
      if (Date.now() > deadline) throw unavailable(`Neo4j (process ${pid}) is still stopping. See ${logFile(home)}.`);
    }
    return true;
  });
}
