import { mkdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { ExtractionReport } from '../pipeline/extraction-report.js';
import { groupContinuedTables, tableCsv } from '../transfer/export/table-csv.js';
import { toWriteError, writeOutput } from './output.js';
import { printLine } from './terminal.js';

type TableWriter = (report: ExtractionReport) => Promise<void>;

/** Makes Excel read a file as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

function stdoutWriter(): TableWriter {
  let separator = process.stdout.isTTY ? '' : BYTE_ORDER_MARK;
  return async ({ file, tables }) => {
    for (const parts of groupContinuedTables(tables)) {
      const { page, title } = parts[0]!;
      await writeOutput(undefined, [separator + tableCsv(parts, `${file}, page ${page}${title ? `: ${title}` : ''}`)]);
      separator = '\r\n';
    }
  };
}

function fileWriter(folder: string): TableWriter {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (cause) {
    throw toWriteError(folder, cause);
  }
  // Documents from different folders may share a name, and some file systems ignore case.
  const counts = new Map<string, number>();
  return async ({ file, tables }) => {
    for (const parts of groupContinuedTables(tables)) {
      const stem = `${parse(file).name}-page-${parts[0]!.page}`;
      const number = (counts.get(stem.toLowerCase()) ?? 0) + 1;
      counts.set(stem.toLowerCase(), number);
      const path = join(folder, `${stem}-table-${number}.csv`);
      await writeOutput(path, [BYTE_ORDER_MARK + tableCsv(parts)]);
      await printLine(path);
    }
  };
}

/** Writes tables as CSV: one file each in `folder`, or else all to standard output, each under a heading. */
export const tableWriter = (folder?: string): TableWriter =>
  folder === undefined ? stdoutWriter() : fileWriter(folder);
