import { type Command, Option } from 'commander';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { FactloomError } from '../../domain/errors.js';
import type { GraphStore } from '../../graph/graph-store.js';
import { Progress } from '../progress.js';
import { embeddedFile, openEmbeddedStore, openStore, type StoreOptions, withStoreOptions } from '../store-options.js';
import { counted, printLine } from '../terminal.js';

const STORE_NAMES = { neo4j: 'Neo4j', sqlite: 'the embedded store' };

async function copyBetween(source: GraphStore, target: GraphStore, name: string): Promise<void> {
  const { copyGraph } = await import('../../graph/copy.js');
  const progress = new Progress(await source.countDocuments({}));
  const copied = await copyGraph(source, target, (documents) => {
    for (const { id, pages } of documents) {
      pages.forEach(() => progress.onPage(id, pages.length));
      progress.finish(id, undefined);
    }
    progress.draw();
  }).finally(() => progress.erase());
  const entities = `${copied.entities} ${copied.entities === 1 ? 'entity' : 'entities'}`;
  await printLine(`Copied ${counted(copied.documents, 'document')} and ${entities} to ${name}.`);
}

async function copy({ to, data, neo4j }: StoreOptions & { to: keyof typeof STORE_NAMES }): Promise<void> {
  const local = neo4j || !process.env.NEO4J_URI;
  const expected = to === 'neo4j' ? embeddedFile(data) : local && join(data, 'neo4j');
  if (expected && !existsSync(expected)) {
    throw new FactloomError('NOT_FOUND', `There is no graph to copy at ${expected}. Name its data folder with --data.`);
  }
  const server = await openStore({ data, neo4j: local });
  try {
    const embedded = await openEmbeddedStore(data);
    const [source, target] = to === 'neo4j' ? [embedded, server] : [server, embedded];
    await copyBetween(source, target, STORE_NAMES[to]).finally(() => embedded.close());
  } finally {
    await server.close();
  }
}

export function registerCopy(program: Command): void {
  const command = program
    .command('copy')
    .description('copy the whole graph between the embedded store and Neo4j (the local one, or NEO4J_URI)')
    .addOption(new Option('--to <store>', 'the store to fill').choices(Object.keys(STORE_NAMES)).makeOptionMandatory());
  withStoreOptions(command).action(copy);
}
