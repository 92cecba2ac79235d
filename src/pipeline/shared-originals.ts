import pLimit from 'p-limit';
import { fileOf } from '../domain/origin.js';
import type { GraphReader } from '../graph/graph-store.js';
import type { Position } from '../graph/queries.js';
import type { FileStore } from './file-store.js';
import { originalKey, ORIGINALS } from './originals.js';

/**
 * The embedded store and Neo4j share the originals of a data folder. The embedded store can always be asked whether it
 * needs one. Neo4j may be stopped or elsewhere, so it leaves an empty marker file, a hold, for each original that it
 * needs.
 */
export interface SharedOriginals {
  /** Records that this store needs an original. */
  hold(hash: string): Promise<void>;
  /** Records that it no longer does. Returns whether the other store still needs it for one of these documents. */
  release(hash: string, ids: readonly string[]): Promise<boolean>;
}

export const HOLDS = 'held-by-neo4j';
/** Exists once Neo4j has holds on all its originals, including those that it stored before holds were introduced. */
const COMPLETE = `${HOLDS}/complete`;
const DOCUMENTS_PER_BATCH = 200;
/** Enough to hide the wait for a flush or a bucket. */
const FILES_AT_ONCE = 16;

const holdKey = (hash: string): string => originalKey(hash).replace(ORIGINALS, HOLDS);

async function hold(files: FileStore, hash: string): Promise<void> {
  if (!(await files.has(holdKey(hash)))) await files.write(holdKey(hash), '');
}

async function hashesIn(files: FileStore, folder: string): Promise<Set<string>> {
  return new Set((await files.list(folder)).flatMap(({ key }) => /\/([\da-f]{64})$/.exec(key)?.[1] ?? []));
}

/** Adds the holds that a Neo4j graph lacks, as after a copy. Returns the hashes of the holds that it does not need. */
export async function holdOriginals(neo4j: GraphReader, files: FileStore): Promise<string[]> {
  const [originals, spare] = [await hashesIn(files, ORIGINALS), await hashesIn(files, HOLDS)];
  for (let after: Position | undefined, more = originals.size > 0; more;) {
    const { items, hasMore } = await neo4j.findDocuments({}, { first: DOCUMENTS_PER_BATCH, after });
    [after, more] = [items.at(-1)?.position, hasMore];
    const lacking = items
      .map(({ item }) => fileOf(item))
      .filter((hash) => originals.delete(hash) && !spare.delete(hash));
    await pLimit(FILES_AT_ONCE).map(lacking, (hash) => hold(files, hash));
  }
  return [...spare];
}

/** Runs `holdOriginals` once for a data folder. `drop` removes an original if no store needs it. */
export async function completeHolds(
  neo4j: GraphReader,
  files: FileStore,
  drop: (hash: string) => Promise<void>,
): Promise<void> {
  if (await files.has(COMPLETE)) return;
  for (const hash of await holdOriginals(neo4j, files)) await drop(hash);
  await files.write(COMPLETE, '');
}

export const neo4jSharing = (
  files: FileStore,
  embeddedHolds: (ids: readonly string[]) => Promise<boolean>,
): SharedOriginals => ({
  hold: (hash) => hold(files, hash),
  async release(hash, ids) {
    // Remove first and ask second. Then if both stores delete a document at once, at least one sees that the other has.
    await files.remove(holdKey(hash));
    return embeddedHolds(ids);
  },
});

export const embeddedSharing = (files: FileStore, hasLocalNeo4j: () => boolean): SharedOriginals => ({
  hold: async () => undefined,
  async release(hash) {
    // A Neo4j that has not left its holds yet may need any original. It removes this one later if it does not.
    if (hasLocalNeo4j() && !(await files.has(COMPLETE))) await hold(files, hash);
    return files.has(holdKey(hash));
  },
});
