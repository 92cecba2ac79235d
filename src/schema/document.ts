import { Field, ID, Int, ObjectType } from 'type-graphql';
import { connectionOf } from './connection.js';

@ObjectType({ simpleResolvers: true, description: 'A document’s position in a file that holds several.' })
export class Origin {
  @Field(() => ID, { description: 'The SHA-256 hash of the file, which is also the id of its first document.' })
  file!: string;

  @Field(() => Int, { description: 'The document’s place in the file, from 1.' })
  index!: number;

  @Field(() => Int, { description: 'How many documents the file holds.' })
  count!: number;

  @Field(() => Int, { description: 'The file’s page on which the document begins.' })
  firstPage!: number;
}

@ObjectType({ simpleResolvers: true, description: 'A file that was read, or one of the documents that it holds.' })
export class Document {
  @Field(() => ID, { description: 'The SHA-256 hash of its file. A file’s later documents derive theirs from it.' })
  id!: string;

  @Field(() => String, {
    description: 'The file’s name without its folder, followed by "(2 of 3)" where it holds several.',
  })
  name!: string;

  @Field(() => String, { description: 'Its format, such as "application/pdf".' })
  mediaType!: string;

  @Field(() => String, {
    nullable: true,
    description: 'Its class, such as "patent" or "datasheet"; null where none fits.',
  })
  class?: string | null;

  @Field(() => Int, { description: 'How many pages it has.' })
  pageCount!: number;

  @Field(() => Origin, { nullable: true, description: 'Null where it is the whole file.' })
  origin?: Origin;
}

export const DocumentConnection = connectionOf('Document', () => Document);
