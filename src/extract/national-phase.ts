import type { DocumentClass } from '../domain/document-class.js';
import type { Fact } from '../domain/fact.js';

/** The INID codes of the international application and publication that a national phase comes from. */
const PHASE_CODES = ['86', '87'];

/** Drops the national-phase facts of a WO publication. It prints its own numbers under the same captions. */
export function withoutOwnPhase(facts: Fact[], { labels }: DocumentClass): Fact[] {
  const own = labels.find(({ role }) => role === 'publication_number')?.name;
  if (!facts.some(({ label, status, value }) => label === own && status === 'accepted' && value.startsWith('WO')))
    return facts;
  // Labels with a role stay: the publication's own filing date and number may stand under these codes too.
  const phases = labels.flatMap(({ name, codes, role }) =>
    !role && codes.some((code) => PHASE_CODES.includes(code)) ? name : [],
  );
  return facts.filter(({ label }) => !phases.includes(label));
}
