/** The length of every stored vector. Neo4j's index is declared with it. */
export const VECTOR_LENGTH = 384;

/** A document's embedding. It is derived from the document, and can be computed again. */
export interface DocumentVector {
  document: string;
  vector: Float32Array;
}
