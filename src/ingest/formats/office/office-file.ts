import { createReadStream } from 'node:fs';
import { toFsPath } from '../../file-names.js';
import { OFFICE_ZIP } from './signatures.js';
import { type UnparsedDocument, splitDocuments } from './split.js';

/** Yields the documents of an office's file in order, unparsed. Only one is in memory at a time. */
export async function* unparsedDocumentsOf({
  path,
  mediaType,
}: {
  path: string;
  mediaType: string;
}): AsyncGenerator<UnparsedDocument> {
  if (mediaType !== OFFICE_ZIP)
    return yield* splitDocuments(createReadStream(toFsPath(path), { highWaterMark: 2 ** 18 }));
  const { textMembers } = await import('./archive.js');
  for await (const member of textMembers(path)) yield* splitDocuments(member());
}
