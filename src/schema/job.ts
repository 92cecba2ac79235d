import { Field, ID, Int, ObjectType, registerEnumType } from 'type-graphql';
import { connectionOf } from './connection.js';

const JobState = { QUEUED: 'queued', RUNNING: 'running', DONE: 'done', FAILED: 'failed' };
registerEnumType(JobState, {
  name: 'JobState',
  description: 'How far a job is.',
  valuesConfig: {
    QUEUED: { description: 'It waits for its turn.' },
    RUNNING: { description: 'Its file is being read.' },
    DONE: { description: 'Its document is in the graph.' },
    FAILED: { description: 'Nothing was stored.' },
  },
});

@ObjectType({ simpleResolvers: true, description: 'What went wrong with a job.' })
export class JobError {
  @Field(() => String, { description: 'A stable code.' })
  code!: string;

  @Field(() => String, { description: 'The cause and the remedy.' })
  message!: string;
}

@ObjectType({ simpleResolvers: true, description: 'An uploaded file on its way into the graph.' })
export class Job {
  @Field(() => ID, { description: 'Its id, which holds while the server runs.' })
  id!: string;

  @Field(() => String, { description: 'The file’s name.' })
  name!: string;

  @Field(() => JobState, { description: 'How far it is.' })
  state!: string;

  @Field(() => Int, { description: 'How many pages have been read.' })
  pagesRead!: number;

  @Field(() => Int, { nullable: true, description: 'How many pages there are; null until the first is read.' })
  pageCount?: number;

  @Field(() => Boolean, { nullable: true, description: 'False where the graph held these bytes already.' })
  added?: boolean;

  @Field(() => JobError, { nullable: true, description: 'Why it failed or, if it is done, its first unreadable page.' })
  error?: JobError;

  documentId?: string;
}

export const JobConnection = connectionOf('Job', () => Job);
