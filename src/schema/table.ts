import { Field, Int, ObjectType } from 'type-graphql';
import { connectionOf } from './connection.js';
import { Box } from './fact.js';

@ObjectType({ simpleResolvers: true, description: 'A cell of a table that is not empty.' })
export class TableCell {
  @Field(() => Int, { description: 'From 0.' })
  row!: number;

  @Field(() => Int, { description: 'From 0.' })
  column!: number;

  @Field(() => Int, { description: 'How many rows it covers.' })
  rowSpan!: number;

  @Field(() => Int, { description: 'How many columns it covers.' })
  columnSpan!: number;

  @Field(() => String, { description: 'Its printed lines, joined by line feeds.' })
  text!: string;

  @Field(() => Box, { description: 'Where it is on the page.' })
  box!: Box;
}

@ObjectType({ simpleResolvers: true, description: 'A note under a table.' })
export class Footnote {
  @Field(() => String, { description: 'The sign by which cells refer to it, such as "1" or "*". It may be empty.' })
  mark!: string;

  @Field(() => String, { description: 'What it says.' })
  text!: string;
}

@ObjectType({ simpleResolvers: true, description: 'A table, or its part on one page.' })
export class Table {
  @Field(() => Int, { description: 'The page that it is on, from 1.' })
  page!: number;

  @Field(() => Box, { description: 'Where it is on the page.' })
  box!: Box;

  @Field(() => String, { nullable: true, description: 'The caption or heading above it.' })
  title?: string | null;

  @Field(() => String, { nullable: true, description: 'The text between the title and the table.' })
  subtitle?: string | null;

  @Field(() => Int, { description: 'How many rows, from the first, head the columns.' })
  headerRows!: number;

  @Field(() => [TableCell], { description: 'By row and then column.' })
  cells!: TableCell[];

  @Field(() => [Footnote], { description: 'The notes under it.' })
  footnotes!: Footnote[];

  @Field(() => Boolean, { description: 'Whether it continues the last table of the previous page.' })
  continued!: boolean;
}

export const TableConnection = connectionOf('Table', () => Table);
