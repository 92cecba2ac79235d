import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, open, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { FactloomError } from '../../../domain/errors.js';
import type { Neo4jAddress } from '../neo4j-store.js';
import { distribution } from './distribution.js';
import { browserAddress, freePorts, HOST, type Ports, settings } from './settings.js';
import { execute, javaCommand } from './tools.js';

export interface LocalNeo4j extends Neo4jAddress {
  /** Null where Neo4j Browser could not be fetched. */
  browser: string | null;
  passwordFile: string;
  /** False where it was running already. */
  started: boolean;
}

/** What `server.json` says of the process that was last started. */
interface ServerState {
  pid: number;
  ports: Ports;
  hasBrowser: boolean;
}

const POLL_MS = 100;
/** Recovery after a crash, or the last checkpoint of a large graph, can take minutes. */
const PATIENCE_MS = 600_000;
const OWNER_ONLY = { mode: 0o600 };
const OPENED_PACKAGES = ['java.nio', 'java.io', 'sun.nio.ch'].map(
  (name) => `--add-opens=java.base/${name}=ALL-UNNAMED`,
);

/** One process at a time starts or stops the server of a data folder. */
async function inHome<T>(data: string, work: (home: string) => Promise<T>): Promise<T> {
  await mkdir(join(data, 'neo4j', 'conf'), { recursive: true, mode: 0o700 });
  const home = await realpath(join(data, 'neo4j'));
  const retries = { retries: PATIENCE_MS / POLL_MS, minTimeout: POLL_MS, maxTimeout: POLL_MS };
  const release = await lock(home, { retries, onCompromised: () => undefined });
  try {
    return await work(home);
  } finally {
    await release().catch(() => undefined);
  }
}

/** After a restart of the machine the pid may be another program's, so its command line is checked too. */
async function isRunning(pid: number, home: string): Promise<boolean> {
  const command =
    process.platform === 'linux'
      ? readFile(`/proc/${pid}/cmdline`, 'utf8')
      : process.platform === 'win32'
        ? execute('powershell', [`(Get-CimInstance Win32_Process -Filter ProcessId=${pid}).CommandLine`]).then(
            ({ stdout }) => stdout,
          )
        : execute('ps', ['-ww', '-o', 'args=', '-p', String(pid)]).then(({ stdout }) => stdout);
  return (await command.catch(() => '')).includes(`--home-dir=${home}`);
}

async function runningServer(home: string): Promise<ServerState | undefined> {
  const file = join(home, 'server.json');
  const state = existsSync(file) ? (JSON.parse(await readFile(file, 'utf8')) as ServerState) : undefined;
  return state && (await isRunning(state.pid, home)) ? state : undefined;
}

/** The password goes to Java in an argument file, because every user of a machine can read a command line. */
async function setPassword(home: string, classPath: string): Promise<void> {
  const password = randomBytes(18).toString('hex');
  const argumentFile = join(home, 'arguments');
  try {
    await writeFile(argumentFile, `org.neo4j.cli.AdminTool dbms set-initial-password ${password}`, OWNER_ONLY);
    await execute(javaCommand(), ['-XX:TieredStopAtLevel=1', '-cp', classPath, `@${argumentFile}`], {
      env: { ...process.env, NEO4J_HOME: home, NEO4J_CONF: join(home, 'conf') },
    });
    await writeFile(argumentFile, `${password}\n`);
    await rename(argumentFile, join(home, 'password'));
  } catch (cause) {
    const said = ((cause as { stderr?: string }).stderr || (cause as Error).message).trim().split('\n')[0];
    throw new FactloomError(
      'STORE_UNAVAILABLE',
      `Neo4j could not be set up in ${home}: ${said} It needs Java 17 or 21.`,
      { cause },
    );
  } finally {
    await rm(argumentFile, { force: true });
  }
}

async function launch(home: string, tell: (message: string) => void): Promise<ServerState> {
  const { classPath, hasBrowser } = await distribution(tell);
  tell(`Starting Neo4j in ${home}`);
  if (!existsSync(join(home, 'password'))) {
    if (existsSync(join(home, 'data', 'databases'))) {
      const message = `The password file of the Neo4j in ${home} is gone. Restore ${join(home, 'password')} from a backup.`;
      throw new FactloomError('STORE_UNAVAILABLE', message);
    }
    await setPassword(home, classPath);
  }
  const ports = await freePorts();
  await writeFile(join(home, 'conf', 'neo4j.conf'), settings(ports), OWNER_ONLY);

  const log = await open(join(home, 'console.log'), 'w', OWNER_ONLY.mode);
  const entry = ['org.neo4j.server.CommunityEntryPoint', `--home-dir=${home}`, `--config-dir=${join(home, 'conf')}`];
  const server = spawn(javaCommand(), ['-cp', classPath, ...OPENED_PACKAGES, ...entry, '--console-mode'], {
    cwd: home,
    detached: true,
    stdio: ['ignore', log.fd, log.fd],
  });
  await once(server, 'spawn').finally(() => log.close());
  server.unref();
  const state = { pid: server.pid!, ports, hasBrowser };
  await writeFile(join(home, 'server.json'), JSON.stringify(state), OWNER_ONLY);
  return state;
}

/** Watches the log and not the port, so that the password is only ever sent to a port that this server has bound. */
async function untilStarted(home: string, pid: number): Promise<void> {
  const file = join(home, 'console.log');
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const running = await isRunning(pid, home);
    const log = await readFile(file, 'utf8');
    if (running && /INFO +Started\./.test(log)) return;
    if (running) continue;
    const cause = [...log.matchAll(/(?:ERROR|Exception:|Error:) +(.*)/g)].at(-1)?.[1] ?? 'it gave no reason.';
    throw new FactloomError('STORE_UNAVAILABLE', `Neo4j stopped while starting: ${cause} Its log is ${file}.`);
  }
  throw new FactloomError('STORE_UNAVAILABLE', `Neo4j is still starting. Its log is ${file}; try again later.`);
}

/** Starts the Neo4j of a data folder unless it is running, fetching it first if need be. It outlives this process. */
export const startLocalNeo4j = (data: string, tell: (message: string) => void): Promise<LocalNeo4j> =>
  inHome(data, async (home) => {
    const running = await runningServer(home);
    const { pid, ports, hasBrowser } = running ?? (await launch(home, tell));
    await untilStarted(home, pid);
    const passwordFile = join(home, 'password');
    return {
      uri: `bolt://${HOST}:${ports.bolt}`,
      username: 'neo4j',
      password: (await readFile(passwordFile, 'utf8')).trim(),
      passwordFile,
      browser: hasBrowser ? browserAddress(ports) : null,
      started: !running,
    };
  });

/** Waits until the server has shut down cleanly. Returns false where none was running. */
export async function stopLocalNeo4j(data: string): Promise<boolean> {
  if (!existsSync(join(data, 'neo4j'))) return false;
  return inHome(data, async (home) => {
    const running = await runningServer(home);
    if (!running) return false;
    process.kill(running.pid, 'SIGTERM');
    for (const deadline = Date.now() + PATIENCE_MS; await isRunning(running.pid, home); await sleep(POLL_MS)) {
      if (Date.now() < deadline) continue;
      throw new FactloomError(
        'STORE_UNAVAILABLE',
        `Neo4j (process ${running.pid}) is still stopping. See ${join(home, 'console.log')}.`,
      );
    }
    await rm(join(home, 'server.json'));
    return true;
  });
}
