import { FactloomError } from '../domain/errors.js';

/** Called once before a graph with data is migrated, which takes a while for a large one. */
export type OnMigration = () => void;

/** The migrations that a graph still needs. Its format version is the number of migrations already applied. */
export function pendingMigrations<T>(migrations: readonly T[], version: number, where: string): T[] {
  if (version > migrations.length) {
    throw new FactloomError(
      'NEWER_FORMAT',
      `The graph in ${where} has format version ${version}, and this Factloom reads up to version ${migrations.length}. ` +
        'It was left untouched. Upgrade Factloom to open it.',
    );
  }
  return migrations.slice(version);
}
