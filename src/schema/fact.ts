import { Field, Float, ID, InputType, Int, ObjectType } from 'type-graphql';
import type { FactStatus } from '../domain/fact.js';
import { connectionOf } from './connection.js';
import { DateScalar } from './date.js';
import { Entity } from './entity.js';
import { FactStatusEnum } from './enums.js';

const RECTANGLE = 'A rectangle, in fractions of the page as it is displayed.';

@ObjectType({ simpleResolvers: true, description: RECTANGLE })
@InputType('BoxInput', { description: RECTANGLE })
export class Box {
  @Field(() => Float, { description: 'From the left edge.' })
  x!: number;

  @Field(() => Float, { description: 'From the top edge.' })
  y!: number;

  @Field(() => Float, { description: 'Its width.' })
  width!: number;

  @Field(() => Float, { description: 'Its height.' })
  height!: number;
}

@ObjectType({
  simpleResolvers: true,
  description: 'A measure in its base unit. A single figure has `min` equal to `max`.',
})
export class Quantity {
  @Field(() => Float, { description: 'The lower end.' })
  min!: number;

  @Field(() => Float, { description: 'The upper end.' })
  max!: number;

  @Field(() => String, { description: 'The base unit, such as V, A, W, g, °C or K/W.' })
  unit!: string;
}

@ObjectType({ simpleResolvers: true, description: 'What is printed with a value and narrows its meaning.' })
export class Qualifiers {
  @Field(() => String, { nullable: true, description: 'A rating’s condition or kind, such as "junction to ambient".' })
  condition?: string | null;

  @Field(() => String, { nullable: true, description: 'The code of the office where an application was filed.' })
  office?: string | null;

  @Field(() => DateScalar, { nullable: true, description: 'The day on which a priority application was filed.' })
  date?: string | null;
}

@ObjectType({ simpleResolvers: true, description: 'The printed caption or column header that introduces a value.' })
export class Caption {
  @Field(() => String, { description: 'As printed.' })
  text!: string;

  @Field(() => Box, { description: 'Where it is, on the same page as the value.' })
  box!: Box;
}

@ObjectType({ simpleResolvers: true, description: 'A scored (label, is, value) triplet of one document.' })
export class Fact {
  @Field(() => ID, { description: 'It stays the same through decisions and re-extractions.' })
  id!: string;

  @Field(() => String, { description: 'The field, such as "applicant" or "power_dissipation".' })
  label!: string;

  @Field(() => String, { description: 'The value in canonical form.' })
  value!: string;

  @Field(() => String, { description: 'The value as printed.' })
  text!: string;

  @Field(() => DateScalar, { nullable: true, description: 'The value, where it is a date.' })
  date?: string | null;

  @Field(() => Quantity, { nullable: true, description: 'The value, where it is a measure.' })
  quantity?: Quantity | null;

  @Field(() => Float, { description: 'The network’s output.' })
  score!: number;

  @Field(() => Float, { description: 'The calibrated probability that the fact is right, from 0 to 1.' })
  confidence!: number;

  @Field(() => Int, { description: 'Its place among its label’s triplets in this document, from 1.' })
  rank!: number;

  @Field(() => FactStatusEnum, { description: 'Whether it was accepted.' })
  status!: FactStatus;

  @Field(() => Int, { description: 'The page that it is on, from 1.' })
  page!: number;

  @Field(() => Box, { description: 'Where the value is on the page.' })
  box!: Box;

  @Field(() => Caption, { nullable: true, description: 'The printed caption or header that introduces it.' })
  evidence?: Caption | null;

  @Field(() => Qualifiers, { nullable: true, description: 'What narrows its meaning.' })
  qualifiers?: Qualifiers | null;

  @Field(() => [String], { nullable: true, description: 'The parts that it applies to; null for all.' })
  parts?: string[] | null;

  @Field(() => [String], { nullable: true, description: 'The packages that it applies to; null for all.' })
  packages?: string[] | null;

  @Field(() => Entity, { nullable: true, description: 'What the value refers to.' })
  entity?: Entity | null;
}

export const FactConnection = connectionOf('Fact', () => Fact);
