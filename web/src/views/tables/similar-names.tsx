import { useAnswer } from '../../graphql.ts';
import { ENTITY, type Entity } from '../../types.ts';

interface Props {
  /** What the filter is called, and what was typed into it. */
  name: string;
  text: string;
  /** The types of entity that it takes, the usual one first. */
  types: string[];
  onChoose(name: string): void;
}

interface Answer {
  meant: { nodes: Entity[] };
  beginning: { nodes: Entity[] };
  containing: { nodes: { entity: Entity | null }[] };
}

const NAMES = `query ($text: String!, $type: EntityType) {
  meant: entities(name: $text) { nodes { ${ENTITY} } }
  beginning: entities(namePrefix: $text, type: $type) { nodes { ${ENTITY} } }
  containing: search(text: $text, kinds: [NAME]) { nodes { entity { ${ENTITY} } } } }`;
const MOST_SHOWN = 8;

/** A name filter takes one entity. This says which, and offers the others that the typed words may have meant. */
export function SimilarNames({ name, text, types, onChoose }: Props) {
  const { data } = useAnswer<Answer>(NAMES, { text, type: types[0] });
  if (!data) return null;
  const namesOf = (entities: (Entity | null)[]): string[] => [
    ...new Set(entities.flatMap((entity) => (entity && types.includes(entity.type) ? entity.name : []))),
  ];
  const meant = namesOf(data.meant.nodes);
  const similar = namesOf([...data.beginning.nodes, ...data.containing.nodes.map(({ entity }) => entity)]);
  const others = similar.filter((other) => !meant.includes(other)).slice(0, MOST_SHOWN);
  if (!others.length) return null;
  return (
    <p className="similar-names">
      {meant.length
        ? `${name} means “${meant.join('” or “')}”. Others:`
        : `No ${name.toLowerCase()} is named “${text}”. Try:`}
      {others.map((other) => (
        <button key={other} onClick={() => onChoose(other)}>
          {other}
        </button>
      ))}
    </p>
  );
}
