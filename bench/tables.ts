// The accuracy of table finding on the ICDAR 2013 documents, and the CPU time of layout on whole datasheets.
//
//   npm run bench -- tables CORPUS
import { join } from 'node:path';
import { layOut } from '#dist/layout/lay-out.js';
import { corpusFolder, filesIn } from './harness/files.js';
import { ownCpuMs } from './harness/measure.js';
import { sum } from './harness/numbers.js';
import { readPages, withoutLayout } from './harness/read-pages.js';
import { f1Of, meanF1, type PairCounts, scoreTables } from './scores/tables.js';

const corpus = corpusFolder();
const scores = scoreTables(filesIn(join(corpus, 'tables'), '.pdf'));
for (const score of scores) console.log(`${score.name}: F1 ${f1Of(score).toFixed(3)}`);

// Every third document was kept aside while the table finder was made.
const isAside = (_: unknown, index: number) => index % 3 === 2;
const parts = {
  'Kept aside': scores.filter(isAside),
  Others: scores.filter((_, index) => !isAside(_, index)),
  All: scores,
};
for (const [name, part] of Object.entries(parts)) {
  const total = (key: keyof PairCounts) => sum(part.map((score) => score[key]));
  const pooled = f1Of({ right: total('right'), wrong: total('wrong'), missed: total('missed') });
  console.log(`${name}: ${part.length} documents, mean F1 ${meanF1(part).toFixed(3)}, pooled F1 ${pooled.toFixed(3)}`);
}

const pages = [];
for await (const read of readPages(filesIn(join(corpus, 'parameters', 'train'), '.pdf')))
  pages.push(...read.pages.map(withoutLayout));
for (const pass of ['First pass, with compilation', 'Second pass']) {
  const start = ownCpuMs();
  let [paragraphs, tables] = [0, 0];
  for (const raw of pages) {
    const page = layOut(raw);
    paragraphs += page.paragraphs.length;
    tables += page.tables.length;
  }

  console.log(
    `${pass}: ${paragraphs} paragraphs and ${tables} tables on ${pages.length} pages, ${((ownCpuMs() - start) / pages.length).toFixed(1)} CPU ms a page`,
  );
}
