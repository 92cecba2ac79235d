// Copies GraphiQL's browser bundles, with their licences, to where the server looks for them.
import { copyFileSync, mkdirSync } from 'node:fs';
import { basename } from 'node:path';

const BUNDLES = {
  graphiql: ['graphiql.min.css', 'graphiql.min.js'],
  react: ['umd/react.production.min.js'],
  'react-dom': ['umd/react-dom.production.min.js'],
};

const target = new URL('../dist/graphiql/', import.meta.url);
mkdirSync(target, { recursive: true });
for (const [name, files] of Object.entries(BUNDLES)) {
  const source = new URL(`../node_modules/${name}/`, import.meta.url);
  for (const file of files) copyFileSync(new URL(file, source), new URL(basename(file), target));
  copyFileSync(new URL('LICENSE', source), new URL(`${name}.LICENSE`, target));
}
