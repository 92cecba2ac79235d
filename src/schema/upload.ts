import { GraphQLScalarType } from 'graphql';
import { FactloomError } from '../domain/errors.js';

/** A file of the request in hand, still on its way. Only the server can make one, so no JSON can pass for it. */
export class IncomingFile {
  private taken = false;

  constructor(
    readonly name: string,
    private readonly bytes: AsyncIterable<Uint8Array>,
  ) {}

  /** A second reader would get the rest of a stream, and take it for a whole file. */
  content(): AsyncIterable<Uint8Array> {
    if (this.taken) throw new FactloomError('BAD_INPUT', 'A file can be uploaded once. Send one request for each.');
    this.taken = true;
    return this.bytes;
  }
}

export const UploadScalar = new GraphQLScalarType({
  name: 'Upload',
  description: 'A file, sent as the GraphQL multipart request specification says.',
  parseValue(value) {
    if (value instanceof IncomingFile) return value;
    throw new FactloomError('BAD_INPUT', 'An upload is a GraphQL multipart request to a running "factloom serve".');
  },
});
