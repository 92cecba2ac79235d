import { afterAll, expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folder = mkdtempSync(join(tmpdir(), 'factloom-queries-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Builds a small explorer with the real one's settings. */
function build(name: string, main: string[]) {
  const root = join(folder, name);
  mkdirSync(join(root, 'src'), { recursive: true });
  writeFileSync(join(root, 'index.html'), '<script type="module" src="/src/main.ts"></script>');
  writeFileSync(
    join(root, 'src/fields.ts'),
    'const FEW = 3; export const PAGES = `pages(first: ${FEW}) { totalCount }`;',
  );
  writeFileSync(join(root, 'src/main.ts'), ["import { PAGES } from './fields.ts';", ...main].join('\n'));
  const command = ['node_modules/vite/bin/vite.js', 'build', root, '--config', 'web/vite.config.js'];
  return spawnSync(process.execPath, command, { encoding: 'utf8' });
}

test('the build takes an operation that is put together from constants', () => {
  const { status, stderr } = build('right', ['console.log(`query ($id: ID!) { document(id: $id) { ${PAGES} } }`);']);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

test('the build fails on a wrong field, a wrong variable, bad syntax, and an operation that is known only at run time', () => {
  const { status, stderr } = build('wrong', [
    "console.log('{ documents { nodes { nmae } } }');",
    'console.log(`query ($id: ID!) { entity(id: $id) { ${PAGES} } }`);',
    "console.log('mutation ($id: Int!) { deleteDocument(id: $id) }');",
    "console.log('query { documents { ' + PAGES + ' } }');",
    'export const ask = (field: string) => `query { ${field} }`;',
  ]);
  expect(status).toBe(1);
  expect(stderr.match(/main\.ts:\d+: .*/g)?.slice(0, 5)).toEqual([
    'main.ts:2: Cannot query field "nmae" on type "Document". Did you mean "name"?',
    expect.stringContaining('main.ts:3: Cannot query field "pages" on type "Entity".'),
    'main.ts:4: Variable "$id" of type "Int!" used in position expecting type "ID!".',
    'main.ts:5: Syntax Error: Expected Name, found <EOF>.',
    expect.stringContaining('main.ts:6: "field" is not a top-level constant'),
  ]);
});
