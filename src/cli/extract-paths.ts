import { extractionReport } from '../pipeline/extraction-report.js';
import { findDocuments } from '../pipeline/files.js';
import { unreadablePages } from '../pipeline/outcomes.js';
import { factTable } from './fact-table.js';
import { Progress } from './progress.js';
import type { ExtractionOptions } from './reading-options.js';
import { counted, print, printLine } from './terminal.js';
import { withPipeline } from './with-pipeline.js';

export interface ExtractOptions extends ExtractionOptions {
  json?: boolean;
  tables?: boolean;
  /** The folder to write each table's CSV file to. */
  output?: string;
}

export async function extractPaths(paths: string[], options: ExtractOptions): Promise<void> {
  const { files, skipped } = await findDocuments(paths);
  const writeTables = options.tables && (await import('./table-output.js')).tableWriter(options.output);
  const progress = new Progress(files.length);
  let read = 0;
  await withPipeline(options, progress, async (pipeline) => {
    progress.draw();
    for await (const { more, ...outcome } of pipeline.extractAll(files)) {
      const documents = outcome.error ? [] : outcome.documents;
      const unreadable = unreadablePages(documents);
      const failedOrigin = outcome.error && outcome.origin;
      if (failedOrigin) progress.failDocument(outcome.file, failedOrigin.index, outcome.error);
      if (more) progress.erase();
      else progress.finish(outcome.file, failedOrigin ? undefined : outcome.error, unreadable);
      read += documents.length;
      if (outcome.error && options.json) await printLine(JSON.stringify(outcome));
      for (const document of documents) {
        const report = extractionReport(outcome.file, document);
        if (writeTables) await writeTables(report);
        else await (options.json ? printLine(JSON.stringify(report)) : print(`${factTable(report)}\n`));
      }
      progress.draw();
    }
  });
  if (files.length !== 1 || skipped > 0 || (read > 1 && progress.problems > 0))
    progress.summarise(`${counted(read, 'document')} read`, skipped);
}
