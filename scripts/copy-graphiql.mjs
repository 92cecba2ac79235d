// Copies GraphiQL's browser bundles to where the server looks for them, with the licences of all that they hold.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

const SCRIPTS = [
  'graphiql/graphiql.min.js',
  'react/umd/react.production.min.js',
  'react-dom/umd/react-dom.production.min.js',
];

/** Packages in GraphiQL's bundle whose licence file no installed package has. All are under the MIT licence. */
const HOLDERS = {
  '@babel/runtime': 'Sebastian McKenzie and other contributors',
  '@headlessui/react': 'Tailwind Labs',
  '@radix-ui/primitive': 'WorkOS',
  '@radix-ui/react-use-escape-keydown': 'WorkOS',
  'aria-hidden': 'Anton Korzunov',
  'react-compiler-runtime': 'Meta Platforms, Inc. and affiliates',
  'toggle-selection': 'sudodoki',
};

const installed = (path) => new URL(`../node_modules/${path}`, import.meta.url);
const read = (path) => readFileSync(installed(path), 'utf8');

function licence(name) {
  const file = existsSync(installed(name)) && readdirSync(installed(name)).find((entry) => /^licen[cs]e/i.test(entry));
  if (file) return read(`${name}/${file}`).trim();
  if (!HOLDERS[name])
    throw new Error(`GraphiQL's bundle holds ${name}, whose licence is not known. Add it to HOLDERS.`);
  return read('graphiql/LICENSE')
    .replace(/^Copyright.*/m, `Copyright (c) ${HOLDERS[name]}`)
    .trim();
}

const target = new URL('../dist/graphiql/', import.meta.url);
mkdirSync(target, { recursive: true });
for (const file of SCRIPTS) writeFileSync(new URL(basename(file), target), read(file));

// The style sheet embeds two fonts without their licences. The browser's own fonts serve as well.
const style = read('graphiql/graphiql.min.css').replace(/@font-face\s*\{[^}]*\}/g, '');
writeFileSync(new URL('graphiql.min.css', target), style);

// webpack heads each module of the bundle with its path.
const modules = read(SCRIPTS[0]).matchAll(/^\/\*\*\*\/ ".*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm);
const names = new Set(['graphiql', 'react', 'react-dom', ...Array.from(modules, ([, name]) => name)]);
const notices = [...names].sort().map((name) => `## ${name}\n\n${licence(name)}\n`);
writeFileSync(new URL('LICENSES.md', target), ['# Licences of the code in this folder\n', ...notices].join('\n'));
