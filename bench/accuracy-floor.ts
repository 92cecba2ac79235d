// Fails if F1 on a fixed quick subset of the corpus is below its floor: every third dev/ or tables/ document, and three
// whole patents.
//
//   npm run bench -- accuracy-floor CORPUS
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { packagePath } from '#dist/domain/package-path.js';
import { corpusFolder, filesIn, readJson, scratchFolder } from './harness/files.js';
import { factloom } from './harness/measure.js';
import { scoreClaims } from './scores/claims.js';
import { scoreParameters } from './scores/parameters.js';
import { meanF1, scoreTables } from './scores/tables.js';

/** The shipped models' F1, less what rounding on another processor can cost. Raise them when the models improve. */
const FLOORS = readJson<Record<string, number>>(packagePath('bench/accuracy-floors.json'));
const EVERY = 3;
/** They have their own text: a grant in three languages, a German application, and a US grant in two columns. */
const WHOLE_PATENTS = ['EP2850716B1', 'EP3441763A1', 'US9175093B2'];
const corpus = corpusFolder();

function scoreFacts(set: string) {
  const [source, subset] = [join(corpus, set, 'dev'), scratchFolder()];
  const files = readdirSync(source).sort();
  const names = [...new Set(files.map((file) => parse(file).name))].filter((_, i) => i % EVERY === 0);
  for (const file of files) if (names.includes(parse(file).name)) copyFileSync(join(source, file), join(subset, file));
  const [program, ...args] = factloom('evaluate', subset, '--json', '--data', join(subset, '.data'));
  const { overall }: { overall: { f1: number } } = JSON.parse(execFileSync(program, args, { encoding: 'utf8' }));
  return { f1: overall.f1, count: names.length };
}

function scoreCells() {
  const files = filesIn(join(corpus, 'tables'), '.pdf').filter((_, i) => i % EVERY === 0);
  return { f1: meanF1(scoreTables(files)), count: files.length };
}

/** The worst of claims, dependencies and citations. */
function scoreWholePatents() {
  const scores = scoreClaims(WHOLE_PATENTS.map((name) => join(corpus, 'claims', `${name}.pdf`)));
  return { f1: Math.min(...Object.values(scores).map(({ f1 }) => f1)), count: WHOLE_PATENTS.length };
}

function scoreRows() {
  const files = filesIn(join(corpus, 'parameters', 'dev'), '.pdf').filter((_, i) => i % EVERY === 0);
  return { f1: scoreParameters(files), count: files.length };
}

const SCORERS: Record<string, typeof scoreFacts> = {
  tables: scoreCells,
  parameters: scoreRows,
  claims: scoreWholePatents,
};
for (const [set, floor] of Object.entries(FLOORS)) {
  const { f1, count } = (SCORERS[set] ?? scoreFacts)(set);
  console.log(`${set}: F1 ${f1.toFixed(3)} on ${count} documents, floor ${floor}${f1 >= floor ? '' : ': TOO LOW'}`);
  if (!(f1 >= floor)) process.exitCode = 1;
}
