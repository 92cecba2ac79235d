import contentDisposition from 'content-disposition';
import type { FastifyInstance } from 'fastify';
import { FactloomError } from '../domain/errors.js';
import { fileNameOf, fileOf } from '../domain/origin.js';
import { originalKey } from '../pipeline/originals.js';
import { CACHE_FOR_EVER } from './explorer.js';
import type { Service } from './service.js';

/** Old clients read the plain name as Latin-1, so it keeps to ASCII. The whole name goes beside it, as UTF-8. */
const attachment = (name: string): string => contentDisposition(name, { fallback: name.replace(/[^ -~]/g, '_') });

/** Serves what GraphQL cannot carry: a document's original, and a picture of each page. */
export function serveDocuments(app: FastifyInstance, { api: { graph }, pictures }: Service): void {
  app.get<{ Params: { id: string } }>('/documents/:id/original', async ({ params }, reply) => {
    const [document] = await graph.store.documents([params.id]);
    const original = document && (await graph.files?.read(originalKey(fileOf(document))));
    if (!original)
      throw new FactloomError('NOT_FOUND', 'There is no such document, or this server does not have its original.');
    // An OCR export is HTML, which must never run as one of our pages.
    return reply
      .type(document.mediaType)
      .headers({
        'content-disposition': attachment(fileNameOf(document)),
        'content-security-policy': "default-src 'none'; sandbox",
        'cache-control': 'no-store',
      })
      .send(original);
  });

  app.get<{ Params: { id: string; number: string } }>('/documents/:id/pages/:number', async ({ params }, reply) => {
    const picture = await pictures?.picture(params.id, Number(params.number));
    if (!picture) throw new FactloomError('NOT_FOUND', 'There is no such page, or no picture of it.');
    return reply.type('image/webp').headers({ 'cache-control': CACHE_FOR_EVER, vary: 'authorization' }).send(picture);
  });
}
