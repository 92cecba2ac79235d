import type { DocumentRecord } from './record.js';

/** The record kinds of a patent's claims: its main set, and all other claims that it prints. */
export const [CLAIMS, OTHER_CLAIMS] = ['claims', 'other_claims'];

/**
 * Why a claim is not in the main set. A `translation` is in one of an EP grant's other languages. An `amended` set was
 * filed later, under Article 19 PCT or Rule 137 EPC. An `alternative` set applies in other contracting states.
 */
export const OTHER_SETS = ['cancelled', 'translation', 'amended', 'alternative'] as const;
export type OtherSet = (typeof OTHER_SETS)[number];

/** The patents with the most claims have some thousands. */
export const HIGHEST_CLAIM = 9999;

export type ClaimColumns = {
  number: number;
  /** Without its number. */
  text: string;
  /** The claims that it refers to, in ascending order. */
  dependsOn: number[];
  /** ISO 639-1, if the language can be told from the text. */
  language?: string;
  /** Absent in the main set. */
  set?: OtherSet;
};

type Claim = Pick<DocumentRecord, 'kind' | 'columns' | 'status'>;

/** Another class, such as an insurer's, may have `claims` too. Those have no `dependsOn`. */
const isClaim = ({ kind, columns }: Claim): boolean =>
  (kind === CLAIMS || kind === OTHER_CLAIMS) && Array.isArray(columns.dependsOn);

/** Maps each claim among a document's records to the claims of its set that it refers to, except rejected ones. */
export function parentsAmong<T extends Claim>(records: readonly T[]): Map<T, T[]> {
  const claims = records.filter(isClaim);
  const keyOf = ({ kind, columns }: T, number = columns.number): string =>
    kind === CLAIMS ? `${number}` : `${number} ${columns.set} ${columns.language}`;
  const notRejected = claims.filter(({ status }) => status !== 'rejected');
  // If two sets of one kind use a number, take its last use before this claim, or else its first use.
  const latest = new Map(notRejected.toReversed().map((claim) => [keyOf(claim), claim]));
  return new Map(
    claims.map((claim) => {
      const parents = (claim.columns.dependsOn as number[]).flatMap((number) => latest.get(keyOf(claim, number)) ?? []);
      if (claim.status !== 'rejected') latest.set(keyOf(claim), claim);
      return [claim, parents];
    }),
  );
}
