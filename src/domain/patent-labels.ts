/** The labels of a patent's main fields, by the name that each has on a Patent in GraphQL and in Neo4j. */
export const PATENT_LABELS = {
  number: 'publication_number',
  title: 'title',
  filingDate: 'filing_date',
  publicationDate: 'publication_date',
} as const;
