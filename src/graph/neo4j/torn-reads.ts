import { unavailable } from '../outages.js';
import type { Run } from './fragments.js';

const DELETED = 'Neo.ClientError.Statement.EntityNotFound';
const MAX_TRIES = 5;

function hasNull(value: unknown): boolean {
  if (value === null) return true;
  if (typeof value !== 'object' || ArrayBuffer.isView(value)) return false;
  return (Array.isArray(value) ? value : Object.values(value)).some(hasNull);
}

/**
 * Runs a read again if a concurrent commit deleted something that it had already matched. Neo4j's isolation is only
 * read-committed (https://neo4j.com/docs/operations-manual/current/database-internals), so such a statement fails with
 * EntityNotFound, or reads the deleted properties as null (https://github.com/neo4j/neo4j/pull/7217).
 *
 * A read statement must therefore never return a null of its own: wrap each optional property in `coalesce`.
 */
export const retryTornReads =
  (run: Run): Run =>
  async <Row>(cypher: string, values?: Record<string, unknown>) => {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      try {
        const rows = await run<Row>(cypher, values);
        if (!hasNull(rows)) return rows;
      } catch (error) {
        if ((error as { code?: string }).code !== DELETED) throw error;
      }
    }
    throw unavailable(
      `Neo4j gave an incomplete answer ${MAX_TRIES} times. Try again, since documents may have been deleted meanwhile. ` +
        "If it lasts, check whether another program has changed Factloom's nodes.",
      new Error(`A null or a deleted node in the answer to: ${cypher}`),
    );
  };
