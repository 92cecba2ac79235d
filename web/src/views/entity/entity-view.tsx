import { Link } from 'wouter';
import { useMayWrite } from '../../access.ts';
import { useAddress, useTitle } from '../../address.ts';
import { DOCUMENT_ROW, type DocumentRow, DocumentTable } from '../../components/document-table.tsx';
import { TypeTag } from '../../components/marks.tsx';
import { Listed, Unavailable } from '../../components/states.tsx';
import { PAGING, useGraphql } from '../../graphql.ts';
import { counted } from '../../wording.ts';
import { Neighbourhood } from '../connections/neighbourhood.tsx';
import { PartDetails } from '../part/part-details.tsx';
import { isShownWithPatent, PatentDetails } from '../patent/patent-details.tsx';
import { Changes } from './changes/changes.tsx';
import { Decisions } from './decisions.tsx';
import { DETAILS, type Details, useEntityList } from './details.ts';
import { Ownership, SUCCESSIONS } from './ownership.tsx';
import { ALL_PARTS, ALL_PATENTS, type CountedKind, RelationLists } from './relation-list.tsx';

const DOCUMENTS = `query ($id: ID!, $includePredecessors: Boolean!, $after: String) { entity(id: $id) {
  list: documents(includePredecessors: $includePredecessors, after: $after) { nodes { ${DOCUMENT_ROW} } ${PAGING} } } }`;

function Documents(variables: { id: string; includePredecessors: boolean }) {
  return (
    <Listed list={useEntityList<DocumentRow>(DOCUMENTS, variables)} empty="No document names it.">
      {(documents) => <DocumentTable documents={documents} />}
    </Listed>
  );
}

/** The relations that no other part of the page lists. */
function kindsListed({ type, relationGroups, allPatents, allParts }: Details): CountedKind[] {
  if (type === 'Patent') return relationGroups.filter((kind) => !isShownWithPatent(kind));
  const kinds = relationGroups.filter(({ name }) => !Object.values(SUCCESSIONS).includes(name));
  if (!allPatents || !allParts) return kinds;
  return [
    { name: 'HOLDS', direction: 'OUT', relations: allPatents, query: ALL_PATENTS },
    { name: 'MAKES', direction: 'OUT', relations: allParts, query: ALL_PARTS },
    ...kinds.filter(({ name }) => name !== 'HOLDS' && name !== 'MAKES'),
  ];
}

export function EntityView({ id }: { id: string }) {
  const [address] = useAddress();
  const includePredecessors = address.has('predecessors');
  const answer = useGraphql<{ entity: Details | null }>(DETAILS, { id, includePredecessors }, { keepPrevious: true });
  const entity = answer.data?.entity;
  const mayWrite = useMayWrite();
  useTitle(entity?.name);
  if (!entity) return <Unavailable title="Entity" answer={answer} />;
  const kinds = kindsListed(entity);
  const spellings = entity.spellings.filter((spelling) => spelling !== entity.name);
  const holding = new URLSearchParams({ applicant: entity.id, ...(includePredecessors && { predecessors: 'yes' }) });
  const holds = kinds.some(({ name, relations }) => name === 'HOLDS' && relations.totalCount > 0);
  return (
    <main className="page entity">
      <div className="heading">
        <h1>{entity.name}</h1>
        <TypeTag type={entity.type} />
        <span className="count">in {counted(entity.documents.totalCount, 'document')}</span>
        {holds && <Link href={`/patents?${holding}`}>Table and charts of patents</Link>}
        {!entity.dismissed && <Link href={`/connections?from=${entity.id}`}>Find a connection</Link>}
      </div>
      {spellings.length > 0 && (
        <ul className="spellings" aria-label="Other spellings">
          {spellings.map((spelling) => (
            <li key={spelling} className="tag">
              {spelling}
            </li>
          ))}
        </ul>
      )}
      {entity.dismissed && (
        <p className="dismissed">
          This is one of the <Link href="/dismissed">dismissed names</Link>, so lists, searches and relations leave it
          out.
        </p>
      )}
      {mayWrite && !entity.dismissed && <Changes entity={entity} />}
      {entity.type === 'Organization' && <Ownership id={entity.id} />}
      {entity.type === 'Part' && !entity.dismissed && <PartDetails id={entity.id} />}
      {entity.type === 'Patent' && !entity.dismissed && <PatentDetails entity={entity} />}
      {kinds.length > 0 && (
        <>
          <h2>{entity.type === 'Patent' ? 'Other relations' : 'Relations'}</h2>
          <div className="relation-lists">
            <RelationLists entity={entity} kinds={kinds} />
          </div>
        </>
      )}
      {entity.relationGroups.length > 0 && <Neighbourhood entity={entity} />}
      <Decisions id={entity.id} />
      <h2>Documents</h2>
      <Documents id={entity.id} includePredecessors={includePredecessors} />
    </main>
  );
}
