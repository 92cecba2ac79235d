import type { Reads, Writes } from '../engine.js';
import type { Similarity } from '../queries.js';
import { resultsOf, type Run, type Send } from './fragments.js';

/** The index cannot filter by class, so it is asked for this many times as many documents as are wanted. */
const OVERSAMPLING = 10;

const OWN = 'MATCH (own:Document {id: $id}) WHERE own.vector IS NOT NULL';
const FITS = 'd <> own AND d.vector IS NOT NULL AND ($className IS NULL OR d.class = $className)';
/** Neo4j maps the cosine to the range from 0 to 1. */
const BEST = `RETURN d.id AS document, 2 * vector.similarity.cosine(d.vector, own.vector) - 1 AS similarity
  ORDER BY similarity DESC, document LIMIT toInteger($limit)`;

export const vectorReads = (run: Run) =>
  ({
    havingVectors: (ids) =>
      resultsOf(run('MATCH (d:Document) WHERE d.id IN $ids AND d.vector IS NOT NULL RETURN d.id AS result', { ids })),

    async similarDocuments({ document: id, class: className = null, limit, also }) {
      const ask = (source: string, values: object) =>
        run<Similarity>(`${OWN} ${source} ${BEST}`, { id, className, limit, ...values });
      const [indexed, others] = await Promise.all([
        ask(
          `CALL db.index.vector.queryNodes('document_vector', toInteger($asked), own.vector) YIELD node AS d WHERE ${FITS}`,
          { asked: limit * OVERSAMPLING },
        ),
        ask(`MATCH (d:Document) WHERE d.id IN $also AND ${FITS}`, { also, limit: also.length }),
      ]);
      // The nearest documents may all be of another class. Then every document of the wanted class is compared.
      const nearest =
        indexed.length < limit && className
          ? await ask(`MATCH (d:Document) WHERE d.class = $className AND d.sortKey IS NOT NULL AND ${FITS}`, {})
          : indexed;
      return [...new Map([...nearest, ...others].map((each) => [each.document, each])).values()];
    },
  }) satisfies Partial<Reads>;

export const vectorWrites = (send: Send) =>
  ({
    putVectors: (vectors) =>
      send(
        `UNWIND $rows AS row MATCH (d:Document {id: row.document})
         CALL db.create.setNodeVectorProperty(d, 'vector', row.vector)`,
        vectors.map(({ document, vector }) => ({ document, vector: [...vector] })),
      ),
  }) satisfies Partial<Writes>;
