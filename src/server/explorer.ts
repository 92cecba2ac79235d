import { readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { packagePath } from '../domain/package-path.js';
import type { PagePictures } from '../pipeline/page-pictures.js';

/** Each view has its own address, and all of them are one page. */
const VIEWS = ['/', '/documents/:id', '/entities/:id', '/parts', '/patents', '/search', '/review'];
const MEDIA_TYPES: Record<string, string> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};
/** The page runs and loads nothing but its own files, and no other page can frame it. */
const POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
/** An asset's name and a document's id are hashes of their content. */
const FOR_EVER = 'private, max-age=31536000, immutable';

export function serveExplorer(app: FastifyInstance, pictures?: PagePictures): void {
  const page = readFileSync(packagePath('dist/web/index.html'));
  for (const view of VIEWS) {
    app.get(view, (_, reply) =>
      reply.type('text/html; charset=utf-8').header('content-security-policy', POLICY).send(page),
    );
  }
  for (const name of readdirSync(packagePath('dist/web/assets'))) {
    const content = readFileSync(packagePath(`dist/web/assets/${name}`));
    app.get(`/assets/${name}`, (_, reply) =>
      reply.type(MEDIA_TYPES[extname(name)]!).header('cache-control', FOR_EVER).send(content),
    );
  }
  app.get<{ Params: { id: string; number: string } }>('/documents/:id/pages/:number', async ({ params }, reply) => {
    const picture = await pictures?.picture(params.id, Number(params.number));
    if (!picture) return reply.callNotFound();
    // An image needs no Origin header, so another site could otherwise show it, or learn that it exists.
    return reply
      .type('image/webp')
      .headers({ 'cache-control': FOR_EVER, 'cross-origin-resource-policy': 'same-origin' })
      .send(picture);
  });
}
