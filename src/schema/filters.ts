import { ArgsType, Field, Float, ID, InputType } from 'type-graphql';
import { type EntityType, type FactStatus, HELD_STATUSES } from '../domain/fact.js';
import type { FactOrder } from '../graph/queries.js';
import { PageArgs } from './connection.js';
import { DateScalar } from './date.js';
import { EntityTypeEnum, FactOrderEnum, FactStatusEnum } from './enums.js';
import { INCLUDE_PREDECESSORS } from './succession.js';

@InputType({ description: 'A test on one fact. All that is given must hold, and bounds include their ends.' })
export class FactCondition {
  @Field(() => String, { nullable: true, description: 'Its label.' })
  label?: string | null;

  @Field(() => String, { nullable: true, description: 'Its whole canonical value. A measure may be in any unit.' })
  value?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'The start of its canonical value, in the same case, such as "H01L".',
  })
  startsWith?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'An IPC or CPC section, class, subclass or group that it is in, such as "G06F 1".',
  })
  within?: string | null;

  @Field(() => String, { nullable: true, description: 'The entity that it names, by id or by any spelling.' })
  refersTo?: string | null;

  @Field(() => Boolean, INCLUDE_PREDECESSORS)
  includePredecessors?: boolean;

  @Field(() => DateScalar, { nullable: true, description: 'The earliest date.' })
  from?: string | null;

  @Field(() => DateScalar, { nullable: true, description: 'The latest date.' })
  to?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'A lower bound on its upper end, such as "0.3 W". Volts and amperes count without their sign.',
  })
  atLeast?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'An upper bound on its upper end. Volts and amperes count without their sign.',
  })
  atMost?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'A measure or a range, such as "175 °C", that lies within its range.',
  })
  covers?: string | null;

  @Field(() => Float, { nullable: true, description: 'The lowest confidence, from 0 to 1.' })
  minConfidence?: number | null;

  @Field(() => Float, { nullable: true, description: 'The highest confidence, from 0 to 1.' })
  maxConfidence?: number | null;
}

@InputType({ description: 'Sorts by each document’s first fact of a label. Those without one come last, by name.' })
export class DocumentOrder {
  @Field(() => String, { description: 'The label. Measures sort by absolute size, and the rest by canonical value.' })
  label!: string;

  @Field(() => Boolean, { defaultValue: false, description: 'The highest or latest first.' })
  descending!: boolean;
}

@ArgsType()
export class DocumentArgs extends PageArgs {
  @Field(() => String, { nullable: true, description: 'Its class, such as "patent".' })
  class?: string | null;

  @Field(() => Boolean, { defaultValue: false, description: 'Only the documents that fit no class.' })
  unclassified!: boolean;

  @Field(() => String, {
    nullable: true,
    description: 'An entity that it describes or mentions, by id or by any spelling.',
  })
  entity?: string | null;

  @Field(() => Boolean, INCLUDE_PREDECESSORS)
  includePredecessors!: boolean;

  @Field(() => [FactCondition], { nullable: true, description: 'Each must hold for one of its accepted facts.' })
  where?: FactCondition[] | null;

  @Field(() => String, { nullable: true, description: 'A label of which it has no accepted or confirmed fact.' })
  lacking?: string | null;

  @Field(() => Boolean, {
    defaultValue: false,
    description:
      'Only one of the documents that describe the same patent: a reviewed one, or else the latest and longest.',
  })
  onePerPatent!: boolean;

  @Field(() => DocumentOrder, { nullable: true, description: 'An order other than by name.' })
  orderBy?: DocumentOrder | null;
}

@ArgsType()
export class FactArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: 'The id of its document.' })
  document?: string | null;

  @Field(() => String, { nullable: true, description: 'The class of its document, such as "patent".' })
  class?: string | null;

  @Field(() => String, { nullable: true, description: 'Its label.' })
  label?: string | null;

  @Field(() => FactCondition, { nullable: true, description: 'A test on its value or confidence.' })
  where?: FactCondition | null;

  @Field(() => [FactStatusEnum], { defaultValue: HELD_STATUSES, description: 'The statuses to list.' })
  status!: FactStatus[];

  @Field(() => FactOrderEnum, { defaultValue: 'score', description: 'The order.' })
  orderBy!: FactOrder;
}

@ArgsType()
export class EntityArgs extends PageArgs {
  @Field(() => EntityTypeEnum, { nullable: true, description: 'Its kind.' })
  type?: EntityType | null;

  @Field(() => String, { nullable: true, description: 'Its name under any spelling. Namesakes are listed one by one.' })
  name?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'Some words of its name, each of which may be one letter off. The closest come first.',
  })
  nameLike?: string | null;

  @Field(() => String, { nullable: true, description: 'The start of its name, ignoring case and accents.' })
  namePrefix?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'True for the parts and patents whose own documents were read, and false for all others.',
  })
  described?: boolean | null;
}
