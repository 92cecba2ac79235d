import { Field, Float, ID, InputType, Int } from 'type-graphql';

@InputType({ description: 'A rectangle, in fractions of the page as it is displayed.' })
export class BoxInput {
  @Field(() => Float, { description: 'From the left edge.' })
  x!: number;

  @Field(() => Float, { description: 'From the top edge.' })
  y!: number;

  @Field(() => Float, { description: 'Its width.' })
  width!: number;

  @Field(() => Float, { description: 'Its height.' })
  height!: number;
}

@InputType({ description: 'A value: a runner-up, or typed text, or the words in a box, or text with its box.' })
export class ValueInput {
  @Field(() => ID, { nullable: true, description: 'Another fact of the same label and document.' })
  runnerUp?: string | null;

  @Field(() => String, { nullable: true, description: 'Parsed by the label’s type, and looked for on the pages.' })
  text?: string | null;

  @Field(() => Int, { nullable: true, description: 'The page of `box`, from 1.' })
  page?: number | null;

  @Field(() => BoxInput, {
    nullable: true,
    description: 'Where the value is. Without `text`, the words in it are the value.',
  })
  box?: BoxInput | null;
}
