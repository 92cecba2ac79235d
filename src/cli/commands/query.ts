import { type Command, InvalidArgumentError } from 'commander';
import { text } from 'node:stream/consumers';
import { classesFolder } from '../../server/files.js';
import { type QueryTimeoutOption, queryTimeoutOption } from '../query-timeout-option.js';
import { jobEraser } from '../../server/stored-jobs.js';
import { openGraph, type StoreOptions } from '../../server/stores.js';
import { withStoreOptions } from '../store-options.js';
import { suggestReextract } from '../suggest-reextract.js';
import { printLine } from '../terminal.js';
import { printable } from '../../domain/printable.js';

interface QueryOptions extends StoreOptions, QueryTimeoutOption {
  variables?: Record<string, unknown>;
}

function jsonObject(json: string): Record<string, unknown> {
  try {
    if (json.trimStart().startsWith('{')) return JSON.parse(json) as Record<string, unknown>;
  } catch {
    // Refused below, like any other text that is no object.
  }
  throw new InvalidArgumentError('Give a JSON object, such as {"name": "Norvane"}.');
}

async function query(graphql: string, options: QueryOptions): Promise<void> {
  const source = graphql === '-' ? await text(process.stdin) : graphql;
  const [{ Api }, { loadClasses }] = [await import('../../server/api.js'), await import('../../extract/model-file.js')];
  const { graph, files, close } = await openGraph(options);
  try {
    await suggestReextract(graph.store);
    const api = new Api(graph, () => loadClasses(classesFolder(options.data)), jobEraser(options, files));
    const answer = await api.query(source, options.variables, options.queryTimeout);
    await printLine(JSON.stringify(answer, null, 2).split('\n').map(printable).join('\n'));
    if (answer.errors) process.exitCode = 1;
  } finally {
    await close();
  }
}

export function registerQuery(program: Command): void {
  const command = program
    .command('query')
    .description('run one GraphQL operation, and print its answer as JSON')
    .argument('<graphql>', 'the operation, or - to read it from standard input')
    .option('--variables <json>', 'its variables', jsonObject)
    .addOption(queryTimeoutOption());
  withStoreOptions(command).action(query);
}
