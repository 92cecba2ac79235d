import { type Command, InvalidArgumentError } from 'commander';
import { text } from 'node:stream/consumers';
import { classesFolder } from '../../server/file-stores.js';
import { queryTimeoutOption, withStoreOptions } from '../options.js';
import { jobEraser } from '../../server/stored-jobs.js';
import type { StoreOptions } from '../../server/stores.js';
import { withGraph } from '../with-graph.js';
import { print } from '../terminal.js';
import { printable } from '../../domain/printable.js';

interface QueryOptions extends StoreOptions {
  queryTimeout?: number;
  variables?: Record<string, unknown>;
}

function jsonObject(json: string): Record<string, unknown> {
  try {
    if (json.trimStart().startsWith('{')) return JSON.parse(json) as Record<string, unknown>;
  } catch {
    // Invalid JSON gets the same message as JSON that is not an object.
  }
  throw new InvalidArgumentError('Give a JSON object, such as {"name": "Norvane"}.');
}

async function query(graphql: string, options: QueryOptions): Promise<void> {
  const source = graphql === '-' ? await text(process.stdin) : graphql;
  const [{ Api }, { loadClasses }] = [await import('../../server/api.js'), await import('../../extract/model-file.js')];
  await withGraph(options, async ({ graph, files }) => {
    const api = new Api(graph, () => loadClasses(classesFolder(options.data)), jobEraser(options, files));
    const answer = await api.query(source, options.variables, options.queryTimeout);
    await print(`${JSON.stringify(answer, null, 2).split('\n').map(printable).join('\n')}\n`);
    if (answer.errors) process.exitCode = 1;
  });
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
