import { type ErrorCode, FactloomError } from '../domain/errors.js';
import { printable } from '../domain/printable.js';
import { readTypedText } from '../domain/typed-text.js';
import { loadClasses } from '../extract/model-file.js';
import { classesFolder } from '../server/files.js';
import { Api } from '../server/api.js';
import { openGraph, type StoreOptions } from '../server/stores.js';
import { annotatedCsv, BOM_QUERY, type ReportedLine } from '../transfer/bom/annotated-csv.js';
import { type BomFile, readBomFile } from '../transfer/bom/bom-file.js';
import { lookUpNumbers, summaryOf } from '../transfer/bom/look-up.js';
import { printWhole, writeWhole } from './output.js';
import type { QueryTimeoutOption } from './query-timeout-option.js';
import { suggestReextract } from './suggest-reextract.js';

export interface BomOptions extends StoreOptions, QueryTimeoutOption {
  column?: string;
  output?: string;
  encoding: string;
}

const tell = (message: string): void => console.error(printable(message));

function read(file: string, { column, encoding }: BomOptions): BomFile {
  const text = readTypedText(file, 'BAD_INPUT', () => {
    tell(`${file} is not Unicode, and is read as ${encoding}. If its letters come out wrong, give --encoding.`);
    return encoding;
  });
  try {
    return readBomFile(text, column);
  } catch (error) {
    throw error instanceof FactloomError ? new FactloomError(error.code, `${file}: ${error.message}`) : error;
  }
}

async function lookUp(bom: BomFile, options: BomOptions): Promise<Map<string, ReportedLine>> {
  const { graph, close } = await openGraph(options);
  try {
    await suggestReextract(graph.store);
    const classes = loadClasses(classesFolder(options.data));
    const api = new Api(graph, () => classes);
    return await lookUpNumbers(bom, async (variables) => {
      const { data, errors: [error] = [] } = await api.query(BOM_QUERY, variables, options.queryTimeout);
      if (error) throw new FactloomError(error.extensions!.code as ErrorCode, error.message);
      return data!.bom as ReportedLine[];
    });
  } finally {
    await close();
  }
}

export async function annotateBom(file: string, options: BomOptions): Promise<void> {
  const bom = read(file, options);
  const lines = await lookUp(bom, options);
  const csv = [annotatedCsv(bom, lines)];
  await (options.output ? writeWhole(options.output, csv) : printWhole(csv));
  tell(summaryOf(bom, lines));
}
