import GithubSlugger from 'github-slugger';
import { marked } from 'marked';
import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../src/domain/package-path.js';

/** A heading as it is displayed, without its marks. */
const plainText = (token) => (token.tokens ? token.tokens.map(plainText).join('') : token.text);

/** The fenced `blocks`, the `links` and the `anchors` of a Markdown file, as GitHub renders it. */
export function readPage(path: string) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(packagePath(path), 'utf8')), (token) => void tokens.push(token));
  const ofType = (...types) => tokens.filter(({ type }) => types.includes(type));
  const slugger = new GithubSlugger();
  return {
    path,
    blocks: ofType('code').map(({ lang, text }) => ({ page: path, language: lang, code: text })),
    links: ofType('link', 'image').map(({ href }) => href),
    anchors: ofType('heading').map((heading) => slugger.slug(plainText(heading))),
  };
}

export const filesIn = (folder: string, ending: string): string[] =>
  readdirSync(packagePath(folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);

export const MANUAL = ['README.md', ...filesIn('docs', '.md')].map(readPage);
