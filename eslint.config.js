import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Data flows one way: each folder of `src/` may import from these others only. */
const MAY_IMPORT = {
  domain: [],
  values: ['domain'],
  ml: ['domain'],
  ingest: ['domain', 'ml'],
  extract: ['domain', 'values', 'ml'],
  link: ['domain', 'values'],
  graph: ['domain'],
  pipeline: ['domain', 'values', 'ml', 'ingest', 'extract', 'link', 'graph'],
  schema: ['domain', 'values', 'graph', 'pipeline'],
  resolvers: ['domain', 'values', 'graph', 'pipeline', 'schema'],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), 'server', 'cli'];

const layering = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const barred = FOLDERS.filter((other) => other !== folder && !allowed.includes(other));
  const pattern = {
    regex: `^(\\.\\./)+(${barred.join('|')})/`,
    message: `src/${folder} may import from: ${allowed.join(', ') || 'nothing'}.`,
  };
  return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns: [pattern] }] } };
});

export default [
  { ignores: ['dist', '.factloom*'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  ...layering,
];
