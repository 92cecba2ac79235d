import type { Command } from 'commander';
import { JOB_STATES } from '../../jobs/job.js';
import type { Stores } from '../../transfer/backup/backup-files.js';
import { withCopyProgress } from '../progress.js';
import { withFiles } from '../../server/file-stores.js';
import { checkGraphExists, openStore, storeKind, type StoreOptions } from '../../server/stores.js';
import { withStoreOptions } from '../options.js';
import { counted, printLine } from '../terminal.js';

const IDS_SHOWN = 5;

async function withStores<T>(options: StoreOptions, use: (stores: Stores) => Promise<T>): Promise<T> {
  const store = await openStore(options);
  return withFiles(options.data, (files) => use({ store, files, kind: storeKind(options) })).finally(() =>
    store.close(),
  );
}

async function backup(folder: string, options: StoreOptions): Promise<void> {
  checkGraphExists(options);
  const { backUp } = await import('../../transfer/backup/back-up.js');
  const { documents, uploads, withoutOriginal } = await withStores(options, async (source) =>
    withCopyProgress(await source.store.countDocuments({}), (onDocuments) => backUp(source, folder, onDocuments)),
  );
  await printLine(`Backed up ${counted(documents, 'document')} and ${counted(uploads, 'upload')} to ${folder}.`);
  if (withoutOriginal.length === 0) return;
  console.error(
    `NOT_FOUND: The backup has no original for ${counted(withoutOriginal.length, 'document')}, such as ` +
      `${withoutOriginal.slice(0, IDS_SHOWN).join(', ')}. Use the --data or FACTLOOM_BUCKET that they were ingested with, or ingest the files again.`,
  );
  process.exitCode = 1;
}

async function restore(folder: string, options: StoreOptions): Promise<void> {
  const { Backup, notEmptyError } = await import('../../transfer/backup/restore.js');
  const { openQueue } = await import('../open-queue.js');
  const verified = await Backup.open(folder);
  const { documents, createdAt } = verified.manifest;
  await withStores(options, async (target) => {
    // If the queue lists a restored upload as done, the upload would be deleted without being ingested.
    const { queue } = await openQueue(options, target.files);
    if ((await queue.count(JOB_STATES).finally(() => queue.close())) > 0) throw notEmptyError('jobs');
    await withCopyProgress(documents, (onDocuments) => verified.restore(target, options.data, onDocuments));
  });
  await printLine(`Restored ${counted(documents, 'document')} from the backup of ${createdAt}.`);
}

export function registerBackup(program: Command): void {
  withStoreOptions(program.command('backup'))
    .description('save the graph, originals, uploads, trained classes and aliases; a server may keep running')
    .argument('<folder>', 'a new or empty folder')
    .action(backup);
  withStoreOptions(program.command('restore'))
    .description('check a backup, and fill an empty data folder and store from it')
    .argument('<folder>', 'the folder that backup wrote')
    .action(restore);
}
