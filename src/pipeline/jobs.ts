import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline as pipe } from 'node:stream/promises';
import { type ErrorReport, FactloomError, reportOf } from '../domain/errors.js';
import { type Ingestion, ingestFile } from './ingest.js';
import type { KnowledgeGraph } from './knowledge-graph.js';
import { Pipeline, type PipelineOptions } from './pipeline.js';

/** One uploaded file on its way into the graph. */
export interface Job {
  id: string;
  name: string;
  state: 'queued' | 'running' | 'done' | 'failed';
  pagesRead: number;
  pageCount?: number;
  documentId?: string;
  /** False where the graph held these bytes already. */
  added?: boolean;
  error?: ErrorReport;
}

/** More than anyone drops on a page at once; a folder of that size is for `factloom ingest`. */
const MOST_UNFINISHED = 5000;
const FINISHED_KEPT = 1000;

/** Ingests uploads in the order of their arrival. The queue is in memory, and its files in the temporary folder. */
export class Jobs {
  private readonly jobs = new Map<string, Job>();
  /** By the path of the job's file. */
  private readonly unfinished = new Map<string, Job>();
  private readonly finished: string[] = [];
  private readonly lanes = new Set<Promise<void>>();

  private constructor(private readonly ingestion: Ingestion) {}

  static async open(graph: KnowledgeGraph, data: string, options: PipelineOptions): Promise<Jobs> {
    const onPage = (path: string, pageCount: number): void => {
      const job = jobs.unfinished.get(path);
      if (job) Object.assign(job, { pageCount, pagesRead: job.pagesRead + 1 });
    };
    const jobs = new Jobs({ graph, data, pipeline: await Pipeline.open({ ...options, onPage }) });
    return jobs;
  }

  get busy(): boolean {
    return this.unfinished.size > 0;
  }

  get(id: string): Job | undefined {
    return this.jobs.get(id);
  }

  newestFirst(): Job[] {
    return [...this.jobs.values()].reverse();
  }

  /** Resolves once all of `content` is on disk. The name is only ever shown: it never becomes a path. */
  async accept(name: string, content: Readable): Promise<Job> {
    if (this.unfinished.size >= MOST_UNFINISHED) {
      throw new FactloomError('BAD_INPUT', `${MOST_UNFINISHED} uploads are waiting already. Send this one later.`);
    }
    const path = join(await mkdtemp(join(tmpdir(), 'factloom-upload-')), 'file');
    await pipe(content, createWriteStream(path)).catch(async (error: unknown) => {
      await rm(dirname(path), { recursive: true });
      throw error;
    });
    const job: Job = { id: randomUUID(), name, state: 'queued', pagesRead: 0 };
    this.jobs.set(job.id, job);
    this.unfinished.set(path, job);
    if (this.lanes.size < this.ingestion.pipeline.capacity) {
      const lane = this.workThroughQueue(() => this.lanes.delete(lane));
      this.lanes.add(lane);
    }
    return job;
  }

  /** Finishes every upload that was accepted. */
  async close(): Promise<void> {
    await Promise.all(this.lanes);
    await this.ingestion.pipeline.close();
  }

  private async workThroughQueue(onIdle: () => void): Promise<void> {
    // A Map's iterator also visits what is added while it runs.
    for (const [path, job] of this.unfinished) {
      if (job.state !== 'queued') continue;
      job.state = 'running';
      const outcome = await ingestFile(this.ingestion, path, job.name).then(
        ({ id, added, unreadable: [page] }): Partial<Job> => ({
          state: 'done',
          documentId: id,
          added,
          error: page?.error && { ...page.error, message: `Page ${page.number}: ${page.error.message}` },
        }),
        (error: unknown): Partial<Job> => ({ state: 'failed', error: reportOf(error) }),
      );
      await rm(dirname(path), { recursive: true, force: true }).catch(console.error);
      Object.assign(job, outcome);
      this.unfinished.delete(path);
      if (this.finished.push(job.id) > FINISHED_KEPT) this.jobs.delete(this.finished.shift()!);
    }
    onIdle();
  }
}
