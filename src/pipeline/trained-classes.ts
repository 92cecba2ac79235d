import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { DocumentClass } from '../domain/document-class.js';
import { loadClasses, MODEL_FILES } from '../extract/model-file.js';
import { pause } from './retry.js';
import type { FileStore } from './file-store.js';

/** The folder of a file store that holds the classes that users have trained. */
export const CLASSES = 'classes';

/** How soon a class that was trained on one machine is known on the others. */
const FETCH_MS = 5000;

/** Keeps this machine's copy of the classes up to date. During an outage, the last copy is used. */
export async function syncClasses(files: FileStore, signal: AbortSignal): Promise<void> {
  for (await pause(FETCH_MS, signal); !signal.aborted; await pause(FETCH_MS, signal)) {
    await files.mirror(CLASSES).catch(() => undefined);
  }
}

/** Changes whenever a class is trained into the folder or taken out of it. */
export function classesStamp(folder: string | undefined): string {
  if (!folder || !existsSync(folder)) return '';
  const paths = readdirSync(folder).flatMap((name) =>
    Object.values(MODEL_FILES).map((file) => join(folder, name, file)),
  );
  const stamps = paths.flatMap((path) => {
    // Below a stray file such as .DS_Store, statSync throws ENOTDIR in spite of `throwIfNoEntry`.
    const model = existsSync(path) && statSync(path, { throwIfNoEntry: false });
    return model ? [`${path} ${model.ino} ${model.mtimeMs}`] : [];
  });
  return stamps.join();
}

/** Returns a function that gives the current classes, so that a newly trained one needs no restart. */
export function classLoader(folder: string | undefined): () => readonly DocumentClass[] {
  let loaded: { stamp: string; classes: DocumentClass[] } | undefined;
  return () => {
    const stamp = classesStamp(folder);
    if (stamp !== loaded?.stamp) loaded = { stamp, classes: loadClasses(folder) };
    return loaded.classes;
  };
}
