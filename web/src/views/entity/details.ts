import { type Connection, useList } from '../../graphql.ts';
import { ENTITY, type Entity } from '../../types.ts';
import type { CountedKind } from './relation-list.tsx';

type Counted = { totalCount: number };

/** What an entity's page needs before it can ask for the rest. */
export interface Details extends Entity {
  spellings: string[];
  dismissed: boolean;
  documents: Counted;
  relationGroups: CountedKind[];
  /** A company's totals with its predecessors, if those were asked for. */
  allPatents?: Counted;
  allParts?: Counted;
}

export const DETAILS = `query ($id: ID!, $includePredecessors: Boolean!) { entity(id: $id) {
  ${ENTITY} spellings dismissed documents(first: 0, includePredecessors: $includePredecessors) { totalCount }
  relationGroups { name direction relations(first: 0) { totalCount } }
  ... on Organization @include(if: $includePredecessors) {
    allPatents: patents(first: 0, includePredecessors: true) { totalCount }
    allParts: parts(first: 0, includePredecessors: true) { totalCount } } } }`;

/** The connection `entity { list }`, page by page. */
export const useEntityList = <Node>(query: string, variables: Record<string, unknown>) =>
  useList<Node, { entity: { list: Connection<Node> } }>(query, variables, ({ entity }) => entity.list);
