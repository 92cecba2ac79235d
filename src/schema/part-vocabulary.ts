import { Field, ObjectType } from 'type-graphql';
import { ParameterKey } from './document-class.js';

@ObjectType({ simpleResolvers: true, description: 'A variant or a polarity within a category.' })
export class PartKind {
  @Field(() => String, { description: 'Such as "zener" or "PNP".' })
  name!: string;

  @Field(() => String, { description: 'Such as "polarity". A part is of at most one kind in each respect.' })
  respect!: string;

  @Field(() => [String], { nullable: true, description: 'Its main keys, where they are not its category’s.' })
  main?: string[];
}

@ObjectType({ simpleResolvers: true, description: 'A category of parts.' })
export class PartCategory {
  @Field(() => String, { description: 'Such as "mosfet".' })
  name!: string;

  @Field(() => [String], { description: 'The keys by which an engineer chooses such a part.' })
  main!: string[];

  @Field(() => [PartKind], { description: 'The kinds that a search can ask for within it.' })
  kinds!: PartKind[];
}

@ObjectType({ simpleResolvers: true, description: 'What the classes that describe parts declare about them.' })
export class PartVocabulary {
  @Field(() => [PartCategory], { description: 'Every category that a datasheet can have, whether in use or not.' })
  categories!: PartCategory[];

  @Field(() => [ParameterKey], { description: 'What a parameter can mean.' })
  keys!: ParameterKey[];
}
