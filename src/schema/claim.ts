import { ArgsType, Field, Int, ObjectType } from 'type-graphql';
import type { OtherSet } from '../domain/claim.js';
import { connectionOf } from './connection.js';
import { registerEnum } from './enums.js';
import { ListArgs, ScoredRow } from './record.js';

export type ClaimSet = 'main' | OtherSet;

const ClaimSetEnum = registerEnum<ClaimSet>('ClaimSet', 'The sets of claims that a publication may print.', {
  main: 'The claims as filed or granted, in English where there is a choice.',
  cancelled: 'The numbers of the main set that were given up.',
  translation: 'An EP grant’s claims in its other languages.',
  amended: 'Filed later, under Article 19 PCT or Rule 137 EPC.',
  alternative: 'For other contracting states.',
});

/** Query cost: roughly how many claims one refers to, or is referred to by. */
const CLAIMS_PER_CLAIM = 3;

@ObjectType({ simpleResolvers: true, description: 'One claim of a patent.' })
export class Claim extends ScoredRow {
  @Field(() => Int, { description: 'Its number in its set. A sole claim without one is 1.' })
  number!: number;

  @Field(() => String, { description: 'Its whole text, without its number.' })
  declare text: string;

  @Field(() => ClaimSetEnum, { description: 'The set that it belongs to.' })
  set!: ClaimSet;

  @Field(() => String, { nullable: true, description: 'Such as "en", "de" or "fr".' })
  language?: string | null;

  @Field(() => Boolean, { description: 'Whether it refers to no other claim.' })
  independent!: boolean;

  @Field(() => [Int], { description: 'The numbers that it refers to, also those of cancelled or missing claims.' })
  refersTo!: number[];

  @Field(() => [Claim], { complexity: CLAIMS_PER_CLAIM, description: 'The claims that it refers to.' })
  dependsOn!: Claim[];

  @Field(() => [Claim], { complexity: CLAIMS_PER_CLAIM, description: 'The claims that refer to it.' })
  dependents!: Claim[];
}

export const ClaimConnection = connectionOf('Claim', () => Claim);

@ArgsType()
export class ClaimArgs extends ListArgs {
  @Field(() => ClaimSetEnum, { defaultValue: 'main', description: 'Which set to list.' })
  set!: ClaimSet;

  @Field(() => String, { nullable: true, description: 'Only those in this language, such as "de".' })
  language?: string | null;

  @Field(() => Boolean, { nullable: true, description: 'Only the independent ones, or only the dependent ones.' })
  independent?: boolean | null;
}
