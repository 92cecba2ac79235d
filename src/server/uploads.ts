import { Readable } from 'node:stream';
import type { FastifyInstance, preValidationHookHandler } from 'fastify';
import processRequest from 'graphql-upload/processRequest.mjs';
import Upload from 'graphql-upload/Upload.mjs';
import { FactloomError } from '../domain/errors.js';
import { checkFileSize, MOST_FILE_BYTES } from '../ingest/limits.js';
import { IncomingFile } from '../resolvers/jobs.js';

/** Room for the operation and the part headers around a file of the largest size. */
const ENVELOPE_BYTES = 2 ** 20;

function explain(cause: Error & { status?: number }): never {
  if (cause.status === 413) checkFileSize(MOST_FILE_BYTES + 1);
  throw new FactloomError('BAD_INPUT', `The upload failed: ${cause.message} Send it again.`, { cause });
}

/** Opened at the first read: a stream that nobody listens to yet would take the server down if its sender gave up. */
async function* explained(open: () => Readable): AsyncGenerator<unknown> {
  try {
    yield* open();
  } catch (error) {
    explain(error as Error);
  }
}

const incoming = ({ promise }: Upload): IncomingFile =>
  new IncomingFile(async () => {
    const { filename, createReadStream } = await promise.catch(explain);
    return { name: filename, content: Readable.from(explained(createReadStream)) };
  });

/** Lets `app` take multipart requests, and gives the hook that turns one into an operation with a streaming file. */
export function acceptUploads(app: FastifyInstance): preValidationHookHandler {
  app.addContentTypeParser('multipart/form-data', (_request, _payload, done) => done(null));
  return (request, reply, done) => {
    if (!/^multipart\/form-data/i.test(request.headers['content-type'] ?? '')) return done();
    const bytes = Number(request.headers['content-length']);
    if (bytes > MOST_FILE_BYTES + ENVELOPE_BYTES) checkFileSize(bytes);
    processRequest(request.raw, reply.raw, { maxFileSize: MOST_FILE_BYTES + 1, maxFiles: 1 }).then((operation) => {
      for (const [name, value] of Object.entries(operation.variables ?? {})) {
        if (value instanceof Upload) operation.variables![name] = incoming(value);
      }
      request.body = operation;
      done();
    }, done);
  };
}
