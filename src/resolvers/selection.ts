import { type FieldNode, type GraphQLResolveInfo, Kind, type SelectionSetNode } from 'graphql';
import type { FactField, RelationDetail } from '../graph/queries.js';

/** The fields of a selection and its fragments. It ignores `@skip` and `@include`, so results can be cached. */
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
 * Makes a function that tells a resolver which stored fields to read for the items that it returns, alone or in a
 * connection. `needs` maps GraphQL fields to stored ones. Selecting any other field gives undefined, which means all.
 * The fields in `nested` return further items from the same read.
 */
export function fieldSelector<Field>(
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

/** How much to read of the relations behind a list of entities. Only `edges { relation }` needs their evidence. */
export const relationDetailOf = ({ fieldNodes, fragments }: GraphQLResolveInfo): RelationDetail =>
  fieldNodes
    .flatMap(({ selectionSet }) => fieldsIn(selectionSet, fragments))
    .flatMap(({ name, selectionSet }) => (name.value === 'edges' ? fieldsIn(selectionSet, fragments) : []))
    .some(({ name }) => name.value === 'relation')
    ? 'evidence'
    : 'ends';

const WRAPPERS = ['nodes', 'edges', 'node'];
const NEED_NOTHING = ['__typename', 'totalCount', 'pageInfo', 'cursor'];

/** `needs` entries for GraphQL fields that show the stored field of the same name. */
export const sameNamed = <Field extends string>(...fields: Field[]): Record<string, Field[]> =>
  Object.fromEntries(fields.map((field) => [field, [field]]));

export const selectedFactFields = fieldSelector<FactField>({
  ...sameNamed('id', 'label', 'value', 'text', 'date', 'quantity', 'score', 'confidence', 'rank', 'status', 'page'),
  ...sameNamed('box', 'evidence', 'qualifiers', 'parts', 'packages', 'entity', 'document', 'ambiguous'),
  runnersUp: [],
});
