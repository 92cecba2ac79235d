import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Database from 'libsql';
import { type OnMigration, pendingMigrations } from '../format.js';
import type { Connection } from './connection.js';
import { MIGRATIONS } from './migrations.js';
import { LOG_SETTINGS } from './write-ahead-log.js';

/**
 * Reads the format version without changing any file. A normal connection would create a log or checkpoint an existing
 * one. An immutable connection does neither, but cannot see a log, so a read-only one is used if there is one.
 */
function versionOnDisk(file: string): number {
  try {
    const database = new Database(
      `${pathToFileURL(file).href}?${existsSync(`${file}-wal`) ? 'mode=ro' : 'immutable=1'}`,
    );
    const [row] = database.prepare('PRAGMA user_version').all() as { user_version: number }[];
    database.close();
    return row!.user_version;
  } catch {
    // It is being created, or opening it properly will say what is wrong.
    return 0;
  }
}

/** Refuses a newer format, and changes nothing on disk. */
export function checkFormat(file: string): void {
  if (existsSync(file)) pendingMigrations(MIGRATIONS, versionOnDisk(file), file);
}

/** Another process may hold the lock for as long as it takes to migrate the largest graph. */
const MIGRATION_WAIT_MS = 3_600_000;

/** This marker table exists from a migration's commit until VACUUM has finished, so a killed process loses nothing. */
const VACUUM_DUE = 'vacuum_due';

/** The migration from format 1 leaves free space, which still holds the words of deleted documents. */
async function vacuumIfDue(db: Connection): Promise<void> {
  if (db.all(`SELECT 1 FROM sqlite_schema WHERE name = '${VACUUM_DUE}'`).length === 0) return;
  // The rewritten pages stay in the log until their unused space has been cleared.
  db.exec(LOG_SETTINGS);
  await db.execWhenFree('VACUUM', MIGRATION_WAIT_MS);
  await db.execWhenFree(`DROP TABLE IF EXISTS ${VACUUM_DUE}`, MIGRATION_WAIT_MS);
}

/** All steps are one transaction, so the file is in its old format or in the new one. */
export async function migrate(db: Connection, file: string, onMigration?: OnMigration): Promise<void> {
  const version = () => db.result<number>('SELECT user_version AS result FROM pragma_user_version');
  const pending = () => pendingMigrations(MIGRATIONS, version(), file);
  const [isNew, isOutdated] = [version() === 0, pending().length > 0];
  await db.enableWal();
  // A new index is sorted, and VACUUM copies the whole database. Neither need fit in memory.
  db.exec('PRAGMA temp_store = FILE');
  if (isOutdated && !isNew) onMigration?.();
  async function applyPending(): Promise<void> {
    // Asked again under the lock, since another process may be opening the same file.
    const steps = pending();
    if (version() === 1) db.exec(`CREATE TABLE IF NOT EXISTS ${VACUUM_DUE} (unused)`);
    for (const step of steps) {
      if (typeof step === 'string') db.exec(step);
      else await step(db);
    }
    db.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
  }
  if (isOutdated) await db.transaction(applyPending, { waitMs: isNew ? undefined : MIGRATION_WAIT_MS });
  await vacuumIfDue(db);
}
