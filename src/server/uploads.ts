import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import busboy from 'busboy';
import { FactloomError } from '../domain/errors.js';
import { checkFileSize, MAX_FILE_BYTES, MAX_OFFICE_BYTES } from '../ingest/limits.js';
import { IncomingFile } from '../schema/upload.js';
import type { Variables } from './api.js';
import { MAX_BODY_BYTES } from './limits.js';

/** The operations of a batch run at once, so its files are held in memory. Together they may have `MAX_BODY_BYTES`. */
const MAX_BATCH_SIZE = 32;

export interface Operation {
  query: string;
  variables?: Variables;
}

const malformed = (cause: string): FactloomError =>
  new FactloomError(
    'BAD_INPUT',
    `The upload failed: ${cause}. Send the fields "operations" and "map", and then one file, as in docs/graphql.md.`,
  );

/**
 * A file's type is not known until it is stored, so its name decides whether it gets the larger limit of office files.
 */
const mostBytesOf = (name: string): number => (/\.(?:xml|zip)$/i.test(name) ? MAX_OFFICE_BYTES : MAX_FILE_BYTES);

/** Throws if the file is cut off or too large, so that a partial file is never taken for a document. */
async function* wholeFile(part: Readable, most: number): AsyncGenerator<Buffer> {
  let bytes = 0;
  try {
    // What a reader leaves unread is discarded with the request.
    for await (const chunk of part.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      if ((bytes += chunk.length) > most) checkFileSize(bytes, most);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof FactloomError ? error : malformed('the request ended before its file did');
  }
}

function jsonIn(fields: Map<string, string>, name: string): object {
  try {
    const value: unknown = JSON.parse(fields.get(name)!);
    if (typeof value === 'object' && value) return value;
  } catch {
    // Refused below, like any other text that is no object.
  }
  throw malformed(`"${name}" is missing, or is no JSON object`);
}

function checkBatch(operations: (Partial<Operation> | null)[], { headers }: IncomingMessage): void {
  // Apollo makes this check against cross-site forms for all other requests.
  if (!headers['apollo-require-preflight']) throw malformed('a batch needs the header "apollo-require-preflight"');
  if (operations.length > MAX_BATCH_SIZE) throw malformed(`a batch has at most ${MAX_BATCH_SIZE} operations`);
  if (operations.some((operation) => typeof operation?.query !== 'string'))
    throw malformed('each operation of a batch needs a "query"');
}

/** Puts each file into the variables that the map names. No argument of the schema takes a file at a deeper path. */
function attachFiles(operations: Operation | Operation[], map: object, files: Map<string, IncomingFile>): void {
  const isBatch = Array.isArray(operations);
  if (!isBatch && Object.keys(map).length > 1) throw malformed('"map" names several files');
  const withoutFile = new Set(isBatch ? operations : []);
  for (const [field, paths] of Object.entries(map)) {
    const file = files.get(field);
    if (!file) throw malformed('the file that "map" names does not follow it');
    for (const path of [paths].flat()) {
      const [, index, name] = (typeof path === 'string' && /^(?:(\d+)\.)?variables\.(\w+)$/.exec(path)) || [];
      const operation = isBatch ? operations[Number(index)] : index === undefined && operations;
      if (!operation || !name) throw malformed(`"map" must give a path such as "${isBatch ? '0.' : ''}variables.file"`);
      operation.variables = { ...operation.variables, [name]: file };
      withoutFile.delete(operation);
    }
  }
  if (withoutFile.size > 0) throw malformed('each operation of a batch needs a file');
}

function parserFor({ headers }: IncomingMessage): busboy.Busboy {
  try {
    return busboy({
      headers,
      defParamCharset: 'utf8',
      limits: { fields: 2, fieldSize: MAX_BODY_BYTES, files: MAX_BATCH_SIZE },
    });
  } catch {
    throw malformed('its content type has no boundary');
  }
}

/**
 * Reads a request of the GraphQL multipart specification. With one operation it reads only up to the start of the file.
 * That stays in the socket until a resolver reads it, so a refused request costs no disk and leaves no temporary copy.
 * A batch, which is an array of operations with small files, is read whole.
 */
export async function readMultipart(
  request: IncomingMessage,
  response: ServerResponse,
): Promise<Operation | Operation[]> {
  const declared = Number(request.headers['content-length']);
  const checkDeclared = (most: number): void => {
    if (declared > most + MAX_BODY_BYTES) checkFileSize(declared, most);
  };
  checkDeclared(MAX_OFFICE_BYTES);
  const parser = parserFor(request);
  const fields = new Map<string, string>();
  const files = new Map<string, IncomingFile>();
  let bufferedBytes = 0;

  function buffered(stream: Readable): Readable {
    const chunks: Buffer[] = [];
    stream.on('data', (chunk: Buffer) => {
      if ((bufferedBytes += chunk.length) <= MAX_BODY_BYTES) chunks.push(chunk);
      else parser.emit('error', new Error(`the files of a batch have at most ${MAX_BODY_BYTES} bytes together`));
    });
    return Readable.from(chunks);
  }

  await new Promise<void>((resolve, reject) => {
    parser
      .on('field', (name, value) => fields.set(name, value))
      .on('file', (field, stream, { filename }) => {
        // Whoever reads the file gets the error. Without a listener, a sender that gives up earlier would crash the
        // process.
        stream.on('error', () => {});
        const isBatch = /^\s*\[/.test(fields.get('operations') ?? '');
        if (!isBatch && files.size > 0) return void stream.resume();
        const name = filename || 'upload';
        files.set(field, new IncomingFile(name, isBatch ? buffered(stream) : wholeFile(stream, mostBytesOf(name))));
        if (!isBatch) resolve();
      })
      .on('error', (error: Error) => {
        reject(malformed(error.message.toLowerCase()));
        parser.destroy(error);
      })
      .on('close', resolve);
    response.once('close', () => {
      // A browser shows no answer until it has sent everything.
      request.unpipe(parser).resume();
      parser.destroy(new Error('The request is over'));
    });
    request.pipe(parser);
  });
  const [first] = files.values();
  checkDeclared(mostBytesOf(first?.name ?? ''));
  const operations = jsonIn(fields, 'operations') as Operation | Operation[];
  if (Array.isArray(operations)) checkBatch(operations, request);
  attachFiles(operations, jsonIn(fields, 'map'), files);
  return operations;
}
