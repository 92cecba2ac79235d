import type { GraphQLResolveInfo } from 'graphql';
import { Args, Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import type { Entity } from '../domain/entity.js';
import { distinctBy } from '../domain/grouped-by.js';
import { EVERY_ITEM, listingOf, windowOf } from '../graph/listing.js';
import type { CountedListing, Relation, RelationDetail, Slice } from '../graph/queries.js';
import { ascending } from '../graph/sort-key.js';
import { DEFAULT_PAGE_SIZE, PageArgs } from '../schema/connection.js';
import { Patent } from '../schema/entity.js';
import { RELATED } from '../schema/relation.js';
import type { Context } from './context.js';
import { Connection } from './paging.js';
import { Prefetch } from './prefetch.js';
import { relationDetailOf } from './selection.js';

/*
 * The USPTO gives an application's publication and its grant different numbers, and examiners cite either. They stay
 * two entities, since each has its own claims and date.
 */

/** For a publication known only by its number, returns its grant. Any other entity is returned unchanged. */
export async function grantIfUnread(context: Context, entity: Entity | null): Promise<Entity | null> {
  if (entity?.type !== 'Patent') return entity;
  const [own, grants] = await Promise.all([
    context.describing(entity.id),
    context.relationsOf(entity.id, 'PUBLISHED_EARLIER_AS', 'in', { first: 1 }, 'ends'),
  ]);
  return own.length === 0 && grants.total === 1 ? grants.items[0]!.item.from : entity;
}

async function citationsOf(
  context: Context,
  patent: string,
  slice: Slice,
  detail: RelationDetail,
): Promise<CountedListing<Relation>> {
  const citing = (id: string, wanted: Slice) => context.relationsOf(id, 'CITES', 'in', wanted, detail);
  const [own, earlier] = await Promise.all([
    citing(patent, slice),
    // One page is enough for any patent's earlier publications.
    context.relationsOf(patent, 'PUBLISHED_EARLIER_AS', 'out', { first: DEFAULT_PAGE_SIZE }, 'ends'),
  ]);
  const others = await Promise.all(earlier.items.map(({ item }) => citing(item.to.id, EVERY_ITEM)));
  if (others.every(({ total }) => total === 0)) return own;

  const all = [...others, await citing(patent, EVERY_ITEM)].flatMap(({ items }) => items);
  const rows = distinctBy(all, ({ item }) => item.from.id)
    .filter(({ item }) => item.from.id !== patent)
    .map(({ item, position }) => ({ rank: 0, key: String(position[1]), item }))
    .sort((a, b) => ascending(a.key, b.key));
  const { key: after } = windowOf(slice);
  const remaining = rows.filter(({ key }) => ascending(key, after) > 0);
  return { ...listingOf(remaining, slice, (item) => item), total: rows.length };
}

@Resolver(() => Patent)
export class CitedByResolver {
  @Prefetch()
  @FieldResolver(() => RELATED.patents, { description: 'The patents that cite it, or its earlier publication.' })
  citedBy(
    @Root() { id }: Entity,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    const find = (slice: Slice) => citationsOf(context, id, slice, relationDetailOf(info));
    return new Connection<Relation>('CITES in', page, { find }, ({ from }) => from);
  }
}
