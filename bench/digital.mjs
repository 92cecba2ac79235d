// Digital pages: our CPU time against pdftotext's, and a cold start. Usage: node bench/digital.mjs CORPUS
import { join } from 'node:path';
import { packagePath } from '../dist/domain/package-path.js';
import { findDocuments } from '../dist/pipeline/files.js';
import { Pipeline } from '../dist/pipeline/pipeline.js';
import { corpusFolder, factloom, jsonLines, printTable, timed } from './measure.mjs';

const FOLDERS = ['patents', 'datasheets', 'transistors']
  .flatMap((set) => [`${set}/train`, `${set}/dev`])
  .concat('long');
const COLD_RUNS = 5;

/** PDFs by how much of them had to be read from pixels: nothing, or a logo or some such part. Scans are left out. */
async function digitalFiles(corpus) {
  const { files } = await findDocuments(FOLDERS.map((folder) => join(corpus, folder)));
  const pdfs = files.filter((file) => file.endsWith('.pdf'));
  const [sound, partly] = [[], []];
  const pipeline = await Pipeline.open();
  for await (const { file, pages } of pipeline.readAll(pdfs)) {
    const words = pages.flatMap((page) => page.words);
    if (pages.every((page) => page.source === 'text')) sound.push(file);
    else if (words.filter((word) => word.confidence < 1).length < 0.05 * words.length) partly.push(file);
  }
  await pipeline.close();
  return { sound, partly };
}

function compare(name, files, ...options) {
  const theirs = timed([
    'bash',
    '-c',
    'for file; do pdftotext -bbox-layout "$file" /dev/null || exit; done',
    'bash',
    ...files,
  ]);
  const ours = timed(factloom('extract', '--json', ...options, ...files));
  if (theirs.status !== 0 || ours.status !== 0)
    throw new Error('A run failed. Is pdftotext (poppler-utils) installed?');
  const pages = jsonLines(ours.stdout).flatMap((report) => report.pages).length;
  const perPage = ({ cpu }) => ((1000 * cpu) / pages).toFixed(1);
  return [
    name,
    files.length,
    pages,
    perPage(ours),
    perPage(theirs),
    (ours.cpu / theirs.cpu).toFixed(2),
    (pages / ours.seconds).toFixed(0),
  ];
}

function coldStart(name, file) {
  const runs = Array.from({ length: COLD_RUNS }, () => timed(factloom('extract', '--json', file)));
  const sorted = (key) => runs.map((run) => run[key]).sort((a, b) => a - b);
  const median = (key) => sorted(key)[COLD_RUNS >> 1].toFixed(2);
  return [name, median('seconds'), median('cpu')];
}

const corpus = corpusFolder();
const { sound, partly } = await digitalFiles(corpus);
printTable(
  ['Digital PDFs', 'Files', 'Pages', 'CPU ms a page', 'pdftotext', 'Ratio', 'Pages/s'],
  [
    compare('Sound throughout', sound),
    compare('With a logo or other part for OCR', partly),
    compare('Both', [...sound, ...partly]),
    compare('Both, with --jobs 1', [...sound, ...partly], '--jobs', '1'),
  ],
);
console.log();
printTable(
  ['One page from a cold CLI', 'Seconds', 'CPU seconds'],
  [
    coldStart('Sound', packagePath('samples/norvane-nsd340.pdf')),
    coldStart('With a logo', join(corpus, 'datasheets/train/diodes-1n4148.pdf')),
  ],
);
