import { readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';
import { packagePath } from '../domain/package-path.js';
import { mediaTypeOf, OWN_SCRIPTS_ONLY } from './explorer.js';
import { FIRST_QUERY } from './first-query.js';
import { PUBLIC_FILE } from './service.js';

/** The build copies these to dist/graphiql, which spares an installation GraphiQL's hundred dependencies. */
const STYLE = 'graphiql.min.css';
const SCRIPTS = ['react.production.min.js', 'react-dom.production.min.js', 'graphiql.min.js'];

/** GraphiQL uses the explorer's token. On a 401 it goes to the explorer, which asks for one. */
const START = `const token = localStorage.getItem('factloom-token');
const headers = token ? { authorization: 'Bearer ' + token } : {};
ReactDOM.createRoot(document.getElementById('graphiql')).render(
  React.createElement(GraphiQL, {
    fetcher: GraphiQL.createFetcher({
      url: '/graphql',
      subscriptionUrl: location.origin.replace('http', 'ws') + '/graphql',
      headers,
      wsConnectionParams: headers,
      enableIncrementalDelivery: false,
      async fetch(url, request) {
        const response = await fetch(url, request);
        if (response.status === 401) location.replace('/?then=graphiql');
        return response;
      },
    }),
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

/** Its dialogs add style elements, and its style sheet holds its fonts and icons. */
const POLICY = `${OWN_SCRIPTS_ONLY}; style-src 'self' 'unsafe-inline'; font-src data:; img-src data:`;

export function serveGraphiql(app: FastifyInstance): void {
  app.get('/graphiql', PUBLIC_FILE, (_, reply) =>
    reply.type(mediaTypeOf('page.html')).header('content-security-policy', POLICY).send(PAGE),
  );
  app.get('/graphiql/start.js', PUBLIC_FILE, (_, reply) => reply.type(mediaTypeOf('start.js')).send(START));
  for (const name of [STYLE, ...SCRIPTS]) {
    app.get(`/graphiql/${name}`, PUBLIC_FILE, async (_, reply) =>
      reply.type(mediaTypeOf(name)).send(await readFile(packagePath(`dist/graphiql/${name}`))),
    );
  }
}
