import { Field, ObjectType } from 'type-graphql';
import { Box } from './fact.js';

@ObjectType({ simpleResolvers: true, description: 'A word on a page.' })
export class Word {
  @Field(() => String, { description: 'As it was read.' })
  text!: string;

  @Field(() => Box, { description: 'Where it is.' })
  box!: Box;
}
