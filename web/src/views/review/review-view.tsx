import { Link } from 'wouter';
import { useAddress, useTitle } from '../../address.ts';
import { useAnswer } from '../../graphql.ts';
import { DOUBTFUL, DoubtfulFacts } from './doubtful-facts.tsx';
import { SuggestedMerges } from './suggested-merges.tsx';

const COUNTS = `{ facts(${DOUBTFUL}) { totalCount } suggestions(first: 0) { totalCount } }`;

export function ReviewView() {
  useTitle('Review');
  const merges = useAddress()[0].has('merges');
  const counts = useAnswer<Record<'facts' | 'suggestions', { totalCount: number }>>(COUNTS).data;
  return (
    <main className="page">
      <div className="heading">
        <h1>Review</h1>
        <nav aria-label="What to review">
          <Link href="/review" aria-current={merges ? undefined : 'page'}>
            Doubtful facts {counts && `(${counts.facts.totalCount.toLocaleString('en')})`}
          </Link>
          <Link href="/review?merges" aria-current={merges ? 'page' : undefined}>
            Suggested merges {counts && `(${counts.suggestions.totalCount.toLocaleString('en')})`}
          </Link>
        </nav>
      </div>
      {merges ? <SuggestedMerges /> : <DoubtfulFacts />}
    </main>
  );
}
