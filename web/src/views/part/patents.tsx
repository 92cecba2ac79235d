import { EntityLink } from '../../components/marks.tsx';
import { Listed } from '../../components/states.tsx';
import { PAGING } from '../../graphql.ts';
import { ENTITY } from '../../types.ts';
import { Nearest } from '../document/related-documents.tsx';
import { useEntityList } from '../entity/details.ts';
import { TITLED_ENTITY, type TitledEntity } from '../entity/relations.ts';

const NAMED = `query ($part: ID!, $after: String) { entity(id: $part) { ... on Part {
  list: patents(first: 10, after: $after) { nodes { ${ENTITY} title } ${PAGING} } } } }`;
const NAMING = `query ($part: ID!, $after: String) { entity(id: $part) { ... on Part {
  list: mentionedBy(first: 10, after: $after) { nodes { ${TITLED_ENTITY} } ${PAGING} } } } }`;

function Entities({ title, query, part }: { title: string; query: string; part: string }) {
  return (
    <>
      <h2>{title}</h2>
      <Listed list={useEntityList<TitledEntity>(query, { part })} empty="None.">
        {(entities) => (
          <ul>
            {entities.map((entity) => (
              <li key={entity.id}>
                <EntityLink entity={entity} />{' '}
                {entity.title ?? (entity.type === 'Part' && <span className="count">a datasheet</span>)}
              </li>
            ))}
          </ul>
        )}
      </Listed>
    </>
  );
}

export const Patents = ({ part, document }: { part: string; document: string }) => (
  <div className="hits part-patents">
    <section>
      <Entities title="Patents that its datasheets name" query={NAMED} part={part} />
      <Entities title="Documents that name it" query={NAMING} part={part} />
    </section>
    <section className="documents">
      <h2>Patents on its subject</h2>
      <Nearest id={document} among="patent" />
    </section>
  </div>
);
