import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { Limit } from '../search/parameters/figures.js';
import { LimitEnum } from './parameter-filters.js';

@ObjectType({ simpleResolvers: true, description: 'How many part sheets have something in common.' })
export class FacetCount {
  @Field(() => String, { description: 'What they share.' })
  name!: string;

  @Field(() => Int, { description: 'How many do.' })
  count!: number;
}

@ObjectType({
  simpleResolvers: true,
  description: 'The figures of one key, section, limit and unit among the matches.',
})
export class KeyRange {
  @Field(() => String, { description: 'Such as "on_resistance".' })
  key!: string;

  @Field(() => String, { nullable: true, description: 'Such as "characteristics".' })
  section?: string;

  @Field(() => LimitEnum, { description: 'Whether these are minima, typical figures or maxima.' })
  limit!: Limit;

  @Field(() => String, { description: 'A base unit. Empty for a plain ratio.' })
  unit!: string;

  @Field(() => Int, { description: 'How many matches give such a figure, under any conditions.' })
  count!: number;

  @Field(() => Float, { description: 'The smallest, in `unit`. Volts and amperes count without their sign.' })
  least!: number;

  @Field(() => Float, { description: 'The largest.' })
  most!: number;

  @Field(() => String, { description: 'Such as "25 mΩ to 1.2 Ω".' })
  text!: string;
}

@ObjectType({
  simpleResolvers: true,
  description: 'Part sheets that fail no test, but lack a requested figure or have no package.',
})
export class LeftOut {
  @Field(() => Int, { description: 'How many there are.' })
  count!: number;

  @Field(() => [FacetCount], {
    description: 'How many lack each key, at the requested limit and conditions, or lack a "package".',
  })
  keys!: FacetCount[];

  @Field(() => [String], { description: 'The first hundred of their parts, by name.' })
  parts!: string[];
}

@ObjectType({ description: 'Counts and ranges over all the matches of a search, not just one page.' })
export class Facets {}
