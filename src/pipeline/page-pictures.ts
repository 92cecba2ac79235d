import { existsSync } from 'node:fs';
import type { GraphReader } from '../graph/graph-store.js';
import { originalPath } from './originals.js';
import { Pipeline, type PipelineOptions } from './pipeline.js';

/** Draws the pages of stored originals, on a thread of its own so that no picture waits for an upload. */
export class PagePictures {
  private constructor(
    private readonly store: GraphReader,
    private readonly data: string,
    private readonly pipeline: Pipeline,
  ) {}

  static async open(store: GraphReader, data: string, { password }: PipelineOptions): Promise<PagePictures> {
    return new PagePictures(store, data, await Pipeline.open({ jobs: 1, password }));
  }

  /** WebP. Nothing where there is no such page, its original is elsewhere, or its format has no pixels. */
  async picture(id: string, number: number): Promise<Uint8Array | undefined> {
    const [document] = await this.store.documents([id]);
    if (!document || !Number.isInteger(number) || number < 1 || number > document.pageCount) return undefined;
    const path = originalPath(this.data, document.id);
    return existsSync(path) ? this.pipeline.picture({ id, path, mediaType: document.mediaType }, number) : undefined;
  }

  close(): Promise<void> {
    return this.pipeline.close();
  }
}
