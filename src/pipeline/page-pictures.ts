import { fileOf, firstPageOf } from '../domain/origin.js';
import type { GraphReader } from '../graph/graph-store.js';
import { isOfficeFile } from '../ingest/formats/office/signatures.js';
import { originalKey } from './originals.js';
import { Pipeline, type PipelineOptions } from './pipeline.js';
import type { FileStore } from './file-store.js';

/** Draws the pages of stored originals, in a reader process of its own so that no picture waits for an upload. */
export class PagePictures {
  private constructor(
    private readonly store: GraphReader,
    private readonly files: FileStore,
    private readonly pipeline: Pipeline,
  ) {}

  static async open(store: GraphReader, files: FileStore, { password }: PipelineOptions): Promise<PagePictures> {
    return new PagePictures(store, files, await Pipeline.open({ jobs: 1, password }));
  }

  /** A page as WebP. Undefined if there is no such page, its original is missing, or its format has no pixels. */
  async picture(id: string, number: number): Promise<Uint8Array | undefined> {
    const [document] = await this.store.documents([id]);
    if (!document || isOfficeFile(document) || !Number.isInteger(number)) return undefined;
    const place = number - firstPageOf(document);
    if (place < 0 || place >= document.pageCount) return undefined;
    const file = { id: fileOf(document), mediaType: document.mediaType };
    return this.files.withPath(originalKey(file.id), (path) => this.pipeline.picture({ ...file, path }, number));
  }

  /**
   * A copy of a locked PDF without its password. A user waits for this as for a picture, so it uses the same reader.
   */
  unlock(path: string, id: string, password: string): Promise<Uint8Array> {
    return this.pipeline.unlock({ path, id, mediaType: 'application/pdf' }, password);
  }

  close(): Promise<void> {
    return this.pipeline.close();
  }
}
