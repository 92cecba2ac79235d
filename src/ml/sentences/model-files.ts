import { createHash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { FactloomError } from '../../domain/errors.js';

/** sentence-transformers/all-MiniLM-L6-v2 in ONNX form, under the Apache License 2.0. */
export const SENTENCE_MODEL = 'Xenova/all-MiniLM-L6-v2';
const REVISION = '751bff37182d3f1213fa05d7196b954e230abad9';

/** The checksums are pinned, because vectors from two models cannot be compared. */
const FILES = {
  vocabulary: { path: 'vocab.txt', sha256: '07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3' },
  network: { path: 'onnx/model.onnx', sha256: '759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e' },
};
type ModelFile = (typeof FILES)[keyof typeof FILES];

const hasChecksum = (bytes: Buffer, { sha256 }: ModelFile): boolean =>
  createHash('sha256').update(bytes).digest('hex') === sha256;

async function readChecked(folder: string, file: ModelFile): Promise<Buffer> {
  const path = join(folder, file.path);
  const remedy = `Fetch ${SENTENCE_MODEL} with --download, or give its folder with --model.`;
  const bytes = await readFile(path).catch((cause: NodeJS.ErrnoException) => {
    const fault = cause.code === 'ENOENT' ? 'is missing' : `cannot be read (${cause.code})`;
    throw new FactloomError('TOOL_MISSING', `${path} ${fault}. ${remedy}`, { cause });
  });
  if (hasChecksum(bytes, file)) return bytes;
  throw new FactloomError('INVALID_MODEL', `${path} is damaged, or of another model. ${remedy}`);
}

export const readModelFiles = async (folder: string): Promise<Record<keyof typeof FILES, Buffer>> => ({
  vocabulary: await readChecked(folder, FILES.vocabulary),
  network: await readChecked(folder, FILES.network),
});

async function fetchChecked(hub: string, file: ModelFile): Promise<Buffer> {
  const url = `${hub.replace(/\/$/, '')}/${SENTENCE_MODEL}/resolve/${REVISION}/${file.path}`;
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const bytes = Buffer.from(await response.arrayBuffer());
    if (hasChecksum(bytes, file)) return bytes;
    throw new Error('its checksum is wrong');
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    const remedy = 'Try again, or copy the model into a folder and give that with --model.';
    throw new FactloomError('TOOL_MISSING', `${url} could not be fetched: ${message}. ${remedy}`, { cause: error });
  }
}

/** Fetches the files that the folder lacks. One that was cut short fails its checksum, and is fetched again. */
export async function downloadModel(folder: string, hub = 'https://huggingface.co'): Promise<void> {
  for (const file of Object.values(FILES)) {
    if (await readChecked(folder, file).catch(() => false)) continue;
    const [path, bytes] = [join(folder, file.path), await fetchChecked(hub, file)];
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, bytes);
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      throw new FactloomError(
        'WRITE_FAILED',
        `${path} cannot be written (${code}). Give another folder with --model.`,
        { cause },
      );
    }
  }
}
