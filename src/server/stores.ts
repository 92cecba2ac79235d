import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { FactloomError } from '../domain/errors.js';
import { printable } from '../domain/printable.js';
import type { GraphStore } from '../graph/graph-store.js';
import type { LocalNeo4j } from '../graph/neo4j/local/local-neo4j.js';
import { checkNotRestoring } from '../transfer/backup/unfinished.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import type { FileStore } from '../pipeline/file-store.js';
import { completeHolds, embeddedSharing, neo4jSharing, type SharedOriginals } from '../pipeline/shared-originals.js';
import { openFiles } from './file-stores.js';

export interface StoreOptions {
  data: string;
  neo4j?: boolean;
}

const embeddedFile = (data: string): string => join(data, 'graph.db');

export const storeKind = ({ neo4j }: StoreOptions): 'sqlite' | 'neo4j' =>
  neo4j || process.env.NEO4J_URI ? 'neo4j' : 'sqlite';

/** Opening a store would create it, and a mistyped --data would then pass for an empty graph. */
export function checkGraphExists(options: StoreOptions, kind = storeKind(options)): void {
  const expected = kind === 'sqlite' ? embeddedFile(options.data) : options.neo4j && join(options.data, 'neo4j');
  if (expected && !existsSync(expected)) {
    throw new FactloomError('NOT_FOUND', `There is no graph at ${expected}. Name its data folder with --data.`);
  }
}

const printNotice = (message: string): void => console.error(printable(message));

const announceMigration = (): void =>
  printNotice('Upgrading the graph to a newer format, once. This can be stopped and run again at any time.');

/** Documents are private, so what Factloom creates is for its owner only. */
async function createDataFolder(data: string): Promise<void> {
  try {
    await mkdir(data, { recursive: true, mode: 0o700 });
  } catch (cause) {
    const message = `The data folder cannot be used: ${(cause as Error).message}. Choose another with --data.`;
    throw new FactloomError('STORE_UNAVAILABLE', message, { cause });
  }
}

export async function startNeo4j(data: string): Promise<LocalNeo4j> {
  await createDataFolder(data);
  const { startLocalNeo4j } = await import('../graph/neo4j/local/local-neo4j.js');
  return startLocalNeo4j(data, printNotice);
}

export const describeNeo4j = ({ browser, uri, username, passwordFile }: LocalNeo4j, data: string): string[] => [
  `Neo4j Browser: ${browser ?? 'not available, since its jar could not be fetched'}`,
  ...(browser
    ? [`Its guide and style sheet: enter :play ${browser}guide.html and :style ${browser}factloom.grass`]
    : []),
  `Bolt: ${uri}, user ${username}, password in ${passwordFile}`,
  `Neo4j keeps running until: factloom neo4j stop --data ${JSON.stringify(data)}`,
];

export async function openEmbeddedStore(data: string): Promise<GraphStore> {
  await createDataFolder(data);
  const { openSqliteStore } = await import('../graph/sqlite/sqlite-store.js');
  return openSqliteStore(embeddedFile(data), announceMigration);
}

/** `--neo4j` comes before NEO4J_URI, which comes before the embedded store. */
export async function openStore({ data, neo4j }: StoreOptions): Promise<GraphStore> {
  const { NEO4J_URI: uri, NEO4J_USERNAME: username, NEO4J_PASSWORD: password = '' } = process.env;
  if (!neo4j && !uri) return openEmbeddedStore(data);
  const { openNeo4jStore } = await import('../graph/neo4j/neo4j-store.js');
  if (uri && !neo4j) {
    await createDataFolder(data);
    return openNeo4jStore({ uri, username: username || 'neo4j', password }, announceMigration);
  }
  const local = await startNeo4j(data);
  if (local.started) describeNeo4j(local, data).forEach(printNotice);
  return openNeo4jStore(local, announceMigration);
}

function sharingOf(options: StoreOptions, files: FileStore): SharedOriginals {
  const { data } = options;
  if (storeKind(options) === 'sqlite') return embeddedSharing(files, () => existsSync(join(data, 'neo4j')));
  return neo4jSharing(files, async (ids) => {
    if (!existsSync(embeddedFile(data))) return false;
    const embedded = await openEmbeddedStore(data);
    return (await embedded.documents(ids).finally(() => embedded.close())).some(Boolean);
  });
}

export interface OpenGraph {
  graph: KnowledgeGraph;
  files: FileStore;
  close(): Promise<void>;
}

/** Relinking this many documents takes long enough to tell the user. */
const MANY_OUTDATED = 500;

/** The store comes first, so that data of a newer format is refused before anything is written. */
export async function openGraph(options: StoreOptions): Promise<OpenGraph> {
  const [files, { KnowledgeGraph }] = [await openFiles(options.data), await import('../pipeline/knowledge-graph.js')];
  let store: GraphStore | undefined;
  const close = async (): Promise<void> => {
    files.close();
    await store?.close();
  };
  try {
    store = await openStore(options);
    await checkNotRestoring(files);
    if ((await store.outdatedDocuments('linking', MANY_OUTDATED)).length === MANY_OUTDATED)
      printNotice(
        'Linking the stored documents by the present rules, once. This can be stopped and run again at any time.',
      );
    const graph = await KnowledgeGraph.open(store, files, sharingOf(options, files));
    if (storeKind(options) === 'neo4j') await completeHolds(store, files, (hash) => graph.dropOriginal(hash));
    return { graph, files, close };
  } catch (error) {
    await close();
    throw error;
  }
}
