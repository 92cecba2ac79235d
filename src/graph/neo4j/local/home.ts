import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { OWNER_ONLY_FILE, writeAtomically } from '../../../domain/atomic-write.js';
import { unavailable } from '../../outages.js';
import { Connection } from '../../sqlite/connection.js';

export const POLL_MS = 100;
/** Recovery after a crash, or the last checkpoint of a large graph, can take minutes. */
export const START_STOP_TIMEOUT_MS = 600_000;

/** Writes a file whole or not at all, for its owner only. */
export const writePrivately = (file: string, text: string): Promise<void> =>
  writeAtomically(file, [text], OWNER_ONLY_FILE);

/** The lock is an empty SQLite file, because the system releases its lock as soon as the holder dies. */
async function withLock<T>(home: string, work: () => Promise<T>): Promise<T> {
  const lock = new Connection(join(home, 'lock'));
  try {
    // With no journal on disk, a server can be stopped when the disk is full.
    lock.exec('PRAGMA journal_mode = MEMORY');
    for (const deadline = Date.now() + START_STOP_TIMEOUT_MS; !lock.tryToBegin(); await sleep(POLL_MS)) {
      if (Date.now() > deadline)
        throw unavailable(`Another process is starting or stopping the Neo4j in ${home}. End it, or wait.`);
    }
    return await work();
  } finally {
    lock.close();
  }
}

/** One process at a time starts or stops the server of a data folder. */
export async function inHome<T>(data: string, work: (home: string) => Promise<T>): Promise<T> {
  try {
    await mkdir(join(data, 'neo4j', 'conf'), { recursive: true, mode: 0o700 });
    const home = await realpath(join(data, 'neo4j'));
    return await withLock(home, () => work(home));
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall
      ? unavailable(`The local Neo4j cannot be run: ${message}. Check the disk's space and permissions.`, error)
      : error;
  }
}
