import {
  type DocumentNode,
  type FieldNode,
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  isInterfaceType,
  isListType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
  valueFromASTUntyped,
} from 'graphql';
import { FactloomError } from '../domain/errors.js';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '../schema/connection.js';

/** Validation takes time with the square of a query's length. GraphiQL's introspection has about 200 tokens. */
export const MAX_TOKENS = 2_000;
export const MAX_BODY_BYTES = 2 ** 20;
/** Four hops through connections, with their edges and evidence. */
const MAX_DEPTH = 16;
/** A query's cost is about the number of values that it could return. This many make a few megabytes. */
const MAX_COST = 250_000;
/** Each root field is a query to the store, however little it returns. So is a field with the extension `searches`. */
const ROOT_COST = 2_500;
/** The assumed length of a list that is not paged, unless its field has a `complexity`. */
const USUAL_LIST_SIZE = 4;

/** `perItem` is the part of a connection's selection that repeats for each item of its page. */
interface Size {
  depth: number;
  cost: number;
  perItem: number;
}

/** Measures an operation that has passed validation. Introspection is free, and has a depth rule of its own there. */
function sizeOf(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  given: Record<string, unknown>,
): Size {
  const variables = { ...given };
  for (const { variable, defaultValue } of operation.variableDefinitions ?? []) {
    if (defaultValue) variables[variable.name.value] ??= valueFromASTUntyped(defaultValue);
  }
  const root = schema.getRootType(operation.operation);
  // Each fragment is measured once, so fragments that spread each other cannot make the measuring itself explode.
  const fragments = new Map<string, Size>();

  function pageSize(node: FieldNode): number {
    const argument = node.arguments?.find(({ name }) => name.value === 'first');
    const first = argument && valueFromASTUntyped(argument.value, variables);
    // A size out of range is refused by the field, with a message that says so.
    return typeof first !== 'number' ? DEFAULT_PAGE_SIZE : first >= 0 && first <= MAX_PAGE_SIZE ? first : 0;
  }

  function ofField(node: FieldNode, field: GraphQLField<unknown, unknown>, parent: GraphQLNamedType): Size {
    const inner = node.selectionSet
      ? ofSelections(node.selectionSet, getNamedType(field.type))
      : { depth: 0, cost: 0, perItem: 0 };
    const depth = inner.depth + 1;
    const cost =
      (parent === root || field.extensions.searches ? ROOT_COST : 1) +
      inner.cost +
      (inner.perItem && inner.perItem * pageSize(node));
    if (!isListType(getNullableType(field.type))) return { depth, cost, perItem: 0 };
    if (parent.name.endsWith('Connection')) return { depth, cost: 0, perItem: cost };
    return { depth, cost: cost * ((field.extensions.complexity as number | undefined) ?? USUAL_LIST_SIZE), perItem: 0 };
  }

  function ofSelection(selection: SelectionNode, parent: GraphQLNamedType): Size {
    if (selection.kind === Kind.FIELD) {
      const field =
        isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[selection.name.value] : undefined;
      return field
        ? ofField(selection, field, parent)
        : { depth: 1, cost: selection.selectionSet ? ROOT_COST : 1, perItem: 0 };
    }
    if (selection.kind === Kind.INLINE_FRAGMENT) {
      return ofSelections(selection.selectionSet, schema.getType(selection.typeCondition?.name.value ?? parent.name)!);
    }
    const name = selection.name.value;
    for (const definition of fragments.has(name) ? [] : document.definitions) {
      if (definition.kind !== Kind.FRAGMENT_DEFINITION || definition.name.value !== name) continue;
      fragments.set(name, ofSelections(definition.selectionSet, schema.getType(definition.typeCondition.name.value)!));
    }
    return fragments.get(name)!;
  }

  function ofSelections({ selections }: SelectionSetNode, parent: GraphQLNamedType): Size {
    const total = { depth: 0, cost: 0, perItem: 0 };
    for (const selection of selections) {
      const { depth, cost, perItem } = ofSelection(selection, parent);
      total.depth = Math.max(total.depth, depth);
      total.cost += cost;
      total.perItem += perItem;
    }
    return total;
  }

  return root ? ofSelections(operation.selectionSet, root) : { depth: 0, cost: 0, perItem: 0 };
}

/** The error for an operation that is too deep or could return too much. */
export function sizeError(...operation: Parameters<typeof sizeOf>): FactloomError | undefined {
  const { depth, cost } = sizeOf(...operation);
  if (depth > MAX_DEPTH) {
    return new FactloomError(
      'QUERY_TOO_DEEP',
      `The query is ${depth} fields deep, and the limit is ${MAX_DEPTH}. Ask in two steps.`,
    );
  }
  if (cost <= MAX_COST) return undefined;
  return new FactloomError(
    'QUERY_TOO_COSTLY',
    `The query costs ${cost}, and the limit is ${MAX_COST}. Ask for smaller pages with "first", or for fewer fields.`,
  );
}
