import { readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { packagePath } from '../domain/package-path.js';
import { PUBLIC_FILE } from './service.js';

/** Each view has its own address, and all of them are one page. */
const VIEWS = [
  '/',
  '/documents/:id',
  '/entities/:id',
  '/parts',
  '/bom',
  '/patents',
  '/connections',
  '/dismissed',
  '/search',
  '/review',
];
const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};
/** A page runs no script but this server's files, talks to nobody else, and cannot be framed. */
export const OWN_SCRIPTS_ONLY =
  "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
/** Page pictures are fetched with the token, and so shown as blobs. */
const POLICY = `${OWN_SCRIPTS_ONLY}; style-src 'self'; img-src 'self' blob:`;
/** Asset names and document ids are hashes of their content, so they can be cached for ever. */
export const CACHE_FOR_EVER = 'private, max-age=31536000, immutable';

export const mediaTypeOf = (name: string): string => MEDIA_TYPES[extname(name)]!;

/** These files need no token: they hold no data, and they are the page that asks for one. */
export function serveExplorer(app: FastifyInstance): void {
  function serve(url: string, name: string, headers: Record<string, string>): void {
    const content = readFileSync(packagePath(`dist/web/${name}`));
    app.get(url, PUBLIC_FILE, (_, reply) => reply.type(mediaTypeOf(name)).headers(headers).send(content));
  }
  for (const view of VIEWS) serve(view, 'index.html', { 'content-security-policy': POLICY });
  for (const name of readdirSync(packagePath('dist/web/assets')))
    serve(`/assets/${name}`, `assets/${name}`, { 'cache-control': CACHE_FOR_EVER });
}
