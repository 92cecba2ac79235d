import { type FieldNode, type GraphQLResolveInfo, Kind, type SelectionSetNode } from 'graphql';
import type { FactField, RelationDetail } from '../graph/queries.js';

/** The fields of a selection, with those of its fragments. `@skip` and `@include` are ignored, so there may be too many. */
function fieldsIn(set: SelectionSetNode | undefined, fragments: GraphQLResolveInfo['fragments']): FieldNode[] {
  const fields: FieldNode[] = [];
  const sets = new Set([set]);
  for (const each of sets) {
    for (const node of each?.selections ?? []) {
      if (node.kind === Kind.FIELD) fields.push(node);
      else sets.add((node.kind === Kind.INLINE_FRAGMENT ? node : fragments[node.name.value])?.selectionSet);
    }
  }
  return fields;
}

/** Whether a field of this name is selected at any depth below a resolver's own. */
export function selectsBelow({ fieldNodes, fragments }: GraphQLResolveInfo, field: string): boolean {
  const nodes = new Set(fieldNodes);
  for (const { selectionSet } of nodes) for (const node of fieldsIn(selectionSet, fragments)) nodes.add(node);
  return [...nodes].some(({ name }) => name.value === field);
}

/**
 * Makes a function that tells a resolver which stored fields a query selects of the items that it returns, alone or in
 * a connection. `needs` gives them for each GraphQL field. Any other field needs everything, and the result is undefined.
 * The fields named in `nested` give more items of the same read.
 */
export function selectionOf<Field>(
  needs: Record<string, readonly Field[]>,
  nested: readonly string[] = [],
): (info: GraphQLResolveInfo) => Field[] | undefined {
  // A resolver is called with the same nodes for each item of a list.
  const known = new WeakMap<readonly FieldNode[], Field[] | undefined>();

  function selected({ fieldNodes, fragments }: GraphQLResolveInfo): Field[] | undefined {
    const fields = new Set<Field>();
    const nodes = new Set(fieldNodes.flatMap(({ selectionSet }) => fieldsIn(selectionSet, fragments)));
    for (const { name, selectionSet } of nodes) {
      if (WRAPPERS.includes(name.value) || nested.includes(name.value))
        for (const node of fieldsIn(selectionSet, fragments)) nodes.add(node);
      else if (Object.hasOwn(needs, name.value)) for (const field of needs[name.value]!) fields.add(field);
      else if (!NEED_NOTHING.includes(name.value)) return undefined;
    }
    return [...fields];
  }

  return (info) => {
    if (!known.has(info.fieldNodes)) known.set(info.fieldNodes, selected(info));
    return known.get(info.fieldNodes);
  };
}

/** What a query needs of the relations behind a list of entities. Only `edges { relation }` shows their evidence. */
export const detailOf = ({ fieldNodes, fragments }: GraphQLResolveInfo): RelationDetail =>
  fieldNodes
    .flatMap(({ selectionSet }) => fieldsIn(selectionSet, fragments))
    .flatMap(({ name, selectionSet }) => (name.value === 'edges' ? fieldsIn(selectionSet, fragments) : []))
    .some(({ name }) => name.value === 'relation')
    ? 'evidence'
    : 'ends';

const WRAPPERS = ['nodes', 'edges', 'node'];
const NEED_NOTHING = ['__typename', 'totalCount', 'pageInfo', 'cursor'];

/** For the GraphQL fields that show the stored field of the same name. */
export const themselves = <Field extends string>(...fields: Field[]): Record<string, Field[]> =>
  Object.fromEntries(fields.map((field) => [field, [field]]));

export const selectedOfFacts = selectionOf<FactField>({
  ...themselves('id', 'label', 'value', 'text', 'date', 'quantity', 'score', 'confidence', 'rank', 'status', 'page'),
  ...themselves('box', 'evidence', 'qualifiers', 'parts', 'packages', 'entity', 'document', 'ambiguous'),
  runnersUp: [],
});
