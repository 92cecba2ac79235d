import { Fragment, type ReactNode } from 'react';
import { DocumentLink, EntityLink } from '../../components/marks.tsx';
import { Pending } from '../../components/states.tsx';
import { useGraphql } from '../../graphql.ts';
import type { DocumentHead, Entity } from '../../types.ts';
import { RelatedDocuments } from '../document/related-documents.tsx';
import type { Details } from '../entity/details.ts';
import { CITED_BY, type CountedKind, RelationLists } from '../entity/relation-list.tsx';
import type { Kind } from '../entity/relations.ts';
import { Claims } from './claims.tsx';
import { Family } from './family.tsx';

type Text = string | null;
interface Patent extends Record<'title' | 'abstract' | 'number' | 'filingDate' | 'publicationDate', Text> {
  publications: DocumentHead[];
  holders: { nodes: Entity[] };
  inventors: { nodes: Entity[] };
  citedBy: { totalCount: number };
}

const PATENT = `query ($id: ID!) { entity(id: $id) { ... on Patent {
  title abstract number filingDate publicationDate publications { id name } citedBy(first: 0) { totalCount }
  holders(first: 100) { nodes { id name } } inventors(first: 100) { nodes { id name } } } } }`;

const CITATIONS = ['CITES', 'MENTIONS_PATENT'];
const PARTS = ['PROTECTED_BY', 'MENTIONS_PART'];

export const isShownWithPatent = ({ name }: Kind): boolean =>
  ['HOLDS', 'INVENTED', ...CITATIONS, ...PARTS].includes(name);

function FrontPage({ patent }: { patent: Patent }) {
  const links = ({ nodes }: Patent['holders']) => nodes.map((entity) => <EntityLink entity={entity} />);
  const fields: Record<string, ReactNode[]> = {
    Applicants: links(patent.holders),
    Inventors: links(patent.inventors),
    Filed: [patent.filingDate],
    Published: [[patent.publicationDate, patent.number].filter(Boolean).join(' as ')],
    'Read from': patent.publications.map((document) => <DocumentLink document={document} />),
  };
  return (
    <>
      {patent.title && <p className="title">{patent.title}</p>}
      <dl>
        {Object.entries(fields)
          .filter(([, values]) => values.some(Boolean))
          .map(([name, values]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                {values.map((value, i) => (
                  <Fragment key={i}>
                    {i > 0 && '; '}
                    {value}
                  </Fragment>
                ))}
              </dd>
            </div>
          ))}
      </dl>
      {patent.abstract && <p>{patent.abstract}</p>}
    </>
  );
}

export function PatentDetails({ entity }: { entity: Details }) {
  const { data, error } = useGraphql<{ entity: Patent | null }>(PATENT, { id: entity.id });
  const patent = data?.entity;
  if (!patent) return <Pending error={error} />;
  const [publication] = patent.publications;
  const own = (...names: string[]) => entity.relationGroups.filter(({ name }) => names.includes(name));
  const citations: CountedKind[] = [
    ...own('CITES').filter(({ direction }) => direction === 'OUT'),
    { name: 'CITES', direction: 'IN', relations: patent.citedBy, query: CITED_BY },
    ...own('MENTIONS_PATENT'),
  ];
  return (
    <div className="patent">
      <div>
        <FrontPage patent={patent} />
        {publication ? (
          <Claims id={entity.id} />
        ) : (
          <p>Only other documents name this patent. Add its file to see its title and claims.</p>
        )}
      </div>
      <div>
        <Family id={entity.id} />
        <h2>Citations</h2>
        <RelationLists entity={entity} kinds={citations} />
        {citations.every(({ relations }) => relations.totalCount === 0) && <p className="count">None were found.</p>}
        <h2>Related parts</h2>
        <RelationLists entity={entity} kinds={own(...PARTS)} />
        {own(...PARTS).length === 0 && <p className="count">No part was found to name it, or to be named by it.</p>}
        {publication && <RelatedDocuments id={publication.id} among="datasheet" />}
      </div>
    </div>
  );
}
