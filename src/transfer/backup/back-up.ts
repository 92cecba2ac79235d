import { chmod, mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { FactloomError } from '../../domain/errors.js';
import { fileOf } from '../../domain/origin.js';
import { copyGraph, type OnDocuments } from '../copy.js';
import type { GraphStore } from '../../graph/graph-store.js';
import { openSqliteStore } from '../../graph/sqlite/sqlite-store.js';
import { KnowledgeGraph } from '../../pipeline/knowledge-graph.js';
import { originalKey } from '../../pipeline/originals.js';
import type { FileStore } from '../../pipeline/file-store.js';
import { FolderStore } from '../../jobs/storage/folder-store.js';
import {
  classAndAliasKeys,
  copyFile,
  forEachFile,
  GRAPH_FILE,
  hashOf,
  keysIn,
  removeWalFiles,
  type Stores,
  uploadsFolder,
} from './backup-files.js';
import { writeManifest } from './manifest.js';
import { checkNotRestoring } from './unfinished.js';
import { groupedBy } from '../../domain/grouped-by.js';

export interface BackupSummary {
  documents: number;
  uploads: number;
  /** The ids of the documents whose original is missing from the file store, or does not match its hash. */
  withoutOriginal: string[];
}

const TICKET_SUFFIX = '.json';
/** The subfolder in which a FolderStore keeps files while it writes them. */
const SCRATCH = 'scratch';
const OWNER_ONLY_FOLDER = 0o700;

async function createBackupFolder(folder: string): Promise<void> {
  const fail = (cause: NodeJS.ErrnoException): never => {
    const message = `${folder} cannot be written (${cause.code}). Check its space and permissions.`;
    throw new FactloomError('WRITE_FAILED', message, { cause });
  };
  await mkdir(folder, { recursive: true, mode: OWNER_ONLY_FOLDER }).catch(fail);
  if ((await readdir(folder).catch(fail)).length > 0) {
    throw new FactloomError(
      'CONFLICT',
      `${folder} is not empty, and was left untouched. Give each backup a new folder.`,
    );
  }
  await chmod(folder, OWNER_ONLY_FOLDER).catch(fail);
  // This serves as a lock: if two backups start in one folder, the second fails here.
  await mkdir(join(folder, SCRATCH), { mode: OWNER_ONLY_FOLDER }).catch(fail);
}

/**
 * Copies the queued uploads, and returns their keys in the backup. A job that ends meanwhile deletes its ticket and
 * then its file. The file is copied first, so that no queued ticket gets into the backup without it.
 */
async function copyUploads({ files, kind }: Stores, backup: FileStore): Promise<string[]> {
  const copied: string[] = [];
  const tickets = (await keysIn(files, uploadsFolder(kind))).filter((key) => key.endsWith(TICKET_SUFFIX));
  await forEachFile(tickets, async (ticket) => {
    for (const key of [ticket.slice(0, -TICKET_SUFFIX.length), ticket]) {
      const backupKey = key.replace(uploadsFolder(kind), uploadsFolder());
      // A failed job may have a ticket and no file.
      if (await copyFile(files, key, backup, backupKey)) copied.push(backupKey);
    }
  });
  return copied;
}

/**
 * Copies the graph, and then copies and verifies its originals. If an original is missing because its document was
 * deleted meanwhile, the document is deleted from the backup too.
 */
async function copyDocuments(source: Stores, graph: GraphStore, backup: FileStore, onDocuments?: OnDocuments) {
  const files: { id: string; hash: string }[] = [];
  await copyGraph(source.store, graph, (batch) => {
    for (const document of batch) files.push({ id: document.id, hash: fileOf(document) });
    onDocuments?.(batch);
  });
  const missing: string[] = [];
  let originals = 0;
  await forEachFile([...groupedBy(files, ({ hash }) => hash)], async ([hash, documents]) => {
    const key = originalKey(hash);
    if ((await copyFile(source.files, key, backup)) && (await hashOf(backup, key)) === hash) return originals++;
    await backup.remove(key);
    return missing.push(...documents.map(({ id }) => id));
  });
  const stored = await source.store.documents(missing);
  const deleted = missing.filter((_, i) => !stored[i]);
  if (deleted.length > 0) {
    const linked = await KnowledgeGraph.open(graph, backup);
    for (const id of deleted) await linked.deleteDocument(id);
  }
  const withoutOriginal = missing.filter((_, i) => stored[i]).sort();
  return { documents: await graph.countDocuments({}), originals, withoutOriginal };
}

/**
 * The order keeps the backup consistent while documents arrive. An upload is removed only after its document is stored,
 * so uploads are copied before the graph. An original is stored before its document, so originals are copied after it.
 */
async function writeBackup(source: Stores, folder: string, onDocuments?: OnDocuments): Promise<BackupSummary> {
  const [backup, file, createdAt] = [new FolderStore(folder), join(folder, GRAPH_FILE), new Date().toISOString()];
  const uploads = await copyUploads(source, backup);
  await forEachFile(await classAndAliasKeys(source.files), (key) => copyFile(source.files, key, backup));

  const graph = await openSqliteStore(file);
  const copying = copyDocuments(source, graph, backup, onDocuments);
  const { documents, originals, withoutOriginal } = await copying.finally(() => graph.close());
  // Closing moves the write-ahead log into the database. If any is left, that has failed.
  if ((await stat(`${file}-wal`).catch(() => undefined))?.size) {
    throw new FactloomError('WRITE_FAILED', `${file} could not be finished. Check that the disk has room.`);
  }
  await removeWalFiles(file);

  await writeManifest(backup, [GRAPH_FILE, ...uploads, ...(await classAndAliasKeys(backup))], {
    createdAt,
    documents,
    originals,
  });
  await rm(join(folder, SCRATCH), { recursive: true });
  return { documents, uploads: uploads.filter((key) => key.endsWith(TICKET_SUFFIX)).length, withoutOriginal };
}

/** Writes the graph and all its files into a new or empty folder. After a failure the folder is empty. */
export async function backUp(source: Stores, folder: string, onDocuments?: OnDocuments): Promise<BackupSummary> {
  await checkNotRestoring(source.files);
  await createBackupFolder(folder);
  try {
    return await writeBackup(source, folder, onDocuments);
  } catch (error) {
    const written = await readdir(folder).catch(() => []);
    await Promise.allSettled(written.map((name) => rm(join(folder, name), { recursive: true })));
    throw error;
  }
}
