// A program that uses the library of the build in its first argument. bench/features.ts calls it by message.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ErrorReport } from '#dist/domain/errors.js';

export type LibraryCall =
  | { name: 'extract' | 'ingest'; paths: string[] }
  | { name: 'query'; query: string; variables?: Record<string, unknown> };

const [root = '', data = ''] = process.argv.slice(2);
const { extract, openGraph }: typeof import('#dist/index.js') = await import(
  pathToFileURL(join(root, 'dist/index.js')).href
);
let graph: Awaited<ReturnType<typeof openGraph>> | undefined;

function check({ file, error }: { file: string; error?: ErrorReport }) {
  if (error) throw new Error(`${file}: ${error.message}`);
}

async function perform(call: LibraryCall) {
  if (call.name === 'extract') {
    for await (const report of extract(call.paths)) check(report);
    return;
  }
  graph ??= await openGraph({ data });
  if (call.name === 'query') return graph.query(call.query, call.variables);
  (await graph.ingest(call.paths)).forEach(check);
}

process.on('message', async (call: LibraryCall) => process.send!({ result: await perform(call) }));
process.on('disconnect', () => graph?.close());
