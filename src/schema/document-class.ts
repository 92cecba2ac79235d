import { Field, ObjectType } from 'type-graphql';
import type { EntityType } from '../domain/fact.js';
import { connectionOf } from './connection.js';
import { EntityTypeEnum } from './enums.js';

@ObjectType({ simpleResolvers: true, description: 'A field of a document class.' })
export class Label {
  @Field(() => String, { description: 'Its name, as facts and filters give it.' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'What it means.' })
  description?: string | null;

  @Field(() => String, { description: 'The type of its values, such as "date" or "quantity".' })
  type!: string;

  @Field(() => String, { description: 'Whether a document has "one" value or "many".' })
  cardinality!: string;

  @Field(() => String, { nullable: true, description: 'The base unit of a quantity.' })
  unit?: string | null;

  @Field(() => EntityTypeEnum, { nullable: true, description: 'The kind of entity that its values usually name.' })
  entity?: EntityType | null;

  @Field(() => [String], { description: 'Captions under which it is printed.' })
  aliases!: string[];
}

@ObjectType({ simpleResolvers: true, description: 'A kind of document, with the fields that are extracted from it.' })
export class DocumentClass {
  @Field(() => String, { description: 'Its name, such as "patent".' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'Which documents belong to it.' })
  description?: string | null;

  @Field(() => [Label], { description: 'Its fields.' })
  labels!: Label[];
}

export const DocumentClassConnection = connectionOf('DocumentClass', () => DocumentClass);
