import { type ClaimColumns, CLAIMS, OTHER_CLAIMS, type OtherSet } from '../../domain/claim.js';
import type { DocumentRecord } from '../../domain/record.js';
import { type ClaimReferences, claimReferences } from '../../values/claim-references.js';
import { fixedScores } from '../calibration.js';
import { languageOf } from './language.js';

/** A claim from any source. */
export interface FoundClaim extends Pick<DocumentRecord, 'page' | 'box'> {
  number: number;
  /** Without its number. */
  text: string;
  cancelled: boolean;
  /** The references that an XML file marks up. They are used only if the text has none. */
  refersTo?: number[];
  /** The probability that its number and its text are right. */
  probability: number;
}

export interface ClaimSet {
  /** Absent for an ordinary set, and for its translations. */
  set?: 'amended' | 'alternative';
  /** By default, that of its text. */
  language?: string;
  claims: FoundClaim[];
}

/** The factor on a claim's probability if a reference is misread or points to no claim. */
const DOUBTFUL_REFERENCE = 0.5;

/** The main set: the claims as filed or granted, in English if there is a choice. */
function mainOf(sets: readonly ClaimSet[]): ClaimSet | undefined {
  const unamended = sets.filter(({ set }) => set !== 'amended');
  const english = unamended.filter(({ language }) => language === 'en');
  return english[0] ?? unamended[0] ?? sets[0];
}

/** Classifies a set other than the main one. Each language of a grant has the same sets, in the same order. */
function sortOf(own: ClaimSet, main: ClaimSet, sets: readonly ClaimSet[]): OtherSet {
  if (own.set === 'amended') return own.set;
  const isFirstOfLanguage = sets.find(({ language }) => language === own.language) === own;
  return own.language !== main.language && isFirstOfLanguage ? 'translation' : 'alternative';
}

/** A document's claims as records: first the main set, and then the others. */
export function claimRecords(found: readonly ClaimSet[]): DocumentRecord[] {
  const sets = found.map((own) => ({
    ...own,
    language: own.language ?? languageOf(own.claims.map(({ text }) => text).join(' ')),
  }));
  const main = mainOf(sets);
  const records = sets.flatMap((own) => {
    const sort = own === main ? undefined : sortOf(own, main!, sets);
    let independent: number[] = [];
    return own.claims
      .toSorted((a, b) => a.number - b.number)
      .map((claim) => {
        const { number, text, cancelled, refersTo = [], page, box } = claim;
        const read = claimReferences(text, number);
        const marked = read.dependsOn.length === 0 ? refersTo.filter((other) => other < number) : [];
        const references: ClaimReferences = marked.length > 0 ? { dependsOn: marked, doubtful: false } : read;
        const { dependsOn: printed, doubtful, unnumbered } = references;
        // A reference whose number is lost nearly always points to the latest independent claim.
        const dependsOn = unnumbered ? independent : printed;
        if (!cancelled && !doubtful && printed.length === 0) independent = [number];
        const set = sort ?? (cancelled ? 'cancelled' : undefined);
        const { language } = own;
        const columns: ClaimColumns = { number, text, dependsOn, ...(language && { language }), ...(set && { set }) };
        const kind = set ? OTHER_CLAIMS : CLAIMS;
        const scores = fixedScores(claim.probability * (doubtful ? DOUBTFUL_REFERENCE : 1));
        return {
          kind,
          label: kind,
          columns,
          text: `${number}. ${text}`,
          ...scores,
          status: 'accepted' as const,
          page,
          box,
        };
      });
  });
  return [CLAIMS, OTHER_CLAIMS].flatMap((name) =>
    records.filter(({ kind }) => kind === name).map((record, i) => ({ ...record, rank: i + 1 })),
  );
}
