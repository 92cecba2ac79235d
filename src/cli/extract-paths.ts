import { extractionReport } from '../pipeline/extraction-report.js';
import { findDocuments } from '../pipeline/files.js';
import { unreadablePages } from '../pipeline/outcomes.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { factTable } from './fact-table.js';
import { Progress } from './progress.js';
import { type ExtractionOptions, pipelineOptions } from './reading-options.js';
import { counted, printLine } from './terminal.js';
import { printable } from '../domain/printable.js';

export interface ExtractOptions extends ExtractionOptions {
  json?: boolean;
  tables?: boolean;
  /** The folder for the tables' files. */
  output?: string;
}

export async function extractPaths(paths: string[], options: ExtractOptions): Promise<void> {
  const { files, skipped } = await findDocuments(paths);
  const writeTables = options.tables && (await import('./table-output.js')).tableWriter(options.output);
  const progress = new Progress(files.length);
  const pipeline = await Pipeline.open({ ...pipelineOptions(options), onPage: progress.onPage });
  let read = 0;
  try {
    progress.draw();
    for await (const { more, ...outcome } of pipeline.extractAll(files)) {
      const documents = outcome.error ? [] : outcome.documents;
      const unreadable = unreadablePages(documents);
      const place = outcome.error && outcome.origin;
      if (place) progress.failDocument(outcome.file, place.index, outcome.error);
      if (more) progress.erase();
      else progress.finish(outcome.file, place ? undefined : outcome.error, unreadable);
      read += documents.length;
      if (outcome.error && options.json) await printLine(printable(JSON.stringify(outcome)));
      for (const document of documents) {
        const report = extractionReport(outcome.file, document);
        if (writeTables) await writeTables(report);
        else await printLine(options.json ? printable(JSON.stringify(report)) : factTable(report));
      }
      progress.draw();
    }
  } finally {
    progress.end();
    await pipeline.close();
  }
  if (files.length !== 1 || skipped > 0 || (read > 1 && progress.problems > 0))
    progress.summarise(`${counted(read, 'document')} read`, skipped);
  if (progress.problems > 0) process.exitCode = 1;
}
