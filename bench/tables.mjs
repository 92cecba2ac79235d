// The accuracy of table finding on the ICDAR 2013 documents, and the CPU time of layout on whole datasheets.
//
//   node bench/tables.mjs CORPUS
import { join } from 'node:path';
import { layOut } from '../dist/layout/lay-out.js';
import { Pipeline } from '../dist/pipeline/pipeline.js';
import { corpusFolder, filesIn } from './measure.mjs';
import { f1Of, meanF1, scoreTables } from './table-scores.mjs';

const corpus = corpusFolder();
const scores = scoreTables(filesIn(join(corpus, 'tables'), '.pdf'));
for (const score of scores) console.log(`${score.name}: F1 ${f1Of(score).toFixed(3)}`);

// Every third document was kept aside while the table finder was made.
const isAside = (_, index) => index % 3 === 2;
const parts = {
  'Kept aside': scores.filter(isAside),
  Others: scores.filter((_, index) => !isAside(_, index)),
  All: scores,
};
for (const [name, part] of Object.entries(parts)) {
  const total = (key) => part.reduce((sum, score) => sum + score[key], 0);
  const pooled = f1Of({ right: total('right'), wrong: total('wrong'), missed: total('missed') });
  console.log(`${name}: ${part.length} documents, mean F1 ${meanF1(part).toFixed(3)}, pooled F1 ${pooled.toFixed(3)}`);
}

const pipeline = await Pipeline.open();
const pages = [];
for await (const read of pipeline.readAll(filesIn(join(corpus, 'parameters', 'train'), '.pdf')))
  pages.push(...(read.pages ?? []));
await pipeline.close();
const rawPages = pages.map(({ number, width, height, source, words, rules, toDisplay }) => ({
  number,
  width,
  height,
  source,
  words,
  rules,
  toDisplay,
}));
for (const pass of ['First pass, with compilation', 'Second pass']) {
  const start = process.cpuUsage();
  let [paragraphs, tables] = [0, 0];
  for (const raw of rawPages) {
    const page = layOut(raw);
    paragraphs += page.paragraphs.length;
    tables += page.tables.length;
  }
  const { user, system } = process.cpuUsage(start);
  console.log(
    `${pass}: ${paragraphs} paragraphs and ${tables} tables on ${pages.length} pages, ${((user + system) / 1000 / pages.length).toFixed(1)} CPU ms a page`,
  );
}
