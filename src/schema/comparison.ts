import { Field, ObjectType } from 'type-graphql';
import type { Change } from '../parametric/revisions.js';
import type { Limit } from '../search/parameters/figures.js';
import { connectionOf } from './connection.js';
import { registerEnum } from './enums.js';
import { Fact } from './fact.js';
import { Figure } from './figure.js';
import { LimitEnum } from './parameter-filters.js';
import { PartSheet } from './part-sheet.js';

@ObjectType({ simpleResolvers: true, description: 'What one datasheet gives for one label of a part.' })
export class SheetRating {
  @Field(() => PartSheet, { description: 'The datasheet and its maker.' })
  sheet!: PartSheet;

  @Field(() => [Fact], { description: 'Its values, one for each condition.' })
  facts!: Fact[];
}

@ObjectType({ simpleResolvers: true, description: 'One label of a part, across its datasheets.' })
export class RatingComparison {
  @Field(() => String, { description: 'The label, such as "power_dissipation".' })
  label!: string;

  @Field(() => Boolean, { description: 'Whether two datasheets each give a value that the other lacks.' })
  disagree!: boolean;

  @Field(() => [SheetRating], { description: 'The datasheets that give this label.' })
  values!: SheetRating[];
}

@ObjectType({ simpleResolvers: true })
abstract class ComparedFigures {
  @Field(() => String, { nullable: true, description: 'Null for rows without a key, which are compared by name.' })
  key?: string;

  @Field(() => String, { nullable: true, description: 'As the first of the datasheets prints it.' })
  name?: string;

  @Field(() => String, { nullable: true, description: 'Such as "absolute".' })
  section?: string;

  @Field(() => LimitEnum, { description: 'Whether it is a minimum, a typical figure or a maximum.' })
  limit!: Limit;

  @Field(() => String, { nullable: true, description: 'As the first of the datasheets prints them.' })
  conditions?: string;
}

@ObjectType({ simpleResolvers: true, description: 'What one datasheet gives for one figure of a part.' })
export class SheetFigures {
  @Field(() => PartSheet, { description: 'The datasheet and its maker.' })
  sheet!: PartSheet;

  @Field(() => [Figure], { description: 'Usually just one.' })
  figures!: Figure[];
}

@ObjectType({
  simpleResolvers: true,
  description: 'A part’s figures of one key, section, limit and conditions, across its datasheets.',
})
export class ParameterComparison extends ComparedFigures {
  @Field(() => Boolean, { description: 'Whether two datasheets each give a figure that the other lacks.' })
  disagree!: boolean;

  @Field(() => [SheetFigures], { description: 'The datasheets that give it.' })
  values!: SheetFigures[];
}

const ChangeKindEnum = registerEnum<Change['kind']>('ChangeKind', 'What a revision did to a figure.', {
  changed: 'Both revisions give it, differently.',
  conditions: 'The figure is the same, and its conditions are not.',
  added: 'Only the later one gives it, under these conditions.',
  removed: 'Only the earlier one does.',
});

@ObjectType({ simpleResolvers: true, description: 'A figure in which two revisions of a datasheet differ.' })
export class FigureChange extends ComparedFigures {
  @Field(() => ChangeKindEnum, { description: 'What happened to it.' })
  kind!: Change['kind'];

  @Field(() => [Figure], { description: 'In the earlier revision.' })
  before!: Figure[];

  @Field(() => [Figure], { description: 'In the later one.' })
  after!: Figure[];
}

@ObjectType({ simpleResolvers: true, description: 'One revision of a maker’s datasheet.' })
export class SheetRevision {
  @Field(() => PartSheet, { description: 'The datasheet, with its `revision` and `revisionDate`.' })
  sheet!: PartSheet;

  @Field(() => PartSheet, { nullable: true, description: 'The same maker’s revision before it.' })
  previous?: PartSheet;

  @Field(() => [FigureChange], { description: 'The figures that differ from `previous`, changed ones first.' })
  changes!: FigureChange[];
}

export const ParameterComparisonConnection = connectionOf('ParameterComparison', () => ParameterComparison);
