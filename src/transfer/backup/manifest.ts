import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { FactloomError } from '../../domain/errors.js';
import type { FileStore } from '../../pipeline/file-store.js';
import { ORIGINALS } from '../../pipeline/originals.js';
import { forEachFile, GRAPH_FILE, hashOf, isSafeKey, keysIn } from './backup-files.js';

/** It is written last, so a folder without it is an incomplete backup. */
const MANIFEST = 'backup.json';
/** Version 1 is still restored. It has one original for each document, and an older graph that is migrated. */
const FORMAT = 2;

const Manifest = z.object({
  format: z.literal([1, FORMAT]),
  createdAt: z.string(),
  documents: z.number(),
  /** Each original is named by its SHA-256, so their number is enough. */
  originals: z.number(),
  /** The SHA-256 of every other file. */
  files: z.record(z.string().refine(isSafeKey), z.string()).refine((files) => GRAPH_FILE in files),
});
export type Manifest = z.infer<typeof Manifest>;

export async function writeManifest(
  backup: FileStore,
  keys: readonly string[],
  counts: Pick<Manifest, 'createdAt' | 'documents' | 'originals'>,
): Promise<void> {
  const files: Manifest['files'] = {};
  for (const key of keys.toSorted()) files[key] = (await hashOf(backup, key))!;
  await backup.write(MANIFEST, `${JSON.stringify({ format: FORMAT, ...counts, files }, null, 2)}\n`);
}

const corruptBackupError = (folder: string, problem: string): FactloomError =>
  new FactloomError('CORRUPT_FILE', `${folder} is not a whole backup: ${problem}. Nothing was restored. Use another.`);

async function readManifest(backup: FileStore, folder: string): Promise<Manifest> {
  const content = await backup.read(MANIFEST);
  if (!content) throw corruptBackupError(folder, `it has no ${MANIFEST}, which a backup gets as its last step`);
  const found = (await json(content).catch(() => undefined)) as { format?: number } | undefined;
  if ((found?.format ?? 0) > FORMAT) {
    throw new FactloomError(
      'NEWER_FORMAT',
      `The backup in ${folder} has format version ${found!.format}, and this Factloom reads up to version ${FORMAT}. Upgrade Factloom to restore it.`,
    );
  }
  const { data } = Manifest.safeParse(found);
  if (!data) throw corruptBackupError(folder, `its ${MANIFEST} cannot be read`);
  return data;
}

/** Hashes every file of a backup, and throws if one is missing or differs from what was written. */
export async function verifyBackup(
  backup: FileStore,
  folder: string,
): Promise<{ manifest: Manifest; originals: string[] }> {
  const manifest = await readManifest(backup, folder);
  // Skip files such as .DS_Store, which a file manager may have added.
  const originals = (await keysIn(backup, ORIGINALS)).filter((key) => /\/[\da-f]+$/.test(key));
  if (originals.length !== manifest.originals) {
    throw corruptBackupError(folder, `it has ${originals.length} originals, and was made with ${manifest.originals}`);
  }
  const hashes = [...Object.entries(manifest.files), ...originals.map((key) => [key, key.split('/').at(-1)!] as const)];
  await forEachFile(hashes, async ([key, expected]) => {
    const hash = await hashOf(backup, key);
    if (hash !== expected) throw corruptBackupError(folder, `${key} ${hash ? 'has changed' : 'is missing'}`);
  });
  return { manifest, originals };
}
