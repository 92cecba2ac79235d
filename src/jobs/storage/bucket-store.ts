import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, stat, utimes } from 'node:fs/promises';
import { Readable } from 'node:stream';
import * as s3 from '@aws-sdk/client-s3';
import { FactloomError } from '../../domain/errors.js';
import type { Content, FileStore, StoredFile } from '../../pipeline/file-store.js';
import { FolderStore } from './folder-store.js';

/** By default the SDK waits for ever. `socketTimeout` limits silence, not a whole transfer. */
const TIME_LIMITS = { connectionTimeout: 5000, socketTimeout: 30_000 };
/** By default the SDK uses 50 sockets, and counts the wait for a free one as a failure to connect. */
const AGENT = { maxSockets: Infinity };
/** Files up to this size are buffered, because the SDK cannot retry a request with a streamed body. */
const MAX_BUFFERED_BYTES = 8 * 2 ** 20;
const ignore = (): void => undefined;

function unavailable(cause: unknown): never {
  const { code, name } = cause as NodeJS.ErrnoException;
  const remedy = 'Check that it exists and answers, and FACTLOOM_BUCKET and the AWS_ variables.';
  throw new FactloomError('STORE_UNAVAILABLE', `The bucket cannot be used (${code ?? name}). ${remedy}`, { cause });
}

/** A missing bucket gives NoSuchBucket, which is an outage and not a missing file. */
const unlessAbsent = (error: Error): undefined => (error.name === 'NoSuchKey' ? undefined : unavailable(error));

async function* withStoreErrors(body: Readable): AsyncGenerator<Uint8Array> {
  try {
    yield* body;
  } catch (error) {
    unavailable(error);
  }
}

/** A bucket with Object Lock refuses a PUT without a checksum. Every S3-compatible server supports MD5. */
async function contentMd5(chunks: Iterable<Buffer> | AsyncIterable<Buffer>): Promise<string> {
  const hash = createHash('md5');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('base64');
}

/** Files in an S3-compatible bucket. The SDK takes its credentials, region and endpoint from the AWS_ variables. */
export class BucketStore implements FileStore {
  private readonly client: s3.S3Client;
  private readonly bucket: string;
  private readonly prefix: string;
  private readonly local: FolderStore;

  /** `cache` is a folder on this machine, which holds nothing that the bucket lacks. */
  constructor(address: string, cache: string) {
    const [, bucket, prefix] = /^s3:\/\/([\w.-]+)(?:\/(.*?))?\/*$/i.exec(address.trim()) ?? [];
    if (!bucket) throw new FactloomError('BAD_INPUT', 'Write FACTLOOM_BUCKET like s3://bucket or s3://bucket/folder.');
    const { AWS_ENDPOINT_URL, AWS_ENDPOINT_URL_S3, AWS_REGION } = process.env;
    const isCompatible = Boolean(AWS_ENDPOINT_URL_S3 || AWS_ENDPOINT_URL);
    // On Node 20 the SDK would print a notice of eight lines into the log.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
    this.client = new s3.S3Client({
      // S3-compatible servers have no host name for each bucket, and mostly no region.
      forcePathStyle: isCompatible,
      region: AWS_REGION || (isCompatible ? 'us-east-1' : undefined),
      // By default a checksum follows the body in an encoding that several of them do not know.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
      requestHandler: { ...TIME_LIMITS, httpAgent: AGENT, httpsAgent: AGENT },
      // Its warnings would go to the console, between the lines of the log.
      logger: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    });
    [this.bucket, this.prefix, this.local] = [bucket, prefix ? `${prefix}/` : '', new FolderStore(cache)];
  }

  async write(key: string, content: Content): Promise<void> {
    const put = (Body: Buffer | Readable, ContentLength: number, ContentMD5: string) =>
      this.client
        .send(new s3.PutObjectCommand({ ...this.object(key), Body, ContentLength, ContentMD5 }))
        .catch(unavailable);
    const putBuffer = async (bytes: Buffer) => void (await put(bytes, bytes.length, await contentMd5([bytes])));
    if (typeof content === 'string') return putBuffer(Buffer.from(content));
    // A PUT states its length and its checksum before its body.
    await this.local.withTemporaryFile(content, async (path) => {
      const { size } = await stat(path);
      if (size <= MAX_BUFFERED_BYTES) return putBuffer(await readFile(path));
      const checksum = await contentMd5(createReadStream(path));
      const body = createReadStream(path);
      await put(body, size, checksum).finally(() => body.destroy());
    });
  }

  async read(key: string): Promise<Readable | undefined> {
    const found = await this.client.send(new s3.GetObjectCommand(this.object(key))).catch(unlessAbsent);
    if (!found) return undefined;
    const body = found.Body as Readable;
    // Free the connection if the caller stops reading.
    return Readable.from(withStoreErrors(body), { objectMode: false }).once('close', () => body.destroy());
  }

  async withPath<T>(key: string, use: (path: string) => Promise<T>): Promise<T | undefined> {
    const content = await this.read(key);
    return content && this.local.withTemporaryFile(content, use).finally(() => content.destroy());
  }

  async mirror(folder: string): Promise<string> {
    const copies = new Map((await this.local.list(folder)).map(({ key, modifiedAt }) => [key, Math.round(modifiedAt)]));
    for (const { key, modifiedAt } of await this.list(folder)) {
      // Anyone who can write to the bucket chooses its keys, so a key must not lead out of the cache folder.
      if (key.split(/[/\\]/).some((step) => step === '..' || step === '')) continue;
      const content = copies.get(key) === modifiedAt ? undefined : await this.read(key);
      copies.delete(key);
      if (!content) continue;
      await this.local.write(key, content);
      await this.local.withPath(key, (path) => utimes(path, new Date(), new Date(modifiedAt)));
    }
    for (const key of copies.keys()) await this.local.remove(key);
    return this.local.mirror(folder);
  }

  /** It asks for one byte, because the answer to a HEAD has no body to tell a missing bucket from a missing key. */
  async has(key: string): Promise<boolean> {
    try {
      const { Body } = await this.client.send(new s3.GetObjectCommand({ ...this.object(key), Range: 'bytes=0-0' }));
      await Body!.transformToByteArray();
      return true;
    } catch (error) {
      // An empty file has no first byte.
      return (error as Error).name === 'InvalidRange' || (unlessAbsent(error as Error) ?? false);
    }
  }

  list(folder: string): Promise<StoredFile[]> {
    return this.listObjects({ Prefix: `${this.prefix}${folder}/` });
  }

  async topLevel(): Promise<string[]> {
    return (await this.listObjects({ Prefix: this.prefix, Delimiter: '/' })).map(({ key }) => key);
  }

  private async listObjects(which: { Prefix: string; Delimiter?: string }): Promise<StoredFile[]> {
    const files: StoredFile[] = [];
    const query = { Bucket: this.bucket, ...which };
    try {
      for await (const { Contents = [] } of s3.paginateListObjectsV2({ client: this.client }, query)) {
        for (const { Key, Size, LastModified } of Contents) {
          if (!Key!.endsWith('/'))
            files.push({ key: Key!.slice(this.prefix.length), bytes: Size!, modifiedAt: +LastModified! });
        }
      }
    } catch (error) {
      unavailable(error);
    }
    return files;
  }

  async remove(key: string): Promise<void> {
    await this.client.send(new s3.DeleteObjectCommand(this.object(key))).catch(unlessAbsent);
  }

  close(): void {
    this.client.destroy();
  }

  private object(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.prefix + key };
  }
}
