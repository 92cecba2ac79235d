import { type Command, Option } from 'commander';
import { extname, resolve, sep } from 'node:path';
import { FactloomError } from '../../domain/errors.js';
import type { ExportOptions } from '../../transfer/export/export-graph.js';
import type { PartsTable } from '../../transfer/export/parts-table.js';
import { Vocabulary } from '../../parametric/vocabulary.js';
import { classesFolder } from '../../server/file-stores.js';
import type { StoreOptions } from '../../server/stores.js';
import { withStoreOptions } from '../options.js';
import { withGraph } from '../with-graph.js';
import { writeOutput } from '../output.js';
import { OWNER_ONLY_FILE } from '../../domain/atomic-write.js';

const FORMATS = { '.csv': 'csv', '.jsonl': 'jsonl', '.graphml': 'graphml', '.ttl': 'turtle' } as const;
const KINDS = {
  facts: 'fact',
  documents: 'document',
  entities: 'entity',
  relations: 'relation',
  decisions: 'decision',
} as const;

/** Not a list in the graph, but the table of parts by parameters that is built from it. */
const PARTS = 'parts';

interface Options extends StoreOptions {
  format?: ExportOptions['format'];
  only?: string;
  category?: string;
  candidates?: boolean;
  output?: string;
}

const isInside = (file: string, folder: string): boolean => resolve(file).startsWith(resolve(folder) + sep);

const classesIn = async (data: string) =>
  (await import('../../extract/model-file.js')).loadClasses(classesFolder(data));

async function kindNamed(name: string, data: string): Promise<ExportOptions['only']> {
  if (Object.hasOwn(KINDS, name)) return KINDS[name as keyof typeof KINDS];
  const all = (await classesIn(data)).flatMap(({ records = [] }) => records);
  const [first, ...others] = all.filter((kind) => kind.name === name);
  // Two classes may list the same kind, each with its own columns.
  if (first) return [first, ...others];
  const names = new Set([...Object.keys(KINDS), PARTS, ...all.map((kind) => kind.name)]);
  throw new FactloomError('BAD_INPUT', `There are no "${name}" to export. Use one of ${[...names].join(', ')}.`);
}

async function partsTable({ data, category }: Options): Promise<PartsTable> {
  const vocabulary = new Vocabulary(await classesIn(data));
  const names = vocabulary.categoryNames;
  if (category === undefined || names.includes(category)) return { vocabulary, category };
  throw new FactloomError('BAD_INPUT', `There is no category "${category}". Use one of ${names.join(', ')}.`);
}

async function runExport(options: Options): Promise<void> {
  const { output, only, candidates } = options;
  const format = options.format ?? (output ? FORMATS[extname(output).toLowerCase() as keyof typeof FORMATS] : 'csv');
  if (!format)
    throw new FactloomError(
      'BAD_INPUT',
      `${output} does not end in ${Object.keys(FORMATS).join(', ')}. Name a format with --format.`,
    );
  if (only && format !== 'csv' && format !== 'jsonl')
    throw new FactloomError(
      'BAD_INPUT',
      `--only is for csv and jsonl, since ${format} holds the whole graph. Leave it out.`,
    );
  if (options.category !== undefined && only !== PARTS)
    throw new FactloomError('BAD_INPUT', `--category is for the table of parts. Add --only ${PARTS}, or leave it out.`);

  const { exportGraph, exportParts } = await import('../../transfer/export/export-graph.js');
  await withGraph(options, async ({ graph }) => {
    const chunks =
      only === PARTS
        ? exportParts(graph.store, format as 'csv' | 'jsonl', await partsTable(options))
        : exportGraph(graph.store, {
            format,
            only: only === undefined ? undefined : await kindNamed(only, options.data),
            candidates,
          });
    await writeOutput(output, chunks, output && isInside(output, options.data) ? OWNER_ONLY_FILE : undefined);
  });
}

export function registerExport(program: Command): void {
  const command = program
    .command('export')
    .description('write the graph as CSV, JSON Lines, GraphML or Turtle')
    .option('-o, --output <file>', 'the file to write (default: standard output)')
    .addOption(
      new Option('--format <format>', 'the format (default: by the file’s ending, or csv)').choices(
        Object.values(FORMATS),
      ),
    )
    .option(
      '--only <records>',
      `${Object.keys(KINDS).join(', ')}, ${PARTS} by their parameters, or a class’s records such as parameters (default: facts in csv, all but decisions in jsonl)`,
    )
    .option('--category <name>', 'with --only parts, only those of this category, such as mosfet')
    .option('--candidates', 'include the triplets that were not accepted');
  withStoreOptions(command).action(runExport);
}
