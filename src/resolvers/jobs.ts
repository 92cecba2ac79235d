import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  GraphQLISODateTime,
  ID,
  Mutation,
  Query,
  Resolver,
  Root,
  type SubscribeResolverData,
  Subscription,
} from 'type-graphql';
import { FactloomError } from '../domain/errors.js';
import { documentIds } from '../domain/origin.js';
import type { Listing, Slice } from '../graph/queries.js';
import { JOB_STATES, type JobState, type Job as StoredJob } from '../jobs/job.js';
import type { Jobs } from '../jobs/jobs.js';
import { canRetry } from '../jobs/kept-files.js';
import { unlockJob } from '../jobs/unlock.js';
import { isIngested } from '../pipeline/ingest.js';
import { PageArgs } from '../schema/connection.js';
import { Document, DocumentConnection } from '../schema/document.js';
import { JobError } from '../schema/errors.js';
import { Job, JobArgs, JobConnection } from '../schema/job.js';
import { type IncomingFile, UploadScalar } from '../schema/upload.js';
import { clientReport } from './client-report.js';
import { checkClassName } from './conditions.js';
import type { Context } from './context.js';
import { arrayConnection, badCursor, Connection } from './paging.js';

const JobId = () => Arg('id', () => ID, { description: 'The job.' });

function requireServer<Part>(part: Part | undefined): Part {
  if (part) return part;
  throw new FactloomError('BAD_INPUT', 'Jobs belong to a running server. Send this to "factloom serve".');
}

const queueOf = ({ jobs }: Context): Jobs => requireServer(jobs);

/** A cursor holds an id, so uploads and dismissals between two pages shift nothing. */
async function findJobs(jobs: Jobs, states: JobState[], slice: Slice): Promise<Listing<StoredJob>> {
  const [after, ...rest] = slice.after ?? [];
  if (typeof after === 'number' || rest.length > 0) throw badCursor();
  const found = await jobs.list({ states, after, limit: slice.first + 1 });
  return {
    items: found.slice(0, slice.first).map((item) => ({ item, position: [item.id] })),
    hasMore: found.length > slice.first,
  };
}

function jobChanges(jobs: Jobs, id: string): AsyncIterableIterator<StoredJob> {
  const leaving = new AbortController();
  const changes = jobs.follow(id, leaving.signal);
  return {
    next: () => changes.next(),
    // A generator sees `return` only after its next `yield`, which may never come.
    return() {
      leaving.abort();
      return changes.return(undefined);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

@Resolver(() => Job)
export class JobResolver {
  @Query(() => Job, { nullable: true, description: 'One job; null if there is none with this id.' })
  job(@JobId() id: string, @Ctx() context: Context) {
    return context.jobs?.get(id);
  }

  @Query(() => JobConnection, { description: 'Uploads, the newest first.' })
  jobs(@Args(() => JobArgs) args: JobArgs, @Ctx() { jobs }: Context) {
    if (!jobs || args.state?.length === 0) return arrayConnection('jobs', args, []);
    const states: JobState[] = [...new Set(args.state ?? JOB_STATES)];
    return new Connection('jobs', args, {
      find: (slice) => findJobs(jobs, states, slice),
      count: () => jobs.count(states),
    });
  }

  @Subscription(() => Job, {
    name: 'job',
    description: 'A job as it is, and then each time that it changes, until it is finished.',
    subscribe: ({ args, context }: SubscribeResolverData<unknown, { id: string }, Context>) =>
      jobChanges(queueOf(context), args.id),
  })
  jobChanged(@JobId() _id: string, @Root() job: StoredJob) {
    return job;
  }

  @FieldResolver(() => Document, { nullable: true, description: 'Its file’s first document, once it is done.' })
  document(@Root() { state, hash }: StoredJob, @Ctx() context: Context) {
    return state === 'done' ? context.document(hash) : null;
  }

  @FieldResolver(() => DocumentConnection, { description: 'All the documents of its file in order, once it is done.' })
  async documents(@Root() job: StoredJob, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    const first = await this.document(job, context);
    // The first document of an office's file may be one that failed.
    const count = first ? (first.origin?.count ?? 1) : job.state === 'done' ? (job.documentCount ?? 0) : 0;
    const documents = await Promise.all(documentIds(job.hash, count).map((id) => context.document(id)));
    return arrayConnection('documents of a job', page, documents.filter(Boolean));
  }

  @FieldResolver(() => JobError, {
    nullable: true,
    description: 'Why it failed, why it waits or, if it is done, its first unreadable page or document.',
  })
  error(@Root() { error }: StoredJob) {
    return error && clientReport(error);
  }

  @FieldResolver(() => Boolean, { description: 'Whether it has failed or was cancelled, and its file is still kept.' })
  retryable(@Root() job: StoredJob) {
    return canRetry(job);
  }

  @FieldResolver(() => GraphQLISODateTime, { description: 'When it was uploaded.' })
  createdAt(@Root() { createdAt }: StoredJob) {
    return new Date(createdAt);
  }

  @FieldResolver(() => GraphQLISODateTime, { nullable: true, description: 'When it was done, failed or cancelled.' })
  finishedAt(@Root() { finishedAt }: StoredJob) {
    return finishedAt === undefined ? null : new Date(finishedAt);
  }

  @Mutation(() => Job, { description: 'Queues a file for ingestion. Once this answers, the file survives a crash.' })
  upload(
    @Arg('file', () => UploadScalar, { description: 'The document.' }) file: IncomingFile,
    @Arg('class', () => String, { nullable: true, description: 'Its class; recognised if not given.' })
    className: string | null | undefined,
    @Ctx() context: Context,
  ) {
    if (typeof className === 'string') checkClassName(context, className);
    return queueOf(context).accept(file.name, file.content(), {
      className: className ?? undefined,
      isIngested: (hash) => isIngested(context.graph, hash),
    });
  }

  @Mutation(() => Job, { description: 'Stops a queued or running job, unless its document is being written.' })
  cancelJob(@JobId() id: string, @Ctx() context: Context) {
    return queueOf(context).cancel(id);
  }

  @Mutation(() => Job, { description: 'Queues a failed or cancelled job again, if its file is still kept.' })
  retryJob(@JobId() id: string, @Ctx() context: Context) {
    return queueOf(context).retry(id);
  }

  @Mutation(() => Job, {
    description:
      'Replaces a job that failed for want of a password by one for an unlocked copy of its PDF. The password is not kept.',
  })
  unlockJob(
    @JobId() id: string,
    @Arg('password', () => String, { description: 'That of the PDF.' }) password: string,
    @Ctx() context: Context,
  ) {
    return unlockJob(queueOf(context), requireServer(context.unlocker), id, password);
  }

  @Mutation(() => Job, { description: 'Forgets a finished job and its uploaded file. Its document stays.' })
  dismissJob(@JobId() id: string, @Ctx() context: Context) {
    return queueOf(context).dismiss(id);
  }
}
