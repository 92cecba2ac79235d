import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { type Entry, fromBufferPromise, openPromise, type ZipFile } from 'yauzl';
import { FactloomError } from '../../../domain/errors.js';
import { toFsPath } from '../../file-names.js';
import { checkUnpackedSize, MAX_FILE_BYTES } from '../../limits.js';

/** Member names need no decoding: they are only matched against patterns, and never used as paths. */
const OPTIONS = { autoClose: false, decodeStrings: false };
const TEXT_NAME = /\.(?:xml|sgml?|txt)$/i;

/** Streams one file of a zip. Read it before asking for the next member. */
export type Member = () => AsyncGenerator<Buffer>;

const damaged = (cause: unknown): unknown =>
  cause instanceof FactloomError || (cause as NodeJS.ErrnoException).syscall
    ? cause
    : new FactloomError('CORRUPT_FILE', 'The zip is damaged or cut short. Download it again.', { cause });

async function* bytesOf(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  if (!entry.canDecodeFileData()) {
    const message = 'The zip is encrypted, or packed by another method than Deflate. Unpack it, and give its files.';
    throw new FactloomError('UNSUPPORTED_FORMAT', message);
  }
  try {
    // yauzl checks a member's size, but not its checksum.
    let checksum = 0;
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error('Wrong checksum');
  } catch (error) {
    throw damaged(error);
  }
}

async function* membersOf(zip: ZipFile, unpacked: { bytes: number }, isInner = false): AsyncGenerator<Member> {
  for await (const entry of zip.eachEntry()) {
    const name = entry.fileNameRaw.toString('latin1');
    const isZip = /\.zip$/i.test(name) && !isInner && entry.uncompressedSize <= MAX_FILE_BYTES;
    if (name.startsWith('__MACOSX/') || !(isZip || TEXT_NAME.test(name))) continue;
    checkUnpackedSize((unpacked.bytes += entry.uncompressedSize));
    if (isZip) yield* membersOf(await fromBufferPromise(await buffer(bytesOf(zip, entry)), OPTIONS), unpacked, true);
    else yield () => bytesOf(zip, entry);
  }
}

/** Streams the text files in a zip, and in the zips within it: the EPO zips each publication separately. */
export async function* textMembers(path: string): AsyncGenerator<Member> {
  let zip: ZipFile | undefined;
  try {
    zip = await openPromise(toFsPath(path) as string, OPTIONS);
    yield* membersOf(zip, { bytes: 0 });
  } catch (error) {
    throw damaged(error);
  } finally {
    zip?.close();
  }
}
