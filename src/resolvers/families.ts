import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { hubOf } from '../domain/document-graph.js';
import type { Entity } from '../domain/entity.js';
import type { FamilyLink, FamilyRelation } from '../domain/family.js';
import { EVERY_ITEM } from '../graph/listing.js';
import type { Slice } from '../graph/queries.js';
import { ascending } from '../graph/sort-key.js';
import type { Kinship } from '../link/families.js';
import { Patent } from '../schema/entity.js';
import { FamilyArgs, FamilyConnection, Kinship as KinshipObject } from '../schema/family.js';
import { Relation } from '../schema/relation.js';
import type { Context } from './context.js';
import { Connection, listingIn } from './paging.js';

const WORDING: Record<FamilyRelation, string> = {
  PUBLISHED_AS: 'was filed as',
  CLAIMS_PRIORITY: 'claims the priority of',
  DERIVES_FROM: 'derives from',
  NATIONAL_PHASE_OF: 'is a national or regional phase of',
  PUBLISHED_EARLIER_AS: 'was first published as',
};

interface Member extends Omit<Kinship, 'patent' | 'through'> {
  patent: Entity;
  through?: Entity;
  shared?: Entity;
  reason: string;
}

async function membersOf(context: Context, { id }: Entity, unread: boolean): Promise<Member[]> {
  const families = await context.familiesAround(id);
  const read = families.membersOf(id);
  const kinships = unread ? [...read, ...families.namedBy(read)] : read;
  const ids = [...new Set(kinships.flatMap(({ patent, links }) => [patent, ...links.map(({ named }) => named)]))];
  const found = await Promise.all(ids.map((each) => context.entity(each)));
  const entities = new Map(ids.map((each, i) => [each, found[i] ?? context.failAsDeleted()]));
  const inWords = ({ patent, type, named }: FamilyLink): string =>
    `${entities.get(patent)!.name} ${WORDING[type]} ${entities.get(named)!.name}`;
  return kinships
    .map(({ patent, through = '', links, confidence }) => ({
      patent: entities.get(patent)!,
      through: entities.get(through),
      shared: links[0] && entities.get(links[0].named),
      links,
      confidence,
      reason: links.length > 0 ? `${links.map(inWords).join(', and ')}.` : 'It is the patent that was asked about.',
    }))
    .filter(({ patent }) => patent.type === 'Patent')
    .sort((a, b) => ascending(a.patent.name, b.patent.name) || ascending(a.patent.id, b.patent.id));
}

@Resolver(() => Patent)
export class FamilyResolver {
  @FieldResolver(() => FamilyConnection, {
    description:
      'Itself and the patents that share an application, a priority or a parent with it, directly or through others. By name.',
  })
  family(@Root() patent: Entity, @Args(() => FamilyArgs) args: FamilyArgs, @Ctx() context: Context) {
    const find = async (slice: Slice) => listingIn(await membersOf(context, patent, args.unread), slice);
    return new Connection<Member>('family', args, { find }, (member) => member.patent);
  }
}

@Resolver(() => KinshipObject)
export class KinshipResolver {
  @FieldResolver(() => [Relation], {
    complexity: 2,
    description: 'The one or two relations that join them, with their evidence.',
  })
  async steps(@Root() { links }: Member, @Ctx() context: Context) {
    const steps = links.map(async ({ patent, type, named }) => {
      const { items } = await context.relationsOf(patent, type, hubOf(type) === 'to' ? 'out' : 'in', EVERY_ITEM);
      return items.find(({ item }) => item[hubOf(type)].id === named)?.item ?? context.failAsDeleted();
    });
    return Promise.all(steps);
  }
}
