import { request } from '../../server.ts';

export interface RefusedFile {
  name: string;
  message: string;
}

interface Result {
  errors?: { message: string }[];
}

const UPLOAD = 'mutation ($file: Upload!) { upload(file: $file) { id } }';
const UNREADABLE = 'This cannot be read. If it is a folder, drop its files, or give it to "factloom ingest".';
/** A request costs the browser more than a small file does. The server takes batches of 32 files and 1 MiB. */
const MAX_BATCH_FILES = 20;
const MAX_BATCH_BYTES = 900_000;

/** Removes from `files` as many as one request can carry, and returns them. */
export function takeBatch(files: File[]): File[] {
  let bytes = 0;
  const end = files.findIndex(({ size }, i) => i === MAX_BATCH_FILES || (bytes += size) > MAX_BATCH_BYTES);
  return files.splice(0, end < 0 ? files.length : Math.max(1, end));
}

/** A single file is not sent as a batch, so that it may be of any size. */
async function post(files: File[]): Promise<Result[]> {
  const isBatch = files.length > 1;
  const operations = files.map(() => ({ query: UPLOAD, variables: { file: null } }));
  const paths = files.map((_, i) => [isBatch ? `${i}.variables.file` : 'variables.file']);
  const body = new FormData();
  body.append('operations', JSON.stringify(isBatch ? operations : operations[0]));
  body.append('map', JSON.stringify({ ...paths }));
  files.forEach((file, i) => body.append(String(i), file));
  const response = await request('/graphql', { method: 'POST', headers: { 'apollo-require-preflight': 'true' }, body });
  return [(await response.json()) as Result | Result[]].flat();
}

const isReadable = (file: File): Promise<boolean> =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .then(Boolean, () => false);

/** Uploads the files in one request, and returns those that were refused. */
export async function sendBatch(files: File[]): Promise<RefusedFile[]> {
  try {
    const results = await post(files);
    return results.flatMap(({ errors }, i) => (errors ? { name: files[i]!.name, message: errors[0]!.message } : []));
  } catch (error) {
    // To fetch, a file that cannot be read looks like a server that cannot be reached, and it fails the whole batch.
    const [file] = files as [File];
    if (files.length === 1)
      return [{ name: file.name, message: (await isReadable(file)) ? (error as Error).message : UNREADABLE }];
    const refused: RefusedFile[] = [];
    for (const each of files) refused.push(...(await sendBatch([each])));
    return refused;
  }
}
