import { Pipeline } from '../pipeline/pipeline.js';
import type { Progress } from './progress.js';
import { pipelineOptions, type ReadingOptions } from './reading-options.js';

/** Opens a pipeline that reports its pages to `progress`, for as long as `use` runs. A failed file sets exit status 1. */
export async function withPipeline(
  options: ReadingOptions,
  progress: Progress,
  use: (pipeline: Pipeline) => Promise<void>,
): Promise<void> {
  const pipeline = await Pipeline.open({ ...pipelineOptions(options), onPage: progress.onPage });
  await use(pipeline).finally(() => {
    progress.end();
    return pipeline.close();
  });
  if (progress.problems > 0) process.exitCode = 1;
}
