import {
  type DocumentNode,
  type GraphQLSchema,
  isAbstractType,
  Kind,
  type SelectionSetNode,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql';

/** A field takes up to a third of a millisecond to compile. */
const MAX_FIELDS = 1_000;
/** An alias is repeated in the code of every field below it. */
export const MAX_COMPILED_CHARACTERS = 5_000;

/**
 * Whether graphql-jit can compile a valid document without blocking the event loop for long. It takes time for each
 * field, wherever a fragment puts it, and again for each type of an interface above it.
 */
export function isQuickToCompile(schema: GraphQLSchema, document: DocumentNode): boolean {
  if (document.loc!.source.body.length > MAX_COMPILED_CHARACTERS) return false;
  const types = new TypeInfo(schema);
  const copies = new Map<object, number>();
  const fragments = new Map<string, SelectionSetNode>();
  visit(
    document,
    visitWithTypeInfo(types, {
      FragmentDefinition: ({ name, selectionSet }) => void fragments.set(name.value, selectionSet),
      Field(field) {
        const parent = types.getParentType();
        if (isAbstractType(parent)) copies.set(field, schema.getPossibleTypes(parent).length);
      },
    }),
  );

  let fields = 0;
  const fits = (set: SelectionSetNode | undefined, times: number): boolean =>
    (set?.selections ?? []).every((selection) => {
      // graphql-jit shares the code below a second interface, so the copies do not multiply.
      const count = Math.max(times, copies.get(selection) ?? 1);
      const inner =
        selection.kind === Kind.FRAGMENT_SPREAD ? fragments.get(selection.name.value) : selection.selectionSet;
      return (fields += count) <= MAX_FIELDS && fits(inner, count);
    });
  return document.definitions.every((each) => each.kind !== Kind.OPERATION_DEFINITION || fits(each.selectionSet, 1));
}
