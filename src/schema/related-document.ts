import { ArgsType, Field, Float, Int, ObjectType } from 'type-graphql';
import { connectionOf, PageArgs } from './connection.js';
import { Document } from './document.js';
import { Snippet } from './search.js';

@ObjectType({ simpleResolvers: true, description: 'An excerpt from a page.' })
export class Passage {
  @Field(() => Int, { description: 'The page’s number.' })
  page!: number;

  @Field(() => Snippet, { description: 'Its text.' })
  snippet!: Snippet;
}

@ObjectType({ simpleResolvers: true, description: 'A document with a similar subject, and why it is similar.' })
export class RelatedDocument {
  @Field(() => Document, { description: 'The document.' })
  document!: Document;

  @Field(() => Float, { description: 'At most 1. It ranks the documents of one list, and is not a probability.' })
  score!: number;

  @Field(() => [String], { description: 'The distinctive words that the two share, the most important first.' })
  words!: string[];

  @Field(() => Float, {
    nullable: true,
    description: 'The cosine of their sentence vectors; null unless "factloom embed" has given both one.',
  })
  similarity?: number;
}

@ArgsType()
export class RelatedDocumentArgs extends PageArgs {
  @Field(() => String, { nullable: true, description: 'Only documents of this class, such as "patent".' })
  class?: string | null;
}

export const RelatedDocumentConnection = connectionOf('RelatedDocument', () => RelatedDocument);
