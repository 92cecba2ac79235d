import { createReadStream } from 'node:fs';
import { onDisk } from '../../file-names.js';
import { OFFICE_ZIP } from './signatures.js';
import { type Piece, splitDocuments } from './split.js';

/** Yields the documents of an office's file in order, unparsed. Only one is in memory at a time. */
export async function* piecesOf({ path, mediaType }: { path: string; mediaType: string }): AsyncGenerator<Piece> {
  if (mediaType !== OFFICE_ZIP)
    return yield* splitDocuments(createReadStream(onDisk(path), { highWaterMark: 2 ** 18 }));
  const { textMembers } = await import('./archive.js');
  for await (const member of textMembers(path)) yield* splitDocuments(member());
}
