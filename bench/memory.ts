// Peak resident memory with two workers.
//
//   npm run bench -- memory CORPUS
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument } from 'pdf-lib';
import { corpusFolder, filesIn, scratchFolder } from './harness/files.js';
import { factloom, parseReports, sampleMemory } from './harness/measure.js';
import { printTable } from './harness/output.js';

const corpus = corpusFolder();
const scratch = scratchFolder();

/** A real datasheet over and over, each copy with fonts and streams of its own. */
async function longDocument(pages: number) {
  const source = await PDFDocument.load(readFileSync(join(corpus, 'long/motorola-500mw-do35-zener.pdf')));
  const long = await PDFDocument.create();
  while (long.getPageCount() < pages) {
    const indices = source.getPageIndices().slice(0, pages - long.getPageCount());
    for (const page of await long.copyPages(source, indices)) long.addPage(page);
  }
  const path = join(scratch, `${pages}.pdf`);
  writeFileSync(path, await long.save());
  return path;
}

async function measure(name: string, command: string[], files: string[]) {
  const { stdout, status, samples } = await sampleMemory(factloom(...command, '--jobs', '2', ...files));
  if (status !== 0) throw new Error(`${name}: the run failed`);
  const pages = parseReports(stdout).flatMap((report) => report.pages).length;
  const peakBy = (share: number) => Math.max(...samples.slice(0, Math.ceil(share * samples.length))).toFixed(0);
  return [name, pages || '', peakBy(0.25), peakBy(0.5), peakBy(1)];
}

const extract = ['extract', '--json'];
const scans = ['patents/dev', 'datasheets/dev'].flatMap((folder) => filesIn(join(corpus, folder), '.png'));
const long = await longDocument(2000);
printTable(
  ['Input', 'Pages', 'Peak MB by a quarter', 'by half', 'in all'],
  [
    await measure('Scans', extract, scans),
    await measure('Digital datasheets', extract, filesIn(join(corpus, 'transistors/dev'), '.pdf')),
    await measure('One PDF of 200 pages', extract, [await longDocument(200)]),
    await measure('One PDF of 2,000 pages', extract, [long]),
    await measure('The same, ingested', ['ingest', '--data', join(scratch, 'data')], [long]),
  ],
);
