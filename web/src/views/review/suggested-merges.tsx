import { Confidence, DocumentLink, EntityLink, TypeTag } from '../../components/marks.tsx';
import { Empty, Loading, Problem } from '../../components/states.tsx';
import { rulePair } from '../../decisions.ts';
import { PAGING, useChange, useList } from '../../graphql.ts';
import { type DocumentHead, ENTITY, type Entity } from '../../types.ts';
import { counted } from '../../wording.ts';
import { Keys } from './keys.tsx';
import { useQueue } from './queue.ts';

interface Suggestion {
  score: number;
  reasons: string[];
  entities: (Entity & { spellings: string[]; documents: { totalCount: number; nodes: DocumentHead[] } })[];
}

const SUGGESTIONS = `query ($after: String) { list: suggestions(first: 10, after: $after) {
  nodes { score reasons entities { ${ENTITY} spellings documents(first: 5) { totalCount nodes { id name } } } } ${PAGING} } }`;

export function SuggestedMerges() {
  const list = useList<Suggestion>(SUGGESTIONS);
  const { current, place, moves, stale } = useQueue(list);
  const { mutate, isPending, error, variables } = useChange();
  if (list.error) return <Problem error={list.error} />;
  if (!current) return list.isFetching ? <Loading /> : <Empty>No merges are suggested.</Empty>;
  const ids = current.entities.map(({ id }) => id);
  const rulings = [
    { key: 'y', name: 'Merge', run: () => mutate(rulePair('mergeEntities', ids)) },
    { key: 'n', name: 'Keep apart', run: () => mutate(rulePair('keepApart', ids)) },
  ];
  return (
    <section className="card merge" aria-label="Suggestion">
      <h2>
        {place + 1}. Are these the same? <Confidence value={current.score} />
      </h2>
      <p>{current.reasons.join('; ')}</p>
      <div className="pair">
        {current.entities.map((entity) => (
          <div key={entity.id}>
            <p className="value">
              <EntityLink entity={entity} /> <TypeTag type={entity.type} />
            </p>
            <small className="notes">
              {entity.spellings.filter((spelling) => spelling !== entity.name).join(' · ')}
            </small>
            <h3>{counted(entity.documents.totalCount, 'document')}</h3>
            <ul>
              {entity.documents.nodes.map((document) => (
                <li key={document.id}>
                  <DocumentLink document={document} />
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
      <Keys actions={[...rulings, ...moves]} busy={isPending || stale} />
      {String(variables?.variables.ids) === String(ids) && <Problem error={error} />}
    </section>
  );
}
