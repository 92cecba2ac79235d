import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

const STAGES = ['domain', 'values', 'ml', 'ingest', 'layout', 'extract', 'link', 'search', 'graph'];
const SERVICES = [...STAGES, 'parametric', 'related', 'pipeline', 'jobs', 'review', 'transfer'];

/** Data flows one way: each folder of `src/` may import from these others only. */
const MAY_IMPORT = {
  domain: [],
  values: ['domain'],
  ml: ['domain'],
  ingest: ['domain', 'ml'],
  layout: ['domain'],
  extract: ['domain', 'values', 'ml'],
  link: ['domain', 'values'],
  search: ['domain', 'values'],
  graph: ['domain', 'search'],
  parametric: ['domain', 'values', 'link', 'search', 'graph'],
  related: ['domain', 'ml', 'search', 'graph'],
  pipeline: STAGES,
  jobs: [...STAGES, 'pipeline'],
  review: [...STAGES, 'pipeline'],
  transfer: [...STAGES, 'parametric', 'pipeline', 'jobs'],
  train: SERVICES,
  schema: SERVICES,
  resolvers: [...SERVICES, 'schema'],
  server: [...SERVICES, 'schema', 'resolvers'],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), 'cli'];

const layering = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const barred = FOLDERS.filter((other) => other !== folder && !allowed.includes(other));
  const pattern = {
    regex: `^(\\.\\./)+(${barred.join('|')})/`,
    message: `src/${folder} may import from: ${allowed.join(', ') || 'nothing'}.`,
  };
  return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns: [pattern] }] } };
});

export default [
  { ignores: ['dist', 'build', '.factloom*'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  ...layering,
  {
    files: ['src/index.ts'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex: '^\\./cli/', message: 'The library has no CLI.' }] }],
    },
  },
];
