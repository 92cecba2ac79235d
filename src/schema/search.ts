import { ArgsType, Field, Float, Int, ObjectType } from 'type-graphql';
import type { SearchSection } from '../graph/queries.js';
import type { SearchKind } from '../search/terms.js';
import { connectionOf, PageArgs } from './connection.js';
import { DateScalar } from './date.js';
import { Entity } from './entity.js';
import { type RelationKind, RelationTypeEnum, SearchKindEnum, SearchSectionEnum } from './enums.js';
import { FactCondition } from './filters.js';
import { INCLUDE_PREDECESSORS } from './succession.js';

export const MAX_PATH_STEPS = 8;

@ObjectType({ simpleResolvers: true, description: 'A matched word in a snippet, in UTF-16 units.' })
export class Highlight {
  @Field(() => Int, { description: 'Its first position, from 0.' })
  start!: number;

  @Field(() => Int, { description: 'The position after its last.' })
  end!: number;
}

@ObjectType({ simpleResolvers: true, description: 'The text around a match.' })
export class Snippet {
  @Field(() => String, { description: 'Plain text, never markup.' })
  text!: string;

  @Field(() => [Highlight], { description: 'Where the matched words are.' })
  highlights!: Highlight[];
}

@ObjectType({ simpleResolvers: true, description: 'A page, a value, a name or a claim that fits a search.' })
export class SearchHit {
  @Field(() => SearchKindEnum, { description: 'What was found.' })
  kind!: SearchKind;

  @Field(() => Float, { description: 'Its relevance within this search. The two stores score differently.' })
  score!: number;

  @Field(() => Snippet, { description: 'The text around the match.' })
  snippet!: Snippet;

  @Field(() => Int, { nullable: true, description: 'The page’s number, for all but a name.' })
  page?: number | null;

  @Field(() => Entity, { nullable: true, description: 'The entity, for a name.' })
  entity?: Entity | null;
}

@ObjectType({ description: 'A page of a document that fits a search.' })
export class PageMatch {
  @Field(() => Int, { description: 'The page’s number.' })
  page!: number;

  @Field(() => Float, { description: 'Its relevance among the pages of its document.' })
  score!: number;
}

@ArgsType()
export class TextArgs extends PageArgs {
  @Field(() => String, {
    description:
      'Words, all of which must occur, in any inflection. Also "a phrase", this OR that, -without and prefix*.',
  })
  text!: string;
}

@ArgsType()
export class SearchArgs extends TextArgs {
  @Field(() => [SearchKindEnum], {
    defaultValue: ['page', 'value', 'name'],
    description: 'Where to look. Any filter on documents leaves out names.',
  })
  kinds!: SearchKind[];

  @Field(() => [SearchSectionEnum], { nullable: true, description: 'Look only in these, in place of `kinds`.' })
  sections?: SearchSection[] | null;

  @Field(() => Boolean, {
    defaultValue: false,
    description: 'Only the best hit of each document, and no names. A -word then rules out the whole document.',
  })
  onePerDocument!: boolean;

  @Field(() => String, { nullable: true, description: 'The document’s class, such as "patent".' })
  class?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'An entity that the document describes or mentions, by id or by name.',
  })
  entity?: string | null;

  @Field(() => Boolean, INCLUDE_PREDECESSORS)
  includePredecessors!: boolean;

  @Field(() => DateScalar, { nullable: true, description: 'The earliest day of filing.' })
  filedFrom?: string | null;

  @Field(() => DateScalar, { nullable: true, description: 'The latest day of filing.' })
  filedTo?: string | null;

  @Field(() => DateScalar, { nullable: true, description: 'The earliest day of publication.' })
  publishedFrom?: string | null;

  @Field(() => DateScalar, { nullable: true, description: 'The latest day of publication.' })
  publishedTo?: string | null;

  @Field(() => String, { nullable: true, description: 'An IPC section, class, subclass or group, with all below it.' })
  ipc?: string | null;

  @Field(() => String, { nullable: true, description: 'The same for the CPC.' })
  cpc?: string | null;

  @Field(() => String, { nullable: true, description: 'A datasheet’s category, such as "diode".' })
  category?: string | null;

  @Field(() => [FactCondition], {
    nullable: true,
    description: 'Each must hold for one of the document’s accepted facts.',
  })
  where?: FactCondition[] | null;
}

@ArgsType()
export class PathArgs extends PageArgs {
  @Field(() => String, { description: 'One end, by id or by any spelling.' })
  from!: string;

  @Field(() => String, { description: 'The other end, likewise.' })
  to!: string;

  @Field(() => Int, { defaultValue: 6, description: `The longest path to look for, from 1 to ${MAX_PATH_STEPS}.` })
  maxSteps!: number;

  @Field(() => [RelationTypeEnum], {
    nullable: true,
    description: 'The relations to follow, in either direction; all if not given.',
  })
  through?: RelationKind[] | null;
}

export const PageMatchConnection = connectionOf('PageMatch', () => PageMatch);
export const SearchHitConnection = connectionOf('SearchHit', () => SearchHit);
