import { fetchClasses } from './server/file-stores.js';
import { type ExtractionReport, extractionReport } from './pipeline/extraction-report.js';
import { findDocuments } from './pipeline/files.js';
import { ingestFile } from './pipeline/ingest.js';
import { type Ingested, ingestInOrder, type Outcome } from './pipeline/outcomes.js';
import { Pipeline, type PipelineOptions } from './pipeline/pipeline.js';
import { OUTAGE_SECONDS, retryOnOutage } from './pipeline/retry.js';

export type { Box } from './domain/box.js';
export { type ErrorCode, type ErrorReport, FactloomError } from './domain/errors.js';
export type { Origin } from './domain/fact.js';
export type { Footnote, Table, TableCell } from './domain/table.js';
export type { DescriptionSection } from './pipeline/description.js';
export type { ExtractionReport, ReportedFact, ReportedRecord } from './pipeline/extraction-report.js';
export type { FailedDocument, Failure, Ingested, Outcome } from './pipeline/outcomes.js';

export interface ExtractOptions extends Omit<PipelineOptions, 'classesFolder'> {
  /** The data folder, as `--data`. Extraction only reads its trained classes. */
  data?: string;
}

export interface GraphOptions extends ExtractOptions {
  data: string;
  /** Use the local Neo4j that Factloom manages, as `--neo4j`. */
  neo4j?: boolean;
  /** The seconds that one query may take, as `--query-timeout`. */
  queryTimeout?: number;
}

/** A GraphQL response. */
export interface Answer<Data> {
  data?: Data | null;
  errors?: readonly { message: string; extensions?: Record<string, unknown> }[];
}

export interface Graph {
  /**
   * Reads files and folders into the graph. A file that fails gets an `error`, and the others go on. If the store is
   * down or the disk is full, it retries for a minute and then throws.
   */
  ingest(paths: string | readonly string[]): Promise<Outcome<Ingested>[]>;
  query<Data = Record<string, unknown>>(query: string, variables?: Record<string, unknown>): Promise<Answer<Data>>;
  close(): Promise<void>;
}

const openPipeline = async ({ data, ...options }: ExtractOptions): Promise<Pipeline> =>
  Pipeline.open({ ...options, classesFolder: data && (await fetchClasses(data)) });

const documentsIn = async (paths: string | readonly string[], { data }: ExtractOptions): Promise<string[]> =>
  (await findDocuments([paths].flat(), data)).files;

/** Yields what `factloom extract --json` prints, one document at a time. Leaving the loop stops the work. */
export async function* extract(
  paths: string | readonly string[],
  options: ExtractOptions = {},
): AsyncGenerator<Outcome<ExtractionReport>> {
  const pipeline = await openPipeline(options);
  try {
    for await (const outcome of pipeline.extractAll(await documentsIn(paths, options))) {
      if (outcome.error)
        yield { file: outcome.file, ...(outcome.origin && { origin: outcome.origin }), error: outcome.error };
      else for (const document of outcome.documents) yield extractionReport(outcome.file, document);
    }
  } finally {
    await pipeline.close();
  }
}

/** Opens the graph in a data folder, or the Neo4j server that `NEO4J_URI` names. */
export async function openGraph(options: GraphOptions): Promise<Graph> {
  const { openSession } = await import('./server/session.js');
  const pipeline = await openPipeline(options);
  const session = await openSession(options).catch(async (error: unknown) => {
    await pipeline.close();
    throw error;
  });
  return {
    async ingest(paths) {
      const outcomes = [];
      const retry = retryOnOutage({ seconds: OUTAGE_SECONDS });
      const ingest = (file: string) => ingestFile({ ...session, pipeline }, file, { retry });
      for await (const outcome of ingestInOrder(await documentsIn(paths, options), pipeline.capacity, ingest))
        outcomes.push(outcome);
      return outcomes;
    },
    query: <Data>(query: string, variables?: Record<string, unknown>) =>
      session.api.query(query, variables, options.queryTimeout) as Promise<Answer<Data>>,
    async close() {
      await Promise.all([pipeline.close(), session.close()]);
    },
  };
}
