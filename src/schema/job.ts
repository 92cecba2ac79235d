import { ArgsType, Field, ID, Int, ObjectType } from 'type-graphql';
import type { JobState } from '../jobs/job.js';
import { connectionOf, PageArgs } from './connection.js';
import { JobStateEnum } from './enums.js';

@ObjectType({ simpleResolvers: true, description: 'An uploaded file on its way into the graph.' })
export class Job {
  @Field(() => ID, { description: 'Its id.' })
  id!: string;

  @Field(() => String, { description: 'The file’s name.' })
  name!: string;

  @Field(() => JobStateEnum, { description: 'Its state.' })
  state!: JobState;

  @Field(() => Int, { description: 'How many times a worker has started it.' })
  attempts!: number;

  @Field(() => Int, { description: 'How many pages have been read, or documents for a patent office’s XML.' })
  pagesRead!: number;

  @Field(() => Int, { nullable: true, description: 'How many pages there are; null until the first is read.' })
  pageCount?: number;

  @Field(() => Boolean, { nullable: true, description: 'False if the graph already had this file.' })
  added?: boolean;
}

@ArgsType()
export class JobArgs extends PageArgs {
  @Field(() => [JobStateEnum], { nullable: true, description: 'Only the jobs in these states.' })
  state?: JobState[] | null;
}

export const JobConnection = connectionOf('Job', () => Job);
