import { Field, Float, ID, Int, ObjectType } from 'type-graphql';
import type { FactStatus } from '../domain/fact.js';
import type { Match } from '../transfer/bom/match-numbers.js';
import { connectionOf } from './connection.js';
import { Organization, Part } from './entity.js';
import { FactStatusEnum, registerEnum } from './enums.js';
import { PartSheet } from './part-sheet.js';

const BomMatchEnum = registerEnum<Match>('BomMatch', 'How a number was found.', {
  order_number: 'A datasheet lists it as an order number.',
  part: 'It is a part’s own name. Such a name may leave the package, the grade or the voltage open.',
  near_miss: 'It is unknown, but resembles known numbers of other parts or variants.',
  none: 'Nothing like it is known.',
});

@ObjectType({ simpleResolvers: true, description: 'An order number that a datasheet lists for a part.' })
export class Orderable {
  @Field(() => ID, { description: 'The id of its record, for confirming, correcting or rejecting it.' })
  id!: string;

  @Field(() => String, { description: 'The number.' })
  number!: string;

  @Field(() => String, { nullable: true, description: 'Its package, as the datasheet names it.' })
  package?: string;

  @Field(() => Int, { nullable: true, description: 'The package’s pins, where the datasheet counts them.' })
  pins?: number;

  @Field(() => Int, { description: 'The page that lists it.' })
  page!: number;

  @Field(() => Float, { description: 'The confidence that the datasheet lists it, from 0 to 1.' })
  confidence!: number;

  @Field(() => FactStatusEnum, { description: 'Accepted by the model, or confirmed by a person.' })
  status!: FactStatus;
}

export const OrderableConnection = connectionOf('Orderable', () => Orderable);

@ObjectType({ simpleResolvers: true, description: 'A known number that resembles an unknown one.' })
export class NearMiss {
  @Field(() => String, { description: 'A part’s name or an order number.' })
  number!: string;

  @Field(() => Part, { description: 'Its part.' })
  part!: Part;

  @Field(() => String, { description: 'How it differs.' })
  reason!: string;
}

@ObjectType({ simpleResolvers: true, description: 'What is known of one number of a bill of materials.' })
export class BomLine {
  @Field(() => String, { description: 'The number, as it was given.' })
  number!: string;

  @Field(() => BomMatchEnum, { description: 'Whether and how it was found.' })
  match!: Match;

  @Field(() => Boolean, { description: 'True if a maker was given, and only other makers’ datasheets were found.' })
  otherMaker!: boolean;

  @Field(() => Part, { nullable: true, description: 'Its part. A near miss has none.' })
  part?: Part;

  @Field(() => String, { nullable: true, description: 'Its package as printed; null if unknown or ambiguous.' })
  package?: string;

  @Field(() => Int, { nullable: true, description: 'That package’s pins, where the datasheet counts them.' })
  pins?: number;

  @Field(() => [String], { description: 'All the packages that it may mean.' })
  packages!: string[];

  @Field(() => [Organization], { description: 'The makers of its datasheets.' })
  makers!: Organization[];

  @Field(() => [PartSheet], { description: 'The datasheets that list the number, then others for that part name.' })
  sheets!: PartSheet[];

  @Field(() => [NearMiss], { description: 'Where it is unknown: up to three known numbers, the closest first.' })
  nearMisses!: NearMiss[];
}
