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
import { hasSwitches } from './answer-size.js';
import type { Context } from './context.js';
import { Connection } from './paging.js';

/*
 * A query for one document or entity names its id. The fields that need nothing else can start beside the read of the
 * thing itself, and a store can then answer all of them in one statement.
 */

type Field = GraphQLField<{ id: string }, Context>;

/** Marks a field of an object type that needs only the id of its parent. */
export const ReadsAhead = () => Extensions({ readsAhead: true });

const ownResolvers = new Map<Field, GraphQLFieldResolver<{ id: string }, Context>>();

/** An entity may turn out to have another id than the one that it was asked by. */
const keyOf = (root: string | number, field: string | number, id: string): string => `${root} ${field} ${id}`;

/** Has each marked field take the value that was read ahead for it, if there is one. */
export function useReadsAhead(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values<Field>(type.getFields()).filter(({ extensions }) => extensions.readsAhead)) {
      const resolve = field.resolve!;
      ownResolvers.set(field, resolve);
      field.resolve = (parent, args, context, info) => {
        const { key, prev: root } = info.path;
        const early = !root!.prev && context.readsAhead.get(keyOf(root!.key, key, parent.id));
        return early || resolve(parent, args, context, info);
      };
    }
  }
}

/** None, if the query has them for several types of entity: it does not know the type, and most reads would be wasted. */
function markedFields({ schema, fragments, variableValues, returnType, fieldNodes }: GraphQLResolveInfo) {
  const named = getNamedType(returnType);
  const types = isAbstractType(named) ? schema.getPossibleTypes(named) : [named as GraphQLObjectType];
  const [fields = [], ...others] = types
    .map((type) =>
      [...collectSubfields(schema, fragments, variableValues, type, fieldNodes)]
        .map(([key, nodes]) => ({ key, nodes, field: type.getFields()[nodes[0]!.name.value]! }))
        .filter(({ field }) => ownResolvers.has(field)),
    )
    .filter((marked) => marked.length > 0);
  return others.length === 0 ? fields : [];
}

const known = new WeakMap<readonly FieldNode[], ReturnType<typeof markedFields>>();

/** None where a directive has a bad argument. That is for the executor to report, and the parent's read must be awaited. */
function fieldsToStart(info: GraphQLResolveInfo): ReturnType<typeof markedFields> {
  const isRepeatable = !hasSwitches(info);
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
 * For a root field, which must have asked for its `parent` first: one that is stored meanwhile would otherwise be found
 * without its fields. An error is left in a field's value, where the executor finds it if it comes to that field.
 */
export function withReadsAhead<Parent>(parent: Parent, id: string, context: Context, info: GraphQLResolveInfo): Parent {
  const fields = fieldsToStart(info);

  async function start({ field, nodes }: (typeof fields)[number]): Promise<unknown> {
    const args = getArgumentValues(field, nodes[0]!, info.variableValues);
    const value = await ownResolvers.get(field)!({ id }, args, context, { ...info, fieldNodes: nodes });
    if (value instanceof Connection) value.readAhead();
    return value;
  }
  for (const field of fields) {
    const value = start(field);
    value.catch(() => undefined);
    context.readsAhead.set(keyOf(info.path.key, field.key, id), value);
  }
  return parent;
}
