// The package keeps its types in JSDoc comments, which the compiler does not read from node_modules.
declare module 'graphql-upload/processRequest.mjs' {
  import type { IncomingMessage, ServerResponse } from 'node:http';

  export default function processRequest(
    request: IncomingMessage,
    response: ServerResponse,
    limits: { maxFileSize: number; maxFiles: number },
  ): Promise<{ variables?: Record<string, unknown> }>;
}

declare module 'graphql-upload/Upload.mjs' {
  import type { Readable } from 'node:stream';

  export default class Upload {
    promise: Promise<{ filename: string; createReadStream(): Readable }>;
  }
}
