import { Field, Int, ObjectType } from 'type-graphql';
import { connectionOf } from './connection.js';

/** Query cost: roughly how many paragraphs a section has. */
const PARAGRAPHS_PER_SECTION = 10;

@ObjectType({ simpleResolvers: true, description: 'One paragraph of a patent’s description.' })
export class NumberedParagraph {
  @Field(() => String, { nullable: true, description: 'Its printed number without the brackets, such as "0012".' })
  number?: string | null;

  @Field(() => String, { description: 'Joined across columns and pages. Line feeds separate items and rows.' })
  text!: string;

  @Field(() => Int, { description: 'The page on which it begins.' })
  page!: number;
}

@ObjectType({ simpleResolvers: true, description: 'A heading of a patent’s description, and the text under it.' })
export class Section {
  @Field(() => String, { nullable: true, description: 'The text before the first heading has none.' })
  heading?: string | null;

  @Field(() => Int, { description: 'The page on which it begins.' })
  page!: number;

  @Field(() => [NumberedParagraph], {
    complexity: PARAGRAPHS_PER_SECTION,
    description: 'Empty where another heading follows at once.',
  })
  paragraphs!: NumberedParagraph[];
}

export const SectionConnection = connectionOf('Section', () => Section);
