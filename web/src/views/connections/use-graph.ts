import { keepPreviousData, type QueryClient, useQuery, useQueryClient } from '@tanstack/react-query';
import { useAddress } from '../../address.ts';
import { ask } from '../../graphql.ts';
import type { Entity } from '../../types.ts';
import { farEnd, type RelationGroup, RELATIONS } from '../entity/relations.ts';
import { GraphLayout, type GraphNode, type Widths } from './graph-layout.ts';

/** An entity may have thousands of relations, so only a few of each kind are fetched at a time. */
const GROUPS = `query ($id: ID!) { entity(id: $id) { relationGroups { name direction relations(first: 5) { ${RELATIONS} } } } }`;
const FURTHER = `query ($id: ID!, $name: String!, $direction: Direction!, $after: String) { entity(id: $id) {
  relations(name: $name, direction: $direction, first: 10, after: $after) { ${RELATIONS} } } }`;

/** Marks a node that was closed again. It keeps its space, so that those opened after it stay where they are. */
const CLOSED = '-';

async function groupsOf(client: QueryClient, { entity: { id }, further }: GraphNode): Promise<RelationGroup[]> {
  // Each click lays out the whole graph again and must get the same answers, so they are cached until a decision.
  const cached = async <Data>(query: string, variables: Record<string, unknown>) => {
    const queryFn = () => ask<{ entity: Data | null }>(query, variables);
    return (await client.fetchQuery({ queryKey: [query, variables], queryFn, staleTime: Infinity })).entity;
  };
  if (!further) return (await cached<{ relationGroups: RelationGroup[] }>(GROUPS, { id }))?.relationGroups ?? [];
  const { name, direction, after } = further;
  const found = await cached<Pick<RelationGroup, 'relations'>>(FURTHER, { id, name, direction, after });
  return found ? [{ name, direction, ...found }] : [];
}

async function layOut(client: QueryClient, root: Entity, keys: string[], widths: Widths): Promise<GraphLayout> {
  const layout = new GraphLayout(root, widths);
  const opened: GraphNode[] = [];
  for (const [step, key] of ['', ...keys].entries()) {
    const node = step === 0 ? layout.root : layout.nodes.get(key);
    // An old address may name a node that has gone.
    if (!node || node.block) continue;
    opened[step] = node;
    const [from, name] = key.split('.');
    const leadsOnlyBack = (group: RelationGroup): boolean =>
      group.name === name &&
      group.relations.totalCount === 1 &&
      farEnd(group, group.relations.nodes[0]!).id === opened[Number(from)]?.entity.id &&
      !key.includes(`.${group.direction}.`);
    layout.open(
      node,
      step,
      (await groupsOf(client, node)).filter((group) => !leadsOnlyBack(group)),
    );
  }
  return layout;
}

/** The graph around an entity. The address lists the nodes that were opened, in that order. */
export function useGraph({ id, type, name }: Entity, widths: Widths) {
  const client = useQueryClient();
  const [address, change] = useAddress();
  const steps = address.get('open')?.split(' ') ?? [];
  const keys = steps.map((step) => (step.startsWith(CLOSED) ? step.slice(1) : step));
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['graph', id, name, keys, widths],
    queryFn: () => layOut(client, { id, type, name }, keys, widths),
    placeholderData: keepPreviousData,
  });
  const isOpen = ({ key }: GraphNode): boolean => key === '' || steps.includes(key);
  function toggle({ key }: GraphNode) {
    const changed = keys.includes(key)
      ? steps.with(keys.indexOf(key), steps.includes(key) ? CLOSED + key : key)
      : [...steps, key];
    while (changed.at(-1)?.startsWith(CLOSED)) changed.pop();
    change({ open: changed.join(' ') });
  }
  return { layout: data, error, isLoading: isPlaceholderData, isOpen, toggle };
}
