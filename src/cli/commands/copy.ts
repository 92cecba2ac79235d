import { type Command, Option } from 'commander';
import type { GraphStore } from '../../graph/graph-store.js';
import { holdOriginals } from '../../pipeline/shared-originals.js';
import { withFiles } from '../../server/file-stores.js';
import { withCopyProgress } from '../progress.js';
import { checkGraphExists, openEmbeddedStore, openStore, type StoreOptions } from '../../server/stores.js';
import { withStoreOptions } from '../options.js';
import { counted, printLine } from '../terminal.js';

const STORE_NAMES = { neo4j: 'Neo4j', sqlite: 'the embedded store' };

async function copyBetween(source: GraphStore, target: GraphStore, name: string): Promise<void> {
  const { copyGraph } = await import('../../transfer/copy.js');
  const copied = await withCopyProgress(await source.countDocuments({}), (onDocuments) =>
    copyGraph(source, target, onDocuments),
  );
  const entities = counted(copied.entities, 'entity', 'entities');
  await printLine(`Copied ${counted(copied.documents, 'document')} and ${entities} to ${name}.`);
}

async function copy({ to, data, neo4j }: StoreOptions & { to: keyof typeof STORE_NAMES }): Promise<void> {
  const local = neo4j || !process.env.NEO4J_URI;
  checkGraphExists({ data, neo4j: local }, to === 'neo4j' ? 'sqlite' : 'neo4j');
  const server = await openStore({ data, neo4j: local });
  try {
    const embedded = await openEmbeddedStore(data);
    const [source, target] = to === 'neo4j' ? [embedded, server] : [server, embedded];
    // Mark the originals that Neo4j needs even after a failure, since part of the graph may have been copied.
    await copyBetween(source, target, STORE_NAMES[to])
      .finally(() => embedded.close())
      .finally(() => withFiles(data, (files) => holdOriginals(server, files)));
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
