import {
  type FieldNode,
  getArgumentValues,
  getNamedType,
  GraphQLError,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  isAbstractType,
  isObjectType,
} from 'graphql';
import { collectSubfields } from 'graphql/execution/collectFields.js';
import { Extensions } from 'type-graphql';
import { hasBooleanVariables } from './answer-size.js';
import type { Context } from './context.js';
import { Connection } from './paging.js';

/*
 * A query for one document or entity gives its id. Fields that need only that id can start before the parent has been
 * read, and the store can then answer all of them in one statement.
 */

type Field = GraphQLField<{ id: string }, Context>;

/** Marks a field of an object type that needs only the id of its parent. */
export const Prefetch = () => Extensions({ prefetch: true });

const originalResolvers = new Map<Field, GraphQLFieldResolver<{ id: string }, Context>>();

/** The key includes the id, because a former id resolves to an entity with another one. */
const keyOf = (root: string | number, field: string | number, id: string): string => `${root} ${field} ${id}`;

/** Makes each marked field return its prefetched value, if it has one. */
export function installPrefetch(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values<Field>(type.getFields()).filter(({ extensions }) => extensions.prefetch)) {
      const resolve = field.resolve!;
      originalResolvers.set(field, resolve);
      field.resolve = (parent, args, context, info) => {
        const { key, prev: root } = info.path;
        const early = !root!.prev && context.prefetched.get(keyOf(root!.key, key, parent.id));
        return early || resolve(parent, args, context, info);
      };
    }
  }
}

/** The selected fields to prefetch. None if several entity types have some, as most reads would be wasted. */
function markedFields({ schema, fragments, variableValues, returnType, fieldNodes }: GraphQLResolveInfo) {
  const named = getNamedType(returnType);
  const types = isAbstractType(named) ? schema.getPossibleTypes(named) : [named as GraphQLObjectType];
  const [fields = [], ...others] = types
    .map((type) =>
      [...collectSubfields(schema, fragments, variableValues, type, fieldNodes)]
        .map(([key, nodes]) => ({ key, nodes, field: type.getFields()[nodes[0]!.name.value]! }))
        .filter(({ field }) => originalResolvers.has(field)),
    )
    .filter((marked) => marked.length > 0);
  return others.length === 0 ? fields : [];
}

const known = new WeakMap<readonly FieldNode[], ReturnType<typeof markedFields>>();

/** Caches `markedFields`. A bad directive argument is left for the executor to report. */
function fieldsToStart(info: GraphQLResolveInfo): ReturnType<typeof markedFields> {
  const isRepeatable = !hasBooleanVariables(info);
  try {
    const fields = (isRepeatable && known.get(info.fieldNodes)) || markedFields(info);
    if (isRepeatable) known.set(info.fieldNodes, fields);
    return fields;
  } catch (error) {
    if (error instanceof GraphQLError) return [];
    throw error;
  }
}

/**
 * Starts the marked fields below a root field, and returns `parent`. The parent's read must start first, or one that is
 * stored in between would be found without its fields. A field's error surfaces only if the executor reaches it.
 */
export function prefetchFields<Parent>(parent: Parent, id: string, context: Context, info: GraphQLResolveInfo): Parent {
  const fields = fieldsToStart(info);

  async function start({ field, nodes }: (typeof fields)[number]): Promise<unknown> {
    const args = getArgumentValues(field, nodes[0]!, info.variableValues);
    const value = await originalResolvers.get(field)!({ id }, args, context, { ...info, fieldNodes: nodes });
    if (value instanceof Connection) value.prefetch();
    return value;
  }
  for (const field of fields) {
    const value = start(field);
    value.catch(() => undefined);
    context.prefetched.set(keyOf(info.path.key, field.key, id), value);
  }
  return parent;
}
