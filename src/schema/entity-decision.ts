import { Field, ID, ObjectType } from 'type-graphql';
import type { Decision } from '../domain/entity.js';
import { connectionOf } from './connection.js';
import { Entity } from './entity.js';
import { EntityDecisionKindEnum } from './enums.js';

@ObjectType({ simpleResolvers: true, description: 'One group of spellings that a decision is about.' })
export class DecisionSide {
  @Field(() => [String], { description: 'Its spellings, as far as documents still have them.' })
  spellings!: string[];

  @Field(() => [Entity], { description: 'The entities that have these spellings now.' })
  entities!: Entity[];
}

@ObjectType({ simpleResolvers: true, description: 'What a person has decided about some entities.' })
export class EntityDecision {
  @Field(() => ID, { description: 'Its id, for `undoEntityDecision` and `overrule`.' })
  id!: string;

  @Field(() => EntityDecisionKindEnum, { description: 'What was decided.' })
  kind!: Decision['kind'];

  @Field(() => String, { description: 'When, in ISO 8601.' })
  decidedAt!: string;
}

export const EntityDecisionConnection = connectionOf('EntityDecision', () => EntityDecision);
