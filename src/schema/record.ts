import { ArgsType, Field, Float, ID, InputType, Int, ObjectType } from 'type-graphql';
import type { FactStatus } from '../domain/fact.js';
import { connectionOf, PageArgs } from './connection.js';
import { FactStatusEnum } from './enums.js';
import { Box, Quantity } from './fact.js';

@ArgsType()
export class ListArgs extends PageArgs {
  @Field(() => Boolean, { defaultValue: false, description: 'Also those that a person has rejected.' })
  rejected!: boolean;
}

@ObjectType({ simpleResolvers: true })
export abstract class ScoredRow {
  @Field(() => ID, { description: 'It stays the same through decisions and re-extractions.' })
  id!: string;

  @Field(() => String, { description: 'The row as printed.' })
  text!: string;

  @Field(() => Float, { description: 'The network’s output, or the log-odds of a record that was read by rules.' })
  score!: number;

  @Field(() => Float, { description: 'The calibrated probability that the whole record is right, from 0 to 1.' })
  confidence!: number;

  @Field(() => FactStatusEnum, { description: 'Accepted by the model, or confirmed or rejected by a person.' })
  status!: FactStatus;

  @Field(() => Int, { description: 'The page that it is on, from 1.' })
  page!: number;

  @Field(() => Box, { description: 'Where it is on the page.' })
  box!: Box;
}

@ObjectType({ simpleResolvers: true, description: 'One filled column of a record.' })
export class RecordColumn {
  @Field(() => String, { description: 'Its name in the class file.' })
  name!: string;

  @Field(() => String, { description: 'Its value in canonical form. The items of a list are joined by commas.' })
  value!: string;

  @Field(() => Float, { nullable: true, description: 'The value, where it is a number.' })
  number?: number | null;
}

@InputType({ description: 'The right value of one column.' })
export class ColumnInput {
  @Field(() => String, { description: 'The column, such as "max" or "quantity".' })
  name!: string;

  @Field(() => String, {
    nullable: true,
    description: 'A figure needs its unit, as in "48 mΩ". Null empties the column.',
  })
  text?: string | null;
}

@ObjectType('Record', { simpleResolvers: true, description: 'One row of something that a document lists.' })
export class ListedRecord extends ScoredRow {
  @Field(() => String, { description: 'Its kind, as the class file names it, such as "orderables".' })
  kind!: string;

  @Field(() => [RecordColumn], { description: 'Its filled columns.' })
  columns!: RecordColumn[];
}

@ObjectType({ simpleResolvers: true, description: 'One condition under which a figure holds, such as VGS = 4.5 V.' })
export class TestCondition {
  @Field(() => String, { description: 'As printed, or T for a temperature without a symbol.' })
  symbol!: string;

  @Field(() => Quantity, { description: 'Its value or its range.' })
  quantity!: Quantity;
}

@ObjectType({ simpleResolvers: true, description: 'The limits of a parameter that are formulas, such as "VCC + 0.3".' })
export class Formulas {
  @Field(() => String, { nullable: true, description: 'The lower limit.' })
  min?: string | null;

  @Field(() => String, { nullable: true, description: 'The typical figure.' })
  typ?: string | null;

  @Field(() => String, { nullable: true, description: 'The upper limit.' })
  max?: string | null;
}

@ObjectType({ simpleResolvers: true, description: 'A parameter, formatted for display.' })
export class ParameterTexts {
  @Field(() => String, { nullable: true, description: 'The lower limit, such as "38 mΩ" or "VCC - 0.3".' })
  min?: string;

  @Field(() => String, { nullable: true, description: 'The typical figure.' })
  typ?: string;

  @Field(() => String, { nullable: true, description: 'The upper limit.' })
  max?: string;

  @Field(() => String, {
    nullable: true,
    description: 'Its row’s conditions, and then those of its table’s heading and footnotes.',
  })
  conditions?: string;
}

@ObjectType({ simpleResolvers: true, description: 'A rating or a characteristic, as a scored (key, is, row) triplet.' })
export class Parameter extends ScoredRow {
  @Field(() => String, { nullable: true, description: '"absolute", "recommended", "characteristics" or "thermal".' })
  section?: string | null;

  @Field(() => String, { nullable: true, description: 'As printed.' })
  name?: string | null;

  @Field(() => String, { nullable: true, description: 'As printed.' })
  symbol?: string | null;

  @Field(() => [String], {
    description: 'What it means, such as "on_resistance". Empty where the class has no key for it.',
  })
  keys!: string[];

  @Field(() => String, { nullable: true, description: 'Its row’s conditions, as printed.' })
  conditions?: string | null;

  @Field(() => [TestCondition], {
    description: 'The conditions that are measures, with those of its table’s heading and footnotes.',
  })
  testConditions!: TestCondition[];

  @Field(() => Float, { nullable: true, description: 'The lower limit, in `unit`.' })
  min?: number | null;

  @Field(() => Float, { nullable: true, description: 'The typical figure, in `unit`.' })
  typ?: number | null;

  @Field(() => Float, { nullable: true, description: 'The upper limit or absolute rating, in `unit`.' })
  max?: number | null;

  @Field(() => Formulas, { nullable: true, description: 'Its limits that are formulas, if any.' })
  formulas?: Formulas | null;

  @Field(() => String, { nullable: true, description: 'A base unit, or an unknown one as it is printed.' })
  unit?: string | null;

  @Field(() => [String], { nullable: true, description: 'The parts that it applies to; null for all.' })
  parts?: string[] | null;

  @Field(() => [String], { nullable: true, description: 'The packages that it applies to; null for all.' })
  packages?: string[] | null;
}

@ObjectType({ simpleResolvers: true, description: 'One pin of a package.' })
export class Pin extends ScoredRow {
  @Field(() => String, { nullable: true, description: 'Such as "3" or "B12".' })
  number?: string | null;

  @Field(() => String, { nullable: true, description: 'As printed.' })
  name?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'Its own name, where that differs: Q3 in the row "Q0 to Q7", or ~{OE} for a name under a bar.',
  })
  signal?: string | null;

  @Field(() => String, { nullable: true, description: 'What it does.' })
  description?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'The package in which it has this number, where the table says.',
  })
  package?: string | null;

  @Field(() => [String], { nullable: true, description: 'The parts that it applies to, where the table says.' })
  parts?: string[] | null;
}

export const RecordConnection = connectionOf('Record', () => ListedRecord);
export const ParameterConnection = connectionOf('Parameter', () => Parameter);
export const PinConnection = connectionOf('Pin', () => Pin);
