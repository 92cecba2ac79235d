import { Link } from 'wouter';
import { useAddress, useTitle } from '../../address.ts';
import { useClasses } from '../../components/classes.ts';
import { Empty } from '../../components/states.tsx';
import { useCount } from '../../graphql.ts';
import { DoubtfulFacts } from './doubtful-facts.tsx';
import { DOUBTFUL, FILTER_VARIABLES, useReviewFilter } from './doubtful.ts';
import { MissingValues } from './missing-values.tsx';
import { FilterFields } from './filter-fields.tsx';
import { SuggestedMerges } from './suggested-merges.tsx';

const FACT_COUNT = `query (${FILTER_VARIABLES}) { list: facts(${DOUBTFUL}) { totalCount } }`;
const MERGE_COUNT = '{ list: suggestions(first: 0) { totalCount } }';

const inBrackets = (count?: number): string => (count === undefined ? '' : ` (${count.toLocaleString('en')})`);

export function ReviewView() {
  useTitle('Review');
  const [address] = useAddress();
  const filter = useReviewFilter();
  const classes = useClasses();
  const current = ['merges', 'missing'].find((list) => address.has(list)) ?? '';
  const lists = {
    '': `Doubtful facts${inBrackets(useCount(FACT_COUNT, filter))}`,
    missing: 'Missing values',
    merges: `Suggested merges${inBrackets(useCount(MERGE_COUNT))}`,
  };
  const addressOf = (list: string): string => {
    const kept = Object.entries({ [list]: 'yes', class: filter.class, label: filter.label });
    return `/review?${new URLSearchParams(kept.filter((entry): entry is [string, string] => entry.every(Boolean)))}`;
  };
  const { label } = filter;
  // If only one class has the label, look only at that class. Otherwise every patent would lack a voltage.
  const owners = classes.filter(({ labels }) => labels.some(({ name }) => name === label));
  return (
    <main className={current ? 'page review' : 'split review'}>
      <div className="heading">
        <h1>Review</h1>
        <nav aria-label="What to review">
          {Object.entries(lists).map(([list, name]) => (
            <Link key={list} href={addressOf(list)} aria-current={list === current ? 'page' : undefined}>
              {name}
            </Link>
          ))}
        </nav>
        {current !== 'merges' && <FilterFields filter={filter} />}
      </div>
      {current === '' && <DoubtfulFacts key={JSON.stringify(filter)} filter={filter} />}
      {current === 'merges' && <SuggestedMerges />}
      {current === 'missing' &&
        (label ? (
          <MissingValues class={filter.class ?? (owners.length === 1 ? owners[0]!.name : null)} label={label} />
        ) : (
          <Empty>Choose a label to list the documents that lack it.</Empty>
        ))}
    </main>
  );
}
