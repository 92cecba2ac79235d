import 'reflect-metadata';
import { ArgsType, type ClassType, Field, Int, ObjectType } from 'type-graphql';

export const DEFAULT_PAGE_SIZE = 20;
export const MAX_PAGE_SIZE = 500;

@ArgsType()
export class PageArgs {
  @Field(() => Int, { defaultValue: DEFAULT_PAGE_SIZE, description: `How many to return, from 0 to ${MAX_PAGE_SIZE}.` })
  first!: number;

  @Field(() => String, { nullable: true, description: 'The `endCursor` of the previous page.' })
  after?: string | null;
}

@ObjectType({ simpleResolvers: true, description: 'A page’s position in its list.' })
export class PageInfo {
  @Field(() => Boolean, { description: 'Whether more follows.' })
  hasNextPage!: boolean;

  @Field(() => Boolean, { description: 'Whether this page was asked for after a cursor.' })
  hasPreviousPage!: boolean;

  @Field(() => String, { nullable: true, description: 'The cursor of the first item.' })
  startCursor?: string;

  @Field(() => String, {
    nullable: true,
    description: 'The cursor of the last item. Pass it as `after` for the next page.',
  })
  endCursor?: string;
}

/** The Relay connection `<name>Connection`. Where `relation` is given, each edge also says why its node is listed. */
export function connectionOf(name: string, node: () => object, relation?: () => object): ClassType {
  @ObjectType(`${name}Edge`, { simpleResolvers: true, description: 'An item and its place in the list.' })
  class Edge {
    @Field(() => String, { description: 'Pass it as `after` to go on from this item.' })
    cursor!: string;

    @Field(node, { description: 'The item.' })
    node!: unknown;
  }
  const description = 'The relation that leads to the item, with its evidence.';
  if (relation) Field(relation, { description })(Edge.prototype, 'relation');

  // No `simpleResolvers`: these fields are promises, which graphql-jit awaits only if a field has a resolver.
  @ObjectType(`${name}Connection`, { description: 'One page of a list.' })
  class Connection {
    @Field(() => [Edge], { description: 'The items, with their cursors.' })
    edges!: Edge[];

    @Field(() => [node()], { description: 'The items.' })
    nodes!: unknown[];

    @Field(() => PageInfo, { description: 'This page’s position in the list.' })
    pageInfo!: PageInfo;

    @Field(() => Int, { description: 'How many items the whole list has.' })
    totalCount!: number;
  }
  return Connection;
}
