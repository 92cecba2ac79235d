import { type ErrorCode, FactloomError } from '../domain/errors.js';
import { readTextFile } from '../domain/text-file.js';
import { loadClasses } from '../extract/model-file.js';
import { classesFolder } from '../server/file-stores.js';
import { Api } from '../server/api.js';
import type { StoreOptions } from '../server/stores.js';
import { annotatedCsv, BOM_QUERY, type ReportedLine } from '../transfer/bom/annotated-csv.js';
import { type BomFile, readBomFile } from '../transfer/bom/bom-file.js';
import { lookUpNumbers, summaryOf } from '../transfer/bom/look-up.js';
import { writeOutput } from './output.js';
import { withGraph } from './with-graph.js';
import { warn } from './terminal.js';

export interface BomOptions extends StoreOptions {
  queryTimeout?: number;
  column?: string;
  output?: string;
  encoding: string;
}

function readBom(file: string, { column, encoding }: BomOptions): BomFile {
  const text = readTextFile(file, 'BAD_INPUT', () => {
    warn(`${file} is not Unicode, and is read as ${encoding}. If its letters come out wrong, give --encoding.`);
    return encoding;
  });
  try {
    return readBomFile(text, column);
  } catch (error) {
    throw error instanceof FactloomError ? new FactloomError(error.code, `${file}: ${error.message}`) : error;
  }
}

const lookUp = (bom: BomFile, options: BomOptions): Promise<Map<string, ReportedLine>> =>
  withGraph(options, ({ graph }) => {
    const classes = loadClasses(classesFolder(options.data));
    const api = new Api(graph, () => classes);
    return lookUpNumbers(bom, async (variables) => {
      const { data, errors: [error] = [] } = await api.query(BOM_QUERY, variables, options.queryTimeout);
      if (error) throw new FactloomError(error.extensions!.code as ErrorCode, error.message);
      return data!.bom as ReportedLine[];
    });
  });

export async function annotateBom(file: string, options: BomOptions): Promise<void> {
  const bom = readBom(file, options);
  const lines = await lookUp(bom, options);
  await writeOutput(options.output, [annotatedCsv(bom, lines)]);
  warn(summaryOf(bom, lines));
}
