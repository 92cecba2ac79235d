import { isDeepStrictEqual } from 'node:util';
import { unavailable } from '../outages.js';
import type { Run } from './fragments.js';

const DELETED = 'Neo.ClientError.Statement.EntityNotFound';
const MAX_TRIES = 5;

/** Reported as INTERNAL. It is no FactloomError, of which the log would show only that code and not this name. */
class DamagedGraphError extends Error {
  override readonly name = 'DamagedGraphError';
}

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
 *
 * No later try can match what was deleted. So if every try gives the same answer, a stored node lacks a property. That
 * must not pass for an outage, which jobs would wait on for ever.
 */
export const retryTornReads =
  (run: Run): Run =>
  async <Row>(cypher: string, values?: Record<string, unknown>) => {
    const incomplete: Row[][] = [];
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      try {
        const rows = await run<Row>(cypher, values);
        if (!hasNull(rows)) return rows;
        incomplete.push(rows);
      } catch (error) {
        if ((error as { code?: string }).code !== DELETED) throw error;
      }
    }
    const cause = new Error(`A null or a deleted node in the answer to: ${cypher}`);
    if (incomplete.length === MAX_TRIES && incomplete.every((rows) => isDeepStrictEqual(rows, incomplete[0]))) {
      throw new DamagedGraphError(
        'A node or relationship in Neo4j lacks a property that Factloom needs. ' +
          'Undo any change that was made by hand or by another program, or restore a backup.',
        { cause },
      );
    }
    throw unavailable(`Documents were deleted or changed during each of ${MAX_TRIES} tries to read. Try again.`, cause);
  };
