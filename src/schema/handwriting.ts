import { Field, Float, Int, ObjectType, registerEnumType } from 'type-graphql';
import { ENTITY_CLASSES, type EntityClass } from '../domain/handwriting.js';
import { Box } from './fact.js';

const EntityClassEnum = Object.fromEntries(ENTITY_CLASSES.map((name) => [name, name]));
registerEnumType(EntityClassEnum, {
  name: 'EntityClass',
  description: 'What a handwritten word names.',
  valuesConfig: {
    DATE: { description: 'A date or a period.' },
    GPE: { description: 'A country, state or city.' },
    ORG: { description: 'A company or other body.' },
    PERSON: { description: 'A person.' },
    NORP: { description: 'A nationality, religion or political group.' },
    OTHER: { description: 'Any other name, or an amount or a time.' },
  },
});

@ObjectType({ simpleResolvers: true, description: 'A handwritten word or punctuation mark, with its tags.' })
export class HandwrittenWord {
  @Field(() => String, { description: 'As it was read.' })
  text!: string;

  @Field(() => Float, { description: 'How sure the reading is, from 0 to 1.' })
  confidence!: number;

  @Field(() => Box, { description: 'Where its ink is.' })
  box!: Box;

  @Field(() => Int, { description: 'Its line among the page’s handwritten ones, from 0.' })
  line!: number;

  @Field(() => String, { description: 'Its part of speech, as a Penn Treebank tag.' })
  pos!: string;

  @Field(() => Float, { description: 'How sure the part of speech is, from 0 to 1.' })
  posConfidence!: number;

  @Field(() => EntityClassEnum, { nullable: true, description: 'What it names; null for most words.' })
  entity?: EntityClass | null;

  @Field(() => Float, { description: 'How sure `entity` is, from 0 to 1, whether or not it is null.' })
  entityConfidence!: number;
}
