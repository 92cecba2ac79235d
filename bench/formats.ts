// The outcome for each row of formats/expected.tsv.
//
//   npm run bench -- formats CORPUS
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { corpusFolder } from './harness/files.js';
import { extractReports, type Report } from './harness/measure.js';
import { printTable } from './harness/output.js';

const folder = join(corpusFolder(), 'formats');
const rows = readFileSync(join(folder, 'expected.tsv'), 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => row.split('\t'))
  .map(([file = '', , expected = '']) => ({ file, expected }));
const reports = extractReports(rows.map(({ file }) => join(folder, file)));

/** What is wrong with a report, if anything. */
function fault(expected: string, { error, pages = [], facts = [] }: Report) {
  const refusal = /clear refusal: ([^)]*)/.exec(expected)?.[1];
  if (error) {
    const named = refusal?.split(' ').every((word) => error.message.includes(word));
    return named ? undefined : error.message;
  }
  if (expected.startsWith('clear refusal')) return 'not refused';
  if (pages.length !== Number(/pages=(\d+)/.exec(expected)?.[1])) return `${pages.length} pages`;
  if (pages.some((page) => page.error)) return 'an unreadable page';

  const texts = pages.map((page) => page.text?.replace(/\s+/g, ' ') ?? '');
  if (expected.includes('no text')) return texts.join('') || facts.length > 0 ? `read "${texts.join(' ')}"` : undefined;
  const number = /on page (\d+)/.exec(expected)?.[1];
  const places = expected.includes('on every page') ? texts : [number ? texts[Number(number) - 1]! : texts.join(' ')];
  const phrases = [...expected.matchAll(/"([^"]+)"/g)].map(([, phrase]) => phrase!);
  const missing = phrases.find((phrase) => places.some((text) => !text.includes(phrase)));
  return missing && `lacks "${missing}"`;
}

const outcomes = rows.map(({ file, expected }, index) => {
  const wrong = fault(expected, reports[index]!);
  return [file, wrong ? 'WRONG' : 'right', wrong ?? reports[index]!.error?.code ?? ''];
});
printTable(['File', 'Outcome', 'Detail'], outcomes);
const right = outcomes.filter(([, outcome]) => outcome === 'right').length;
console.log(`\n${right} of ${rows.length} right`);
if (right < rows.length) process.exitCode = 1;
