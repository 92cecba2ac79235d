// A program that uses the library of the build in its first argument. bench/features.mjs calls it by message.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [root, data] = process.argv.slice(2);
const { extract, openGraph } = await import(pathToFileURL(join(root, 'dist/index.js')));
let graph;
const opened = async () => (graph ??= await openGraph({ data }));

function check({ file, error }) {
  if (error) throw new Error(`${file}: ${error.message}`);
}

const CALLS = {
  async extract(paths) {
    for await (const report of extract(paths)) check(report);
  },
  ingest: async (paths) => (await (await opened()).ingest(paths)).forEach(check),
  query: async (query, variables) => (await opened()).query(query, variables),
};

process.on('message', async ([name, ...args]) => process.send({ result: await CALLS[name](...args) }));
process.on('disconnect', () => graph?.close());
