import { Confidence, Notes } from '../../components/marks.tsx';
import { useGraphql } from '../../graphql.ts';
import { FACT, type Fact } from '../../types.ts';
import { DOUBTFUL, type Doubtful, FILTER_VARIABLES } from './doubtful.ts';

const SIMILAR = `query (${FILTER_VARIABLES}) { facts(${DOUBTFUL}, first: 200) { nodes { ${FACT} } } }`;

/** The doubtful facts with the same label in the same document, including this one, in page order. */
export function useSimilarFacts({ document, label }: Doubtful): Fact[] {
  const { data } = useGraphql<{ facts: { nodes: Fact[] } }>(SIMILAR, { document: document.id, label });
  return (data?.facts.nodes ?? []).toSorted((a, b) => a.page - b.page || a.box.y - b.box.y || a.box.x - b.box.x);
}

interface Props {
  facts: Fact[];
  ticked: Fact[];
  /** The one whose box is highlighted. */
  shown: Fact;
  onTick(facts: Fact[]): void;
  onShow(fact: Fact): void;
}

export function SimilarFacts({ facts, ticked, shown, onTick, onShow }: Props) {
  const isTicked = ({ id }: Fact): boolean => ticked.some((fact) => fact.id === id);
  const toggle = (fact: Fact): void => onTick(facts.filter((each) => (each === fact) !== isTicked(each)));
  return (
    <ul className="like">
      <li>
        <label>
          <input
            type="checkbox"
            checked={ticked.length === facts.length}
            onChange={({ target }) => onTick(target.checked ? facts : [])}
          />{' '}
          All
        </label>
      </li>
      {facts.map((fact) => (
        <li key={fact.id} className="runner-up">
          <input type="checkbox" aria-label={fact.value} checked={isTicked(fact)} onChange={() => toggle(fact)} />
          <button aria-pressed={fact.id === shown.id} onClick={() => onShow(fact)}>
            <span>
              {fact.value} <Notes fact={fact} />
            </span>
            <span className="count">p. {fact.page}</span>
            <Confidence value={fact.confidence} />
          </button>
        </li>
      ))}
    </ul>
  );
}
