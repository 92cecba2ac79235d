import type { Run } from './fragments.js';

/**
 * The fields that may be null in a sound answer. Each comes beside one that may not, which shows a deletion. Any other
 * optional property must be read with `coalesce`, or its statement would always be repeated.
 */
const NULLABLE = new Set(['class', 'applicant', 'year', 'dismissed', 'value']);
const VANISHED = 'Neo.ClientError.Statement.EntityNotFound';
const MOST_TRIES = 3;

/** Whether a property that every node or edge of its kind has was read as null. */
function lacksRequired(value: unknown): boolean {
  if (value === null) return true;
  if (typeof value !== 'object' || ArrayBuffer.isView(value)) return false;
  if (Array.isArray(value)) return value.some(lacksRequired);
  return Object.entries(value).some(([field, part]) => !NULLABLE.has(field) && lacksRequired(part));
}

/**
 * Runs a statement again if a commit deleted what it had already matched. Neo4j has no snapshots: its isolation is
 * read-committed (https://neo4j.com/docs/operations-manual/current/database-internals). Such a statement reads the
 * properties as null (https://github.com/neo4j/neo4j/pull/7217), or fails with EntityNotFound.
 */
export const retryTornReads =
  (run: Run): Run =>
  async <Row>(cypher: string, values?: Record<string, unknown>) => {
    for (let tries = 1; tries < MOST_TRIES; tries++) {
      try {
        const rows = await run<Row>(cypher, values);
        if (!lacksRequired(rows)) return rows;
      } catch (error) {
        if ((error as { code?: string }).code !== VANISHED) throw error;
      }
    }
    return run<Row>(cypher, values);
  };
