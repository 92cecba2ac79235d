import type { GraphQLResolveInfo } from 'graphql';
import { Args, type ClassType, Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import type { BuiltInRelation } from '../domain/document-graph.js';
import type { Direction } from '../graph/queries.js';
import { PageArgs } from '../schema/connection.js';
import { Application, type Entity, IpcClass, Organization, Package, Part, Patent, Person } from '../schema/entity.js';
import { RELATED } from '../schema/relation.js';
import type { Context } from './context.js';
import { Prefetch } from './prefetch.js';
import { relationConnection } from './relation-connection.js';
import { relationDetailOf } from './selection.js';

/** A field that lists the entities at the far end of one type of relation. */
type RelatedField = [name: string, type: BuiltInRelation, direction: Direction, list: ClassType, description: string];

const resolversFor = (owner: ClassType, fields: RelatedField[]): ClassType[] =>
  fields.map(([name, type, direction, list, description]) => {
    @Resolver(() => owner)
    class RelatedResolver {
      @Prefetch()
      @FieldResolver(() => list, { description })
      [name](
        @Root() { id }: Entity,
        @Args(() => PageArgs) page: PageArgs,
        @Ctx() context: Context,
        @Info() info: GraphQLResolveInfo,
      ) {
        return relationConnection(context, id, type, direction, page, { detail: relationDetailOf(info) });
      }
    }
    return RelatedResolver;
  });

const { entities, organizations, people, patents, applications, parts, packages, classes } = RELATED;

const MENTIONS: RelatedField[] = [
  ['mentionedParts', 'MENTIONS_PART', 'out', parts, 'The parts that its documents mention in their text.'],
  ['mentionedPatents', 'MENTIONS_PATENT', 'out', patents, 'The patents that its documents mention in their text.'],
];

export const RELATED_RESOLVERS = [
  resolversFor(Organization, [
    ['inventors', 'INVENTED_FOR', 'in', people, 'The inventors of its patents.'],
    ['represents', 'REPRESENTS', 'out', patents, 'The patents for which it is the agent.'],
  ]),
  resolversFor(Person, [
    ['inventions', 'INVENTED', 'out', patents, 'The patents that they invented.'],
    ['patents', 'HOLDS', 'out', patents, 'The patents that they hold.'],
    ['organizations', 'INVENTED_FOR', 'out', organizations, 'The holders of their inventions.'],
    ['represents', 'REPRESENTS', 'out', patents, 'The patents for which they are the attorney.'],
  ]),
  resolversFor(Patent, [
    ['holders', 'HOLDS', 'in', entities, 'Its applicants and assignees.'],
    ['inventors', 'INVENTED', 'in', people, 'Its inventors.'],
    ['representatives', 'REPRESENTS', 'in', entities, 'Its attorneys and their firms.'],
    ['cites', 'CITES', 'out', patents, 'The patents that it cites.'],
    ['applications', 'PUBLISHED_AS', 'in', applications, 'The application that it publishes.'],
    ['priorities', 'CLAIMS_PRIORITY', 'out', applications, 'The applications whose priority it claims.'],
    ['classifications', 'CLASSIFIED_AS', 'out', classes, 'Its IPC classes.'],
    ['cpcClassifications', 'CPC_CLASSIFIED_AS', 'out', classes, 'Its CPC classes.'],
    ['parents', 'DERIVES_FROM', 'out', entities, 'Its parent and provisional applications, and their patents.'],
    ['nationalPhaseOf', 'NATIONAL_PHASE_OF', 'out', entities, 'Its PCT or EP application, and that one’s publication.'],
    ['earlierPublications', 'PUBLISHED_EARLIER_AS', 'out', patents, 'Its application’s separate publication.'],
    ['grants', 'PUBLISHED_EARLIER_AS', 'in', patents, 'The grant that names it as its earlier publication.'],
    ['protects', 'PROTECTED_BY', 'in', parts, 'The parts whose datasheets name it.'],
    ...MENTIONS,
    ['mentionedBy', 'MENTIONS_PATENT', 'in', entities, 'The patents and parts whose documents mention it.'],
  ]),
  resolversFor(Application, [
    ['publications', 'PUBLISHED_AS', 'out', patents, 'Its publication and its grant.'],
    ['claimedBy', 'CLAIMS_PRIORITY', 'in', patents, 'The patents that claim its priority.'],
    ['children', 'DERIVES_FROM', 'in', patents, 'The patents that name it as a parent or provisional.'],
  ]),
  resolversFor(Part, [
    ['makers', 'MAKES', 'in', organizations, 'The companies that make it.'],
    ['packages', 'PACKAGED_AS', 'out', packages, 'The packages that it comes in.'],
    ['patents', 'PROTECTED_BY', 'out', patents, 'The patents that its datasheets name.'],
    ...MENTIONS,
    ['mentionedBy', 'MENTIONS_PART', 'in', entities, 'The patents and parts whose documents mention it.'],
  ]),
  resolversFor(Package, [['parts', 'PACKAGED_AS', 'in', parts, 'The parts that come in it.']]),
  resolversFor(IpcClass, [
    ['patents', 'CLASSIFIED_AS', 'in', patents, 'The patents with exactly this IPC symbol.'],
    ['cpcPatents', 'CPC_CLASSIFIED_AS', 'in', patents, 'The patents with exactly this CPC symbol.'],
  ]),
].flat();
