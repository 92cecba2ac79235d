import type { Run } from './fragments.js';

/** The only fields of any answer that may be null. */
const OPTIONAL = new Set(['class', 'applicant', 'year']);
const VANISHED = 'Neo.ClientError.Statement.EntityNotFound';
const MOST_TRIES = 3;

function hasHole(value: unknown): boolean {
  if (value === null) return true;
  if (typeof value !== 'object' || ArrayBuffer.isView(value)) return false;
  if (Array.isArray(value)) return value.some(hasHole);
  return Object.entries(value).some(([field, part]) => !OPTIONAL.has(field) && hasHole(part));
}

/**
 * A Neo4j statement has no snapshot. Where a commit deletes what it has already matched, it reads nulls or fails, and
 * is then run again.
 */
export const untorn =
  (run: Run): Run =>
  async <Row>(cypher: string, values?: Record<string, unknown>) => {
    for (let tries = 1; tries < MOST_TRIES; tries++) {
      try {
        const rows = await run<Row>(cypher, values);
        if (!hasHole(rows)) return rows;
      } catch (error) {
        if ((error as { code?: string }).code !== VANISHED) throw error;
      }
    }
    return run<Row>(cypher, values);
  };
