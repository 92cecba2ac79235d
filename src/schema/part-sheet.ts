import { ArgsType, Field, InputType, ObjectType } from 'type-graphql';
import type { Limit } from '../search/parameters/figures.js';
import { connectionOf, PageArgs } from './connection.js';
import { Part } from './entity.js';
import { Facets } from './facets.js';
import { FactCondition } from './filters.js';
import { LimitEnum, ParameterCondition } from './parameter-filters.js';
import { INCLUDE_PREDECESSORS } from './succession.js';

@ObjectType({
  simpleResolvers: true,
  description: 'What one datasheet says of one part. Two makers’ figures never mix.',
})
export class PartSheet {
  @Field(() => Part, { description: 'The part.' })
  part!: Part;
}

@InputType({ description: 'Sorts by part number, or by a label or parameter with the parts that lack it last.' })
export class RatingOrder {
  @Field(() => String, {
    nullable: true,
    description:
      'A rating such as "voltage", whose largest figure counts, whatever its sign; or another label, such as "manufacturer". Null for the part number.',
  })
  label?: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'In place of a label, a key such as "on_resistance". Where the search tests it, its worst figure that passed counts; otherwise its worst at room temperature.',
  })
  parameter?: string | null;

  @Field(() => LimitEnum, { nullable: true, description: 'The parameter’s figure, if not the guaranteed one.' })
  limit?: Limit | null;

  @Field(() => Boolean, {
    defaultValue: false,
    description: 'Sort a part without a guaranteed figure by its typical one, as `figures` shows it.',
  })
  orTypical!: boolean;

  @Field(() => Boolean, { defaultValue: false, description: 'Whether the largest or last comes first.' })
  descending!: boolean;
}

@ArgsType()
export class PartSheetArgs extends PageArgs {
  @Field(() => String, { nullable: true, description: 'The part, by id or number.' })
  part?: string | null;

  @Field(() => String, { nullable: true, description: 'The package, by id or by any of its names.' })
  package?: string | null;

  @Field(() => [String], { nullable: true, description: 'Several packages, any of which will do.' })
  packages?: string[] | null;

  @Field(() => String, { nullable: true, description: 'The kind of part, such as "linear-regulator" or "mosfet".' })
  category?: string | null;

  @Field(() => [String], {
    nullable: true,
    description: 'Kinds in the category, such as "zener" or "PNP". Kinds of one `respect` are alternatives.',
  })
  kinds?: string[] | null;

  @Field(() => [ParameterCondition], {
    nullable: true,
    description: 'Each must hold for the part’s own rows in that datasheet, all in one package.',
  })
  parameters?: ParameterCondition[] | null;

  @Field(() => String, { nullable: true, description: 'The maker, by id or by any spelling.' })
  maker?: string | null;

  @Field(() => Boolean, INCLUDE_PREDECESSORS)
  includePredecessors!: boolean;

  @Field(() => [FactCondition], {
    nullable: true,
    description: 'Each must hold for one of the part’s own values in that datasheet.',
  })
  ratings?: FactCondition[] | null;

  @Field(() => RatingOrder, { nullable: true, description: 'The order; by part number if not given.' })
  orderBy?: RatingOrder | null;
}

export const PartSheetConnection = connectionOf('PartSheet', () => PartSheet);
Field(() => Facets, { description: 'Counts and ranges over the list.' })(PartSheetConnection.prototype, 'facets');
