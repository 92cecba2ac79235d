import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { EntityClass } from '../domain/handwriting.js';
import { registerEnum } from './enums.js';
import { Box } from './fact.js';

const EntityClassEnum = registerEnum<EntityClass>('EntityClass', 'What a handwritten word names.', {
  DATE: 'A date or a period.',
  GPE: 'A country, state or city.',
  ORG: 'A company or other body.',
  PERSON: 'A person.',
  NORP: 'A nationality, religion or political group.',
  OTHER: 'Any other name, or an amount or a time.',
});

@ObjectType({ simpleResolvers: true, description: 'A handwritten word or punctuation mark, with its tags.' })
export class HandwrittenWord {
  @Field(() => String, { description: 'As it was read.' })
  text!: string;

  @Field(() => Float, { description: 'The confidence in `text`, from 0 to 1.' })
  confidence!: number;

  @Field(() => Box, { description: 'Where its ink is.' })
  box!: Box;

  @Field(() => Int, { description: 'Its line among the page’s handwritten ones, from 0.' })
  line!: number;

  @Field(() => String, { description: 'Its part of speech, as a Penn Treebank tag.' })
  pos!: string;

  @Field(() => Float, { description: 'The confidence in `pos`, from 0 to 1.' })
  posConfidence!: number;

  @Field(() => EntityClassEnum, { nullable: true, description: 'What it names; null for most words.' })
  entity?: EntityClass | null;

  @Field(() => Float, { description: 'The confidence in `entity`, from 0 to 1, even where that is null.' })
  entityConfidence!: number;
}
