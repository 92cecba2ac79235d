import { expect, test } from '@jest/globals';
import { existsSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { packagePath } from '../../src/domain/package-path.js';
import { filesIn, MANUAL, readPage } from './pages.js';

const OTHERS = [
  ...readdirSync(packagePath('')).filter((name) => name.endsWith('.md') && name !== 'README.md'),
  ...['models', 'samples', 'training'].flatMap((folder) => filesIn(folder, '.md')),
];

function targetOf(link, from) {
  const [file, anchor] = decodeURI(link).split('#');
  return { path: file ? posix.join(posix.dirname(from), file) : from, anchor };
}

const targetsOf = ({ path, links }) =>
  links.filter((link) => !URL.canParse(link)).map((link) => ({ link, ...targetOf(link, path) }));

const resolves = ({ path, anchor }) =>
  existsSync(packagePath(path)) && (anchor === undefined || readPage(path).anchors.includes(anchor));

test.each([...MANUAL, ...OTHERS.map(readPage)])('every link of $path leads to a file and a heading', (page) => {
  expect(targetsOf(page).flatMap((target) => (resolves(target) ? [] : [target.link]))).toEqual([]);
});

test('the README links to every page', () => {
  const [readme, ...pages] = MANUAL;
  const linked = targetsOf(readme).map(({ path }) => path);
  expect(pages.map(({ path }) => path).filter((path) => !linked.includes(path))).toEqual([]);
});
