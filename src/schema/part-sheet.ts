import { ArgsType, Field, InputType, ObjectType } from 'type-graphql';
import { connectionOf, PageArgs } from './connection.js';
import { Part } from './entity.js';
import { Fact } from './fact.js';
import { FactCondition } from './filters.js';

@ObjectType({
  simpleResolvers: true,
  description: 'What one datasheet says of one part. Two makers’ figures never mix.',
})
export class PartSheet {
  @Field(() => Part, { description: 'The part.' })
  part!: Part;
}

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

  @Field(() => Boolean, {
    description: 'Whether two sheets each give a value that the other lacks, after converting units.',
  })
  disagree!: boolean;

  @Field(() => [SheetRating], { description: 'The sheets that give this label.' })
  values!: SheetRating[];
}

@InputType({ description: 'An order by one label, with the sheets that lack it last, or by part number.' })
export class RatingOrder {
  @Field(() => String, {
    nullable: true,
    description:
      'A rating such as "voltage", whose largest figure counts, whatever its sign; or another label, such as "manufacturer". Null for the part number.',
  })
  label?: string | null;

  @Field(() => Boolean, { defaultValue: false, description: 'Whether the largest or last comes first.' })
  descending!: boolean;
}

@ArgsType()
export class PartSheetArgs extends PageArgs {
  @Field(() => String, { nullable: true, description: 'The part, by id or number.' })
  part?: string | null;

  @Field(() => String, { nullable: true, description: 'The package, by id or by any of its names.' })
  package?: string | null;

  @Field(() => String, { nullable: true, description: 'The maker, by id or by any spelling.' })
  maker?: string | null;

  @Field(() => [FactCondition], {
    nullable: true,
    description: 'Each must hold for one of the part’s own values in that sheet.',
  })
  ratings?: FactCondition[] | null;

  @Field(() => RatingOrder, { nullable: true, description: 'The order; by part number if not given.' })
  orderBy?: RatingOrder | null;
}

export const PartSheetConnection = connectionOf('PartSheet', () => PartSheet);
