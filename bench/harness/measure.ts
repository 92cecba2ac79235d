// Runs a command and measures it. CPU time comes from the shell and memory from /proc, so children count too.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { ErrorReport } from '#dist/domain/errors.js';
import { packagePath } from '#dist/domain/package-path.js';
import type { ExtractionReport } from '#dist/pipeline/extraction-report.js';
import { SAMPLING_MILLISECONDS, treeMegabytes } from './process-tree.js';

export type Command = readonly [program: string, ...args: string[]];

/** A line of `factloom extract --json`. That of a file which could not be read has only `file` and `error`. */
export type Report = Partial<ExtractionReport> & { file: string; error?: ErrorReport };

export const STORES = { sqlite: 'SQLite', neo4j: 'Neo4j' };
export type Store = keyof typeof STORES;

/** Checks the names that a user has given. */
export const storesNamed = (names: readonly string[]) =>
  names.map((given): Store => {
    const name = given.toLowerCase();
    if (name === 'sqlite' || name === 'neo4j') return name;
    console.error(`There is no store "${given}". Use sqlite or neo4j.`);
    process.exit(2);
  });

export const factloom = (...args: string[]): Command => [process.execPath, packagePath('dist/cli/main.js'), ...args];

/** The CPU milliseconds that this process has used, without its children. */
export function ownCpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export interface TimedRun {
  stdout: string;
  status: number | null;
  seconds: number;
  /** In seconds. */
  cpu: number;
}

/** Runs a command to its end. Its CPU time includes that of the children that it waited for. */
export function timed(command: readonly string[]): TimedRun {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" 2>/dev/null';
  const env = { ...process.env, LC_ALL: 'C' };
  const { stdout, stderr, status } = spawnSync('bash', ['-c', script, 'bash', ...command], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    env,
  });
  const [seconds = NaN, user = NaN, system = NaN] = stderr.trim().split(' ').map(Number);
  return { stdout, status, seconds, cpu: user + system };
}

export const parseReports = (text: string): Report[] =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const extractReports = (files: readonly string[]) =>
  parseReports(timed(factloom('extract', '--json', ...files)).stdout);

/** Runs a command, sampling the resident megabytes of it and all its descendants. */
export async function sampleMemory([program, ...args]: Command) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const chunks: Buffer[] = [];
  child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
  const closed = once(child, 'close');
  const samples = [];
  while (child.exitCode === null && child.signalCode === null) {
    samples.push(treeMegabytes(child.pid!));
    await setTimeout(SAMPLING_MILLISECONDS);
  }
  await closed;
  return { stdout: Buffer.concat(chunks).toString(), status: child.exitCode, samples };
}
