// What the reading benchmarks share. CPU time comes from the shell and memory from `ps`, so children count too.
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { packagePath } from '../dist/domain/package-path.js';

const SAMPLING_MILLISECONDS = 100;

export const factloom = (...args) => [process.execPath, packagePath('dist/cli/main.js'), ...args];

export function corpusFolder() {
  if (process.argv[2]) return process.argv[2];
  console.error('Give the corpus folder as the first argument.');
  process.exit(1);
}

export const filesIn = (folder, extension) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(extension))
    .sort()
    .map((name) => join(folder, name));

/** Runs a command to its end. Its CPU time includes that of the children that it waited for. */
export function timed(command) {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" 2>/dev/null';
  const env = { ...process.env, LC_ALL: 'C' };
  const { stdout, stderr, status } = spawnSync('bash', ['-c', script, 'bash', ...command], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    env,
  });
  const [seconds, user, system] = stderr.trim().split(' ').map(Number);
  return { stdout, status, seconds, cpu: user + system };
}

export const jsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

async function treeMegabytes(root) {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const rows = stdout
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const total = (id) =>
    rows.reduce((sum, [pid, parent, rss]) => sum + (pid === id ? rss : parent === id ? total(pid) : 0), 0);
  return total(root) / 1024;
}

/** Runs a command, sampling the resident megabytes of it and all its descendants. */
export async function watched([program, ...args]) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const chunks = [];
  child.stdout.on('data', (chunk) => chunks.push(chunk));
  const closed = once(child, 'close');
  const samples = [];
  while (child.exitCode === null && child.signalCode === null) {
    samples.push(await treeMegabytes(child.pid));
    await setTimeout(SAMPLING_MILLISECONDS);
  }
  const [status] = await closed;
  return { stdout: Buffer.concat(chunks).toString(), status, samples };
}

export function printTable(head, rows) {
  const cells = [head, ...rows].map((row) => row.map(String));
  const widths = head.map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  cells.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  for (const row of cells) console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
}
