import { readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';
import { packagePath } from '../domain/package-path.js';
import { FIRST_QUERY } from './first-query.js';

/** The build copies these to dist/graphiql, which spares an installation GraphiQL's hundred dependencies. */
const STYLE = 'graphiql.min.css';
const SCRIPTS = ['react.production.min.js', 'react-dom.production.min.js', 'graphiql.min.js'];

const START = `ReactDOM.createRoot(document.getElementById('graphiql')).render(
  React.createElement(GraphiQL, {
    fetcher: GraphiQL.createFetcher({ url: '/graphql', enableIncrementalDelivery: false }),
    defaultQuery: ${JSON.stringify(FIRST_QUERY)},
  }),
);`;

const PAGE = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <title>Factloom</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="/graphiql/${STYLE}">
  </head>
  <body style="margin: 0">
    <div id="graphiql" style="height: 100vh"></div>
    ${[...SCRIPTS, 'start.js'].map((name) => `<script src="/graphiql/${name}"></script>`).join('\n    ')}
  </body>
</html>`;

/** The page can load nothing from elsewhere, and no other page can frame it. */
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src data:; img-src data:; frame-ancestors 'none'";
const JAVASCRIPT = 'text/javascript; charset=utf-8';

export function serveGraphiql(app: FastifyInstance): void {
  app.get('/graphiql', (_, reply) =>
    reply.type('text/html; charset=utf-8').header('content-security-policy', POLICY).send(PAGE),
  );
  app.get('/graphiql/start.js', (_, reply) => reply.type(JAVASCRIPT).send(START));
  for (const name of [STYLE, ...SCRIPTS]) {
    app.get(`/graphiql/${name}`, async (_, reply) => {
      const content = await readFile(packagePath(`dist/graphiql/${name}`));
      return reply.type(name === STYLE ? 'text/css; charset=utf-8' : JAVASCRIPT).send(content);
    });
  }
}
