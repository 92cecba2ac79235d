import { EntityLink, TypeTag } from '../../components/marks.tsx';
import { Problem } from '../../components/states.tsx';
import { PAGING, useGraphql, useList } from '../../graphql.ts';
import { ENTITY, type Entity } from '../../types.ts';

interface NameHit {
  approximate: boolean;
  snippet: { text: string };
  entity: Entity | null;
}

const NAMES = `query ($text: String!, $after: String) { list: search(text: $text, kinds: [NAME], first: 8, after: $after) {
  nodes { approximate snippet { text } entity { ${ENTITY} } } ${PAGING} } }`;
const BEGINNING = `query ($text: String!) { entities(namePrefix: $text, first: 8) { nodes { ${ENTITY} } } }`;

/** The entities whose names have the words, begin with them, or are a letter off. */
export function Names({ text }: { text: string }) {
  const list = useList<NameHit>(NAMES, { text });
  const hits = list.data?.flatMap(({ entity, snippet }) => (entity ? { ...entity, spelling: snippet.text } : [])) ?? [];
  // Search cuts a name where letters meet digits, but whoever types 1N41 also wants to hear of 1N4148W.
  const longer = useGraphql<{ entities: { nodes: Entity[] } }>(BEGINNING, { text })
    .data?.entities.nodes.filter(({ id }) => !hits.some((hit) => hit.id === id))
    .map((entity) => ({ ...entity, spelling: entity.name }));
  const names = [...hits, ...(longer ?? [])];
  if (!names.length) return <Problem error={list.error} />;
  return (
    <section className="names">
      <h2>{list.data?.[0]?.approximate ? 'Did you mean' : 'Names'}</h2>
      <ul>
        {names.map((entity, i) => (
          <li key={i}>
            <EntityLink entity={entity} /> <TypeTag type={entity.type} />
            {entity.spelling !== entity.name && <small className="notes">as “{entity.spelling}”</small>}
          </li>
        ))}
        {list.hasNextPage && (
          <li>
            <button disabled={list.isFetching} onClick={() => void list.fetchNextPage()}>
              More names
            </button>
          </li>
        )}
      </ul>
    </section>
  );
}
