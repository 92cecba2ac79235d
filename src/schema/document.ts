import { Field, Float, ID, Int, ObjectType } from 'type-graphql';
import { connectionOf } from './connection.js';

@ObjectType({ simpleResolvers: true, description: 'A file that was read.' })
export class Document {
  @Field(() => ID, { description: 'The SHA-256 hash of its bytes.' })
  id!: string;

  @Field(() => String, { description: 'The file’s name, without its folder.' })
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
}

@ObjectType({ simpleResolvers: true, description: 'A page of a document.' })
export class Page {
  @Field(() => Int, { description: 'From 1.' })
  number!: number;

  @Field(() => String, { description: 'Its lines in reading order.' })
  text!: string;

  @Field(() => Float, { description: 'Its upright width, in points or close to them.' })
  width!: number;

  @Field(() => Float, { description: 'Its upright height, in the same unit.' })
  height!: number;

  @Field(() => String, { description: 'Where its words came from: "text", "ocr" or "mixed".' })
  source!: string;
}

export const DocumentConnection = connectionOf('Document', () => Document);
export const PageConnection = connectionOf('Page', () => Page);
