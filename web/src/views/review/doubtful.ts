import { useAddress } from '../../address.ts';
import { CONFIDENT } from '../../components/marks.tsx';
import type { DocumentHead, Fact } from '../../types.ts';

export type Doubtful = Fact & { document: DocumentHead; runnersUp: Fact[] };

/** The variables and the arguments of every list of doubtful facts. */
export const FILTER_VARIABLES = '$class: String, $label: String, $document: ID';
export const DOUBTFUL = `status: [ACCEPTED], where: { maxConfidence: ${CONFIDENT} }, orderBy: DOUBT,
  class: $class, label: $label, document: $document`;

export type ReviewFilter = Record<'class' | 'label' | 'document', string | null>;

export function useReviewFilter(): ReviewFilter {
  const [address] = useAddress();
  return { class: address.get('class'), label: address.get('label'), document: address.get('document') };
}
