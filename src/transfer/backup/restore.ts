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
  copyFile,
  forEachFile,
  GRAPH,
  type Holdings,
  keysIn,
  removeLog,
  settingKeys,
  uploadsFolder,
} from './contents.js';
import { type Manifest, verified } from './manifest.js';
import { RESTORING } from './unfinished.js';

export const notEmpty = (what: string): FactloomError =>
  new FactloomError(
    'CONFLICT',
    `The place to restore to already holds ${what}, and was left untouched. Restore into a new data folder, with an empty Neo4j, bucket and Redis if you use them.`,
  );

async function checkEmpty({ store, files }: Holdings): Promise<void> {
  if ((await store.countDocuments({})) + (await store.countEntities({})) > 0) throw notEmpty('a graph');
  if (!(await store.allDecisions()[Symbol.asyncIterator]().next()).done) throw notEmpty('decisions');
  for (const folder of [ORIGINALS, 'uploads']) if ((await keysIn(files, folder)).length > 0) throw notEmpty(folder);
  const [setting] = await settingKeys(files);
  if (setting) throw notEmpty(setting);
}

/** A backup that has been read through, and found whole and of a known format. */
export class Backup {
  private constructor(
    private readonly files: FileStore,
    readonly manifest: Manifest,
    private readonly originals: readonly string[],
  ) {}

  static async open(folder: string): Promise<Backup> {
    const files = new FolderStore(folder);
    const { manifest, originals } = await verified(files, folder);
    await files.withPath(GRAPH, async (path) => checkFormat(path));
    return new Backup(files, manifest, originals);
  }

  /** Fills an empty target, or finishes a restore of this backup that was cut short. `scratch` is a folder to work in. */
  async restore(target: Holdings, scratch: string, onDocuments?: OnDocuments): Promise<void> {
    const [begun, own] = [await target.files.read(RESTORING), this.manifest.files[GRAPH]!];
    if (!begun) await checkEmpty(target);
    else if ((await text(begun)) !== own) throw notEmpty('part of another backup');
    await target.files.write(RESTORING, own);

    const keys = Object.keys(this.manifest.files).filter((key) => key !== GRAPH);
    const copy = (key: string) =>
      copyFile(this.files, key, target.files, key.replace(uploadsFolder(), uploadsFolder(target.kind)));
    await forEachFile(this.originals, async (key) => (await target.files.has(key)) || copy(key));
    await this.withGraph(scratch, (graph) => copyGraph(graph, target.store, onDocuments));
    if (target.kind === 'neo4j') await holdOriginals(target.store, target.files);
    await forEachFile(keys, copy);
    await target.files.remove(RESTORING);
  }

  /** Opening a graph writes beside it and may migrate it, so it is a copy that is opened. */
  private async withGraph(scratch: string, use: (graph: GraphStore) => Promise<unknown>): Promise<void> {
    await new FolderStore(scratch).withTemporaryFile((await this.files.read(GRAPH))!, async (path) => {
      const graph = await openSqliteStore(path);
      await use(graph).finally(() => graph.close().finally(() => removeLog(path)));
    });
  }
}
