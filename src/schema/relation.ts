import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { Direction } from '../graph/queries.js';
import { connectionOf } from './connection.js';
import { Application, Entity, IpcClass, Organization, Package, Part, Patent, Person } from './entity.js';
import { DirectionEnum } from './enums.js';

@ObjectType({ simpleResolvers: true, description: 'One document’s support for a relation.' })
export class Evidence {
  @Field(() => Float, { description: 'The lowest confidence among its facts.' })
  confidence!: number;
}

@ObjectType({ simpleResolvers: true, description: 'A relation between two entities, with the facts that support it.' })
export class Relation {
  @Field(() => Entity, { description: 'Its subject, such as the holder.' })
  from!: Entity;

  @Field(() => Entity, { description: 'Its object, such as the patent.' })
  to!: Entity;

  @Field(() => Float, { description: 'The highest confidence among its evidence.' })
  confidence!: number;

  @Field(() => [Evidence], { description: 'The documents that state it, most confident first. A succession has none.' })
  evidence!: Evidence[];

  @Field(() => String, { nullable: true, description: 'The year, month or day of a succession, in ISO 8601.' })
  date?: string;
}

@ObjectType({ simpleResolvers: true, description: 'An entity’s relations of one kind and direction.' })
export class RelationGroup {
  /** The entity's id. */
  entity!: string;

  @Field(() => String, { description: 'A built-in type, or the name that a class has given it.' })
  name!: string;

  @Field(() => DirectionEnum, { description: 'Which end the entity is at.' })
  direction!: Direction;
}

@ObjectType({ simpleResolvers: true, description: 'A chain of relations between two entities.' })
export class Path {
  @Field(() => Int, { description: 'How many steps it has.' })
  length!: number;

  @Field(() => Float, { description: 'The lowest confidence among its steps.' })
  confidence!: number;

  @Field(() => [Entity], { description: 'The entities in walking order, both ends included.' })
  entities!: Entity[];

  @Field(() => [Relation], {
    description: 'The relations in walking order. A step may be walked against its direction.',
  })
  steps!: Relation[];
}

@ObjectType({ simpleResolvers: true, description: 'Two entities that may be the same, and await a decision.' })
export class Suggestion {
  @Field(() => [Entity], { description: 'The two entities.' })
  entities!: Entity[];

  @Field(() => Float, {
    description: 'How well they match, from 0 to 1. It ranks suggestions, and is not a probability.',
  })
  score!: number;

  @Field(() => [String], { description: 'Why they match, and what is missing.' })
  reasons!: string[];
}

@ObjectType({ simpleResolvers: true, description: 'The two entities that a split leaves.' })
export class Split {
  @Field(() => Entity, { description: 'The entity of the spellings or documents that were named.' })
  separated!: Entity;

  @Field(() => Entity, { description: 'The entity of the others.' })
  remaining!: Entity;
}

export const RelationConnection = connectionOf('Relation', () => Relation);
export const PathConnection = connectionOf('Path', () => Path);
export const SuggestionConnection = connectionOf('Suggestion', () => Suggestion);

const related = (node: { name: string }) =>
  connectionOf(
    `Related${node.name}`,
    () => node,
    () => Relation,
  );

/** Lists of the entities at the far end of a relation. */
export const RELATED = {
  entities: related(Entity),
  organizations: related(Organization),
  people: related(Person),
  patents: related(Patent),
  applications: related(Application),
  parts: related(Part),
  packages: related(Package),
  classes: related(IpcClass),
};
