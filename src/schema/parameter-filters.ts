import { Field, Float, InputType } from 'type-graphql';
import type { Limit } from '../search/parameters/figures.js';
import { registerEnum } from './enums.js';

export const LimitEnum = registerEnum<Limit>('Limit', 'Which of a parameter’s figures.', {
  min: 'The lower limit. Of negative volts or amperes, the one nearer to zero.',
  typ: 'The typical figure, which is not guaranteed.',
  max: 'The upper limit. Of negative volts or amperes, the one further from zero.',
});

@InputType()
export abstract class BoundsInput {
  @Field(() => String, {
    nullable: true,
    description: 'A measure such as "16 V". Volts and amperes count without their sign.',
  })
  atLeast?: string | null;

  @Field(() => String, { nullable: true, description: 'A measure such as "50 mΩ" or "50 mohm".' })
  atMost?: string | null;

  @Field(() => String, { nullable: true, description: 'Like `atLeast`, but exclusive.' })
  above?: string | null;

  @Field(() => String, { nullable: true, description: 'Like `atMost`, but exclusive.' })
  below?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'A measure or a range, such as "-40 to 85 °C", that lies within its range or equals it.',
  })
  covers?: string | null;
}

@InputType({ description: 'A test condition that a row must state in order to qualify.' })
export class TestConditionFilter extends BoundsInput {
  @Field(() => String, { description: 'Such as "VGS". "VI" also finds VIN, and "T" finds any temperature.' })
  symbol!: string;
}

@InputType({ description: 'A test on one parameter of a part. Without bounds, it asks only that the figure is given.' })
export class ParameterCondition extends BoundsInput {
  @Field(() => String, { description: 'What the parameter means, such as "on_resistance".' })
  key!: string;

  @Field(() => String, {
    nullable: true,
    description:
      'Such as "recommended". By default any section, except "absolute" for a supply, an input or an output.',
  })
  section?: string | null;

  @Field(() => LimitEnum, {
    nullable: true,
    description: 'The figure to test. By default the guaranteed one, such as a loss’s maximum or a gain’s minimum.',
  })
  limit?: Limit | null;

  @Field(() => String, { nullable: true, description: 'Only the rows with this symbol, such as "VRRM".' })
  symbol?: string | null;

  @Field(() => [TestConditionFilter], { nullable: true, description: 'Only the rows that hold under all of these.' })
  conditions?: TestConditionFilter[] | null;

  @Field(() => Float, { nullable: true, description: 'The lowest confidence of a row that matches, from 0 to 1.' })
  minConfidence?: number | null;

  @Field(() => Boolean, {
    defaultValue: false,
    description: 'Whether every row that qualifies must pass, and not just one.',
  })
  every!: boolean;
}
