import { EVIDENCE, type Evidence, informativeFacts } from '../../components/evidence.tsx';
import { Confidence, DocumentLink, EntityLink } from '../../components/marks.tsx';
import { Listed } from '../../components/states.tsx';
import { type Connection, PAGING, useList } from '../../graphql.ts';
import type { Entity } from '../../types.ts';
import { farEnd, type Kind, RELATION, type Relation, relationName } from './relations.ts';

export interface CountedKind extends Kind {
  relations: { totalCount: number };
  /** A query to use instead of the one for the entity's own relations of this kind. */
  query?: string;
}
type Row = Relation & { evidence?: Evidence[] };

const PAGE = 'first: 8, after: $after';
const VARIABLES = '$id: ID!, $after: String, $withEvidence: Boolean!';
const ROW = `${RELATION} ... @include(if: $withEvidence) { ${EVIDENCE} }`;
const EDGES = `nodes: edges { relation { ${ROW} } } ${PAGING}`;

const OF_KIND = `query (${VARIABLES}, $name: String!, $direction: Direction!) { entity(id: $id) {
  list: relations(name: $name, direction: $direction, ${PAGE}) { nodes { ${ROW} } ${PAGING} } } }`;

/** These also hold the relations of an earlier publication, or of predecessors. */
export const CITED_BY = `query (${VARIABLES}) { entity(id: $id) { ... on Patent { list: citedBy(${PAGE}) { ${EDGES} } } } }`;
export const ALL_PATENTS = `query (${VARIABLES}) { entity(id: $id) { ... on Organization {
  list: patents(includePredecessors: true, ${PAGE}) { ${EDGES} } } } }`;
export const ALL_PARTS = `query (${VARIABLES}) { entity(id: $id) { ... on Organization {
  list: parts(includePredecessors: true, ${PAGE}) { ${EDGES} } } } }`;

type Answer = { entity: { list: Connection<Row | { relation: Row }> } };
const rowsIn = ({ entity: { list } }: Answer): Connection<Row> => ({
  ...list,
  nodes: list.nodes.map((node) => ('relation' in node ? node.relation : node)),
});

/** Links to the fact that states a relation in the most confident document, and not to that document's own number. */
function PageLink({ evidence: [best] }: { evidence: Evidence[] }) {
  const fact = best && informativeFacts(best).find(({ label }) => label !== 'model');
  return fact && <DocumentLink document={{ ...best!.document, name: `p.\u00a0${fact.page}` }} at={{ fact: fact.id }} />;
}

/** The entities at the far end of one kind of relation, patents with their titles. */
function RelationList({ entity, kind }: { entity: Entity; kind: CountedKind }) {
  const { name, direction, relations, query = OF_KIND } = kind;
  // A patent's relations have a document or two. A company's may have thousands.
  const variables = { id: entity.id, name, direction, withEvidence: entity.type === 'Patent' };
  const list = useList<Row, Answer>(query, variables, rowsIn);
  return (
    <section className="relations">
      <h3>
        {relationName(kind)} <span className="count">{relations.totalCount.toLocaleString('en')}</span>
      </h3>
      <Listed list={list} empty="None.">
        {(rows) => (
          <ul>
            {rows.map((row) => {
              const [near, far] = [direction === 'OUT' ? row.from : row.to, farEnd(kind, row)];
              return (
                <li key={far.id}>
                  <span>
                    <EntityLink entity={far} /> {far.title}
                    {near.id !== entity.id && <small className="notes">Through {near.name}</small>}
                  </span>
                  {row.evidence && <PageLink evidence={row.evidence} />}
                  <Confidence value={row.confidence} />
                </li>
              );
            })}
          </ul>
        )}
      </Listed>
    </section>
  );
}

export const RelationLists = ({ entity, kinds }: { entity: Entity; kinds: CountedKind[] }) =>
  kinds
    .filter(({ relations }) => relations.totalCount > 0)
    .map((kind) => <RelationList key={kind.name + kind.direction} entity={entity} kind={kind} />);
