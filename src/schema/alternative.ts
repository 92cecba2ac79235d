import { Field, ObjectType } from 'type-graphql';
import type { Standing } from '../parametric/side-by-side.js';
import { connectionOf } from './connection.js';
import { Package, Part } from './entity.js';
import { registerEnum } from './enums.js';
import { Figure } from './figure.js';
import { PartSheet } from './part-sheet.js';

const StandingEnum = registerEnum<Standing>('Standing', 'How an alternative’s figure compares with the original’s.', {
  better: 'Better, at the same limit and conditions.',
  same: 'The same.',
  worse: 'Worse, at the same limit and conditions.',
  different: 'Different, for a key where neither more nor less is better.',
  incomparable: 'Both give the key, but at different limits or conditions.',
  unknown: 'One of the two datasheets does not give it.',
});

@ObjectType({ simpleResolvers: true, description: 'One main parameter of a part and of an alternative to it.' })
export class SideBySide {
  @Field(() => String, { description: 'Such as "on_resistance". It repeats for each condition that both give.' })
  key!: string;

  @Field(() => StandingEnum, { description: 'How the alternative fares.' })
  standing!: Standing;

  @Field(() => Figure, { nullable: true, description: 'The part’s figure.' })
  original?: Figure;

  @Field(() => Figure, { nullable: true, description: 'The alternative’s.' })
  alternative?: Figure;
}

@ObjectType({ simpleResolvers: true, description: 'A part that may replace another.' })
export class Alternative {
  @Field(() => Part, { description: 'The alternative.' })
  part!: Part;

  @Field(() => PartSheet, { description: 'Its datasheet that fits best.' })
  sheet!: PartSheet;

  @Field(() => PartSheet, { description: 'The original’s datasheet that it was compared with.' })
  original!: PartSheet;

  @Field(() => Package, { description: 'The package in which the two were compared.' })
  package!: Package;

  @Field(() => [String], { description: 'What was found to agree, such as "same polarity: NPN".' })
  reasons!: string[];

  @Field(() => [String], { description: 'What could not be checked, such as "pins not known of both".' })
  doubts!: string[];

  @Field(() => [String], { description: 'The main keys in which it is worse.' })
  worse!: string[];
}

export const AlternativeConnection = connectionOf('Alternative', () => Alternative);
