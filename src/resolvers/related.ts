import type { GraphQLResolveInfo } from 'graphql';
import { Args, type ClassType, Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import type { BuiltInRelation } from '../domain/document-graph.js';
import type { Direction, Relation } from '../graph/queries.js';
import { PageArgs } from '../schema/connection.js';
import { Application, type Entity, IpcClass, Organization, Package, Part, Patent, Person } from '../schema/entity.js';
import { RELATED } from '../schema/relation.js';
import type { Context } from './context.js';
import { ReadsAhead } from './look-ahead.js';
import { Connection } from './paging.js';
import { detailOf } from './selection.js';

/** A field of `owner` that lists the entities at the far end of one kind of relation. */
function related(
  owner: ClassType,
  field: string,
  type: BuiltInRelation,
  direction: Direction,
  list: ClassType,
  description: string,
): ClassType {
  const farEnd = (relation: Relation): Entity => (direction === 'out' ? relation.to : relation.from);

  @Resolver(() => owner)
  class RelatedResolver {
    @ReadsAhead()
    @FieldResolver(() => list, { description })
    [field](
      @Root() { id }: Entity,
      @Args(() => PageArgs) page: PageArgs,
      @Ctx() context: Context,
      @Info() info: GraphQLResolveInfo,
    ) {
      return new Connection(
        `${type} ${direction}`,
        page,
        { find: (slice) => context.relationsOf(id, type, direction, slice, detailOf(info)) },
        farEnd,
      );
    }
  }
  return RelatedResolver;
}

const { entities, organizations, people, patents, applications, parts, packages, classes } = RELATED;

export const RELATED_RESOLVERS = [
  related(Organization, 'inventors', 'INVENTED_FOR', 'in', people, 'The inventors of its patents.'),
  related(Organization, 'represents', 'REPRESENTS', 'out', patents, 'The patents for which it is the agent.'),
  related(Person, 'inventions', 'INVENTED', 'out', patents, 'The patents that they invented.'),
  related(Person, 'patents', 'HOLDS', 'out', patents, 'The patents that they hold.'),
  related(Person, 'organizations', 'INVENTED_FOR', 'out', organizations, 'The holders of their inventions.'),
  related(Person, 'represents', 'REPRESENTS', 'out', patents, 'The patents for which they are the attorney.'),
  related(Patent, 'holders', 'HOLDS', 'in', entities, 'Its applicants and assignees.'),
  related(Patent, 'inventors', 'INVENTED', 'in', people, 'Its inventors.'),
  related(Patent, 'representatives', 'REPRESENTS', 'in', entities, 'Its attorneys and their firms.'),
  related(Patent, 'cites', 'CITES', 'out', patents, 'The patents that it cites.'),
  related(Patent, 'applications', 'PUBLISHED_AS', 'in', applications, 'The application that it publishes.'),
  related(Patent, 'priorities', 'CLAIMS_PRIORITY', 'out', applications, 'The applications whose priority it claims.'),
  related(Patent, 'classifications', 'CLASSIFIED_AS', 'out', classes, 'Its IPC classes.'),
  related(Patent, 'cpcClassifications', 'CPC_CLASSIFIED_AS', 'out', classes, 'Its CPC classes.'),
  related(
    Patent,
    'parents',
    'DERIVES_FROM',
    'out',
    entities,
    'Its parent and provisional applications, and their patents.',
  ),
  related(
    Patent,
    'nationalPhaseOf',
    'NATIONAL_PHASE_OF',
    'out',
    entities,
    'Its international or European application, and the publication of that.',
  ),
  related(
    Patent,
    'earlierPublications',
    'PUBLISHED_EARLIER_AS',
    'out',
    patents,
    'Its application’s publication, where that has a number of its own.',
  ),
  related(
    Patent,
    'grants',
    'PUBLISHED_EARLIER_AS',
    'in',
    patents,
    'The grant that names it as its earlier publication.',
  ),
  related(Patent, 'protects', 'PROTECTED_BY', 'in', parts, 'The parts whose datasheets name it.'),
  related(Application, 'publications', 'PUBLISHED_AS', 'out', patents, 'Its publication and its grant.'),
  related(Application, 'claimedBy', 'CLAIMS_PRIORITY', 'in', patents, 'The patents that claim its priority.'),
  related(
    Application,
    'children',
    'DERIVES_FROM',
    'in',
    patents,
    'The patents that name it as a parent or provisional.',
  ),
  related(Part, 'makers', 'MAKES', 'in', organizations, 'Those who make it.'),
  related(Part, 'packages', 'PACKAGED_AS', 'out', packages, 'The packages that it comes in.'),
  related(Part, 'patents', 'PROTECTED_BY', 'out', patents, 'The patents that its datasheets name.'),
  ...[Patent, Part].flatMap((owner) => [
    related(owner, 'mentionedParts', 'MENTIONS_PART', 'out', parts, 'The parts that the text of its documents names.'),
    related(
      owner,
      'mentionedPatents',
      'MENTIONS_PATENT',
      'out',
      patents,
      'The patents that the text of its documents names.',
    ),
  ]),
  related(
    Part,
    'mentionedBy',
    'MENTIONS_PART',
    'in',
    entities,
    'The patents and parts whose documents name it in their text.',
  ),
  related(
    Patent,
    'mentionedBy',
    'MENTIONS_PATENT',
    'in',
    entities,
    'The patents and parts whose documents name it in their text.',
  ),
  related(Package, 'parts', 'PACKAGED_AS', 'in', parts, 'The parts that come in it.'),
  related(IpcClass, 'patents', 'CLASSIFIED_AS', 'in', patents, 'The patents with exactly this IPC symbol.'),
  related(IpcClass, 'cpcPatents', 'CPC_CLASSIFIED_AS', 'in', patents, 'The patents with exactly this CPC symbol.'),
];
