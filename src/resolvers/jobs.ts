import type { Readable } from 'node:stream';
import { GraphQLScalarType } from 'graphql';
import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import { FactloomError } from '../domain/errors.js';
import { PageArgs } from '../schema/connection.js';
import { Document } from '../schema/document.js';
import { Job, JobConnection } from '../schema/job.js';
import type { Context } from './context.js';
import { arrayConnection } from './paging.js';

/** A file of the request in hand. Only the server can make one, so no JSON can pass for it. */
export class IncomingFile {
  constructor(readonly open: () => Promise<{ name: string; content: Readable }>) {}
}

const notAFile = (): FactloomError =>
  new FactloomError('BAD_INPUT', 'An upload is a GraphQL multipart request to a running "factloom serve".');

const UploadScalar = new GraphQLScalarType({
  name: 'Upload',
  description: 'A file, sent as the GraphQL multipart request specification says.',
  parseValue(value) {
    if (value instanceof IncomingFile) return value;
    throw notAFile();
  },
});

@Resolver(() => Job)
export class JobResolver {
  @Query(() => Job, { nullable: true, description: 'One job; null if this server knows none with this id.' })
  job(@Arg('id', () => ID, { description: 'Its id.' }) id: string, @Ctx() context: Context) {
    return context.jobs?.get(id);
  }

  @Query(() => JobConnection, { description: 'This server’s unfinished and latest uploads, the newest first.' })
  jobs(@Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return arrayConnection('jobs', page, context.jobs?.newestFirst() ?? []);
  }

  @FieldResolver(() => Document, { nullable: true, description: 'Its document, once it is done.' })
  document(@Root() { documentId }: Job, @Ctx() context: Context) {
    return documentId === undefined ? null : context.document(documentId);
  }

  @Mutation(() => Job, { description: 'Queues a file for ingestion. Follow it with "job".' })
  async upload(
    @Arg('file', () => UploadScalar, { description: 'The document.' }) file: IncomingFile,
    @Ctx() context: Context,
  ) {
    if (!context.jobs) throw notAFile();
    const { name, content } = await file.open();
    return context.jobs.accept(name, content);
  }
}
