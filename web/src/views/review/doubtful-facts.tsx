import { PAGING, useList } from '../../graphql.ts';
import { FACT } from '../../types.ts';
import { DOUBTFUL, type Doubtful, FILTER_VARIABLES, type ReviewFilter } from './doubtful.ts';
import { FactCard } from './fact-card.tsx';
import { Queue } from './queue.tsx';

const FACTS = `query (${FILTER_VARIABLES}, $after: String) { list: facts(${DOUBTFUL}, after: $after) {
  nodes { ${FACT} document { id name } runnersUp { ${FACT} } } ${PAGING} } }`;

/** Give it a new key for each filter. */
export function DoubtfulFacts({ filter }: { filter: ReviewFilter }) {
  const isFiltered = Object.values(filter).some(Boolean);
  return (
    <Queue
      list={useList<Doubtful>(FACTS, filter)}
      keyOf={({ id }) => id}
      empty={isFiltered ? 'No fact of this choice is in doubt.' : 'No fact is in doubt.'}
    >
      {(fact, position) => <FactCard fact={fact} position={position} />}
    </Queue>
  );
}
