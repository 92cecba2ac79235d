import { setTimeout as sleep } from 'node:timers/promises';
import { assembleStore } from '../assemble-store.js';
import type { Engine, Writes } from '../engine.js';
import { pendingMigrations } from '../format.js';
import type { GraphStore } from '../graph-store.js';
import { Connection } from './connection.js';
import { documentReads } from './document-reads.js';
import { documentWrites } from './document-writes.js';
import { entityReads } from './entity-reads.js';
import { entityWrites } from './entity-writes.js';
import { lookups } from './lookups.js';
import { MIGRATIONS } from './migrations.js';
import { partReads } from './part-reads.js';
import { Passages } from './passages.js';
import { patentCounts } from './patent-counts.js';
import { paths } from './paths.js';
import { scans } from './scans.js';
import { search } from './search.js';

/** About as long as another process needs to write a document. */
const LOCK_POLL_MS = 2;
const TALLIES = 'SELECT json AS result FROM tallies';

/** FULL makes a commit survive a power cut. A long log lets one checkpoint cover many commits to the same pages. */
const WRITER_SETTINGS = `
  PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 10000;
  PRAGMA temp_store = MEMORY`;

async function inTransaction<T>(db: Connection, work: () => T | Promise<T>): Promise<T> {
  while (!db.tryToBegin()) await sleep(LOCK_POLL_MS);
  try {
    const result = await work();
    db.exec('COMMIT');
    return result;
  } catch (error) {
    db.rollBack();
    throw error;
  }
}

async function migrate(db: Connection, file: string): Promise<void> {
  const pending = () =>
    pendingMigrations(MIGRATIONS, db.result<number>('SELECT user_version AS result FROM pragma_user_version'), file);
  const outdated = pending().length > 0;
  db.exec(WRITER_SETTINGS);
  // Asked again under the lock, since another process may be opening the same new file.
  if (outdated)
    await inTransaction(db, () => db.exec(`${pending().join(';')}; PRAGMA user_version = ${MIGRATIONS.length}`));
}

async function change<T>(db: Connection, work: (writes: Writes) => Promise<T>): Promise<T> {
  const passages = new Passages(db);
  const result = await work({
    ...lookups(db),
    ...documentWrites(db, passages),
    ...entityWrites(db, passages),
    tallies: db.result<string>(TALLIES),
    saveTallies: (json) => void db.run('UPDATE tallies SET json = $json', { json }),
  });
  passages.flush();
  return result;
}

/** Queries have a connection of their own, so that they never see a transaction that is still open. */
function sqliteEngine(writer: Connection, reader: Connection): Engine {
  return {
    reads: {
      ...lookups(reader),
      ...documentReads(reader),
      ...entityReads(reader),
      ...partReads(reader),
      ...patentCounts(reader),
      ...paths(reader),
      ...search(reader),
      ...scans(reader),
      tallies: () => reader.result<string>(TALLIES),
    },
    transact: (work) => inTransaction(writer, () => change(writer, work)),
    async close() {
      reader.close();
      // libsql closes a file only when its statements are collected, so the log is folded in here, unless it is in use.
      writer.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
      writer.close();
    },
  };
}

/** Opens the embedded store in `file`, creating or migrating it as needed. */
export async function openSqliteStore(file: string): Promise<GraphStore> {
  const writer = new Connection(file);
  try {
    await migrate(writer, file);
    return assembleStore(sqliteEngine(writer, new Connection(file)));
  } catch (error) {
    writer.close();
    throw error;
  }
}
