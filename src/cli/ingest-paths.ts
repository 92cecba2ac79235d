import { findDocuments } from '../pipeline/files.js';
import { ingestAll } from '../pipeline/ingest.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { Progress } from './progress.js';
import { type ExtractionOptions, pipelineOptions } from './reading-options.js';
import { counted } from './terminal.js';

/** Ingests files and folders, tells of it on standard error, and returns how many documents failed. */
export async function ingestPaths(paths: string[], graph: KnowledgeGraph, options: ExtractionOptions): Promise<number> {
  const { files, skipped } = await findDocuments(paths);
  const progress = new Progress(files.length);
  const pipeline = await Pipeline.open({ ...pipelineOptions(options), onPage: progress.onPage });
  let [added, known] = [0, 0];
  try {
    progress.draw();
    for await (const outcome of ingestAll({ pipeline, graph, data: options.data }, files)) {
      progress.finish(outcome.file, outcome.error, outcome.error ? [] : outcome.unreadable);
      if (!outcome.error && outcome.added) added++;
      else if (!outcome.error) known++;
      progress.draw();
    }
  } finally {
    progress.erase();
    await pipeline.close();
  }
  console.error(
    `${counted(added, 'document')} added, ${known} already stored, ${progress.failed} failed, ${counted(skipped, 'other file')} skipped.`,
  );
  return progress.failed;
}
