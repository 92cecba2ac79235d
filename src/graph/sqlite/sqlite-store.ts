import { assembleStore } from '../assemble-store.js';
import type { Engine, Reads, Writes } from '../engine.js';
import type { OnMigration } from '../format.js';
import type { GraphStore } from '../graph-store.js';
import { Connection } from './connection.js';
import { documentReads } from './document-reads.js';
import { documentWrites } from './document-writes.js';
import { entityReads } from './entity-reads.js';
import { entityWrites } from './entity-writes.js';
import { BackgroundReaders, type LongReads, readsOnThisThread } from './long-reads.js';
import { familyReads } from './family-reads.js';
import { lookups } from './lookups.js';
import { checkFormat, migrate } from './migrate.js';
import { partReads } from './part-reads.js';
import { Passages } from './passages.js';
import { patentCounts } from './patent-counts.js';
import { paths } from './paths.js';
import { recordReads } from './record-reads.js';
import { scans } from './scans.js';
import { search } from './search.js';
import { vectorReads, vectorWrites } from './vectors.js';
import { LOG_SETTINGS, WriteAheadLog } from './write-ahead-log.js';

const TOTALS = 'SELECT json AS result FROM totals';

/**
 * Freed space is always overwritten, since the text index frees copies of its words whenever it merges its segments, long
 * before their document is deleted.
 */
const WRITER_SETTINGS = `${LOG_SETTINGS}; PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON`;

async function change<T>(
  db: Connection,
  work: (writes: Writes) => Promise<T>,
): Promise<{ result: T; deleted: boolean }> {
  const passages = new Passages(db);
  const documents = documentWrites(db, passages);
  let deleted = false;
  const result = await work({
    ...lookups(db),
    ...documents,
    ...vectorWrites(db),
    ...entityWrites(db, passages),
    deleteDocument(id) {
      deleted = true;
      documents.deleteDocument(id);
    },
    totals: db.result<string>(TOTALS),
    saveTotals: (json) => void db.run('UPDATE totals SET json = $json', { json }),
  });
  await passages.flush();
  return { result, deleted };
}

const readsOn = (db: Connection, long: LongReads): Reads => ({
  ...lookups(db),
  ...documentReads(db, long),
  ...recordReads(db),
  ...entityReads(db, long),
  ...partReads(db, long),
  ...patentCounts(long),
  ...familyReads(long),
  ...paths(long),
  ...search(long),
  ...vectorReads(db, long),
  ...scans(db),
  totals: () => db.result<string>(TOTALS),
});

/** Queries have connections of their own, so that they never see a transaction that is still open. */
function sqliteEngine(file: string, writer: Connection): Engine {
  const [reader, background] = [new Connection(file), new BackgroundReaders(file)];
  const log = new WriteAheadLog(reader, writer);
  // A process may have been killed after a deletion but before it erased the log.
  log.truncate();
  return {
    reads: (deadline) => readsOn(reader, background.until(deadline)),
    async snapshot() {
      const connection = new Connection(file);
      connection.holdSnapshot();
      return { reads: readsOn(connection, readsOnThisThread(connection)), release: async () => connection.close() };
    },
    async transact(work) {
      const { result, deleted } = await writer.transaction(() => change(writer, work), {
        isThreadFree: () => background.isIdle,
      });
      if (deleted) await log.erase();
      else log.checkpointIfLong();
      return result;
    },
    async close() {
      await background.close();
      await log.close();
      reader.close();
      writer.close();
    },
  };
}

/** Opens the embedded store in `file`, creating or migrating it as needed. */
export async function openSqliteStore(file: string, onMigration?: OnMigration): Promise<GraphStore> {
  checkFormat(file);
  const writer = new Connection(file);
  try {
    await migrate(writer, file, onMigration);
    writer.exec(WRITER_SETTINGS);
    return assembleStore(sqliteEngine(file, writer));
  } catch (error) {
    writer.close();
    throw error;
  }
}
