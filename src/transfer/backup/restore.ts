import { text } from 'node:stream/consumers';
import { FactloomError } from '../../domain/errors.js';
import { copyGraph, type OnDocuments } from '../copy.js';
import type { GraphStore } from '../../graph/graph-store.js';
import { checkFormat } from '../../graph/sqlite/migrate.js';
import { openSqliteStore } from '../../graph/sqlite/sqlite-store.js';
import type { FileStore } from '../../pipeline/file-store.js';
import { ORIGINALS } from '../../pipeline/originals.js';
import { holdOriginals } from '../../pipeline/shared-originals.js';
import { FolderStore } from '../../jobs/storage/folder-store.js';
import {
  classAndAliasKeys,
  copyFile,
  forEachFile,
  GRAPH_FILE,
  keysIn,
  removeWalFiles,
  type Stores,
  uploadsFolder,
} from './backup-files.js';
import { type Manifest, verifyBackup } from './manifest.js';
import { RESTORING_MARKER } from './unfinished.js';

export const notEmptyError = (what: string): FactloomError =>
  new FactloomError(
    'CONFLICT',
    `The place to restore to already holds ${what}, and was left untouched. Restore into a new data folder, with an empty Neo4j, bucket and Redis if you use them.`,
  );

async function checkEmpty({ store, files }: Stores): Promise<void> {
  if ((await store.countDocuments({})) + (await store.countEntities({})) > 0) throw notEmptyError('a graph');
  if (!(await store.allDecisions()[Symbol.asyncIterator]().next()).done) throw notEmptyError('decisions');
  for (const folder of [ORIGINALS, 'uploads'])
    if ((await keysIn(files, folder)).length > 0) throw notEmptyError(folder);
  const [setting] = await classAndAliasKeys(files);
  if (setting) throw notEmptyError(setting);
}

/** A backup whose files have been verified, and whose format this version can read. */
export class Backup {
  private constructor(
    private readonly files: FileStore,
    readonly manifest: Manifest,
    private readonly originals: readonly string[],
  ) {}

  static async open(folder: string): Promise<Backup> {
    const files = new FolderStore(folder);
    const { manifest, originals } = await verifyBackup(files, folder);
    await files.withPath(GRAPH_FILE, async (path) => checkFormat(path));
    return new Backup(files, manifest, originals);
  }

  /** Fills an empty target, or finishes an interrupted restore of this backup. `scratch` is for temporary files. */
  async restore(target: Stores, scratch: string, onDocuments?: OnDocuments): Promise<void> {
    const [marker, graphHash] = [await target.files.read(RESTORING_MARKER), this.manifest.files[GRAPH_FILE]!];
    if (!marker) await checkEmpty(target);
    else if ((await text(marker)) !== graphHash) throw notEmptyError('part of another backup');
    await target.files.write(RESTORING_MARKER, graphHash);

    const keys = Object.keys(this.manifest.files).filter((key) => key !== GRAPH_FILE);
    const copy = (key: string) =>
      copyFile(this.files, key, target.files, key.replace(uploadsFolder(), uploadsFolder(target.kind)));
    await forEachFile(this.originals, async (key) => (await target.files.has(key)) || copy(key));
    await this.withGraph(scratch, (graph) => copyGraph(graph, target.store, onDocuments));
    if (target.kind === 'neo4j') await holdOriginals(target.store, target.files);
    await forEachFile(keys, copy);
    await target.files.remove(RESTORING_MARKER);
  }

  /** Opens a temporary copy, because opening a graph writes beside it and may migrate it. */
  private async withGraph(scratch: string, use: (graph: GraphStore) => Promise<unknown>): Promise<void> {
    await new FolderStore(scratch).withTemporaryFile((await this.files.read(GRAPH_FILE))!, async (path) => {
      const graph = await openSqliteStore(path);
      await use(graph).finally(() => graph.close().finally(() => removeWalFiles(path)));
    });
  }
}
