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

/** Gives the bytes of JSON that a value becomes, apart from its fields that have resolvers. It may stop past `most`. */
type Measure = (value: unknown, most: number) => number;
export type Measures = WeakMap<readonly FieldNode[], Measure>;
type Scope = Pick<GraphQLResolveInfo, 'schema' | 'fragments' | 'variableValues'>;

/** A number, a date, a type's name or null. */
const SMALL_VALUE_BYTES = 8;
/** The quotes, the colon and the comma round a key. */
const PUNCTUATION_BYTES = 4;

const ofLeaf: Measure = (value) => (typeof value === 'string' ? Buffer.byteLength(value) + 2 : SMALL_VALUE_BYTES);

function ofObject(type: GraphQLObjectType, nodes: readonly FieldNode[], scope: Scope): Measure {
  let keyBytes = 2;
  const plain: [name: string, measure: Measure][] = [];
  for (const [key, selected] of collectSubfields(scope.schema, scope.fragments, scope.variableValues, type, nodes)) {
    const field = type.getFields()[selected[0]!.name.value];
    keyBytes += key.length + PUNCTUATION_BYTES + (field ? 0 : SMALL_VALUE_BYTES);
    if (field && !field.resolve) plain.push([field.name, measureOf(field.type, selected, scope)]);
  }
  return (value, most) => {
    let bytes = keyBytes;
    for (const [name, measure] of plain) bytes += measure((value as Record<string, unknown>)[name], most - bytes);
    return bytes;
  };
}

function ofPresent(type: GraphQLOutputType, nodes: readonly FieldNode[], scope: Scope): Measure {
  if (isObjectType(type)) return ofObject(type, nodes, scope);
  if (isListType(type)) {
    const ofItem = measureOf(type.ofType, nodes, scope);
    return (items, most) => {
      let bytes = 2;
      for (const item of items as Iterable<unknown>) if ((bytes += ofItem(item, most - bytes) + 1) > most) break;
      return bytes;
    };
  }
  if (!isAbstractType(type)) return ofLeaf;
  // A compiled query already needs each `resolveType` to answer at once, from the value alone.
  const typeOf = type.resolveType as (value: unknown) => string;
  const byType: Record<string, Measure> = {};
  return (value, most) => {
    const name = typeOf(value);
    return (byType[name] ??= ofObject(scope.schema.getType(name) as GraphQLObjectType, nodes, scope))(value, most);
  };
}

function measureOf(type: GraphQLOutputType, nodes: readonly FieldNode[], scope: Scope): Measure {
  const measure = ofPresent(getNullableType(type), nodes, scope);
  return (value, most) => (value === null || value === undefined ? SMALL_VALUE_BYTES : measure(value, most));
}

const sharedMeasures: Measures = new WeakMap();

/** Whether a variable may decide a @skip or an @include. If none does, each run of a query selects the same. */
export const hasSwitches = ({ variableValues }: GraphQLResolveInfo): boolean =>
  Object.values(variableValues).some((value) => typeof value === 'boolean');

export const measuresFor = (info: GraphQLResolveInfo): Measures => (hasSwitches(info) ? new WeakMap() : sharedMeasures);

/** About how many bytes a resolver's value adds to the answer before any other resolver is called. */
export function answerBytes(value: unknown, info: GraphQLResolveInfo, measures: Measures, most: number): number {
  let measure = measures.get(info.fieldNodes);
  if (!measure) {
    const { schema, fragments, variableValues } = info;
    // A measure outlives its request, and must not keep a client's long texts or its upload.
    const switches = Object.entries(variableValues).filter(([, each]) => typeof each === 'boolean');
    measure = measureOf(info.returnType, info.fieldNodes, {
      schema,
      fragments,
      variableValues: Object.fromEntries(switches),
    });
    measures.set(info.fieldNodes, measure);
  }
  return measure(value, most);
}
