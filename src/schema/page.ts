import { Field, Float, Int, ObjectType } from 'type-graphql';
import { connectionOf } from './connection.js';
import { Box } from './fact.js';

@ObjectType({ simpleResolvers: true, description: 'A page of a document.' })
export class Page {
  @Field(() => Int, { description: 'Its number in the file, from 1.' })
  number!: number;

  @Field(() => String, {
    description:
      'Its text in reading order, one paragraph per line. Graph labels, running heads and feet, and line numbers come last.',
  })
  text!: string;

  @Field(() => Float, { description: 'Its upright width, in points or close to them.' })
  width!: number;

  @Field(() => Float, { description: 'Its upright height, in the same unit.' })
  height!: number;

  @Field(() => String, { description: 'Where its words came from: "text", "ocr" or "mixed".' })
  source!: string;
}

@ObjectType({ simpleResolvers: true, description: 'Lines of a page that are read as one.' })
export class Paragraph {
  @Field(() => String, {
    description:
      'In the flow of the text: "heading", "text" or "row". Outside it: "label", "head", "foot" or "line-numbers".',
  })
  role!: string;

  @Field(() => String, { description: 'With wrapped lines joined. Line feeds separate cells and labels.' })
  text!: string;

  @Field(() => String, { nullable: true, description: 'The number or bullet that it begins with, such as "[0012]".' })
  mark?: string;

  @Field(() => Box, { description: 'Where it is. It encloses both parts of one that runs into the next column.' })
  box!: Box;
}

@ObjectType({ simpleResolvers: true, description: 'A word on a page.' })
export class Word {
  @Field(() => String, { description: 'As it was read.' })
  text!: string;

  @Field(() => Box, { description: 'Where it is.' })
  box!: Box;
}

export const PageConnection = connectionOf('Page', () => Page);
