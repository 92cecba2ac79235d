import { useGraphql } from '../../graphql.ts';
import { ENTITY, type Entity } from '../../types.ts';
import { counted, typeName } from '../../wording.ts';

/** The server's messages for these errors list ids. `SimilarNames` offers the names as buttons instead. */
export const isNameError = (error: Error | null): boolean =>
  error?.cause === 'AMBIGUOUS_NAME' || error?.cause === 'NOT_FOUND';

interface Props {
  /** What the filter is called, and what was typed into it. */
  name: string;
  text: string;
  /** The types of entity that it takes, the usual one first. */
  types: string[];
  /** Whether the server refused one of the form's names as unknown or ambiguous. */
  isRefused: boolean;
  /** Called with a name or an id. */
  onChoose(reference: string): void;
}

/** An entity with what tells it from its namesakes. */
interface Namesake extends Entity {
  documents: { totalCount: number };
  organizations?: { nodes: { name: string }[] };
  patents?: { nodes: { name: string; title: string | null }[] };
}

interface Answer {
  meant: { nodes: Namesake[] };
  beginning: { nodes: Entity[] };
  containing: { nodes: { entity: Entity | null }[] };
  like: { nodes: Entity[] };
}

const NAMESAKE = `${ENTITY} documents { totalCount }
  ... on Person { organizations(first: 2) { nodes { name } } patents: inventions(first: 1) { nodes { name title } } }`;
const NAMES = `query ($text: String!, $type: EntityType) {
  meant: entities(name: $text, first: 50) { nodes { ${NAMESAKE} } }
  beginning: entities(namePrefix: $text, type: $type) { nodes { ${ENTITY} } }
  like: entities(nameLike: $text) { nodes { ${ENTITY} } }
  containing: search(text: $text, kinds: [NAME]) { nodes { entity { ${ENTITY} } } } }`;
const CHOSEN = `query ($id: ID!) { entity(id: $id) { ${NAMESAKE} } }`;
const MAX_SHOWN = 8;

export const isEntityId = (text: string): boolean => /^[0-9a-f]{20}$/.test(text);

function distinguishingText({ type, documents, organizations, patents }: Namesake): string {
  const companies = organizations?.nodes.map(({ name }) => name) ?? [];
  const titles = patents?.nodes.map(({ name, title }) => title ?? name) ?? [];
  const details = [...companies, ...titles];
  return [...(details.length ? details : [typeName(type)]), counted(documents.totalCount, 'document')].join(' · ');
}

/** Stands in a form for a field whose value is an id. */
export function ChosenEntity(props: { field: string; name: string; id: string; onClear(): void }) {
  const { data } = useGraphql<{ entity: Namesake | null }>(CHOSEN, { id: props.id });
  const name = data ? (data.entity?.name ?? 'Deleted') : '…';
  return (
    <div className="chosen-entity">
      {props.name}
      <input type="hidden" name={props.field} value={props.id} />
      <button
        type="button"
        aria-label={`${props.name}: ${name}. Remove`}
        title={data?.entity ? distinguishingText(data.entity) : undefined}
        onClick={props.onClear}
      >
        <span>{name}</span> ×
      </button>
    </div>
  );
}

/** A name filter matches one entity. This shows which, or asks if it is ambiguous, and offers similar names. */
export function SimilarNames({ name, text, types, isRefused, onChoose }: Props) {
  const { data } = useGraphql<Answer>(NAMES, { text, type: types[0] });
  if (!data) return null;
  const meant = data.meant.nodes.filter(({ type }) => types.includes(type));
  if (isRefused && meant.length > 0 && data.meant.nodes.length > 1) {
    return (
      <div className="namesakes" role="group" aria-label={`Choose the ${name.toLowerCase()}`}>
        <p>
          “{text}” fits several. Which {name.toLowerCase()} do you mean?
        </p>
        {meant.map((namesake) => (
          <button key={namesake.id} onClick={() => onChoose(namesake.id)}>
            {namesake.name} <small className="notes">{distinguishingText(namesake)}</small>
          </button>
        ))}
      </div>
    );
  }
  const containing = data.containing.nodes.flatMap(({ entity }) => entity ?? []);
  const similar = [...meant, ...data.beginning.nodes, ...containing, ...data.like.nodes]
    .filter(({ id, type }) => types.includes(type) && (meant.length > 1 || id !== meant[0]?.id))
    .map((entity) => entity.name);
  const others = [...new Set(similar)].slice(0, MAX_SHOWN);
  if (!others.length && (meant.length > 0 || !isRefused)) return null;
  // Quotation marks ask for exactly this name, and not longer ones that start with it.
  const exactly = (other: string): string => (other.toLowerCase() === text.toLowerCase() ? `"${other}"` : other);
  return (
    <p className="similar-names">
      {meant.length === 0 && `No ${name.toLowerCase()} is named “${text}”.${others.length ? ' Try:' : ''}`}
      {meant.length === 1 && `${name} means “${meant[0]!.name}”. Others:`}
      {meant.length > 1 && `“${text}” may mean:`}
      {others.map((other) => (
        <button key={other} onClick={() => onChoose(exactly(other))}>
          {other}
        </button>
      ))}
    </p>
  );
}
