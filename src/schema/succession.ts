import { Field, ObjectType } from 'type-graphql';
import type { SuccessionKind } from '../domain/ownership.js';
import type { Succession as Known } from '../link/ownership.js';
import { connectionOf } from './connection.js';
import { Organization } from './entity.js';
import { EntityDecision } from './entity-decision.js';
import { registerEnum, SuccessionKindEnum } from './enums.js';

export const INCLUDE_PREDECESSORS = {
  defaultValue: false,
  description: 'For a company, also those that were renamed to it or acquired by it, and theirs in turn.',
};

const OriginEnum = registerEnum<Known['origin']>('SuccessionOrigin', 'Where a succession is recorded.', {
  decision: 'A person’s decision, which `undoEntityDecision` takes back.',
  aliases: 'The aliases file.',
  shipped: 'Factloom’s own list. The aliases file can switch a case off.',
});

@ObjectType({ simpleResolvers: true, description: 'A company’s renaming or acquisition.' })
export class Succession {
  @Field(() => SuccessionKindEnum, { description: 'A renaming or an acquisition.' })
  kind!: SuccessionKind;

  @Field(() => String, { description: 'The year, month or day, in ISO 8601.' })
  date!: string;

  @Field(() => String, { nullable: true, description: 'The earlier company’s name; null once its documents are gone.' })
  predecessorName?: string;

  @Field(() => String, { nullable: true, description: 'The later company’s name, likewise.' })
  successorName?: string;

  @Field(() => [Organization], { description: 'The earlier company’s entities; none if no document names it.' })
  predecessors!: Organization[];

  @Field(() => [Organization], { description: 'The later company’s entities, likewise.' })
  successors!: Organization[];

  @Field(() => Boolean, { description: 'False if a later one replaced it, or its two companies were merged.' })
  current!: boolean;

  @Field(() => OriginEnum, { description: 'Where it is recorded.' })
  origin!: Known['origin'];

  @Field(() => String, { nullable: true, description: 'Where it can be checked.' })
  source?: string;

  @Field(() => EntityDecision, { nullable: true, description: 'The decision that recorded it.' })
  decision?: EntityDecision;
}

export const SuccessionConnection = connectionOf('Succession', () => Succession);
export const OrganizationConnection = connectionOf('Organization', () => Organization);
