import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import typescript from 'typescript';
import { packagePath } from '../../src/domain/package-path.js';
import { filesIn } from '../docs/pages.js';

const read = (path) => readFileSync(packagePath(path), 'utf8');
const manifest = JSON.parse(read('package.json'));
const locked = Object.entries(JSON.parse(read('package-lock.json')).packages);
const production = locked
  .filter(([path, { dev }]) => path && !dev)
  .map(([path, entry]) => ({ ...entry, path, name: path.split('node_modules/').at(-1) }));

const PERMISSIVE = ['0BSD', 'Apache-2.0', 'BlueOak-1.0.0', 'BSD-2-Clause', 'BSD-3-Clause', 'ISC', 'MIT'];

/** The lock file does not record the old `licenses` list. */
const licenceOf = ({ license, path }) => license ?? JSON.parse(read(`${path}/package.json`)).licenses?.[0].type;

test("what a user installs has permissive licences, but for sharp's libvips, which is LGPL", () => {
  const others = production.flatMap((entry) => {
    const allowed = entry.name.startsWith('@img/sharp-') ? [...PERMISSIVE, 'LGPL-3.0-or-later'] : PERMISSIVE;
    const terms = String(licenceOf(entry)).replace(/[()]/g, '');
    const fits = (choice) => choice.split(' AND ').every((licence) => allowed.includes(licence));
    return terms.split(' OR ').some(fits) ? [] : [`${entry.name}: ${terms}`];
  });
  expect(production.map(({ name }) => name)).toContain('sharp');
  expect(others).toEqual([]);
});

test('the only install scripts are those that are known to work offline', () => {
  expect(production.filter(({ hasInstallScript }) => hasInstallScript).map(({ name }) => name)).toEqual([
    '@apollo/protobufjs', // makes a folder
    'msgpackr-extract', // loads its binary, which is an npm package
    'tesseract.js', // prints a request for donations
  ]);
});

test('the lock file names no registry, so it works with any mirror', () => {
  expect(locked.filter(([, { resolved }]) => resolved).map(([path]) => path)).toEqual([]);
});

const USED_WITHOUT_IMPORT = [
  '@tesseract.js-data/eng', // resolved by its language code
  'ioredis', // BullMQ's client
];

const packagesIn = (sources) =>
  sources
    .flatMap((source) => typescript.preProcessFile(source, true, true).importedFiles)
    .filter(({ fileName }) => !fileName.startsWith('.') && !isBuiltin(fileName))
    .map(({ fileName }) => /^(?:@[^/]+\/)?[^/]+/.exec(fileName)[0]);

const sourceFiles = filesIn('src', '.ts');

test('src/ uses every dependency', () => {
  const used = [...packagesIn(sourceFiles.map(read)), ...USED_WITHOUT_IMPORT];
  expect(Object.keys(manifest.dependencies).filter((name) => !used.includes(name))).toEqual([]);
});

test('src/ loads nothing but its dependencies and optional peers', () => {
  const code = sourceFiles
    .filter((file) => !file.endsWith('.d.ts'))
    .map((file) => read(file).replace(/^import type [^;]*;/gm, ''));
  const declared = { ...manifest.dependencies, ...manifest.peerDependencies };
  expect(packagesIn(code).filter((name) => !(name in declared))).toEqual([]);
});
