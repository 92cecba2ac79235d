import { Field, Float, ObjectType } from 'type-graphql';
import type { Limit } from '../search/parameters/figures.js';
import { LimitEnum } from './parameter-filters.js';

@ObjectType({ simpleResolvers: true, description: 'One number of a parameter.' })
export class Figure {
  @Field(() => String, { nullable: true, description: 'Its parameter’s key, such as "on_resistance".' })
  key?: string;

  @Field(() => LimitEnum, { description: 'Minimum, typical or maximum. The midpoint of a tolerance is TYP.' })
  limit!: Limit;

  @Field(() => Float, { description: 'In `unit`, with its sign.' })
  value!: number;

  @Field(() => String, { description: 'A base unit. Empty for a plain ratio.' })
  unit!: string;

  @Field(() => String, { description: 'Such as "38 mΩ".' })
  text!: string;
}

@ObjectType({ simpleResolvers: true, description: 'Why a part meets one of the `parameters` of a search.' })
export class ParameterMatch {
  @Field(() => String, { description: 'The key that was asked for.' })
  key!: string;

  @Field(() => [Figure], { description: 'The figures that made it match.' })
  figures!: Figure[];

  @Field(() => [Figure], { description: 'Its other figures for the key that fail, such as those at a heavier load.' })
  failing!: Figure[];
}
