/** The versions of the rules that made what is derived from a document's pages. */
export interface RuleVersions {
  /** Its pages' text in reading order, and its tables. */
  layout: number;
  /** Its facts and records. */
  extraction: number;
  /** Its mentions, spellings and relations. */
  linking: number;
}

/** Raise one whenever a release derives something else from the same pages. Stored documents are then updated. */
export const RULE_VERSIONS: RuleVersions = { layout: 2, extraction: 2, linking: 3 };

/** For each way to update a document (relinking, or `reextract`), the rule versions that call for it. */
export const OUTDATED_BY = { linking: ['linking'], extraction: ['layout', 'extraction'] } as const;
export type Outdated = keyof typeof OUTDATED_BY;
