import type { Reads, Writes } from '../engine.js';
import type { Similarity } from '../queries.js';
import type { Connection } from './connection.js';
import { idList, IDS } from './fragments.js';
import type { LongReads } from './long-reads.js';

/*
 * Vectors are compared by brute force. libsql's vector index takes tens of kilobytes per vector, cannot filter by
 * class, and would keep copies of deleted vectors.
 */
const COMPARED = `
  SELECT d.id AS document, 1 - vector_distance_cos(v.vector, own.vector) AS similarity
  FROM document_vector own CROSS JOIN document d CROSS JOIN document_vector v ON v.document = d.serial
  WHERE own.document = (SELECT serial FROM document WHERE id = $id) AND d.serial <> own.document`;

export const vectorReads = (db: Connection, long: LongReads) =>
  ({
    havingVectors: (ids) =>
      db.ids(
        `SELECT id FROM document WHERE id IN ${IDS} AND EXISTS (SELECT 1 FROM document_vector WHERE document = document.serial)`,
        idList(ids),
      ),

    similarDocuments: async ({ document: id, class: className, limit, also }) =>
      long.all<Similarity>(
        `SELECT * FROM (${COMPARED} ${className ? 'AND d.class = $className' : ''} ORDER BY similarity DESC, d.id LIMIT $limit)
         UNION ${COMPARED} AND d.id IN ${IDS}`,
        { id, limit, ...idList(also), ...(className && { className }) },
      ),
  }) satisfies Partial<Reads>;

export const vectorWrites = (db: Connection) =>
  ({
    putVectors(vectors) {
      const put =
        'INSERT OR REPLACE INTO document_vector SELECT serial, vector32($vector) FROM document WHERE id = $document';
      for (const { document, vector } of vectors) db.run(put, { document, vector: JSON.stringify([...vector]) });
    },
  }) satisfies Partial<Writes>;
