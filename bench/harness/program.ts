// Runs a build of Factloom as its users do. Whatever is started here ends when the script does.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '#dist/domain/package-path.js';
import { Client } from './client.js';
import { readJson } from './files.js';
import { commandOf, isAlive } from './process-tree.js';

/** A setting in the caller's shell must not send a run to a real graph, queue or bucket. */
export const PLAIN_ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NEO4J|REDIS|FACTLOOM|AWS)_/.test(name)),
);
const POLL_MILLISECONDS = 50;

/** The leaders of the process groups that are running. */
const groups = new Set<number>();
function signalGroup(leader: number, signal: NodeJS.Signals) {
  try {
    process.kill(-leader, signal);
  } catch {
    // All its processes have ended.
  }
}
process.prependListener('exit', () => groups.forEach((leader) => signalGroup(leader, 'SIGKILL')));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

/** A command in a process group of its own. */
export class Running {
  stdout = '';
  stderr = '';
  readonly name: string;
  readonly child: ChildProcessWithoutNullStreams;
  readonly pid: number;
  /** Its exit status, once its children have ended too. */
  readonly ended: Promise<number | null>;

  constructor([program, ...args]: readonly string[], environment: NodeJS.ProcessEnv) {
    this.name = args.join(' ').slice(0, 200);
    this.child = spawn(program!, args, { env: { ...PLAIN_ENVIRONMENT, ...environment }, detached: true });
    this.pid = this.child.pid!;
    groups.add(this.pid);
    for (const stream of ['stdout', 'stderr'] as const)
      this.child[stream].setEncoding('utf8').on('data', (text: string) => (this[stream] += text));
    // Its children hold its pipes, so this waits for them too.
    this.ended = once(this.child, 'close').then(([status]) => (groups.delete(this.pid), status));
  }

  get closed() {
    return !groups.has(this.pid);
  }

  get alive() {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  async untilPrinted(pattern: RegExp) {
    while (!pattern.test(this.stdout + this.stderr)) {
      if (!this.alive) throw new Error(`${this.name} ended early.\n${this.stderr.slice(-2000)}`);
      await sleep(POLL_MILLISECONDS / 5);
    }
    return pattern.exec(this.stdout + this.stderr)![0];
  }

  /** Its standard output, once it has ended well. */
  async output() {
    const status = await this.ended;
    if (status !== 0) throw new Error(`${this.name} ended with ${status}.\n${this.stderr.slice(-2000)}`);
    return this.stdout;
  }

  stop() {
    this.child.kill('SIGTERM');
    return this.ended;
  }

  killGroup() {
    if (!this.closed) signalGroup(this.pid, 'SIGKILL');
    return this.ended;
  }
}

export type Serving = Running & { client: Client };

interface ProgramOptions {
  /** A built checkout. */
  root?: string;
  environment?: NodeJS.ProcessEnv;
  /** A command that runs ours, such as taskset. */
  prefix?: readonly string[];
}

/** The `factloom` command of one checkout. */
export class Program {
  readonly root: string;
  readonly environment: NodeJS.ProcessEnv;
  private readonly prefix: readonly string[];

  constructor({ root = packagePath(''), environment = {}, prefix = [] }: ProgramOptions = {}) {
    this.root = root;
    this.environment = environment;
    this.prefix = prefix;
  }

  with(environment: NodeJS.ProcessEnv, prefix = this.prefix) {
    return new Program({ root: this.root, environment: { ...this.environment, ...environment }, prefix });
  }

  start(...args: (string | number)[]) {
    const main = join(this.root, 'dist/cli/main.js');
    return new Running([...this.prefix, process.execPath, main, ...args.map(String)], this.environment);
  }

  run(...args: (string | number)[]) {
    return this.start(...args).output();
  }

  /** `serve` on a free port, once it listens. */
  async serve(...args: (string | number)[]): Promise<Serving> {
    const server = this.start('serve', '--port', 0, ...args);
    const url = await server.untilPrinted(/http:\S+(?=\/graphql\b)/);
    return Object.assign(server, { client: new Client(url) });
  }
}

/** A Neo4j of its own, set up by `factloom neo4j start`. It comes back on the same port after a kill. */
export class Neo4j {
  /** Kept to start the server again. */
  private readonly command: string[];

  private constructor(
    private readonly program: Program,
    readonly folder: string,
    public pid: number,
    readonly environment: { NEO4J_URI: string; NEO4J_PASSWORD: string },
  ) {
    this.command = commandOf(pid);
  }

  static async start(program: Program, data: string) {
    const state = join(data, 'neo4j/server.json');
    const startedPid = () => readJson<{ pid: number }>(state).pid;
    // The server outlives the command that starts it, even one that is interrupted.
    const abandon = () => existsSync(state) && signalGroup(startedPid(), 'SIGKILL');
    process.prependListener('exit', abandon);
    const [, uri, passwordFile] = /Bolt: (\S+), .* password in (.*)/.exec(
      await program.run('neo4j', 'start', '--data', data),
    )!;
    process.off('exit', abandon);
    const pid = startedPid();
    groups.add(pid);
    const environment = { NEO4J_URI: uri!, NEO4J_PASSWORD: readFileSync(passwordFile!, 'utf8').trim() };
    return new Neo4j(program, join(data, 'neo4j'), pid, environment);
  }

  async stop(signal: NodeJS.Signals = 'SIGKILL') {
    signalGroup(this.pid, signal);
    while (isAlive(this.pid)) await sleep(POLL_MILLISECONDS);
    groups.delete(this.pid);
  }

  async startAgain() {
    const server = new Running(this.command, this.program.environment);
    this.pid = server.pid;
    await server.untilPrinted(/INFO +Started\./);
  }

  async erase() {
    const { default: neo4j } = await import('neo4j-driver');
    const driver = neo4j.driver(this.environment.NEO4J_URI, neo4j.auth.basic('neo4j', this.environment.NEO4J_PASSWORD));
    const session = driver.session();
    await session.run('MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS').finally(() => driver.close());
  }
}

/** Turns off the JVM's optimising compiler. In a run of minutes, it takes more of the shared cores than it gives back. */
export const QUICK_JVM = {
  JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -Xmx1g',
};
