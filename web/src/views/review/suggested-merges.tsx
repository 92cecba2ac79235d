import { Keys } from '../../components/keys.tsx';
import { Confidence } from '../../components/marks.tsx';
import { Problem } from '../../components/states.tsx';
import { keepApart, mergePair } from '../../decisions.ts';
import { PAGING, useList } from '../../graphql.ts';
import { ENTITY, type Entity } from '../../types.ts';
import { PairSide } from './pair-side.tsx';
import { Queue, type QueuePosition, useCard } from './queue.tsx';

interface Suggestion {
  score: number;
  reasons: string[];
  entities: Entity[];
}

const SUGGESTIONS = `query ($after: String) { list: suggestions(after: $after) {
  nodes { score reasons entities { ${ENTITY} } } ${PAGING} } }`;

function MergeCard({
  suggestion: { score, reasons, entities },
  position,
}: {
  suggestion: Suggestion;
  position: QueuePosition;
}) {
  const { mayDecide, busy, error, moves, decide } = useCard(position);
  const verdicts = [
    { key: 'y', name: 'Merge', disabled: busy, run: () => decide(mergePair(entities)) },
    { key: 'n', name: 'Keep apart', disabled: busy, run: () => decide(keepApart(entities)) },
  ];
  return (
    <section className="card merge" aria-label="Suggestion">
      <h2>
        {position.number}. Are these the same? <Confidence value={score} />
      </h2>
      <p className="reasons">{reasons.join('; ')}</p>
      <Keys actions={[...(mayDecide ? verdicts : []), ...moves]} />
      <Problem error={error} />
      <div className="pair">
        {entities.map((entity) => (
          <PairSide key={entity.id} entity={entity} />
        ))}
      </div>
    </section>
  );
}

export const SuggestedMerges = () => (
  <Queue
    list={useList<Suggestion>(SUGGESTIONS)}
    keyOf={({ entities }) => entities.map(({ id }) => id).join()}
    empty="No merges are suggested."
  >
    {(suggestion, position) => <MergeCard suggestion={suggestion} position={position} />}
  </Queue>
);
