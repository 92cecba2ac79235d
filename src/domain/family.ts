import type { BuiltInRelation, RelationType } from './document-graph.js';

/**
 * The relations that join patents into families. Each has a patent at one end, and at its hub an application or
 * publication that the patent names. The value says when that was filed: on the patent's `own` filing date, or on an
 * `earlier` date that is printed beside its number.
 */
export const FILED_ON = {
  PUBLISHED_AS: 'own',
  CLAIMS_PRIORITY: 'earlier',
  DERIVES_FROM: 'earlier',
  NATIONAL_PHASE_OF: 'own',
  PUBLISHED_EARLIER_AS: 'own',
} as const satisfies Partial<Record<BuiltInRelation, string>>;
export type FamilyRelation = keyof typeof FILED_ON;
export const FAMILY_RELATIONS = Object.keys(FILED_ON) as FamilyRelation[];

export const isFamilyRelation = (type: RelationType): type is FamilyRelation => Object.hasOwn(FILED_ON, type);

/** A patent names an application or another publication. Both are given by their entities' ids. */
export interface FamilyLink {
  type: FamilyRelation;
  patent: string;
  named: string;
  confidence: number;
  /** The filing date of `named` according to this patent. Empty if it gives none. */
  filed: string;
  /** The number may be misread. */
  doubtful: boolean;
  /** If `named` is an ingested patent: the filing date on its own page, or empty. Otherwise null. */
  namedFiled: string | null;
}
