// A whole service in one folder: `serve` alone on SQLite, or `serve` with workers, Neo4j and Redis.
import { join } from 'node:path';
import { type Redis, startRedis } from '#test/servers/redis.mjs';
import type { Store } from './measure.js';
import { commandOf, treeOf } from './process-tree.js';
import { Neo4j, Program, Running, type Serving } from './program.js';

export interface NamedProcess {
  pid: number;
  /** The same after a restart. */
  name: string;
}

export const isReader = ({ name }: { name: string }) => name.startsWith('reader');

export class Deployment {
  readonly data: string;
  readonly workers: Running[] = [];
  /** `start` sets it, and each restart replaces it. */
  api!: Serving;
  neo4j?: Neo4j;
  redis?: Redis & { folder: string };

  private constructor(
    readonly store: Store,
    public program: Program,
    readonly folder: string,
    private readonly serveOptions: readonly (string | number)[],
  ) {
    this.data = join(folder, 'data');
  }

  /** On Neo4j it has no worker until one is added. */
  static async start(store: Store, program: Program, folder: string, serveOptions: readonly (string | number)[] = []) {
    const deployment = new Deployment(store, program, folder, serveOptions);
    if (store === 'neo4j') {
      deployment.neo4j = await Neo4j.start(program, join(folder, 'neo4j'));
      const { url } = await deployment.startRedis();
      process.prependListener('exit', () => deployment.redis?.stop());
      deployment.program = program.with({ ...deployment.neo4j.environment, REDIS_URL: url });
    }
    await deployment.startApi();
    return deployment;
  }

  get client() {
    return this.api.client;
  }

  async startRedis() {
    const folder = join(this.folder, 'redis');
    this.redis = { ...(await startRedis({ folder, port: this.redis?.port })), folder };
    return this.redis;
  }

  async startApi() {
    this.api = await this.program.serve('--data', this.data, ...this.serveOptions);
  }

  /** With one reader, unless told otherwise. `at` is its index in `workers`, to replace one. */
  startWorker({
    at = this.workers.length,
    readers = 1,
    prefix,
  }: { at?: number; readers?: number; prefix?: string[] } = {}) {
    return (this.workers[at] = this.program.with({}, prefix).start('worker', '--data', this.data, '--jobs', readers));
  }

  /** The processes of Factloom that are running now. */
  processes(): NamedProcess[] {
    function* named(root: number, top: string) {
      const [first, ...others] = treeOf(root);
      if (first) yield { pid: root, name: top };
      const runner = others.find(({ pid }) => commandOf(pid).at(-1)?.includes('own-worker'));
      if (runner) yield { pid: runner.pid, name: 'job process' };
      const readers = others.filter((other) => other !== runner);
      for (const { pid, parent } of readers) {
        const siblings = readers.filter((reader) => reader.parent === parent);
        const owner = parent === root ? top : 'job process';
        yield { pid, name: `reader ${1 + siblings.findIndex((sibling) => sibling.pid === pid)} of ${owner}` };
      }
    }
    return [
      ...named(this.api.pid, 'API'),
      ...this.workers.flatMap(({ pid }, at) => [...named(pid, `worker ${at + 1}`)]),
    ];
  }

  /** Every record of the graph, candidates too, as sorted lines. */
  exported() {
    return exportOf(this.program, this.data);
  }

  async stop() {
    await Promise.all([this.api, ...this.workers].map((running) => running.stop()));
    await Promise.all([this.neo4j?.stop(), this.redis?.stop()]);
  }
}

async function exportOf(program: Program, data: string) {
  return (await program.run('export', '--data', data, '--format', 'jsonl', '--candidates')).trim().split('\n').sort();
}

/** The export of a graph that one undisturbed reader has made of these files, in SQLite. */
export async function serialExport(program: Program, data: string, paths: readonly string[]) {
  await program.run('ingest', '--data', data, '--jobs', 1, ...paths);
  return exportOf(program, data);
}

/** Says how two exports differ, if they do. */
export function differenceOf(found: string[], expected: string[]) {
  if (found.join('\n') === expected.join('\n')) return undefined;
  const lacking = (lines: string[], others: Set<string>) => lines.filter((line) => !others.has(line));
  const [extra, missing] = [lacking(found, new Set(expected)), lacking(expected, new Set(found))];
  return `${found.length} records against ${expected.length}, with ${extra.length} extra and ${missing.length} missing:
  extra: ${extra[0]}\n  missing: ${missing[0]}`;
}
