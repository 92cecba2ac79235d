import { createHash } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { validate } from 'uuid';
import type { FileStore } from '../pipeline/file-store.js';
import { checkQueueFormat, QUEUE_FORMAT } from './job-queue.js';
import type { Job } from './job.js';

const TICKET = '.json';

/** Ends a write before it is flushed, which makes the file store drop it. */
const NOT_NEEDED = new Error('The file is not needed.');

export interface StoredUpload {
  id: string;
  hasTicket: boolean;
  /** The size of its file, or 0 if it has only a ticket. */
  bytes: number;
  modifiedAt: number;
}

/**
 * Each job's file, with a ticket beside it. A ticket is a JSON copy of the job from when it was last queued, cancelled
 * or failed. Tickets make jobs durable: a queue that has lost jobs is rebuilt from them.
 */
export class Uploads {
  constructor(
    private readonly files: FileStore,
    private readonly folder: string,
  ) {}

  /** Hashes the file as it arrives. If `isKnown` then says true of its hash, it is not kept, and `bytes` is 0. */
  async storeFile(
    id: string,
    content: AsyncIterable<Uint8Array>,
    isKnown?: (hash: string) => Promise<boolean>,
  ): Promise<{ hash: string; bytes: number; known: boolean }> {
    const sha256 = createHash('sha256');
    const file = { hash: '', bytes: 0, known: false };
    async function* hashed(): AsyncGenerator<Uint8Array> {
      for await (const chunk of content) {
        sha256.update(chunk);
        file.bytes += chunk.length;
        yield chunk;
      }
      file.hash = sha256.digest('hex');
      if (await isKnown?.(file.hash)) throw NOT_NEEDED;
    }
    return this.files.write(this.key(id), hashed()).then(
      () => file,
      (error: unknown) => {
        if (error !== NOT_NEEDED) throw error;
        return { ...file, bytes: 0, known: true };
      },
    );
  }

  withFile<T>(id: string, use: (path: string) => Promise<T>): Promise<T | undefined> {
    return this.files.withPath(this.key(id), use);
  }

  storeTicket(job: Job): Promise<void> {
    return this.files.write(this.key(job.id) + TICKET, JSON.stringify({ format: QUEUE_FORMAT, ...job }));
  }

  /** The id may be any text that a client sent. */
  async ticket(id: string): Promise<Job | undefined> {
    const content = validate(id) ? await this.files.read(this.key(id) + TICKET) : undefined;
    if (!content) return undefined;
    const { format = 1, ...job } = (await json(content)) as Job & { format?: number };
    checkQueueFormat(format, `The ticket of job ${id}`);
    return job;
  }

  removeTicket(id: string): Promise<void> {
    return this.files.remove(this.key(id) + TICKET);
  }

  removeFile(id: string): Promise<void> {
    return this.files.remove(this.key(id));
  }

  /** The ticket goes first, so that it cannot bring back a job whose file is gone. */
  async remove(id: string): Promise<void> {
    await this.removeTicket(id);
    await this.removeFile(id);
  }

  async list(): Promise<StoredUpload[]> {
    const uploads = new Map<string, StoredUpload>();
    for (const { key, bytes, modifiedAt } of await this.files.list(this.folder)) {
      const hasTicket = key.endsWith(TICKET);
      const id = key.slice(this.folder.length + 1, hasTicket ? -TICKET.length : undefined);
      if (!validate(id)) continue;
      const upload = uploads.get(id) ?? { id, hasTicket: false, bytes: 0, modifiedAt };
      uploads.set(id, { ...upload, ...(hasTicket ? { hasTicket } : { bytes }) });
    }
    return [...uploads.values()];
  }

  private key(id: string): string {
    return `${this.folder}/${id}`;
  }
}
