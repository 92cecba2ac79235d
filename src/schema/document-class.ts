import { Field, ObjectType } from 'type-graphql';
import type { EntityType } from '../domain/fact.js';
import { connectionOf } from './connection.js';
import { EntityTypeEnum } from './enums.js';

@ObjectType({ simpleResolvers: true, description: 'One of a closed list of values.' })
export class Choice {
  @Field(() => String, { description: 'As facts and records give it.' })
  name!: string;
}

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

  @Field(() => [Choice], { nullable: true, description: 'Its values, where it can have no others.' })
  choices?: Choice[] | null;
}

@ObjectType({ simpleResolvers: true, description: 'A column of a kind of record.' })
export class Column {
  @Field(() => String, { description: 'Its name, as records give it.' })
  name!: string;

  @Field(() => String, { description: 'The type of its cells, such as "number" or "money".' })
  type!: string;
}

@ObjectType({ description: 'What a parameter means, whatever a maker calls it.' })
export class ParameterKey {
  @Field(() => String, { description: 'Such as "on_resistance".' })
  name!: string;

  @Field(() => [String], { description: 'The base units in which it is given.' })
  units!: string[];

  @Field(() => String, {
    nullable: true,
    description: 'What makes a figure better: "more", "less", "wider" for a range, or "equal" for a nominal value.',
  })
  better?: string | null;

  @Field(() => Boolean, { nullable: true, description: 'True if its absolute maximum is not an operating limit.' })
  operating?: boolean | null;

  @Field(() => [String], {
    name: 'dependsOn',
    nullable: true,
    description: 'The symbols of the test conditions that matter most to it, such as "VGS".',
  })
  depends_on?: string[] | null;
}

@ObjectType({ simpleResolvers: true, description: 'A kind of row that a class’s documents list.' })
export class RecordKind {
  @Field(() => String, { description: 'Its name, such as "parameters".' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'What one row is.' })
  description?: string | null;

  @Field(() => [Column], { description: 'The columns of its tables.' })
  columns!: Column[];

  @Field(() => [ParameterKey], { nullable: true, description: 'Where its rows are parameters, what they can mean.' })
  keys?: ParameterKey[] | null;

  @Field(() => [Choice], {
    nullable: true,
    description: 'Where its rows are parameters, the sections that they can be in.',
  })
  sections?: Choice[] | null;
}

@ObjectType({ description: 'A relation that a class’s documents state.' })
export class DeclaredRelation {
  @Field(() => String, { description: 'A label, a column as "kind.column", or the kind of entity that is described.' })
  from!: string;

  @Field(() => String, { name: 'name', description: 'Its name, as the field `relations` of an entity takes it.' })
  type!: string;

  @Field(() => String, { description: 'Its other end.' })
  to!: string;
}

@ObjectType({ simpleResolvers: true, description: 'A kind of document, with the fields that are extracted from it.' })
export class DocumentClass {
  @Field(() => String, { description: 'Its name, such as "patent".' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'Which documents belong to it.' })
  description?: string | null;

  @Field(() => [Label], { description: 'Its fields.' })
  labels!: Label[];

  @Field(() => [RecordKind], { nullable: true, description: 'What its documents list, if anything.' })
  records?: RecordKind[] | null;

  @Field(() => [DeclaredRelation], { nullable: true, description: 'The relations that it declares, if any.' })
  relations?: DeclaredRelation[] | null;
}

export const DocumentClassConnection = connectionOf('DocumentClass', () => DocumentClass);
