import type { Classified } from '../../decisions.ts';
import { useGraphql } from '../../graphql.ts';
import { FACT, type Fact } from '../../types.ts';

export interface Document extends Classified {
  name: string;
  pageCount: number;
  origin: { firstPage: number } | null;
  /** Of every status. */
  facts: Fact[];
  tables: { totalCount: number };
}

const DOCUMENT = `query ($id: ID!) { document(id: $id) {
  id name class classChosen pageCount origin { firstPage } reviewVersion tables(first: 0) { totalCount }
  facts(status: [ACCEPTED, CONFIRMED, REJECTED, CANDIDATE]) { ${FACT} } } }`;

export const useDocument = (id: string) => useGraphql<{ document: Document | null }>(DOCUMENT, { id });
