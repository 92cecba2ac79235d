import {
  type FieldNode,
  getNullableType,
  type GraphQLObjectType,
  type GraphQLOutputType,
  type GraphQLResolveInfo,
  isAbstractType,
  isListType,
  isObjectType,
} from 'graphql';
import { collectSubfields } from 'graphql/execution/collectFields.js';

/** Estimates a value's bytes as JSON, without its fields that have resolvers. It may stop once past `max`. */
type Estimator = (value: unknown, max: number) => number;
export type Estimators = WeakMap<readonly FieldNode[], Estimator>;
type Scope = Pick<GraphQLResolveInfo, 'schema' | 'fragments' | 'variableValues'>;

/** A number, a date, a type's name or null. */
const SMALL_VALUE_BYTES = 8;
/** The quotes, colon and comma around a key. */
const PUNCTUATION_BYTES = 4;

const ofLeaf: Estimator = (value) => (typeof value === 'string' ? Buffer.byteLength(value) + 2 : SMALL_VALUE_BYTES);

function ofObject(type: GraphQLObjectType, nodes: readonly FieldNode[], scope: Scope): Estimator {
  let keyBytes = 2;
  const plain: [name: string, estimate: Estimator][] = [];
  for (const [key, selected] of collectSubfields(scope.schema, scope.fragments, scope.variableValues, type, nodes)) {
    const field = type.getFields()[selected[0]!.name.value];
    keyBytes += key.length + PUNCTUATION_BYTES + (field ? 0 : SMALL_VALUE_BYTES);
    if (field && !field.resolve) plain.push([field.name, estimatorOf(field.type, selected, scope)]);
  }
  return (value, max) => {
    let bytes = keyBytes;
    for (const [name, estimate] of plain) bytes += estimate((value as Record<string, unknown>)[name], max - bytes);
    return bytes;
  };
}

function ofPresent(type: GraphQLOutputType, nodes: readonly FieldNode[], scope: Scope): Estimator {
  if (isObjectType(type)) return ofObject(type, nodes, scope);
  if (isListType(type)) {
    const ofItem = estimatorOf(type.ofType, nodes, scope);
    return (items, max) => {
      let bytes = 2;
      for (const item of items as Iterable<unknown>) if ((bytes += ofItem(item, max - bytes) + 1) > max) break;
      return bytes;
    };
  }
  if (!isAbstractType(type)) return ofLeaf;
  // Safe, because graphql-jit also needs `resolveType` to be synchronous and to use only the value.
  const typeOf = type.resolveType as (value: unknown) => string;
  const byType: Record<string, Estimator> = {};
  return (value, max) => {
    const name = typeOf(value);
    return (byType[name] ??= ofObject(scope.schema.getType(name) as GraphQLObjectType, nodes, scope))(value, max);
  };
}

function estimatorOf(type: GraphQLOutputType, nodes: readonly FieldNode[], scope: Scope): Estimator {
  const estimate = ofPresent(getNullableType(type), nodes, scope);
  return (value, max) => (value === null || value === undefined ? SMALL_VALUE_BYTES : estimate(value, max));
}

const sharedEstimators: Estimators = new WeakMap();

/** A boolean may drive @skip or @include. Without any, every run of a query selects the same fields. */
export const hasBooleanVariables = ({ variableValues }: GraphQLResolveInfo): boolean =>
  Object.values(variableValues).some((value) => typeof value === 'boolean');

export const estimatorsFor = (info: GraphQLResolveInfo): Estimators =>
  hasBooleanVariables(info) ? new WeakMap() : sharedEstimators;

/** Estimates the bytes that a resolver's value adds to the answer, not counting the resolvers below it. */
export function answerBytes(value: unknown, info: GraphQLResolveInfo, cache: Estimators, max: number): number {
  if (!cache.has(info.fieldNodes)) {
    const { schema, fragments, returnType, fieldNodes } = info;
    // The estimator is cached beyond this request, so it must not hold on to long strings or an upload.
    const booleans = Object.entries(info.variableValues).filter(([, each]) => typeof each === 'boolean');
    const variableValues = Object.fromEntries(booleans);
    cache.set(fieldNodes, estimatorOf(returnType, fieldNodes, { schema, fragments, variableValues }));
  }
  return cache.get(info.fieldNodes)!(value, max);
}
