import { Field, ID, InputType, Int } from 'type-graphql';
import { Box } from './fact.js';

@InputType({ description: 'A value, given as a runner-up, as text, as a box on a page, or as both text and box.' })
export class ValueInput {
  @Field(() => ID, { nullable: true, description: 'Another fact of the same label and document.' })
  runnerUp?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'The runner-up’s value as you saw it. If it has changed since, nothing is done.',
  })
  seen?: string | null;

  @Field(() => String, { nullable: true, description: 'Parsed by the label’s type, and looked for on the pages.' })
  text?: string | null;

  @Field(() => Int, { nullable: true, description: 'The page of `box`, from 1.' })
  page?: number | null;

  @Field(() => Box, {
    nullable: true,
    description: 'Where the value is. Without `text`, the words in it are the value.',
  })
  box?: Box | null;
}
