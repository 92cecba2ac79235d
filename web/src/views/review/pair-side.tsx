import { aboutOf } from '../../components/document-table.tsx';
import { useClasses } from '../../components/classes.ts';
import { DocumentLink, EntityLink, TypeTag } from '../../components/marks.tsx';
import { Problem } from '../../components/states.tsx';
import { type Connection, useGraphql } from '../../graphql.ts';
import type { DocumentHead, Entity, Value } from '../../types.ts';
import { counted, labelName } from '../../wording.ts';

interface MentioningDocument extends DocumentHead {
  class: string | null;
  facts: (Value & { id: string; text: string; entity: { id: string } | null })[];
}

const MENTIONS = `query ($id: ID!) { entity(id: $id) { id spellings documents(first: 4) { totalCount
  nodes { id name class facts { id label value text entity { id } } } } } }`;

/** One side of a suggested merge: in which role its documents name it, in which words, and what they are about. */
export function PairSide({ entity }: { entity: Entity }) {
  type Answer = { entity: { id: string; spellings: string[]; documents: Connection<MentioningDocument> } | null };
  const { data, error } = useGraphql<Answer>(MENTIONS, { id: entity.id });
  const classes = useClasses();
  const found = data?.entity;
  return (
    <div>
      <p className="value">
        <EntityLink entity={entity} /> <TypeTag type={entity.type} />
      </p>
      <Problem error={error} />
      {found && (
        <>
          <small className="notes">{found.spellings.filter((spelling) => spelling !== entity.name).join(' · ')}</small>
          <h3>{counted(found.documents.totalCount, 'document')}</h3>
          <ul>
            {found.documents.nodes.map((document) => {
              const own = document.facts.filter((fact) => fact.entity?.id === found.id);
              return (
                <li key={document.id}>
                  {own.map(({ id, label, text }) => (
                    <p key={id}>
                      <strong>{labelName(label)}</strong>, printed as “{text}”
                    </p>
                  ))}
                  <p>{aboutOf(document, classes)}</p>
                  <DocumentLink document={document} at={own[0] && { fact: own[0].id }} />
                </li>
              );
            })}
          </ul>
        </>
      )}
    </div>
  );
}
