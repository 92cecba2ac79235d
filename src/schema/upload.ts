import { GraphQLScalarType } from 'graphql';
import { badInput } from '../domain/errors.js';

/** A file that is still streaming in with the request. Only the server can create one, so JSON cannot fake it. */
export class IncomingFile {
  private taken = false;

  constructor(
    readonly name: string,
    private readonly bytes: AsyncIterable<Uint8Array>,
  ) {}

  /** A second reader would get the rest of a stream, and take it for a whole file. */
  content(): AsyncIterable<Uint8Array> {
    if (this.taken) throw badInput('A file can be uploaded once. Send one request for each.');
    this.taken = true;
    return this.bytes;
  }
}

export const UploadScalar = new GraphQLScalarType({
  name: 'Upload',
  description: 'A file, sent as the GraphQL multipart request specification says.',
  parseValue(value) {
    if (value instanceof IncomingFile) return value;
    throw badInput('An upload is a GraphQL multipart request to a running "factloom serve".');
  },
});
