import { ArgsType, Field, Float, ObjectType } from 'type-graphql';
import { connectionOf, PageArgs } from './connection.js';
import { Entity, Patent } from './entity.js';

@ObjectType({ simpleResolvers: true, description: 'Why a patent is in a family.' })
export class Kinship {
  @Field(() => String, { description: 'In a sentence.' })
  reason!: string;

  @Field(() => Patent, {
    nullable: true,
    description: 'The next member towards the patent that was asked about; null for that patent.',
  })
  through?: Patent | null;

  @Field(() => Entity, { nullable: true, description: 'The application or publication that joins the two.' })
  shared?: Entity | null;

  @Field(() => Float, { description: 'The lowest confidence on the path from the patent that was asked about.' })
  confidence!: number;
}

@ArgsType()
export class FamilyArgs extends PageArgs {
  @Field(() => Boolean, {
    defaultValue: false,
    description: 'Also list the parents and other publications that members name, but that were not read.',
  })
  unread!: boolean;
}

export const FamilyConnection = connectionOf(
  'Family',
  () => Patent,
  () => Kinship,
);
